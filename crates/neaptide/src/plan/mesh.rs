//! The mesh of a lake or an ocean: a quadtree of tiles, which are finer near the camera (Strugar 2009).
//!
//! Vertices lie on a lattice fixed to the world, so waves do not swim. Positions are measured from the camera.

use std::collections::BinaryHeap;
use std::ops::Range;

use bytemuck::Zeroable;
use glam::{DVec2, DVec4, I64Vec2, Vec2, Vec3Swizzles};

use super::cover::{is_wholly_within, is_within};
use super::ranges::{Level, levels, resolves_long_waves};
use super::shore::{Wetness, wetness};
use super::sides::highest_crest;
use super::{Acuity, Body, Hulls, Sides, Visible, WAKE_BOUND_M};
use crate::gpu::shaders::{self, SKIRT_OVERLAP, TILE_CELLS, Tile};
use crate::host::Camera;

/// The sea reaches at least so many metres, and so many times the camera's height, which leaves under a pixel between
/// it and the horizon.
const LEAST_REACH_M: f64 = 30_000.0;
const LEAST_REACH_OVER_HEIGHT: f64 = 5000.0;
/// The shader counts finest cells in 32 bits.
const MOST_CELLS: f64 = 5e8;
/// Vertices have all slid so many tiles before their level ends: a cell, which is how far they slide, and a little for
/// rounding.
const SPARE_TILES: f64 = 0.14;
/// Flat tiles that are thinner than this many pixels make up the skirt, where a tile is two triangles.
const SKIRT_PIXELS: f64 = 2.0;
/// A tile is left out where the ground is over its level by so many metres, and by this share of its distance more, as a
/// host draws far land coarsely.
const BURIED_M: f64 = 1.0;
const BURIED_SHARE: f64 = 0.01;
/// The coast's tables are coarser than the ground, and may give a tile so many metres more depth.
const SHELVING_M: f64 = 0.3;
const USUAL_TILES: usize = 1024;
const GRID_INDICES: u32 = 6 * TILE_CELLS * TILE_CELLS;

#[derive(Default)]
pub(crate) struct Mesh {
    /// The range of the hulls over a river's sheets.
    pub hulls: glam::UVec2,
    /// A point of the lattice, and the finest cell in metres.
    pub anchor: DVec2,
    pub cell: f64,
    /// Of the camera over the crests.
    pub focus_height: f64,
    pub runs: Vec<TileRun>,
}

/// Tiles that are drawn together.
pub(crate) struct TileRun {
    pub tiles: Range<u32>,
    /// Of those from [`tile_indices`].
    pub indices: Range<u32>,
    pub sides: Sides,
    /// Of the features in `features.wesl`, those that differ from tile to tile.
    pub needs: u32,
}

struct Quadtree<'a> {
    body: &'a Body<'a>,
    hulls: &'a mut Hulls,
    is_underground: bool,
    stirred: [DVec2; 2],
    /// From the finest that is drawn.
    levels: Vec<Level>,
    /// In the world: the camera, the focus, and the anchor in finest cells.
    eye: DVec2,
    focus: DVec2,
    anchor: I64Vec2,
    focus_height: f64,
    /// The camera's sides, the y of the level, and the room that wakes need over the waves.
    planes: [DVec4; 4],
    level: f64,
    wake_rise: f64,
    /// How far the waves move water along x or z.
    margin: f64,
    /// The pixels that a metre of flat water spans up the picture, times the square of its distance.
    foreshortening: f64,
    found: Vec<Tile>,
    /// From the high bits down: each tile's kind, the leading bits of its distance, and its place among those found.
    order: Vec<u64>,
}

/// The bits of a tile's kind.
const SKIRT: u64 = 1 << 63;
const FLAT: u64 = 1 << 62;
const CLIPPED: u64 = 1 << 61;
const COARSE: u64 = 1 << 60;
const FROTH: u64 = 1 << 59;
const KIND: u64 = SKIRT | FLAT | CLIPPED | COARSE | FROTH;

impl Mesh {
    /// Appends the tiles that can be seen. Ripples may have left foam between the x, z of `stirred`.
    pub fn new(
        (camera, acuity): (&Camera, Acuity),
        (body, visible): (&Body, &Visible),
        (has_wakes, stirred): (bool, [DVec2; 2]),
        hulls: &mut Hulls,
        tiles: &mut Vec<Tile>,
    ) -> Self {
        let crests = if camera.is_orthographic() { 0.0 } else { 0.5 * f64::from(body.significant_height()) };
        let focus_height = (visible.focus.height - crests).max(0.0);
        let reach = LEAST_REACH_M.max(visible.focus.height * LEAST_REACH_OVER_HEIGHT.max(2.0 * acuity.focal_length));
        let mut levels = levels(acuity, body, has_wakes)
            .skip_while(|level| level.range <= focus_height || level.cell * MOST_CELLS < reach);
        let finest = levels.next().expect("the levels have no end");
        let levels: Vec<_> = [finest].into_iter().chain(levels.take_while(|level| level.tile() < reach)).collect();

        let (eye, wake_rise) = (camera.eye().xz(), if has_wakes { WAKE_BOUND_M } else { 0.0 });
        let focus = eye + visible.focus.offset;
        let anchor = (focus / finest.cell).round().as_i64vec2();
        let (top, planes) = (levels.len() - 1, camera.sides());
        let [first, last] = [-reach, reach].map(|edge| ((focus + edge) / levels[top].tile()).floor().as_i64vec2());
        let foreshortening =
            if camera.is_orthographic() { f64::INFINITY } else { visible.focus.height * acuity.focal_length };
        let mut tree = Quadtree {
            body,
            hulls,
            is_underground: visible.is_underground,
            stirred,
            levels,
            eye,
            focus,
            anchor,
            focus_height,
            planes,
            level: visible.level,
            wake_rise,
            margin: body.horizontal_bound(),
            foreshortening,
            found: Vec::with_capacity(USUAL_TILES),
            order: Vec::with_capacity(USUAL_TILES),
        };
        for (x, z) in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |z| (x, z))) {
            tree.visit(top, I64Vec2::new(x, z), Wetness::Partly, false);
        }

        // Rounding can turn a sliver of flat water over, and its wrong side would draw a line at the horizon.
        let is_above =
            if camera.is_orthographic() { camera.world_from_view.z_axis.y > 0.0 } else { visible.level < 0.0 };
        let flat = Sides { top: visible.sides.top && is_above, underside: visible.sides.underside && !is_above };
        // A slice's own sort would add 3 KB to the download.
        let order = BinaryHeap::from(std::mem::take(&mut tree.order)).into_sorted_vec();
        let runs = order.chunk_by(|a, b| a & KIND == b & KIND).map(|run| {
            let ([is_skirt, is_flat, is_clipped, is_coarse, has_froth], first) =
                ([SKIRT, FLAT, CLIPPED, COARSE, FROTH].map(|bit| run[0] & bit != 0), tiles.len() as u32);
            let needs = (shaders::CLIPPED * u32::from(is_clipped))
                | (shaders::COARSE * u32::from(is_coarse))
                | (shaders::FROTH * u32::from(has_froth));
            tiles.extend(run.iter().map(|key| tree.found[*key as u32 as usize]));
            let indices = if is_skirt { GRID_INDICES..GRID_INDICES + 6 } else { 0..GRID_INDICES };
            let sides = if is_flat { flat } else { visible.sides };
            TileRun { tiles: first..tiles.len() as u32, indices, sides, needs }
        });
        let anchor = anchor.as_dvec2() * finest.cell - eye;
        Self { anchor, cell: finest.cell, focus_height, runs: runs.collect(), ..Self::default() }
    }
}

impl Quadtree<'_> {
    /// `around` is the wetness of the tile that holds this one, and `is_in_sight` whether all of that tile is.
    fn visit(&mut self, depth: usize, index: I64Vec2, around: Wetness, is_in_sight: bool) {
        let (level, margin, bounds) = (self.levels[depth], self.margin, &self.body.entry.bounds);
        let (min, max) = (index.as_dvec2() * level.tile(), (index + 1).as_dvec2() * level.tile());
        let room_for = |margin: f64, rise: f64| {
            let moved = [(min - margin).max(bounds.min.xz()), (max + margin).min(bounds.max.xz())];
            let corner = |at: DVec2, rise: f64| (at - self.eye).extend(self.level + rise).xzy();
            let room = [corner(moved[0], -rise), corner(moved[1], rise)];
            (moved[0].cmple(moved[1]).all() && (is_in_sight || is_within(&self.planes, room))).then_some(room)
        };
        let Some(room) = room_for(margin, self.body.bound() + self.wake_rise) else { return };
        let distance = (self.focus.clamp(min, max) - self.focus).extend(self.focus_height).length();
        let mut least_depth = f64::INFINITY;
        if let Some(ground) = self.body.ground() {
            let [lowest, highest] = ground.range([min - BURIED_M, max + BURIED_M], true);
            let depth = self.body.level() - lowest;
            least_depth = self.body.level() - highest;
            // In the shallows the water moves little, so it cannot come into sight from far outside it.
            let reach = highest_crest(depth + SHELVING_M);
            let is_out =
                reach < self.body.bound() && room_for(margin.min(2.0 * reach), reach + self.wake_rise).is_none();
            if is_out || -depth > BURIED_M + BURIED_SHARE * distance {
                return;
            }
        }
        let wetness = if around == Wetness::Partly { wetness(self.body, [min - margin, max + margin]) } else { around };
        if wetness == Wetness::Dry {
            return;
        }
        if depth > 0 && distance < self.levels[depth - 1].range {
            let is_in_sight = is_in_sight || is_wholly_within(&self.planes, room);
            for child in 0..4 {
                self.visit(depth - 1, 2 * index + I64Vec2::new(child & 1, child >> 1), wetness, is_in_sight);
            }
            return;
        }
        let tile = Tile {
            corner: (((index * i64::from(TILE_CELLS)) << depth as i64) - self.anchor).as_ivec2(),
            morph: Vec2::new(
                level.morph as f32,
                (level.range - SPARE_TILES * level.tile() - level.morph).recip() as f32,
            ),
            hulls: self.hulls.over(room),
            level: depth as u32,
            ..Tile::zeroed()
        };
        let is_clipped = wetness == Wetness::Partly || self.is_underground || tile.hulls.x < tile.hulls.y;
        let overlap = f64::from(SKIRT_OVERLAP) * level.cell + margin;
        let is_skirt = level.is_flat
            && !is_clipped
            && self.foreshortening * level.tile() < SKIRT_PIXELS * distance * distance
            && super::shore::wetness(self.body, [min - overlap, max + overlap]) == Wetness::Wholly;
        let is_coarse = self.body.shaping.is_some() && !resolves_long_waves(level.cell, least_depth);
        let has_froth = (min - margin).cmplt(self.stirred[1]).all() && (max + margin).cmpgt(self.stirred[0]).all();
        let bit = |bit: u64, is_so: bool| bit * u64::from(is_so);
        let kind = bit(SKIRT, is_skirt)
            | bit(FLAT, level.is_flat)
            | bit(CLIPPED, is_clipped)
            | bit(COARSE, is_coarse)
            | bit(FROTH, has_froth);
        self.order.push(kind | u64::from((distance as f32).to_bits() >> 4) << 32 | self.found.len() as u64);
        self.found.push(tile);
    }
}

/// The triangles of one tile, over vertices numbered row by row, and then those of a tile of the skirt. They face up, or
/// down if `flipped`.
pub(crate) fn tile_indices(flipped: bool) -> Vec<u16> {
    let row = TILE_CELLS as u16 + 1;
    let cells = (0..row - 1).flat_map(|z| (0..row - 1).map(move |x| (z * row + x, row)));
    let square = |(at, row): (u16, u16)| {
        let (left, right) = if flipped { (1, row) } else { (row, 1) };
        [at, at + left, at + row + 1, at, at + row + 1, at + right]
    };
    cells.chain([(row * row, 2)]).flat_map(square).collect()
}
