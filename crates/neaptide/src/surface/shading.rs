//! What each cascade adds to the look of one body, beside its shape.

use glam::DVec2;
use neaptide_sim::internal::CASCADES;
use neaptide_sim::{Body, BodyKind};

use crate::foam::Breaking;
use crate::underwater::focal_depth;
use crate::waves::{Cascade, FieldTextures};

/// Waves shorter than the last cascade carry about this share of its slope variance again.
const CAPILLARY_SHARE: f32 = 0.5;
/// The limits of the factor on the ripples' slope variance.
const RIPPLE_POWERS: (f32, f32) = (0.05, 8.0);

pub(crate) struct Shading {
    pub cascades: [Cascade; CASCADES],
    pub capillary_variance: f32,
    pub breaking: Breaking,
}

impl Shading {
    /// The cascades are for positions measured from `eye`.
    pub fn new(body: &Body, waves: &FieldTextures, eye: DVec2) -> Self {
        let states = &waves.state.cascades;
        let kind = body.settings().kind;
        let whitecaps = if kind == BodyKind::River { 0.0 } else { body.settings().whitecaps.unwrap_or(1.0) };
        let breaking = Breaking::new(waves, whitecaps as f32);
        let capillary = CAPILLARY_SHARE * states[CASCADES - 1].slope_variance;
        // A wave spectrum says little of ripples, so on the open sea they make up the slopes that were measured there.
        let wind = waves.state.wind();
        let measured = wind.slope_variance();
        let solid: f32 = states.iter().map(|cascade| cascade.slope_variance * cascade.solid).sum();
        let ripples = states.iter().map(|cascade| cascade.slope_variance).sum::<f32>() - solid + capillary;
        let wanted = ((measured - solid) / ripples.max(1e-9)).clamp(RIPPLE_POWERS.0, RIPPLE_POWERS.1);
        let power = if kind == BodyKind::Ocean { 1.0 + (wanted - 1.0) * wind.given } else { 1.0 };

        let mut cascades = waves.cascades(eye);
        for ((cascade, state), weight) in cascades.iter_mut().zip(states).zip(breaking.weights) {
            cascade.gain = (power + (1.0 - power) * state.solid).sqrt();
            cascade.breaking = weight;
            cascade.focal_depth = focal_depth(state, cascade.gain);
        }
        Self { cascades, capillary_variance: capillary * power, breaking }
    }
}
