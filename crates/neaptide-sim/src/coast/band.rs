//! What the bed does to one cascade, taken as a wave of one period and one direction.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::travel::Travel;
use crate::space::lattice::Lattice;
use crate::spectrum::GRAVITY;
use crate::waves::field::{CascadeState, WaveField};
use crate::waves::table::Table;

/// Waves feel at least this depth, in metres, so that they run on up the beach as swash.
const SWASH_DEPTH_M: f32 = 0.4;
/// Deep for every wave, in metres.
pub(super) const DEEP_M: f32 = 1000.0;
/// Rays alone would focus without bound. Real waves diffract first, so the flux may at most double, and grows by at
/// most a factor of e in the share of a wavelength given.
const MAX_FOCUS: f32 = 2.0;
const FOCUS_WAVELENGTHS: f32 = 0.25;
/// Energy that spreads into a shadow falls by a factor of e in this share of a wavelength. Chosen, not measured.
const SPREAD_WAVELENGTHS: f32 = 0.25;
/// The least share of the flux that reaches any shadow: a real sea comes from many directions.
const MIN_FLUX: f32 = 0.02;
/// The root-mean-square strain that shallow water may give a cascade. At 1 a crest folds over.
const MAX_STRAIN: f32 = 0.1;
/// Less than this is no energy. It also keeps subnormal numbers, which are slow, out of the sweeps.
const NO_ENERGY: f32 = 1e-8;

pub(super) struct Band {
    pub cascade: usize,
    pub state: CascadeState,
    /// The mean direction of travel in the open sea.
    pub direction: DVec2,
    /// The root-mean-square sway along that direction over the height's, at a choppiness of 1.
    pub orbit: f32,
    pub travel: Travel,
    /// At each sample, the variance over that in the open sea.
    pub energy: Vec<f32>,
    /// The share of the energy that spreads one cell on.
    spread: f32,
}

/// The depth that waves feel.
pub(crate) fn felt(depth: f32) -> f32 {
    let wet = depth.max(0.0);
    (wet * wet + SWASH_DEPTH_M * SWASH_DEPTH_M).sqrt()
}

/// The wavenumber and the group speed, from Hunt's rational approximation to the dispersion relation.
fn dispersion(omega: f64, depth: f64) -> (f64, f64) {
    const SERIES: [f64; 7] = [0.006_540_8, 0.021_754_05, 0.063_209_88, 0.160_846_56, 0.355_555_56, 0.666_666_67, 1.0];
    let deep_kh = omega * omega * depth / GRAVITY;
    let kh = (deep_kh * deep_kh + deep_kh / SERIES.iter().fold(0.0, |sum, term| sum * deep_kh + term)).sqrt();
    let tanh = deep_kh / kh;
    (kh / depth, 0.5 * (1.0 + kh * (1.0 - tanh * tanh) / tanh) * omega * depth / kh)
}

impl Band {
    /// Shoals, refracts and shelters a cascade that has waves, as if none of them broke.
    pub fn new(field: &WaveField, table: &Table, cascade: usize, lattice: Lattice, depths: &[f32]) -> Self {
        let modes = field.modes(cascade).iter().zip(&table.variances[cascade]);
        let (mut variance, mut omega, mut heading) = (0f64, 0f64, DVec2::ZERO);
        for (mode, &[along, against]) in modes.clone() {
            variance += f64::from(along + against);
            omega += f64::from(along + against) * mode.angular_frequency();
            heading += dvec2(mode.index[0].into(), mode.index[1].into()).normalize() * f64::from(along - against);
        }
        let (omega, direction) = (omega / variance, heading.normalize_or(DVec2::X));
        let mut sway_variance = 0f64;
        for (mode, &[along, against]) in modes {
            let sway = mode.sway.as_dvec2().dot(direction);
            sway_variance += f64::from(along + against) * sway * sway;
        }

        let open_depth = field.depth().min(DEEP_M.into());
        let (open_k, open_speed) = dispersion(omega, open_depth);
        let (mut slowness, mut energy) = (Vec::new(), Vec::new());
        for depth in depths {
            let (k, speed) = dispersion(omega, f64::from(felt(*depth)).min(open_depth));
            slowness.push((k / open_k) as f32);
            energy.push((open_speed / speed) as f32);
        }
        let travel = Travel::new(lattice, slowness, direction);
        let wavelengths_per_cell = (lattice.cell * open_k / TAU) as f32;
        let flux = travel.carry(&|sample, flux, crowding| {
            let most = 1.0 + wavelengths_per_cell * travel.slowness[sample] / FOCUS_WAVELENGTHS;
            (flux * crowding.min(most)).clamp(MIN_FLUX, MAX_FOCUS)
        });
        let mut band = Self {
            cascade,
            state: table.cascades[cascade],
            direction,
            orbit: (sway_variance / variance).sqrt() as f32,
            travel,
            energy,
            spread: libm::exp(f64::from(-wavelengths_per_cell / SPREAD_WAVELENGTHS)) as f32,
        };
        band.scale_energy(flux, &|sample| if depths[sample] > 0.0 { 1.0 } else { 0.0 });
        band
    }

    /// Breaks the waves, given the share of the unbroken energy that each sample can hold. What is lost stays lost.
    pub fn break_at(&mut self, room: &[f32]) {
        let left = self.travel.carry(&|sample, left, _| if left > NO_ENERGY { left.min(room[sample]) } else { 0.0 });
        self.scale_energy(left, &|sample| room[sample]);
    }

    /// Multiplies the energy by `shares`, once they have spread into their shadows. No more than its `ceiling`
    /// spreads into a sample, and so past it.
    fn scale_energy(&mut self, mut shares: Vec<f32>, ceiling: &dyn Fn(usize) -> f32) {
        self.travel.sweep(&mut shares, &|sample, own, other| {
            if other > NO_ENERGY { own.max((other * self.spread).min(ceiling(sample))) } else { own }
        });
        for (energy, share) in self.energy.iter_mut().zip(shares) {
            *energy *= share;
        }
    }

    /// The gain on the sway at each sample. Orbits widen as waves slow, until the crests would fold.
    pub fn sway_gains(&self, choppiness: f32, cell: f64) -> Vec<f32> {
        let scale = (choppiness * self.orbit).max(1e-3);
        let most = (MAX_STRAIN / (scale * self.state.slope_variance.sqrt())).max(1.0);
        let pairs = self.energy.iter().zip(&self.travel.slowness);
        let mut gains: Vec<f32> = pairs.map(|(energy, slow)| (energy.sqrt() * slow).min(most / slow)).collect();
        // A gain that changes fast, as at a cliff, strains the surface too.
        let step = MAX_STRAIN * cell as f32 / (scale * self.state.variance.sqrt());
        self.travel.sweep(&mut gains, &|_, own, other| own.min(other + step));
        gains
    }
}
