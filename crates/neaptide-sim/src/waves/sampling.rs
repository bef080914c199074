//! Samples a sea state's spectra at every mode, in steps that can be spread over frames.

use std::f64::consts::TAU;

use super::cascades::{CASCADES, Mode, TILE_M, flush, longest_wavelength};
use super::systems::{COAST_CASCADES, Gathered};
use super::table::{CascadeState, DECAY_BINS, Table};
use super::wind::Wind;
use crate::Waves;
use crate::spectrum::{angular_frequency, group_speed, train::Train, wavenumber};

/// Long cascades with less than this share of the variance are left out.
const NEGLIGIBLE_SHARE: f64 = 1e-4;
/// Cascades shorter than both this many metres and this share of every peak wavelength only shade the surface.
const RIPPLE_M: f64 = 2.0;
const RIPPLE_SHARE: f64 = 0.125;

/// A table that is being made.
#[derive(Debug)]
pub(super) struct Sampling {
    variances: [Vec<[f32; 2]>; CASCADES],
    gathered: [Gathered; COAST_CASCADES],
    /// How many trains are in those, and the cascades of the next one so far.
    trains: usize,
    shares: Vec<Vec<[f64; 2]>>,
}

impl Sampling {
    pub fn new(modes: &[Vec<Mode>; CASCADES]) -> Self {
        let variances = modes.each_ref().map(|modes| vec![[0.0; 2]; modes.len()]);
        Self { variances, gathered: Default::default(), trains: 0, shares: Vec::new() }
    }

    /// Takes at most so many steps, each of them one cascade of one train or as much work. It gives the table once.
    pub fn work(&mut self, waves: &Waves, modes: &[Vec<Mode>; CASCADES], depth: f64, steps: usize) -> Option<Table> {
        let trains = Train::all(waves, depth);
        for _ in 0..steps {
            match (trains.get(self.trains), self.shares.len()) {
                (Some(train), CASCADES) => self.add(train, modes),
                (Some(train), cascade) => self.shares.push(sample(train, &modes[cascade], TILE_M[cascade], depth)),
                (None, _) => return Some(self.finish(waves, &trains, modes, depth)),
            }
        }
        None
    }

    fn add(&mut self, train: &Train, modes: &[Vec<Mode>; CASCADES]) {
        let mut shares = std::mem::take(&mut self.shares);
        let mut sums: [f64; CASCADES] = std::array::from_fn(|cascade| shares[cascade].iter().flatten().sum());
        let negligible = NEGLIGIBLE_SHARE * sums.iter().sum::<f64>();
        for (cascade, sum) in shares.iter_mut().zip(&mut sums).take_while(|(_, sum)| **sum <= negligible) {
            cascade.clear();
            *sum = 0.0;
        }
        // A grid samples a sharp peak unevenly, so the whole is scaled to the height that was asked for.
        let total: f64 = sums.iter().sum();
        for (cascade, shares) in self.variances.iter_mut().zip(&shares) {
            for (variance, share) in cascade.iter_mut().flatten().zip(shares.iter().flatten()) {
                *variance += flush((share / total * train.variance) as f32);
            }
        }
        for ((gathered, modes), shares) in self.gathered.iter_mut().zip(modes).zip(&shares) {
            gathered.add(modes, shares, train.variance / total, train.variance, train.is_measured());
        }
        self.trains += 1;
    }

    fn finish(&mut self, waves: &Waves, trains: &[Train], modes: &[Vec<Mode>; CASCADES], depth: f64) -> Table {
        let (variances, gathered) = (std::mem::take(&mut self.variances), std::mem::take(&mut self.gathered));
        let peak_wavelengths = trains.iter().map(|train| TAU / wavenumber(train.peak_period, depth));
        let ripple_m = peak_wavelengths.map(|length| length * RIPPLE_SHARE).fold(RIPPLE_M, f64::min);
        let cascades = std::array::from_fn(|cascade| {
            totals(&modes[cascade], &variances[cascade], longest_wavelength(cascade) > ripple_m)
        });
        let mut energies = Vec::new();
        gathered.into_iter().enumerate().rev().for_each(|(cascade, gathered)| gathered.finish(cascade, &mut energies));
        let choppiness = waves.choppiness.unwrap_or(1.0) as f32;
        Table { variances, cascades, energies, choppiness, wind: Wind::new(waves, trains) }
    }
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
