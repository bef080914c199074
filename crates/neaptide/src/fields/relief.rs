//! What is the same for every pixel in the shading of a body's waves as masses.
//!
//! Each cascade's waves are carried on toward the sun, so that a vertex knows the surface there without reading it. A wave's
//! sideways motion is its height a quarter of a period on, so the two give its phase, and a band's wavenumber gives how that
//! turns with distance.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use neaptide_core::{Lighting, smoothstep};
use neaptide_sim::internal::CASCADES;

use crate::gpu::shaders::{Cascade, PENUMBRA, Relief};
use crate::plan::Body;

/// A lower sea than this, in metres, has none, and one of twice that has it in full.
pub(crate) const LEAST_RELIEF_M: f32 = 0.15;
/// The distances that are looked at, in metres, for a sea that is 4 m high. They go as the root of its height.
const STEPS_M: Vec3 = Vec3::new(1.5, 6.0, 20.0);
/// Each stands for the part of a level line to the sun that is nearest to it, which is so many times as long.
const STEP_SPANS: Vec3 = Vec3::new(1.7, 1.2, 1.1);
/// A band's waves get out of step with each other over about so many radians.
const COHERENCE: f32 = 4.5;
/// Light through a crest: the metres that it wanders beyond the crest's thickness, what each metre scatters out of its way,
/// and the share of each colour that comes toward the eye.
const CREST_PATH: f32 = 2.0;
const CREST_LOSS: f32 = 0.12;
const CREST_ALBEDO: Vec3 = Vec3::new(0.165, 0.3, 0.24);
/// A crest has all of that light from so many wave heights away.
const NEAR_HEIGHTS: f32 = 2.5;
/// A real sea has this relief at this slope variance. Chosen by eye.
const REAL_RELIEF: (f32, f32) = (0.55, 0.04);
/// A look's relief of 1 brightens the water by these stops, and lets this share of the sun into the waves' shadows.
const RELIEF_LIFT: Vec3 = Vec3::new(0.3, 1.15, 0.95);
const RELIEF_SUNLIGHT: f32 = 0.6;

/// It also fills in each cascade's `sunward`. `downwelling` and `scattering` are the water's, for each metre.
pub(crate) fn relief(
    body: &Body,
    lighting: &Lighting,
    (downwelling, scattering): (Vec3, f32),
    cascades: &mut [Cascade; CASCADES],
) -> Relief {
    let (sun, irradiance) =
        lighting.sun.map_or((Vec3::Y, Vec3::ZERO), |it| (it.direction.normalize_or(Vec3::Y), it.irradiance));
    let ([glow, relief, gloss, ..], height) = (body.finish.numbers.map(|it| it as f32), body.significant_height());
    let steps = STEPS_M * (height / 4.0).sqrt().max(0.1);
    look_sunward(body.waves.wind().toward, sun.xz().normalize_or(Vec2::X), steps, cascades);
    let (share, bold) = ((height / LEAST_RELIEF_M - 1.0).clamp(0.0, 1.0), relief.min(1.0));
    let slope_variance: f32 = body.waves.cascades.iter().map(|it| it.slope_variance * it.solid).sum();
    // A look leaves more of a low sun's colours as they are.
    let by_day = |dusk: f32, noon: f32| dusk + (noon - dusk) * smoothstep(0.03, 0.33, sun.y);
    let strength = by_day(glow.min(glow.sqrt().sqrt()), glow) * (6.0 * scattering).min(1.0) * height.min(1.0) * share;
    let loss = downwelling + CREST_LOSS;
    Relief {
        spans: steps * STEP_SPANS,
        shadow_share: (1.0 - RELIEF_SUNLIGHT * bold) * share,
        shadow_slope: (sun.y / (sun.xz().length() + 1e-6) - PENUMBRA).max(0.0),
        crest_color: CREST_ALBEDO * (-CREST_PATH * loss).exp() * strength,
        crest_loss: loss * by_day(1.0, glow.max(1.0).sqrt().recip()),
        // A low sun has no blue left, and alone it would turn the crest the green of grass.
        crest_sun: irradiance.lerp(irradiance.yyy(), 0.45 + 0.3 * bold),
        nearness_per_m: (NEAR_HEIGHTS * height + 1e-3).recip(),
        lift: (relief * RELIEF_LIFT).exp2(),
        deviations_per_m: share * 4.0 / (height + 0.3),
        contrast: REAL_RELIEF.0 * (slope_variance / REAL_RELIEF.1).min(1.0) + relief,
        slope_variance,
        hiding_share: (1.0 - bold) * share,
        near_gloss: by_day(1.0, gloss),
        ..bytemuck::Zeroable::zeroed()
    }
}

fn look_sunward(downwind: Vec2, way: Vec2, steps: Vec3, cascades: &mut [Cascade; CASCADES]) {
    // The root of the mean square cosine between the way and the waves, which spread round the wind.
    let cosine = (0.25 + 0.5 * way.dot(downwind).powi(2)).sqrt();
    for cascade in cascades {
        cascade.sunward = steps.to_array().map(|step| {
            let turn = cascade.skew.z * cosine * step;
            let phase = neaptide_core::unit(turn).as_vec2() * (-(turn / COHERENCE).powi(2)).exp();
            let sideways = way * (phase.y / cosine);
            Vec4::new(sideways.x, phase.x - 1.0, sideways.y, 0.0) / step
        });
    }
}
