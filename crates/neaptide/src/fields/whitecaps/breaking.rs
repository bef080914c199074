//! Where crests break: the compression past which they do is set so that the foam covers what the wind calls for.

use std::f32::consts::TAU;

use neaptide_sim::internal::{CASCADES, MAX_ORBIT_RATIO};

use crate::fields::waves::typical_wavenumber;
use crate::plan::Body;
use neaptide_core::smoothstep;

const GRAVITY: f32 = neaptide_sim::spectrum::GRAVITY as f32;
/// Short waves squeeze the water as much as long ones do, but make less foam: their weight is this power of their
/// length over the peak's. Those shorter than the second share of it make none.
const LENGTH_POWER: f32 = 0.4;
const SHORTEST_SHARE: f32 = 0.01;
/// So much of the slope variance is along the wind.
const DOWNWIND_SHARE: f32 = 0.65;
/// Foam thins by a factor of e in this share of the peak period.
const LIFETIME_SHARE: f32 = 0.5;
/// The mean cover, over the rate at which a place breaks times the lifetime. Fitted to rendered foam.
const COVER_PER_BREAK: f32 = 0.7;
/// Whitecaps level off at this cover. What more a storm whitens is streaks (Holthuijsen, Powell and Pietrzak 2012).
const MOST_CAPS: f32 = 0.13;
/// No crest is squeezed by this many standard deviations.
const NEVER: f32 = 1e3;

#[derive(Clone, Copy)]
pub(crate) struct Breaking {
    /// From each cascade's strain to its part of a compression whose standard deviation is 1.
    pub weights: [f32; CASCADES],
    pub threshold: f32,
    /// The share of the sea that is white.
    pub cover: f32,
    /// In seconds.
    pub lifetime: f32,
    /// Of the wind's own waves, in metres.
    pub peak_wavelength: f32,
}

impl Breaking {
    /// `amount` scales the cover.
    pub fn new(body: &Body, amount: f32) -> Self {
        let (state, wind) = (&body.waves, body.waves.wind());
        let peak_wavelength = (GRAVITY * wind.peak_period * wind.peak_period / TAU).max(1e-3);
        let (mut variance, mut wavenumber, leaning) = (0.0, 0.0, DOWNWIND_SHARE * state.lean.length_squared());
        let weights = state.cascades.map(|cascade| {
            let k = typical_wavenumber(&cascade).max(1e-6);
            let share = TAU / (k * peak_wavelength);
            let weight = share.min(1.0).powf(LENGTH_POWER) * smoothstep(SHORTEST_SHARE, 2.0 * SHORTEST_SHARE, share);
            let orbit = (1.0 / (k * body.entry.body.waves().depth() as f32).tanh()).min(MAX_ORBIT_RATIO as f32);
            let own = cascade.slope_variance * weight * weight * ((orbit * state.choppiness).powi(2) + leaning);
            (variance, wavenumber) = (variance + own, wavenumber + own * k);
            if own > 0.0 { weight } else { 0.0 }
        });
        let lifetime = LIFETIME_SHARE * wind.peak_period;
        // Monahan and O'Muircheartaigh (1980), faded out where no wave breaks.
        let law = 3.84e-6 * wind.speed.powf(3.41) * smoothstep(3.5, 6.0, wind.speed);
        let cover = (law / (1.0 + (law / MOST_CAPS).powi(4)).sqrt().sqrt() * amount).min(0.6);
        if cover < 1e-5 || variance < 1e-12 {
            return Self { weights: [0.0; CASCADES], threshold: NEVER, cover: 0.0, lifetime, peak_wavelength };
        }
        // A Gaussian signal rises through z at its mean frequency times exp(-z² / 2) (Rice 1945).
        let crests_per_s = (GRAVITY * wavenumber / variance).sqrt() / TAU;
        let threshold = (2.0 * (crests_per_s * lifetime * COVER_PER_BREAK / cover).ln()).max(1.0).sqrt();
        Self { weights: weights.map(|weight| weight / variance.sqrt()), threshold, cover, lifetime, peak_wavelength }
    }
}
