//! One sea state as the variance of every mode.

use std::f64::consts::TAU;

use super::cascades::{CASCADES, Mode, TILE_M, longest_wavelength};
use super::field::{CascadeState, DECAY_BINS};
use super::wind::Wind;
use crate::Waves;
use crate::spectrum::{angular_frequency, group_speed, train::Train, wavenumber};

/// Long cascades with less than this share of the variance are left out.
const NEGLIGIBLE_SHARE: f64 = 1e-4;
/// Cascades shorter than both this many metres and this share of every peak wavelength only shade the surface.
const RIPPLE_M: f64 = 2.0;
const RIPPLE_SHARE: f64 = 0.125;

#[derive(Debug)]
pub(crate) struct Table {
    /// In m², for the two waves of each mode.
    pub variances: [Vec<[f32; 2]>; CASCADES],
    pub cascades: [CascadeState; CASCADES],
    pub choppiness: f32,
    pub wind: Wind,
}

impl Table {
    pub fn new(waves: &Waves, modes: &[Vec<Mode>; CASCADES], depth: f64) -> Self {
        let trains = Train::all(waves, depth);
        let mut variances = modes.each_ref().map(|modes| vec![[0f32; 2]; modes.len()]);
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
        }
        let peak_wavelengths = trains.iter().map(|train| TAU / wavenumber(train.peak_period, depth));
        let ripple_m = peak_wavelengths.map(|length| length * RIPPLE_SHARE).fold(RIPPLE_M, f64::min);
        let cascades = std::array::from_fn(|cascade| {
            totals(&modes[cascade], &variances[cascade], longest_wavelength(cascade) > ripple_m)
        });
        Self {
            variances,
            cascades,
            choppiness: waves.choppiness.unwrap_or(1.0) as f32,
            wind: Wind::new(waves, &trains),
        }
    }
}

/// Subnormal numbers are slow, and GPUs treat them as zero.
fn flush(variance: f32) -> f32 {
    if variance < 1e-24 { 0.0 } else { variance }
}

/// S(f) D(theta) (df/dk) / k times the area of a mode, up to the train's constant factor.
fn sample(train: &Train, modes: &[Mode], tile_m: f64, depth: f64) -> Vec<[f64; 2]> {
    let spacing = TAU / tile_m;
    let mut shares = Vec::with_capacity(modes.len());
    for ring in modes.chunk_by(|a, b| a.radius_squared() == b.radius_squared()) {
        let k = spacing * f64::from(ring[0].radius_squared()).sqrt();
        let (density, spreading) = train.at(angular_frequency(k, depth) / TAU, k, depth);
        let radial = density * group_speed(k, depth) / k * spacing * spacing;
        shares.extend(ring.iter().map(|mode| {
            // A wave that travels along +z, southward, comes from bearing zero.
            let bearing = libm::atan2(f64::from(-mode.index[0]), f64::from(mode.index[1]));
            [bearing, bearing + TAU / 2.0].map(|bearing| radial * spreading.at(bearing))
        }));
    }
    shares
}

fn totals(modes: &[Mode], variances: &[[f32; 2]], long: bool) -> CascadeState {
    let mut cascade = CascadeState::default();
    for (mode, [along, against]) in modes.iter().zip(variances) {
        let (variance, k) = (along + against, mode.wavenumber);
        cascade.variance += variance;
        cascade.slope_variance += variance * k * k;
        cascade.lift += variance * k * mode.sway.length_squared().sqrt();
        let omega = mode.angular_frequency() as f32;
        let bin = (mode.radius_squared().isqrt() as usize / 2).min(DECAY_BINS - 1);
        cascade.speed_variance[bin] += variance * omega * omega;
    }
    cascade.solid = if long && cascade.variance > 0.0 { 1.0 } else { 0.0 };
    cascade
}
