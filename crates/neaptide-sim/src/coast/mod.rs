//! An ocean's waves over a bed: they slow, turn, grow and break.
//!
//! Each long cascade is read further along its direction of travel, by as much as the bed has delayed it, and is scaled
//! by what is left of its energy. `query/surf.rs` has the formula for a point.

mod band;
mod table;
mod travel;

pub(crate) use band::felt;
pub use table::CoastTable;

use std::sync::{Arc, Mutex};

use glam::{DVec2, Vec2, Vec4};

use crate::HeightField;
use crate::space::smoothstep;
use crate::waves::field::{WaveField, recent_table};

/// The cascades that feel the bed, counted from the longest. The shorter ones are only scaled, as chop.
pub const COAST_CASCADES: usize = 3;
const ROWS: usize = 2 + COAST_CASCADES;
/// A change of weather needs two, and a simulation may lag the picture by one more.
const CACHED_TABLES: usize = 3;
/// Keeps the quadrature finite for a sea with no sway.
const MIN_CHOPPINESS: f32 = 1e-6;

/// One sample of a coast.
///
/// | Row | Holds |
/// |---|---|
/// | 0 | The depth in metres; the breaking share, 0 to 1; the x, z of the direction of travel |
/// | 1 | The crest's shape as a complex number; the gain on the chop; a lift in metres |
/// | 2 + cascade | The shift in metres; the gain on the height; the sway's gain and turn as a complex number |
pub type CoastSample = [[f32; 4]; ROWS];

const UNCHANGED: [f32; 4] = [0.0, 1.0, 1.0, 0.0];
/// The sample that changes nothing, which the grid's edge fades to.
pub const OPEN_SEA: CoastSample =
    [[band::DEEP_M, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], UNCHANGED, UNCHANGED, UNCHANGED];

/// A bed under an ocean, through all its weather.
#[derive(Debug)]
pub struct Coast {
    bed: Arc<HeightField>,
    level: f64,
    field: Arc<WaveField>,
    /// The sea states used last, by their place on the timeline.
    tables: Mutex<Vec<(usize, Arc<CoastTable>)>>,
}

/// A coast at one time: a blend of two tables.
#[derive(Clone, Debug)]
pub struct CoastState {
    /// Before and after a change of weather. At other times they are the same table.
    pub tables: [Arc<CoastTable>; 2],
    /// The second table's weight in each row of a sample.
    pub weights: [f32; ROWS],
    /// A cascade's sway, dotted with this, lags its height by a quarter of a period and has the same variance.
    pub quadratures: [Vec2; COAST_CASCADES],
    /// A distance from the mean level, in metres, that the surf stays within.
    pub reach: f32,
}

/// A coast at one place and time.
#[derive(Clone, Copy, Debug)]
pub struct Shore {
    /// As in [`CoastSample`].
    pub rows: [Vec4; ROWS],
    /// From the place to where each cascade is read, in metres.
    pub warps: [Vec2; COAST_CASCADES],
}

impl Coast {
    pub(crate) fn new(bed: &Arc<HeightField>, level: f64, field: &Arc<WaveField>) -> Self {
        Self { bed: bed.clone(), level, field: field.clone(), tables: Mutex::default() }
    }

    pub(crate) fn is_for(&self, bed: &Arc<HeightField>, level: f64, field: &Arc<WaveField>) -> bool {
        Arc::ptr_eq(&self.bed, bed) && self.level == level && Arc::ptr_eq(&self.field, field)
    }

    /// The coast at `time`. The first call in each sea state solves it.
    pub fn state(&self, time: f64) -> CoastState {
        let (done, blend) = self.field.progress(time);
        let from = self.table(done);
        let (to, blend) = (if blend > 0.0 { self.table(done + 1) } else { from.clone() }, blend as f32);
        // By its share of the variance, a storm's small gains take over as fast as its waves grow, so the mixed sea
        // stays under the breaking height. A cascade that one side lacks keeps the other's shift.
        let weight = |a: f32, b: f32| if b * blend > 0.0 { b * blend / (a * (1.0 - blend) + b * blend) } else { 0.0 };
        let mut weights = [weight(from.variances.iter().sum(), to.variances.iter().sum()); ROWS];
        let choppiness = self.field.state(time).choppiness.max(MIN_CHOPPINESS);
        let quadratures = std::array::from_fn(|cascade| {
            let weight = weight(from.variances[cascade], to.variances[cascade]);
            weights[2 + cascade] = weight;
            (from.quadratures[cascade] * (1.0 - weight) + to.quadratures[cascade] * weight) / choppiness
        });
        CoastState { reach: from.reach.max(to.reach), tables: [from, to], weights, quadratures }
    }

    fn table(&self, index: usize) -> Arc<CoastTable> {
        recent_table(&self.tables, CACHED_TABLES, index, || {
            CoastTable::new(&self.bed, self.level, &self.field, &self.field.table(index))
        })
    }
}

impl CoastState {
    /// Whether the bed has any effect at this x, z.
    pub fn reaches(&self, point: DVec2) -> bool {
        self.tables[0].lattice.distance(point) < self.tables[0].fade.max(self.tables[1].fade)
    }

    /// The samples round this x, z: bilinear, faded outside the grid, and mixed between the tables.
    pub fn at(&self, point: DVec2) -> Shore {
        let lattice = &self.tables[0].lattice;
        let (taps, outside) = (lattice.taps(point), lattice.distance(point));
        let mut shore = Shore { rows: OPEN_SEA.map(Vec4::from_array), warps: [Vec2::ZERO; COAST_CASCADES] };
        for (side, table) in self.tables.iter().enumerate() {
            let fade = smoothstep(1.0 - outside / table.fade) as f32;
            for (row, (sum, second)) in shore.rows.iter_mut().zip(self.weights).enumerate() {
                let weight = fade * if side == 0 { 1.0 - second } else { second };
                if weight > 0.0 {
                    let read = |(sample, share): (usize, f64)| Vec4::from(table.samples[sample][row]) * share as f32;
                    let value = (read(taps[0]) + read(taps[1])) + (read(taps[2]) + read(taps[3]));
                    *sum += (value - Vec4::from(OPEN_SEA[row])) * weight;
                    if let Some(cascade) = row.checked_sub(2) {
                        shore.warps[cascade] += table.directions[cascade] * (value.x * weight);
                    }
                }
            }
        }
        shore
    }
}
