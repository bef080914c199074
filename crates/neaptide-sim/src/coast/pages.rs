//! Solves a coast page by page, where it is asked about.
//!
//! One coarse solve covers the whole bed. Below it, and wherever there are tiles, each tier is solved in squares nearly two pages wide, one round each corner
//! of a page, with their edges set by the tier above. A page blends its four. So a page depends on the settings alone,
//! and never on what was solved before it.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::DVec2;

use super::depth::{DEEP_M, Dispersion, SWASH_TOP_M};
use super::solve::{Wave, solve};
use super::table::{OPEN_SEA, PAGE_CELLS, Page, Table, Texel};
use super::travel::{Edge, edges};
use crate::bed::ground::{Ground, gap};
use crate::bed::relief::{Reading, Relief};
use crate::bed::survey::{Area, Survey};
use crate::memo::{Effort, Key};
use crate::space::lattice::Lattice;
use crate::space::smoothstep;
use crate::waves::systems::System;

/// Coasts are solved at levels this many metres apart, and blended between them.
pub const STAGE_M: f64 = 2.0;
/// From the middle of a square to its edge.
const REACH_CELLS: usize = 28;
/// The last tier that reads tiles, which bounds how far one is felt.
const LAST_TILE_TIER: u32 = 1;
/// The solve of the whole bed has at most so many samples.
const WHOLE_SAMPLES: usize = 81 * 81;
/// Outside the bed its effect fades over this many times the largest shift on its edge, which stretches waves by at
/// most 3/8, and over no less and no more than these distances in metres.
const FADE_SHIFTS: f64 = 4.0;
const FADES_M: [f64; 2] = [200.0, 16_000.0];
/// A tier adds nothing to the one above where the water is this many of its cells deep.
const PLAIN_CELLS: f64 = 2.0;
/// The wave comes in by an edge where its path grows inward at this rate or more.
const LEAST_INFLOW: f32 = 0.05;
/// The costs of the steps, as [`Effort`] counts them. Those of a solve and a relief are for so many samples each.
const LOOK_COST: usize = 3;
const RIM_COST: usize = 15;
const PAGE_COST: usize = 40;
const SOLVED_PER_COST: usize = 7;
const THINNED_PER_COST: usize = 16;

/// What sets the kinds of key apart.
enum Kind {
    Table = 1,
    Square,
    Whole,
    Relief,
}

/// One wave system at one level, over one ground.
pub struct Coast<'a> {
    ground: &'a Ground,
    whole_tier: u32,
    wave: Wave,
    /// Of the wave alone.
    key: Key,
}

/// The solve of the whole bed.
struct Whole {
    lattice: Lattice,
    texels: Vec<Texel>,
    fade: f64,
}

/// All that the solve of a square needs.
struct Square {
    key: Key,
    relief: Arc<Relief>,
    rim: Option<Vec<Option<Texel>>>,
}

impl Ground {
    /// The tier at which the whole bed is solved.
    pub fn whole_tier(&self) -> u32 {
        let fits = |tier: &u32| self.bed.iter().all(|bed| whole_lattice(bed, *tier).count() <= WHOLE_SAMPLES);
        (LAST_TILE_TIER..20).find(fits).unwrap_or(20)
    }

    /// Whether it may have any effect on waves within an area.
    pub fn reaches(&self, area: Area) -> bool {
        // A cell of the solve of the whole bed is less than this, and its pages overhang the bed by a few.
        let overhang =
            |bed: &Survey| (bed.area[1] - bed.area[0]).max_element() / 16.0 + 3.0 * Page::cell(LAST_TILE_TIER + 1);
        self.bed.as_ref().is_some_and(|bed| gap(bed.area, area) < FADES_M[1] + 4.0 * overhang(bed))
            || self.is_near(area, 3.0 * Page::side(LAST_TILE_TIER))
    }
}

fn whole_lattice(bed: &Survey, tier: u32) -> Lattice {
    let cell = Page::cell(tier);
    let (first, last) = ((bed.area[0] / cell).floor(), (bed.area[1] / cell).ceil());
    // The limit keeps the count from overflowing, and is far over what is used.
    let [columns, rows] = (last - first).to_array().map(|cells| (cells as usize).clamp(1, 30_000) + 1);
    Lattice { origin: first * cell, cell, columns, rows }
}

/// The square round a page's least corner.
fn square_area(corner: Page) -> Area {
    [-1.0, 1.0].map(|side| corner.area()[0] + side * REACH_CELLS as f64 * Page::cell(corner.tier))
}

impl<'a> Coast<'a> {
    /// For a sea whose level is `stage` times [`STAGE_M`], and which is `open_depth` metres deep away from the ground.
    pub fn new(ground: &'a Ground, system: System, stage: i32, open_depth: f64) -> Self {
        let (open_depth, level) = ((open_depth as f32).min(DEEP_M), (f64::from(stage) * STAGE_M) as f32);
        let wave = Wave { heading: system.heading(), frequency: system.angular_frequency() as f32, open_depth, level };
        let key = Key::of(&[system.number(), stage as u64, open_depth.to_bits().into()]);
        Self { ground, whole_tier: ground.whole_tier(), wave, key }
    }

    /// The table that holds a page, which is a coarser page's where that says all there is to say. It is `None` if the
    /// effort ran out, and the next call then goes on from there.
    pub fn table(&self, page: Page, effort: &mut Effort) -> Option<Arc<Table>> {
        let (memo, name) = (&self.ground.memos.results, self.name(Kind::Table, page));
        if let Some(table) = memo.get::<Key>(name).and_then(|key| memo.get(*key)) {
            return Some(table);
        }
        effort.spend(LOOK_COST)?;
        let is_plain = self.is_plain(page.tier, [page.beside(-1, -1).area()[0], page.beside(1, 1).area()[1]]);
        let table = if is_plain { self.coarser(page, effort)? } else { self.blended(page, effort)? };
        memo.put(name, table.key, 0);
        Some(table)
    }

    /// What is known of a page before its own tier's squares are solved.
    fn coarser(&self, page: Page, effort: &mut Effort) -> Option<Arc<Table>> {
        if page.tier < self.whole_tier { self.table(page.parent(), effort) } else { self.resampled(page, effort) }
    }

    /// A key that lasts until the ground's next edit, and leads to one that outlasts it.
    fn name(&self, kind: Kind, page: Page) -> Key {
        page.named(self.key.with(kind as u64).and(self.ground.key))
    }

    fn kept(&self, key: Key, page: Page, texels: impl FnOnce() -> Option<Vec<Texel>>) -> Option<Arc<Table>> {
        let memo = &self.ground.memos.results;
        memo.get(key).or_else(|| {
            let texels = texels()?;
            let bytes = size_of_val(&texels[..]);
            Some(memo.put(key, Table { key, page, texels }, bytes))
        })
    }

    fn has_tiles(&self, tier: u32, area: Area) -> bool {
        tier <= LAST_TILE_TIER && self.ground.tiles_in(area).next().is_some()
    }

    /// Whether a tier has nothing to add in an area: it has been solved whole, or the water is deep, or there is none.
    fn is_plain(&self, tier: u32, area: Area) -> bool {
        if tier >= self.whole_tier && !self.has_tiles(tier, area) {
            return true;
        }
        let Wave { frequency, open_depth, level, .. } = self.wave;
        let unfelt = f64::from((TAU / 2.0 / Dispersion::new(frequency, open_depth).wavenumber).min(0.999 * open_depth));
        let is_new = tier == LAST_TILE_TIER && self.has_tiles(tier, area);
        let deep = if is_new { unfelt } else { unfelt.min(PLAIN_CELLS * Page::cell(tier)) };
        let [low, high] = self.ground.range(area, tier <= LAST_TILE_TIER).map(|height| f64::from(level) - height);
        high >= deep || low <= -f64::from(SWASH_TOP_M) - STAGE_M
    }

    fn relief(&self, lattice: Lattice, stamp: Key, reading: Reading, effort: &mut Effort) -> Option<Arc<Relief>> {
        let (memo, key) =
            (&self.ground.memos.results, stamp.with(Kind::Relief as u64).and(lattice.key()).with(reading as u64));
        memo.get(key).or_else(|| {
            effort.spend(lattice.count() / THINNED_PER_COST)?;
            Some(memo.put(key, Relief::new(self.ground, lattice, reading), lattice.count() * size_of::<[f32; 3]>()))
        })
    }

    /// A page of the solve of the whole bed.
    fn resampled(&self, page: Page, effort: &mut Effort) -> Option<Arc<Table>> {
        let open = || self.kept(Key::default(), Page::default(), || Some(Vec::new()));
        let Some(bed) = &self.ground.bed else { return open() };
        let relief = self.relief(whole_lattice(bed, self.whole_tier), bed.key, Reading::Endless, effort)?;
        let (memo, key, lattice) =
            (&self.ground.memos.results, self.key.with(Kind::Whole as u64).and(relief.key), relief.lattice);
        let whole = memo.get(key).or_else(|| {
            effort.spend(lattice.count() / SOLVED_PER_COST)?;
            let texels = solve(&relief, self.wave, None);
            let on_edge = texels.iter().enumerate().filter(|(sample, _)| lattice.is_on_edge(*sample));
            let shift = on_edge.map(|(_, texel)| texel.shift().abs() * texel.wetness()).fold(0.0, f32::max);
            let fade = (FADE_SHIFTS * f64::from(shift)).clamp(FADES_M[0], FADES_M[1]);
            Some(memo.put(key, Whole { lattice, texels, fade }, lattice.count() * size_of::<Texel>()))
        })?;
        if gap([lattice.origin, lattice.position(lattice.count() - 1)], page.area()) >= whole.fade {
            return open();
        }
        self.kept(page.named(key), page, || {
            effort.spend(PAGE_COST)?;
            let texel = |at: DVec2| {
                let share = smoothstep(1.0 - whole.lattice.distance(at) / whole.fade) as f32;
                OPEN_SEA.mix(Texel::read(&whole.lattice, &whole.texels, at), share)
            };
            Some(page.lattice().points().map(texel).collect())
        })
    }

    /// The square round a page's least corner.
    fn square(&self, corner: Page, effort: &mut Effort) -> Option<Square> {
        let (area, side) = (square_area(corner), 2 * REACH_CELLS + 1);
        let lattice = Lattice { origin: area[0], columns: side, rows: side, ..corner.lattice() };
        let has_tiles = self.has_tiles(corner.tier, area);
        let reading = if has_tiles { Reading::BedAndTiles } else { Reading::Bed };
        let relief = self.relief(lattice, self.ground.stamp(area, has_tiles), reading, effort)?;
        let mut key = self.key.with(Kind::Square as u64).and(relief.key);
        if self.ground.bed.is_none() && corner.tier == LAST_TILE_TIER {
            return Some(Square { key, relief, rim: None });
        }
        let [a, b, c, d] = [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(x, z)| self.coarser(corner.beside(x, z), effort));
        let (above, middle) = ([a?, b?, c?, d?], corner.area()[0]);
        effort.spend(RIM_COST)?;
        let read = |at: DVec2| above[usize::from(at.x >= middle.x) + 2 * usize::from(at.y >= middle.y)].at(at);
        let inflow = |edge: Edge| {
            let (at, step) = (lattice.origin + edge.offset, edge.inward * lattice.cell);
            let texel = read(at);
            let rate = (read(at + step).shift() - texel.shift()) / lattice.cell as f32;
            (rate + self.wave.heading.dot(edge.inward) as f32 >= LEAST_INFLOW).then_some(texel)
        };
        // What goes out is no part of the key, so an edit downwave of the square does not reach it.
        let rim: Vec<Option<Texel>> = edges(lattice).map(inflow).collect();
        for texel in &rim {
            key = texel.map_or(key.with(0), |texel| key.with_floats(&[texel.shift(), texel.flux(), texel.ceiling()]));
        }
        let rim = rim.iter().any(Option::is_some).then_some(rim);
        Some(Square { key, relief, rim })
    }

    /// The key of the solve round a corner, or the default where there is none to make.
    fn square_key(&self, corner: Page, effort: &mut Effort) -> Option<Key> {
        let (memo, name) = (&self.ground.memos.results, self.name(Kind::Square, corner));
        let key = memo.get(name).or_else(|| {
            let is_plain = self.is_plain(corner.tier, square_area(corner));
            Some(memo.put(name, if is_plain { Key::default() } else { self.square(corner, effort)?.key }, 0))
        });
        key.map(|key| *key)
    }

    fn blended(&self, page: Page, effort: &mut Effort) -> Option<Arc<Table>> {
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| page.beside(x, z));
        let [a, b, c, d] = corners.map(|corner| self.square_key(corner, effort));
        let (keys, above) = ([a?, b?, c?, d?], self.coarser(page, effort)?);
        if keys == [Key::default(); 4] {
            return Some(above);
        }
        let key = keys
            .iter()
            .fold(page.named(self.key), |sum, key| sum.and(if *key == Key::default() { above.key } else { *key }));
        self.kept(key, page, || {
            let (memo, mut solves) = (&self.ground.memos.steps, [const { None }; 4]);
            for (index, key) in keys.into_iter().enumerate().filter(|(_, key)| *key != Key::default()) {
                solves[index] = Some(memo.get::<Vec<Texel>>(key).or_else(|| {
                    let Square { relief, rim, .. } = self.square(corners[index], effort)?;
                    effort.spend(relief.samples.len() / SOLVED_PER_COST)?;
                    let bytes = relief.samples.len() * size_of::<Texel>();
                    Some(memo.put(key, solve(&relief, self.wave, rim.as_deref()), bytes))
                })?);
            }
            effort.spend(PAGE_COST)?;
            Some(blend(page, &solves, &above))
        })
    }
}

/// Shifts that differ are spread over all that two squares share, which strains the waves least. The rest changes over in the
/// middle half, so that a square has no say near its edge, where it knows only what the tier above does.
fn blend(page: Page, solves: &[Option<Arc<Vec<Texel>>>; 4], above: &Table) -> Vec<Texel> {
    let texel = |(sample, at): (usize, DVec2)| {
        let (column, row) = (sample % (PAGE_CELLS + 1), sample / (PAGE_CELLS + 1));
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner: usize| match &solves[corner] {
            Some(texels) => {
                // Past its edge, a square has no weight.
                let [x, z] = [(column, corner % 2), (row, corner / 2)].map(|(cells, is_far)| {
                    (cells + REACH_CELLS).saturating_sub(is_far * PAGE_CELLS).min(2 * REACH_CELLS)
                });
                texels[z * (2 * REACH_CELLS + 1) + x]
            }
            None => above.at(at),
        });
        let mixed = |[u, v]: [f32; 2]| a.mix(b, u).mix(c.mix(d, u), v);
        let shares = [column, row].map(|cells| cells as f32 / PAGE_CELLS as f32);
        let shared = (2 * REACH_CELLS - PAGE_CELLS) as f32 / PAGE_CELLS as f32;
        let shift = mixed(shares.map(|share| (0.5 + (share - 0.5) / shared).clamp(0.0, 1.0))).shift();
        mixed(shares.map(|share| smoothstep(f64::from(2.0 * share - 0.5)) as f32)).with_shift(shift)
    };
    page.lattice().points().enumerate().map(texel).collect()
}
