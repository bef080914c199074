//! Where on a bed waves break, coarsely, so that a view with no surf near it does no work for spray.

use std::sync::Arc;

use glam::DVec2;
use neaptide_sim::internal::{CoastState, CoastTable};

/// Samples along each side of a block.
const BLOCK: usize = 8;

/// One ocean's coast at one time.
pub(crate) struct Coast {
    pub state: CoastState,
    /// One for each of the state's tables.
    zones: [SurfZones; 2],
}

impl Coast {
    /// `before` is the same ocean's at the last update.
    pub(super) fn new(state: CoastState, before: Option<Self>) -> Self {
        let kept = before.filter(|it| it.has_tables(&state.tables)).map(|it| it.zones);
        Self { zones: kept.unwrap_or_else(|| state.tables.each_ref().map(|table| SurfZones::new(table))), state }
    }

    pub fn has_tables(&self, tables: &[Arc<CoastTable>; 2]) -> bool {
        self.state.tables.iter().zip(tables).all(|(own, other)| Arc::ptr_eq(own, other))
    }

    /// Whether its waves may break between two corners in the world.
    pub fn breaks_within(&self, area: [DVec2; 2]) -> bool {
        self.zones.iter().zip(&self.state.tables).any(|(zones, table)| zones.meets(table, area))
    }
}

/// Whether any sample breaks in each block of a table, row by row.
struct SurfZones(Vec<bool>);

impl SurfZones {
    fn new(table: &CoastTable) -> Self {
        let (columns, across) = (table.lattice.columns, table.lattice.columns.div_ceil(BLOCK));
        let mut blocks = vec![false; across * table.lattice.rows.div_ceil(BLOCK)];
        for (index, sample) in table.samples.iter().enumerate() {
            let [_, breaking, ..] = sample[0];
            blocks[index / columns / BLOCK * across + index % columns / BLOCK] |= breaking > 0.0;
        }
        Self(blocks)
    }

    /// Whether waves may break between two corners in the world. The grid's edge holds for what lies beyond it.
    fn meets(&self, table: &CoastTable, area: [DVec2; 2]) -> bool {
        let lattice = &table.lattice;
        let [min, max] = area.map(|corner| (corner - lattice.origin) / lattice.cell);
        let block = |samples: f64, count: usize| (samples as usize).min(count - 1) / BLOCK;
        let [west, east] = [min.x, max.x.ceil()].map(|x| block(x, lattice.columns));
        let [north, south] = [min.y, max.y.ceil()].map(|z| block(z, lattice.rows));
        let rows = self.0.chunks(lattice.columns.div_ceil(BLOCK)).take(south + 1).skip(north);
        rows.flat_map(|row| row.iter().take(east + 1).skip(west)).any(|breaks| *breaks)
    }
}
