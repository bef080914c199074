//! Carries each cascade's waves on toward the sun, so that a vertex knows the surface there without reading it.
//!
//! A wave's sideways motion is its height a quarter of a period on, so the two give its phase, and a band's wavenumber
//! gives how that turns with distance.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use neaptide_sim::internal::CASCADES;

use crate::gpu::shaders::Cascade;
use crate::plan::Body;

/// The distances that are looked at, in metres, for a sea that is 4 m high. They go as the root of its height.
const STEPS_M: Vec3 = Vec3::new(1.5, 6.0, 20.0);
/// A band's waves get out of step with each other over about so many radians.
const COHERENCE: f32 = 4.5;

/// Fills in each cascade's `sunward`, and returns the distances that those are for.
pub(crate) fn look_sunward(body: &Body, sun: Vec3, cascades: &mut [Cascade; CASCADES]) -> Vec3 {
    let (way, steps) = (sun.xz().normalize_or(Vec2::X), STEPS_M * (body.significant_height() / 4.0).sqrt().max(0.1));
    // The root of the mean square cosine between the way and the waves, which spread round the wind.
    let cosine = (0.25 + 0.5 * way.dot(body.waves.wind().toward).powi(2)).sqrt();
    for cascade in cascades {
        cascade.sunward = steps.to_array().map(|step| {
            let turn = cascade.skew.z * cosine * step;
            let phase = Vec2::from_angle(turn) * (-(turn / COHERENCE).powi(2)).exp();
            let sideways = way * (phase.y / cosine);
            Vec4::new(sideways.x, phase.x - 1.0, sideways.y, 0.0)
        });
    }
    steps
}
