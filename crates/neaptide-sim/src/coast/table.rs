//! One sea state over the bed, as the samples that the CPU and the GPU both read.

use glam::{DVec2, Vec2, dvec2};

use super::band::{Band, DEEP_M, felt};
use super::{COAST_CASCADES, CoastSample, OPEN_SEA};
use crate::HeightField;
use crate::space::lattice::Lattice;
use crate::space::smoothstep;
use crate::waves::field::WaveField;
use crate::waves::table::Table;

/// A larger bed is thinned to this, which bounds the time of a solve and its memory, 21 MB.
const MAX_SAMPLES: usize = 513 * 513;
/// The most significant height over depth. Single waves break at 0.78, and a random sea's highest break first.
const BREAKER_INDEX: f32 = 0.55;
/// Swash dies out on ground this many metres above the level.
const SWASH_TOP_M: f32 = 1.0;
/// The shares of the breaking height from which crests peak, pitch forward and whiten. Chosen, not measured.
const PEAKS_FROM: f64 = 0.25;
const PITCHES_FROM: f64 = 0.5;
const WHITENS_FROM: f64 = 0.7;
/// The most that a crest's harmonic may be of the one before it. At 1 the crest would be a spike.
const MAX_HARMONIC: f64 = 0.7;
/// It falls to this over so many metres of depth round the waterline, or spikes would pierce the sand as puddles.
const SWASH_HARMONIC: f64 = 0.2;
const SWASH_PEAKS_M: f32 = 0.6;
/// Where in its phase a broken wave is steepest, as cosine and sine: 70 degrees ahead of the crest.
const BORE: DVec2 = dvec2(0.342, -0.94);
/// Waves crawl over land, where nobody sees them. Their shift stops this many metres past the most at sea.
const MAX_INLAND_SHIFT_M: f64 = 100.0;
/// Outside the grid the effect fades over this many times the largest shift on its edge, which stretches waves by at
/// most 3/8, and over at least this many metres.
const FADE_SHIFTS: f64 = 4.0;
const MIN_FADE_M: f64 = 200.0;

/// What a bed does to one sea state.
#[derive(Debug)]
pub struct CoastTable {
    /// Where the samples lie. It is the same for every sea state of a coast.
    pub lattice: Lattice,
    /// Row by row along +z.
    pub samples: Vec<CoastSample>,
    /// Each cascade's direction of travel in the open sea.
    pub directions: [Vec2; COAST_CASCADES],
    /// How far outside the grid the bed has an effect, in metres.
    pub fade: f64,
    /// Each direction over the cascade's root-mean-square sway along it, for a unit height and choppiness.
    pub(super) quadratures: [Vec2; COAST_CASCADES],
    /// Of each cascade's height in the open sea, in m².
    pub(super) variances: [f32; COAST_CASCADES],
    /// As [`WaveState::reach`](crate::internal::WaveState::reach), for the highest surf.
    pub(super) reach: f32,
}

impl CoastTable {
    pub(super) fn new(bed: &HeightField, level: f64, field: &WaveField, table: &Table) -> Self {
        let lattice = thinned(bed.lattice());
        let depth = |sample: usize| ((level - bed.nearest_height(lattice.position(sample))) as f32).min(DEEP_M);
        let depths: Vec<f32> = (0..lattice.count()).map(depth).collect();
        let cascades = (0..COAST_CASCADES).filter(|cascade| table.cascades[*cascade].solid > 0.0);
        let mut bands: Vec<Band> = cascades.map(|cascade| Band::new(field, table, cascade, lattice, &depths)).collect();
        let chop: f32 = table.cascades[COAST_CASCADES..].iter().map(|cascade| cascade.variance * cascade.solid).sum();

        let room = |(sample, depth): (usize, &f32)| share(most_variance(*depth), variance(&bands, sample) + chop);
        let room: Vec<f32> = depths.iter().enumerate().map(room).collect();
        let mut coast = Self {
            lattice,
            samples: vec![OPEN_SEA; lattice.count()],
            directions: [Vec2::ZERO; COAST_CASCADES],
            fade: MIN_FADE_M,
            quadratures: [Vec2::ZERO; COAST_CASCADES],
            variances: [0.0; COAST_CASCADES],
            reach: 0.0,
        };
        for band in &mut bands {
            band.break_at(&room);
            coast.add(band, &depths, table.choppiness);
        }
        for (index, (sample, depth)) in coast.samples.iter_mut().zip(depths).enumerate() {
            let (long, most) = (variance(&bands, index), most_variance(depth));
            let height = f64::from(share(long, most).sqrt());
            let ramp = |from: f64| smoothstep((height - from) / (1.0 - from));
            let afloat = smoothstep(f64::from(depth / SWASH_PEAKS_M + 0.5));
            let most_harmonic = SWASH_HARMONIC + (MAX_HARMONIC - SWASH_HARMONIC) * afloat;
            // With no sway there is no quadrature, and the shape would raise the mean level.
            let harmonic = if table.choppiness > 0.0 { most_harmonic * ramp(PEAKS_FROM) } else { 0.0 };
            let crest = ((DVec2::X + (BORE - DVec2::X) * ramp(PITCHES_FROM)).normalize() * harmonic).as_vec2();
            let heading = Vec2::new(sample[0][2], sample[0][3]).as_dvec2().normalize_or_zero().as_vec2();
            let (chop_gain, lift) = (share((most - long).max(0.0), chop).sqrt(), sample[1][3]);
            sample[0] = [depth, ramp(WHITENS_FROM) as f32, heading.x, heading.y];
            sample[1] = [crest.x, crest.y, if chop > 0.0 { chop_gain } else { 1.0 }, lift];
            let peak = ((1.0 + harmonic) / (1.0 - harmonic)).sqrt() as f32;
            coast.reach = coast.reach.max(6.0 * (long + chop).sqrt() * peak + lift.abs());
        }
        coast
    }

    /// Writes a cascade's row of each sample, and adds its part to the lift and to the direction of travel.
    fn add(&mut self, band: &Band, depths: &[f32], choppiness: f32) {
        let (lattice, direction) = (self.lattice, band.direction.as_vec2());
        self.directions[band.cascade] = direction;
        self.quadratures[band.cascade] = direction / band.orbit;
        self.variances[band.cascade] = band.state.variance;
        let shift = |sample: usize| band.travel.path[sample] - band.direction.dot(lattice.offset(sample));
        let at_sea = (0..lattice.count()).filter(|sample| depths[*sample] > 0.0).map(shift).fold(0.0, f64::max);
        let sways = band.sway_gains(choppiness, lattice.cell);
        for (index, (sample, sway)) in self.samples.iter_mut().zip(sways).enumerate() {
            let (shift, gain) = (shift(index).min(at_sea + MAX_INLAND_SHIFT_M), band.energy[index].sqrt());
            let heading = band.travel.direction(index).as_vec2();
            let turn = Vec2::new(direction.dot(heading), direction.perp_dot(heading)) * sway;
            sample[2 + band.cascade] = [shift as f32, gain, turn.x, turn.y];
            let weighted = heading * (band.energy[index] * band.state.variance);
            sample[0][2] += weighted.x;
            sample[0][3] += weighted.y;
            // Sway lowers the mean level by height times strain, of which a cascade's own lift repays the gain squared.
            sample[1][3] += band.state.lift * choppiness * gain * (sway * band.travel.slowness[index] - gain);
            if lattice.is_on_edge(index) {
                self.fade = self.fade.max(FADE_SHIFTS * shift.abs());
            }
        }
    }
}

/// Every nth sample each way, for the least n that leaves few enough.
fn thinned(full: Lattice) -> Lattice {
    let mut thin = full;
    let mut stride = 1;
    while thin.count() > MAX_SAMPLES {
        stride += 1;
        let [columns, rows] = [full.columns, full.rows].map(|count| (count - 1).div_ceil(stride) + 1);
        thin = Lattice { cell: full.cell * stride as f64, columns, rows, ..full };
    }
    thin
}

/// Of the height of all the bands at one sample, in m².
fn variance(bands: &[Band], sample: usize) -> f32 {
    bands.iter().map(|band| band.state.variance * band.energy[sample]).sum()
}

/// The variance of the highest sea that this depth can hold, in m².
fn most_variance(depth: f32) -> f32 {
    let deviation = BREAKER_INDEX / 4.0 * felt(depth) * (1.0 + depth / SWASH_TOP_M).clamp(0.0, 1.0);
    deviation * deviation
}

/// `part` over `whole`, but at most 1, and 0 where both are.
fn share(part: f32, whole: f32) -> f32 {
    if part > 0.0 { part / whole.max(part) } else { 0.0 }
}
