//! Nested squares of tiles round the camera, each level with cells twice the size of the one inside it.
//!
//! A level is 12 x 12 tiles, centred on a corner of the next level's tiles. It therefore fills exactly 6 x 6 of
//! them, and no trim strips are needed. Vertices lie on a lattice fixed to the world, so waves do not swim.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, DVec4, I64Vec2, Vec3Swizzles};
use neaptide_sim::internal::Bounds;

use crate::{Camera, Quality};

/// Tiles from a level's centre to its edge.
const HALF_TILES: i64 = 6;
/// The finest tile, in metres.
const FINEST_TILE_M: f64 = 0.5;
/// A level's vertices have all slid onto the next level's at this many of its tiles from the focus.
const MORPH_END_TILES: f64 = 5.0;
/// The sea reaches this many times the camera's height, which leaves under a pixel between it and the horizon.
const REACH_OVER_HEIGHT: f64 = 5000.0;
const MIN_REACH_M: f64 = 30_000.0;

/// One instance of the tile mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Tile {
    /// In finest cells from the anchor.
    corner: [i32; 2],
    level: i32,
}

/// The lattice for one body and one camera. Lengths are in metres, and positions are measured from the camera.
pub(crate) struct Clipmap {
    pub anchor: DVec2,
    pub focus: DVec2,
    pub tile_m: f64,
    pub tile_cells: u32,
    pub least_distance: f64,
    pub level: f64,
    /// From the camera to the nearest point of the body's bounds.
    pub distance: f64,
    /// The anchor, in finest tiles from the world's origin.
    anchor_tile: I64Vec2,
    bounds: [DVec2; 2],
}

impl Clipmap {
    /// `level` and `bounds` are the body's, in the world.
    pub fn new(camera: &Camera, level: f64, bounds: &Bounds, quality: Quality) -> Self {
        let eye = camera.eye();
        let level = level - eye.y;
        let (focus, least_distance) = if camera.is_orthographic() {
            // Detail must be even: as if seen from as far as the picture is tall, where its middle meets the water.
            let middle = camera.rotation() * camera.clip_from_view.inverse().w_axis.with_z(0.0).with_w(0.0);
            let forward = -camera.world_from_view.z_axis.truncate();
            let along = ((level - middle.y) / forward.y.min(-0.05)).max(0.0);
            (middle.truncate().xz() + forward.xz() * along, 2.0 / camera.clip_from_view.y_axis.y.abs())
        } else {
            (DVec2::ZERO, level.abs())
        };
        // A level that has slid wholly onto the next can be dropped with no change to the picture.
        let dropped = (least_distance / (MORPH_END_TILES * FINEST_TILE_M)).log2().floor() + 1.0;
        let tile_m = FINEST_TILE_M * dropped.max(0.0).exp2();
        let anchor_tile =
            ((eye.xz() + focus) / tile_m).round().clamp(DVec2::splat(-1e15), DVec2::splat(1e15)).as_i64vec2();
        let bounds = [bounds.min, bounds.max].map(|corner| (corner - eye).xz());
        Self {
            anchor: anchor_tile.as_dvec2() * tile_m - eye.xz(),
            focus,
            tile_m,
            tile_cells: quality.tile_cells(),
            least_distance,
            level,
            distance: DVec2::ZERO.clamp(bounds[0], bounds[1]).extend(level).length(),
            anchor_tile,
            bounds,
        }
    }

    /// Appends the tiles that can be seen, finest first.
    pub fn visible_tiles(&self, camera: &Camera, reach: f32, choppiness: f32, tiles: &mut Vec<Tile>) {
        let sides = camera.sides();
        let rise = f64::from(reach) + crate::wake::REACH_M;
        let sway = sway(reach, choppiness);
        let is_visible = |min: DVec2, max: DVec2| {
            let (min, max) = ((min - sway).max(self.bounds[0]), (max + sway).min(self.bounds[1]));
            let corners = [DVec3::new(min.x, self.level - rise, min.y), DVec3::new(max.x, self.level + rise, max.y)];
            min.cmple(max).all() && is_within(&sides, corners)
        };

        let reach = MIN_REACH_M.max(self.least_distance * REACH_OVER_HEIGHT);
        let levels = (reach / (MORPH_END_TILES * self.tile_m)).log2().ceil().max(0.0) as i32 + 1;
        let focus = (self.focus - self.anchor) / self.tile_m;
        let mut inner = [I64Vec2::ZERO; 2];
        for level in 0..levels {
            let size = 1i64 << level;
            let base = self.anchor_tile.rem_euclid(I64Vec2::splat(2 * size));
            let centre = ((base.as_dvec2() + focus) / (2 * size) as f64).round().as_i64vec2() * (2 * size) - base;
            let outer = [centre - HALF_TILES * size, centre + HALF_TILES * size];
            let place = |tile: I64Vec2| self.anchor + tile.as_dvec2() * self.tile_m;
            if is_visible(place(outer[0]), place(outer[1])) {
                for index in 0..4 * HALF_TILES * HALF_TILES {
                    let corner = outer[0] + I64Vec2::new(index % (2 * HALF_TILES), index / (2 * HALF_TILES)) * size;
                    let covered = corner.cmpge(inner[0]).all() && corner.cmplt(inner[1]).all();
                    if !covered && is_visible(place(corner), place(corner + size)) {
                        tiles.push(Tile { corner: (corner * i64::from(self.tile_cells)).as_ivec2().into(), level });
                    }
                }
            }
            inner = outer;
        }
    }
}

/// A distance along x or z, in metres, that waves of this reach move no water beyond.
pub(super) fn sway(reach: f32, choppiness: f32) -> f64 {
    (f64::from(reach) + crate::wake::REACH_M) * f64::from(choppiness) * 2.0
}

/// Whether a box, given by its least and greatest corners, may be within a camera's sides.
pub(crate) fn is_within(sides: &[DVec4; 4], [min, max]: [DVec3; 2]) -> bool {
    sides.iter().all(|side| side.dot(DVec3::select(side.truncate().cmpgt(DVec3::ZERO), max, min).extend(1.0)) >= 0.0)
}

/// The triangles of one tile, over vertices numbered row by row. They face up, or down if `flipped`.
pub(super) fn tile_indices(cells: u32, flipped: bool) -> Vec<u16> {
    let row = cells as u16 + 1;
    let corners = (0..row - 1).flat_map(|z| (0..row - 1).map(move |x| z * row + x));
    let (left, right) = if flipped { (1, row) } else { (row, 1) };
    corners.flat_map(|at| [at, at + left, at + row + 1, at, at + row + 1, at + right]).collect()
}
