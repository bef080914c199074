//! The ground under the water.

pub(crate) mod ground;
mod pools;
mod raster;
pub(crate) mod relief;
pub(crate) mod survey;
pub(crate) mod terrain;
mod walls;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::check::{COORDINATE, LEVEL, SettingsError, check_range};
use crate::space::lattice::Lattice;

const MAX_SIDE: u32 = 4097;
const MAX_SAMPLES: usize = (MAX_SIDE * MAX_SIDE) as usize;
const MIN_CELL_M: f64 = 0.001;
/// The height of a sample that a model does not cover: too deep for any wave to feel.
pub(crate) const HOLE_M: f32 = -10_000.0;

/// Whether a cell with this lowest corner reaches into a hole.
pub(crate) fn is_hole(lowest: f64) -> bool {
    lowest == f64::from(HOLE_M)
}

/// The height of the ground on a square grid. Oceans break on it, and lakes fill its basins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HeightField {
    /// The x, z of the first sample, in metres.
    pub origin: [f64; 2],
    /// From one sample to the next, in metres.
    pub cell: f64,
    /// How many samples a row has. A row runs along +x.
    pub columns: u32,
    /// The y of the ground in metres, row by row along +z.
    pub heights: Vec<f32>,
}

impl HeightField {
    /// A field of these samples. It is checked when a world takes it.
    pub fn new(origin: [f64; 2], cell: f64, columns: u32, heights: Vec<f32>) -> Self {
        Self { origin, cell, columns, heights }
    }

    /// The y of the ground at this x, z, interpolated bilinearly, or `None` outside the grid.
    pub fn height(&self, point: DVec2) -> Option<f64> {
        let lattice = self.lattice();
        let covered = lattice.columns >= 2 && lattice.rows >= 2 && point.is_finite() && lattice.distance(point) == 0.0;
        covered.then(|| self.nearest_height(point))
    }

    /// The height at the grid's nearest point.
    pub(crate) fn nearest_height(&self, point: DVec2) -> f64 {
        self.lattice().taps(point).iter().map(|&(sample, weight)| f64::from(self.heights[sample]) * weight).sum()
    }

    pub(crate) fn lattice(&self) -> Lattice {
        let columns = self.columns as usize;
        Lattice { origin: self.origin.into(), cell: self.cell, columns, rows: self.heights.len() / columns.max(1) }
    }

    /// Checks the ranges, and that the heights are whole rows.
    pub fn check(&self) -> Result<(), SettingsError> {
        check_range("origin", self.origin, COORDINATE, "m")?;
        check_range("cell", [self.cell], MIN_CELL_M..=1e6, "m")?;
        check_range("columns", [f64::from(self.columns)], 2.0..=1e6, "")?;
        let (lattice, count) = (self.lattice(), self.heights.len());
        if lattice.rows < 2 || lattice.count() != count || count > MAX_SAMPLES {
            let problem = format!("must be 2 or more whole rows, and at most {MAX_SAMPLES} samples, not {count}");
            return Err(SettingsError::new("heights", problem));
        }
        // The quick pass has no branch, which matters to a field that is sent again in every frame.
        if self.heights.iter().fold(true, |is_fine, height| is_fine & (height.abs() <= *LEVEL.end() as f32)) {
            return Ok(());
        }
        check_range("heights", self.heights.iter().map(|height| f64::from(*height)), LEVEL, "m")
    }
}
