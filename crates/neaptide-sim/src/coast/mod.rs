//! Waves over the ground: they slow, turn, grow and break.
//!
//! Each wave system is read further along its heading, by as much as the ground has delayed it, and is scaled by what is
//! left of its energy. A solve depends on the ground and on a rounded period, heading and level, so weather and tide only
//! change weights. Breaking follows from the depth at each point: `query/surf.rs` has the formula.

mod buckets;
pub(crate) mod depth;
pub(crate) mod pages;
pub(crate) mod solve;
pub(crate) mod table;
mod travel;

use std::sync::Arc;

use glam::DVec2;

use crate::bed::ground::Ground;
use crate::memo::{Effort, Key};
use crate::still::Still;
use crate::waves::split::Part;
use crate::waves::systems::System;
use pages::{Coast, STAGE_M};
use table::{OPEN_SEA, Page, Table, Texel};

/// How the ground and the zones shape one body's waves at one time.
#[derive(Clone, Debug)]
pub struct Shaping {
    /// The ground, if the waves feel it.
    pub ground: Option<Arc<Ground>>,
    /// Whether the ground turns and shelters them too, as it does an ocean's. A lake's waves start within its shores.
    pub is_solved: bool,
    /// The y of the mean level.
    pub level: f64,
    /// The depth that the waves feel away from the ground.
    pub open_depth: f64,
    /// The parts of the long cascades.
    pub parts: Arc<[Part]>,
    /// The same while the same tables serve.
    key: Key,
}

/// The tables of one page: for each part, at the stages under and over the level.
pub(crate) struct Patch {
    pub page: Page,
    tables: Vec<[Arc<Table>; 2]>,
    /// Whether the ground has no effect there.
    pub is_open: bool,
}

/// The stages under and over a level, which are one if it is on a stage, and the weight of the second.
pub fn stages(level: f64) -> ([i32; 2], f32) {
    let under = libm::floor(level / STAGE_M);
    let weight = (level / STAGE_M - under) as f32;
    ([under as i32, under as i32 + i32::from(weight > 0.0)], weight)
}

impl Shaping {
    pub(crate) fn new(
        ground: Option<Arc<Ground>>,
        is_solved: bool,
        level: f64,
        open_depth: f64,
        parts: Arc<[Part]>,
    ) -> Self {
        let [under, over] = stages(level).0.map(|stage| stage as u64);
        let key = Key::of(&[under, over, open_depth.to_bits(), is_solved.into()]);
        let key = parts.iter().fold(key, |key, part| key.with(part.system.number()));
        Self {
            key: ground.as_ref().map_or(key, |ground| key.and(ground.key)),
            ground,
            is_solved,
            level,
            open_depth,
            parts,
        }
    }

    /// The tables round an x, z, unless the ground is too far off to matter. It solves what has not been.
    pub(crate) fn patch(&self, tier: u32, point: DVec2) -> Option<Arc<Patch>> {
        self.ground.as_ref().filter(|ground| ground.reaches([point; 2]))?;
        self.made(Page::at(tier, point), &mut { Effort::ANY })
    }

    /// `None` if the effort ran out.
    fn made(&self, page: Page, effort: &mut Effort) -> Option<Arc<Patch>> {
        let ground = self.ground.as_ref()?;
        let memo = &ground.memos.results;
        memo.get(page.named(self.key)).or_else(|| {
            let tables = self.tables(page, effort)?;
            let is_open = tables.iter().flatten().all(|it| it.texels.is_empty()) && !ground.is_near(page.area(), 0.0);
            Some(memo.put(page.named(self.key), Patch { page, tables, is_open }, 0))
        })
    }

    /// A page's tables, or `None` if the effort ran out.
    fn tables(&self, page: Page, effort: &mut Effort) -> Option<Vec<[Arc<Table>; 2]>> {
        let Some(ground) = self.ground.as_ref().filter(|_| self.is_solved) else { return Some(Vec::new()) };
        let mut pair = |system: System| {
            let [under, over] = stages(self.level)
                .0
                .map(|stage| Coast::new(ground, system, stage, self.open_depth).table(page, effort));
            Some([under?, over?])
        };
        self.parts.iter().map(|part| pair(part.system)).collect()
    }
}

/// As [`World::prepare`].
pub(crate) fn prepare(still: &Still, point: DVec2, radius: f64, mut effort: Effort) -> bool {
    if !(point + radius).is_finite() || !still.ground.reaches([point - radius, point + radius]) {
        return true;
    }
    let [first, last] = [point - radius, point + radius].map(|corner| Page::at(0, corner));
    let count = last.place - first.place + 1;
    still.layout.search(|_| false).all(|ocean| {
        let Some(shaping) = still.shaping(ocean, &ocean.body.waves().state(still.time)) else { return true };
        let mut pages = (0..count.x * count.y).map(|index| first.beside(index % count.x, index / count.x));
        pages.all(|page| shaping.made(page, &mut effort).is_some())
    })
}

impl Patch {
    /// `weight` is that of the stage over the level.
    #[inline]
    pub fn texel(&self, part: usize, point: DVec2, weight: f32) -> Texel {
        match self.tables.get(part) {
            Some([under, over]) if weight > 0.0 => under.at(point).mix(over.at(point), weight),
            Some([under, _]) => under.at(point),
            None => OPEN_SEA,
        }
    }
}
