//! One tier's pages of one table, or of the ground. A sheet is shown only when it is whole, so its pages always agree.

use std::sync::Arc;

use glam::{DVec2, I64Vec2};
use neaptide_sim::internal::{Coast, Effort, Ground, Lattice, PAGE_CELLS, Page, System, Texel};
use wgpu::CommandEncoder;

use super::atlas::Atlas;
use crate::gpu::Context;
use crate::gpu::shaders::{self, ATLAS_WIDTH, GAIN_STEPS, GROUND_SIDE, ROW_BITS, TURN_STEPS};

/// Pages along each side of a tier.
pub(super) const SPAN: usize = shaders::TIER_PAGES as usize;
/// The ground of a page is in four quarters.
pub(super) const QUARTERS: usize = 4;
/// The costs of looking at an entry, and of making and uploading a row, as [`Effort`] counts them.
const ENTRY_COST: usize = 1;
const TABLE_COST: usize = 35;
const GROUND_COST: usize = 150;

const _: () = assert!((PAGE_CELLS + 1).pow(2) == ATLAS_WIDTH as usize && shaders::PAGE_CELLS as usize == PAGE_CELLS);

/// A wave system, and a stage of the level.
pub(super) type Column = (System, i32);

/// What a sheet is to hold.
#[derive(Clone)]
pub(super) struct Order {
    /// Its least page.
    pub corner: Page,
    /// With none, it holds the ground.
    pub column: Option<Column>,
    pub ground: Arc<Ground>,
    pub open_depth: f64,
}

pub(super) struct Sheet {
    pub order: Order,
    /// So far, page by page: a row of the atlas, and above it the tier of that row's page.
    pub entries: Vec<u32>,
}

/// The least page of a tier that is centred on an x, z.
pub(super) fn corner_round(tier: u32, middle: DVec2) -> Page {
    Page::at(tier, middle).beside(-(SPAN as i64) / 2, -(SPAN as i64) / 2)
}

/// The page of this number, counted row by row from a corner.
pub(super) fn numbered(corner: Page, number: usize) -> Page {
    corner.beside((number % SPAN) as i64, (number / SPAN) as i64)
}

/// Its number, if it is within a span of the corner.
pub(super) fn number_of(corner: Page, page: Page) -> Option<usize> {
    let within = page.place - corner.place;
    let is_held = within.cmpge(I64Vec2::ZERO).all() && within.max_element() < SPAN as i64;
    is_held.then(|| within.y as usize * SPAN + within.x as usize)
}

/// How badly one column stands in for another, if it can at all.
pub(super) fn mismatch(a: Column, b: Column) -> Option<(u8, u32)> {
    Some((a.0.periods_from(b.0)?, a.1.abs_diff(b.1)))
}

impl PartialEq for Order {
    fn eq(&self, other: &Self) -> bool {
        (self.corner, self.column, self.ground.key, self.open_depth)
            == (other.corner, other.column, other.ground.key, other.open_depth)
    }
}

impl Order {
    /// Whether the two differ only in when they were given.
    pub fn is_for_same(&self, other: &Self) -> bool {
        (self.corner.tier, self.column) == (other.corner.tier, other.column)
    }

    fn entries_in_a_page(&self) -> usize {
        if self.column.is_some() { 1 } else { QUARTERS }
    }
}

impl Sheet {
    /// A page's entries, if it has that page.
    pub fn of(&self, page: Page) -> Option<&[u32]> {
        self.entries.chunks(self.order.entries_in_a_page()).nth(number_of(self.order.corner, page)?)
    }

    /// Goes on with the pages that are `wanted`, and is `None` if the effort ran out first.
    pub fn work(
        &mut self,
        (context, encoder): (&Context, &mut CommandEncoder),
        atlas: &mut Atlas,
        wanted: &dyn Fn(Page) -> bool,
        effort: &mut Effort,
    ) -> Option<()> {
        let (Order { corner, column, ground, open_depth }, count) = (&self.order, self.order.entries_in_a_page());
        let coast = column.map(|(system, stage)| Coast::new(ground, system, stage, *open_depth));
        for index in self.entries.len()..SPAN * SPAN * count {
            let (page, quarter) = (numbered(*corner, index / count), index % count);
            effort.spend(ENTRY_COST)?;
            let mut add = |key, cost: usize, effort: &mut Effort, words: &dyn Fn() -> Vec<u32>| {
                atlas.find(key).or_else(|| effort.spend(cost).map(|()| atlas.add((context, encoder), key, words())))
            };
            self.entries.push(match &coast {
                _ if !wanted(page) || !ground.reaches(page.area()) => 0,
                Some(coast) => {
                    let table = coast.table(page, effort)?;
                    let words = || table.texels.iter().map(pack).collect::<Vec<_>>().into_flattened();
                    let is_open = table.texels.is_empty() || table.page.tier >= shaders::TIERS;
                    if is_open { 0 } else { add(table.key, TABLE_COST, effort, &words)? | table.page.tier << ROW_BITS }
                }
                None => {
                    let (half, side) = (Page::side(page.tier) / 2.0, GROUND_SIDE as usize);
                    let origin = page.area()[0] + DVec2::new((quarter % 2) as f64, (quarter / 2) as f64) * half;
                    let lattice = Lattice { origin, cell: half / (side - 1) as f64, columns: side, rows: side };
                    let heights = || ground.felt_heights(lattice).into_iter().map(f32::to_bits).collect();
                    let area = [origin, origin + half];
                    let key = || page.named(ground.stamp(area, true)).with(quarter as u64);
                    if ground.is_near(area, 0.0) { add(key(), GROUND_COST, effort, &heights)? } else { 0 }
                }
            });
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
