//! Which row of the atlas holds each part of each page round a camera. `pages.wesl` reads it.

use glam::I64Vec2;
use neaptide_sim::internal::Page;

use super::atlas::{DIRECTORY_ROWS, ROW_WORDS};
use super::sheet::{Column, QUARTERS, SPAN, Sheet, mismatch, number_of, numbered};
use crate::gpu::shaders::TIERS;

/// The most tables of one page that it has room for.
pub(super) const MOST_COLUMNS: usize = DIRECTORY_ROWS as usize * ROW_WORDS / (TIERS as usize * SPAN * SPAN) - QUARTERS;

/// A page's entries are the quarters of its ground, and then a table for each column.
pub(super) struct Directory {
    /// The least page of each tier, from the finest.
    pub corners: Vec<Page>,
    pub columns: Vec<Column>,
    /// For each tier, the least page that all its sheets have, and the one past the greatest.
    pub held: Vec<[I64Vec2; 2]>,
    /// Entry by entry, page by page and tier by tier.
    entries: Vec<Option<u32>>,
}

impl Directory {
    /// A column that has no sheet yet takes the nearest that has, or else is the open sea.
    pub fn new(corners: Vec<Page>, columns: Vec<Column>, sheets: &[Sheet]) -> Self {
        let (mut entries, mut held) = (Vec::new(), Vec::new());
        for corner in &corners {
            let own = || sheets.iter().filter(|sheet| sheet.order.corner.tier == corner.tier);
            let nearest = |column: &Column| {
                own()
                    .filter_map(|it| Some((mismatch(*column, it.order.column?)?, it)))
                    .min_by_key(|it| it.0)
                    .map(|it| it.1)
            };
            let (ground, tables): (_, Vec<_>) =
                (own().find(|it| it.order.column.is_none()), columns.iter().map(nearest).collect());
            let firsts = tables.iter().chain([&ground]).flatten().map(|sheet| sheet.order.corner.place);
            let [least, most] = firsts.fold([corner.place; 2], |[least, most], it| [least.min(it), most.max(it)]);
            held.push([most, if ground.is_some() { least + SPAN as i64 } else { most }]);
            for page in (0..SPAN * SPAN).map(|number| numbered(*corner, number)) {
                entries.extend((0..QUARTERS).map(|quarter| Some(ground?.of(page)?[quarter])));
                entries.extend(tables.iter().map(|table| table.map_or(Some(0), |table| Some(table.of(page)?[0]))));
            }
        }
        Self { corners, columns, held, entries }
    }

    /// Entries in a page.
    pub fn stride(&self) -> usize {
        QUARTERS + self.columns.len()
    }

    /// The entry of a page that stands in best for a column, if any can.
    pub fn nearest(&self, column: Column) -> Option<usize> {
        (QUARTERS..)
            .zip(&self.columns)
            .filter_map(|(entry, other)| Some((mismatch(column, *other)?, entry)))
            .min()
            .map(|it| it.1)
    }

    /// Each word has its entry, and above that the one that was shown `before`.
    pub fn words(&self, before: Option<&Self>) -> Vec<u32> {
        let tables = self.columns.iter().map(|column| before?.nearest(*column));
        let (sources, mut words): (Vec<_>, _) = ((0..QUARTERS).map(Some).chain(tables).collect(), Vec::new());
        for (number, entries) in self.entries.chunks(self.stride()).enumerate() {
            let page = numbered(self.corners[number / (SPAN * SPAN)], number % (SPAN * SPAN));
            let old = before.and_then(|before| {
                let number =
                    page.tier as usize * SPAN * SPAN + number_of(*before.corners.get(page.tier as usize)?, page)?;
                Some(&before.entries[number * before.stride()..])
            });
            for (entry, source) in entries.iter().map(|entry| entry.unwrap_or(0)).zip(&sources) {
                words.push(
                    entry | old.and_then(|old| source.map_or(Some(0), |source| old[source])).unwrap_or(entry) << 16,
                );
            }
        }
        words
    }
}
