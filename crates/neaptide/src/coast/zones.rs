//! Where on a bed waves break, coarsely, so that a view with no surf near it does no work for spray.

use glam::DVec2;
use neaptide_sim::internal::CoastTable;

/// Samples along each side of a block.
const BLOCK: usize = 8;

/// Whether any sample breaks in each block of a table, row by row.
pub(super) struct SurfZones(Vec<bool>);

impl SurfZones {
    pub fn new(table: &CoastTable) -> Self {
        let (columns, across) = (table.lattice.columns, table.lattice.columns.div_ceil(BLOCK));
        let mut blocks = vec![false; across * table.lattice.rows.div_ceil(BLOCK)];
        for (index, sample) in table.samples.iter().enumerate() {
            let [_, breaking, ..] = sample[0];
            blocks[index / columns / BLOCK * across + index % columns / BLOCK] |= breaking > 0.0;
        }
        Self(blocks)
    }

    /// Whether waves may break between two corners in the world. The grid's edge holds for what lies beyond it.
    pub fn meets(&self, table: &CoastTable, area: [DVec2; 2]) -> bool {
        let lattice = &table.lattice;
        let [min, max] = area.map(|corner| (corner - lattice.origin) / lattice.cell);
        let block = |samples: f64, count: usize| (samples as usize).min(count - 1) / BLOCK;
        let [west, east] = [min.x, max.x.ceil()].map(|x| block(x, lattice.columns));
        let [north, south] = [min.y, max.y.ceil()].map(|z| block(z, lattice.rows));
        let rows = self.0.chunks(lattice.columns.div_ceil(BLOCK)).take(south + 1).skip(north);
        rows.flat_map(|row| row.iter().take(east + 1).skip(west)).any(|breaks| *breaks)
    }
}
