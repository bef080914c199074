//! One pass over the pages round a camera, which solves and uploads those that are new. It can be spread over frames.

use std::sync::Arc;

use glam::{DVec2, I64Vec2};
use neaptide_sim::internal::{Coast, Effort, Ground, Lattice, PAGE_CELLS, Page, System, Texel};
use wgpu::CommandEncoder;

use super::atlas::{Atlas, DIRECTORY_ROWS, ROW_WORDS};
use crate::gpu::Context;
use crate::gpu::shaders::{self, ATLAS_WIDTH, GAIN_STEPS, GROUND_SIDE, ROW_BITS, TURN_STEPS};

/// Pages along each side of a tier.
pub(super) const SPAN: usize = shaders::TIER_PAGES as usize;
/// The ground of a page is in four quarters, which come before its tables.
pub(super) const QUARTERS: usize = 4;
/// The most tables of one page that the directory has room for.
pub(super) const MOST_COLUMNS: usize =
    DIRECTORY_ROWS as usize * ROW_WORDS / (shaders::TIERS as usize * SPAN * SPAN) - QUARTERS;
/// The costs of looking at an entry, and of making and uploading a row, as [`Effort`] counts them.
const ENTRY_COST: usize = 1;
const TABLE_COST: usize = 50;
const GROUND_COST: usize = 150;

const _: () = assert!((PAGE_CELLS + 1).pow(2) == ATLAS_WIDTH as usize && shaders::PAGE_CELLS as usize == PAGE_CELLS);

/// A wave system, and a stage of the level.
pub(super) type Column = (System, i32);

/// What a round is to hold.
#[derive(Clone)]
pub(super) struct Contents {
    pub ground: Arc<Ground>,
    pub open_depth: f64,
    pub columns: Vec<Column>,
    /// The least page of each tier, from the finest.
    pub corners: Vec<I64Vec2>,
}

pub(super) struct Round {
    pub contents: Contents,
    /// Entry by entry, page by page and tier by tier: a row of the atlas, and above it the tier of its page.
    pub entries: Vec<u32>,
    /// How many steps have been taken.
    done: usize,
}

impl PartialEq for Contents {
    fn eq(&self, other: &Self) -> bool {
        (self.ground.key, self.open_depth, &self.columns, &self.corners)
            == (other.ground.key, other.open_depth, &other.columns, &other.corners)
    }
}

impl Contents {
    /// The least page of a tier that is centred on an x, z.
    pub fn corner(tier: u32, middle: DVec2) -> I64Vec2 {
        Page::at(tier, middle).place - SPAN as i64 / 2
    }

    /// Entries in a page.
    pub fn stride(&self) -> usize {
        QUARTERS + self.columns.len()
    }

    pub fn page(&self, number: usize) -> Page {
        let tier = number / (SPAN * SPAN);
        Page { tier: tier as u32, place: self.corners[tier] }
            .beside((number % SPAN) as i64, (number / SPAN % SPAN) as i64)
    }

    pub fn number(&self, page: Page) -> Option<usize> {
        let within = page.place - *self.corners.get(page.tier as usize)?;
        let is_held = within.min_element() >= 0 && within.max_element() < SPAN as i64;
        is_held.then(|| (page.tier as usize * SPAN + within.y as usize) * SPAN + within.x as usize)
    }

    /// The entry of a page that stands in best for a column, if any can.
    pub fn nearest(&self, (system, stage): Column) -> Option<usize> {
        let apart =
            |(entry, other): (usize, &Column)| Some((system.periods_from(other.0)?, stage.abs_diff(other.1), entry));
        (QUARTERS..).zip(&self.columns).filter_map(apart).min().map(|(.., entry)| entry)
    }
}

impl Round {
    pub fn new(contents: Contents) -> Self {
        Self { entries: vec![0; contents.corners.len() * SPAN * SPAN * contents.stride()], contents, done: 0 }
    }

    /// Goes on with the pages that are `wanted`, and is `None` if the effort ran out first.
    pub fn work(
        &mut self,
        (context, encoder): (&Context, &mut CommandEncoder),
        atlas: &mut Atlas,
        wanted: &dyn Fn(Page) -> bool,
        effort: &mut Effort,
    ) -> Option<()> {
        let (Contents { ground, open_depth, columns, corners }, stride) = (&self.contents, self.contents.stride());
        let pages = corners.len() * SPAN * SPAN;
        // One column at a time and coarsest first, so that what neighbouring pages share is still in memory.
        while self.done < self.entries.len() {
            let (entry, number) = (self.done / pages, pages - 1 - self.done % pages);
            let page = self.contents.page(number);
            effort.spend(ENTRY_COST)?;
            let mut add = |key, cost: usize, effort: &mut Effort, words: &dyn Fn() -> Vec<u32>| {
                atlas.find(key).or_else(|| effort.spend(cost).map(|()| atlas.add((context, encoder), key, words())))
            };
            self.entries[number * stride + entry] = match entry.checked_sub(QUARTERS).map(|column| columns[column]) {
                _ if !wanted(page) || !ground.reaches(page.area()) => 0,
                None => {
                    let (half, side) = (Page::side(page.tier) / 2.0, GROUND_SIDE as usize);
                    let origin = page.area()[0] + DVec2::new((entry % 2) as f64, (entry / 2) as f64) * half;
                    let lattice = Lattice { origin, cell: half / (side - 1) as f64, columns: side, rows: side };
                    let heights = || lattice.points().map(|at| (ground.felt_height(at) as f32).to_bits()).collect();
                    let area = [origin, origin + half];
                    let key = || page.named(ground.stamp(area, true)).with(entry as u64);
                    if ground.is_near(area, 0.0) { add(key(), GROUND_COST, effort, &heights)? } else { 0 }
                }
                Some((system, stage)) => {
                    let table = Coast::new(ground, system, stage, *open_depth).table(page, effort)?;
                    let words = || table.texels.iter().flat_map(pack).collect();
                    let is_open = table.texels.is_empty() || table.page.tier >= shaders::TIERS;
                    if is_open { 0 } else { add(table.key, TABLE_COST, effort, &words)? | table.page.tier << ROW_BITS }
                }
            };
            self.done += 1;
        }
        Some(())
    }
}

/// As `table_corner` in `pages.wesl` reads it.
fn pack(texel: &Texel) -> [u32; 4] {
    let gains = [texel.gain(), texel.ceiling()].map(|it| (it * GAIN_STEPS + 0.5) as u16);
    let turn = (texel.turn() * TURN_STEPS).to_array().map(|it| (it + 0.5f32.copysign(it)) as i16);
    [texel.shift().to_bits(), bytemuck::cast(gains), bytemuck::cast(turn), texel.room().to_bits()]
}
