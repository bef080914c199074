//! Gravity and the dispersion relation. A `depth` of infinity is deep water.

// The hidden items are parts of the wave model. They are public for its tests, and may change in any release.

pub(crate) mod measured;
pub(crate) mod train;

use std::f64::consts::{PI, TAU};

use libm::{exp, log, pow, sinh, sqrt, tanh};

/// Standard gravity, in m/s².
pub const GRAVITY: f64 = 9.80665;
/// Surface tension over density, in m³/s².
const CAPILLARITY: f64 = 7.4e-5;
/// Beyond this k h, tanh is 1 to the last bit.
const DEEP_KH: f64 = 20.0;

/// The angular frequency, in rad/s, of waves of wavenumber `k`, with gravity, surface tension and depth.
pub fn angular_frequency(k: f64, depth: f64) -> f64 {
    sqrt((GRAVITY + CAPILLARITY * k * k) * k * tanh((k * depth).min(DEEP_KH)))
}

/// The speed at which waves of wavenumber `k` carry energy, in m/s.
pub fn group_speed(k: f64, depth: f64) -> f64 {
    let tension = CAPILLARITY * k * k;
    let kh = (k * depth).min(DEEP_KH);
    let ratio = (GRAVITY + 3.0 * tension) / (GRAVITY + tension) + 2.0 * kh / sinh(2.0 * kh);
    0.5 * ratio * angular_frequency(k, depth) / k
}

/// The wavenumber, in rad/m, of waves of this period in seconds.
pub fn wavenumber(period: f64, depth: f64) -> f64 {
    let omega = TAU / period;
    let deep = omega * omega / GRAVITY;
    // Eckart's approximation is within 5%, so Newton's method needs few steps.
    let guess = deep / sqrt(tanh((deep * depth).min(DEEP_KH)));
    (0..8).fold(guess, |k, _| k - (angular_frequency(k, depth) - omega) / group_speed(k, depth))
}

/// The share of a deep-water spectrum that finite depth leaves at wavenumber `k` (TMA; Bouws et al. 1985).
#[doc(hidden)]
pub fn tma_factor(k: f64, depth: f64) -> f64 {
    let kh = (k * depth).min(DEEP_KH);
    tanh(kh) * tanh(kh) / (1.0 + 2.0 * kh / sinh(2.0 * kh))
}

/// The JONSWAP spectrum (Hasselmann et al. 1973), scaled to an exact significant height.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Jonswap {
    peak_hz: f64,
    gamma: f64,
    scale: f64,
}

impl Jonswap {
    /// The spectrum of this significant height in metres, peak period in seconds and peak enhancement.
    pub fn new(significant_height: f64, peak_period: f64, gamma: f64) -> Self {
        let shape = Self { peak_hz: 1.0 / peak_period, gamma, scale: 1.0 };
        Self { scale: significant_height * significant_height / 16.0 / shape.variance(|_| 1.0), ..shape }
    }

    /// Variance density at a frequency in Hz, in m²/Hz.
    pub fn density(&self, frequency: f64) -> f64 {
        let x = frequency / self.peak_hz;
        let width = if x <= 1.0 { 0.07 } else { 0.09 };
        let peak = exp(-(x - 1.0) * (x - 1.0) / (2.0 * width * width));
        let x4 = x * x * x * x;
        self.scale * exp(-1.25 / x4 + peak * log(self.gamma)) / (x4 * x)
    }

    /// The integral of density times `weight`, by the midpoint rule in log frequency from 0.4 to 40 times the peak.
    fn variance(&self, weight: impl Fn(f64) -> f64) -> f64 {
        const STEPS: u32 = 256;
        let step = log(100.0) / f64::from(STEPS);
        let frequency = |index: u32| 0.4 * self.peak_hz * exp((f64::from(index) + 0.5) * step);
        (0..STEPS).map(frequency).map(|f| self.density(f) * weight(f) * f * step).sum()
    }
}

/// The significant height in metres and peak period in seconds that a wind in m/s raises over a fetch in metres,
/// by the JONSWAP growth law, capped at a fully developed sea.
#[doc(hidden)]
pub fn wind_sea(wind_speed: f64, fetch: f64) -> (f64, f64) {
    let length = wind_speed * wind_speed / GRAVITY;
    let chi = fetch / length;
    let height = (0.0016 * sqrt(chi)).min(0.2413) * length;
    let frequency = (3.5 * pow(chi, -0.33)).max(0.133) * GRAVITY / wind_speed;
    (height, 1.0 / frequency)
}

/// Donelan-Banner spreading, per radian, at `angle` from the wind and at a frequency relative to the peak's.
#[doc(hidden)]
pub fn donelan_banner(relative_frequency: f64, angle: f64) -> f64 {
    Sech::new(donelan_banner_beta(relative_frequency)).at(angle)
}

fn donelan_banner_beta(x: f64) -> f64 {
    if x < 0.95 {
        // The law was measured down to 0.56 of the peak frequency.
        2.61 * pow(x.max(0.56), 1.3)
    } else if x < 1.6 {
        2.28 * pow(x, -1.3)
    } else {
        pow(10.0, -0.4 + 0.8393 * exp(-0.567 * log(x * x)))
    }
}

/// A spreading of sech²(beta × angle).
pub(crate) struct Sech {
    beta: f64,
    scale: f64,
}

impl Sech {
    fn new(beta: f64) -> Self {
        Self { beta, scale: 2.0 * beta / tanh(beta * PI) }
    }

    /// Per radian.
    fn at(&self, angle: f64) -> f64 {
        let decay = exp(-2.0 * self.beta * (angle - TAU * libm::round(angle / TAU)).abs());
        self.scale * decay / ((1.0 + decay) * (1.0 + decay))
    }
}
