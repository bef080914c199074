//! One sea state as the variance of every mode.

use std::f64::consts::TAU;

use super::cascades::{BAND_LIMIT, CASCADES, Mode, TILE_M, flush, longest_wavelength};
use super::systems::{COAST_CASCADES, Energy, Gathered, System, add_energy};
use super::wind::Wind;
use crate::Waves;
use crate::space::smoothstep;
use crate::spectrum::{angular_frequency, group_speed, train::Train, wavenumber};

/// A cascade's band is cut into rings two modes wide, to follow how its motion dies with depth.
pub(crate) const DECAY_BINS: usize = BAND_LIMIT as usize / 2;
/// Long cascades with less than this share of the variance are left out.
const NEGLIGIBLE_SHARE: f64 = 1e-4;
/// Cascades shorter than both this many metres and this share of every peak wavelength only shade the surface.
const RIPPLE_M: f64 = 2.0;
const RIPPLE_SHARE: f64 = 0.125;
/// Bands two octaves wide overstate the lift under groups, and this share of it gives second-order theory's skewness.
const GROUP_LIFT_SHARE: f32 = 0.75;
/// A system that a run of unfinished changes has left with less than this share of its cascade is forgotten.
const FORGOTTEN_SHARE: f32 = 1e-8;

#[derive(Debug)]
pub(crate) struct Table {
    /// In m², for the two waves of each mode.
    pub variances: [Vec<[f32; 2]>; CASCADES],
    pub cascades: [CascadeState; CASCADES],
    /// In order of system.
    pub energies: Vec<Energy>,
    pub choppiness: f32,
    pub wind: Wind,
}

/// Sums over one cascade's modes at one time.
#[derive(Clone, Copy, Debug, Default)]
pub struct CascadeState {
    /// Of height, in m².
    pub variance: f32,
    /// The mean square slope.
    pub slope_variance: f32,
    /// How far the cascade's horizontal motion lowers the mean level at a choppiness of 1, in metres.
    pub lift: f32,
    /// 1 where the cascade moves the surface, and 0 where it only shades it.
    pub solid: f32,
    /// The sum of variance times wavenumber.
    pub(crate) steepness: f32,
    /// Of the horizontal motion at a choppiness of 1, in m².
    pub(crate) sway_variance: f32,
    pub(crate) speed_variance: [f32; DECAY_BINS],
}

/// How a cascade raises the water under its groups, which makes crests higher than troughs are deep.
///
/// With z a cascade's displacement at a choppiness of 1, second-order theory (Longuet-Higgins 1963) adds half the sum,
/// over all pairs of cascades, of the lesser wavenumber times the product of their z.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skew {
    /// The cascade's mean wavenumber, in rad/m.
    pub wavenumber: f32,
    /// What stands for the wavenumber in that sum, in deep water.
    pub rate: f32,
    /// The mean of z², in m².
    pub mean_square: f32,
}

impl Skew {
    /// The share of the rate that is left at a depth in metres: the theory is for deep water.
    pub fn share(&self, depth: f32) -> f32 {
        smoothstep(f64::from(self.wavenumber * depth - 0.5)) as f32
    }
}

impl CascadeState {
    /// For a sea of this choppiness.
    pub fn skew(&self, choppiness: f32) -> Skew {
        let wavenumber = self.steepness / self.variance.max(f32::MIN_POSITIVE);
        let rate = GROUP_LIFT_SHARE * wavenumber * choppiness.min(1.0);
        Skew { wavenumber, rate, mean_square: self.variance + self.sway_variance }
    }

    /// With every variance then multiplied by `scale`.
    #[inline(never)]
    pub(crate) fn mix(&self, other: &Self, t: f32, scale: f32) -> Self {
        // A cascade that one side lacks is faded by its variance already.
        let solid = |own: &Self, other: &Self| if own.variance > 0.0 { own.solid } else { other.solid };
        let sum = |a: f32, b: f32| mix(a, b, t) * scale;
        Self {
            variance: sum(self.variance, other.variance),
            slope_variance: sum(self.slope_variance, other.slope_variance),
            lift: sum(self.lift, other.lift),
            solid: mix(solid(self, other), solid(other, self), t),
            steepness: sum(self.steepness, other.steepness),
            sway_variance: sum(self.sway_variance, other.sway_variance),
            speed_variance: std::array::from_fn(|bin| sum(self.speed_variance[bin], other.speed_variance[bin])),
        }
    }
}

impl Table {
    pub fn new(waves: &Waves, modes: &[Vec<Mode>; CASCADES], depth: f64) -> Self {
        let trains = Train::all(waves, depth);
        let mut variances = modes.each_ref().map(|modes| vec![[0f32; 2]; modes.len()]);
        let mut gathered: [Gathered; COAST_CASCADES] = Default::default();
        for train in &trains {
            let mut shares: [_; CASCADES] =
                std::array::from_fn(|cascade| sample(train, &modes[cascade], TILE_M[cascade], depth));
            let mut sums = shares.each_ref().map(|cascade| cascade.iter().flatten().sum::<f64>());
            let negligible = NEGLIGIBLE_SHARE * sums.iter().sum::<f64>();
            for (cascade, sum) in shares.iter_mut().zip(&mut sums).take_while(|(_, sum)| **sum <= negligible) {
                cascade.clear();
                *sum = 0.0;
            }
            // A grid samples a sharp peak unevenly, so the whole is scaled to the height that was asked for.
            let total: f64 = sums.iter().sum();
            for (cascade, shares) in variances.iter_mut().zip(&shares) {
                for (variance, share) in cascade.iter_mut().flatten().zip(shares.iter().flatten()) {
                    *variance += flush((share / total * train.variance) as f32);
                }
            }
            for ((gathered, modes), shares) in gathered.iter_mut().zip(modes).zip(&shares) {
                gathered.add(modes, shares, train.variance / total, train.variance, train.is_measured());
            }
        }
        let peak_wavelengths = trains.iter().map(|train| TAU / wavenumber(train.peak_period, depth));
        let ripple_m = peak_wavelengths.map(|length| length * RIPPLE_SHARE).fold(RIPPLE_M, f64::min);
        let cascades = std::array::from_fn(|cascade| {
            totals(&modes[cascade], &variances[cascade], longest_wavelength(cascade) > ripple_m)
        });
        let mut energies = Vec::new();
        gathered.into_iter().enumerate().rev().for_each(|(cascade, gathered)| gathered.finish(cascade, &mut energies));
        let choppiness = waves.choppiness.unwrap_or(1.0) as f32;
        Self { variances, cascades, energies, choppiness, wind: Wind::new(waves, &trains) }
    }

    /// The sea state that a change to `other` has reached when it is this far through.
    pub fn mix(&self, other: &Self, t: f32) -> Self {
        let mut variances = self.variances.clone();
        for (own, other) in variances.iter_mut().zip(&other.variances) {
            for (own, other) in own.as_flattened_mut().iter_mut().zip(other.as_flattened()) {
                *own = flush(mix(*own, *other, t));
            }
        }
        let cascades = std::array::from_fn(|cascade| self.cascades[cascade].mix(&other.cascades[cascade], t, 1.0));
        let mut energies = self.mixed_energies(other, t, &|_| true);
        energies.retain(|it| it.total >= FORGOTTEN_SHARE * cascades[usize::from(it.system.cascade)].variance);
        Self {
            variances,
            cascades,
            energies,
            choppiness: mix(self.choppiness, other.choppiness, t),
            wind: self.wind.mix(&other.wind, t),
        }
    }

    /// The systems that pass a test, when a change to `other` is this far through.
    pub fn mixed_energies(&self, other: &Self, t: f32, test: &dyn Fn(System) -> bool) -> Vec<Energy> {
        let mut energies = Vec::new();
        for (table, weight) in [(self, 1.0 - t), (other, t)].into_iter().filter(|side| side.1 > 0.0) {
            table.energies.iter().filter(|it| test(it.system)).for_each(|it| add_energy(&mut energies, it, weight));
        }
        energies
    }
}

pub(super) fn mix(a: f32, b: f32, t: f32) -> f32 {
    a * (1.0 - t) + b * t
}

/// S(f) D(theta) (df/dk) / k times the area of a mode, up to the train's constant factor.
#[inline(never)]
fn sample(train: &Train, modes: &[Mode], tile_m: f64, depth: f64) -> Vec<[f64; 2]> {
    let spacing = TAU / tile_m;
    let mut shares = Vec::with_capacity(modes.len());
    for ring in modes.chunk_by(|a, b| a.radius_squared() == b.radius_squared()) {
        let k = spacing * f64::from(ring[0].radius_squared()).sqrt();
        let (density, spreading) = train.at(angular_frequency(k, depth) / TAU, k, depth);
        let radial = density * group_speed(k, depth) / k * spacing * spacing;
        let pair = |mode: &Mode| [0.0, TAU / 2.0].map(|turn| radial * spreading.at(f64::from(mode.bearing) + turn));
        shares.extend(ring.iter().map(|mode| if radial > 0.0 { pair(mode) } else { [0.0; 2] }));
    }
    shares
}

#[inline(never)]
fn totals(modes: &[Mode], variances: &[[f32; 2]], long: bool) -> CascadeState {
    let mut cascade = CascadeState::default();
    for (mode, [along, against]) in modes.iter().zip(variances) {
        let (variance, k) = (along + against, mode.wavenumber);
        cascade.variance += variance;
        cascade.slope_variance += variance * k * k;
        cascade.lift += variance * k * mode.sway.length_squared().sqrt();
        cascade.steepness += variance * k;
        cascade.sway_variance += variance * mode.sway.length_squared();
        let omega = mode.angular_frequency() as f32;
        let bin = (mode.radius_squared().isqrt() as usize / 2).min(DECAY_BINS - 1);
        cascade.speed_variance[bin] += variance * omega * omega;
    }
    cascade.solid = if long && cascade.variance > 0.0 { 1.0 } else { 0.0 };
    cascade
}
