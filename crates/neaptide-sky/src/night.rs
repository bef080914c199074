//! The moon and the stars, which are too sharp for the cube map.

use std::f32::consts::TAU;

use glam::Vec3;

use super::SkySettings;
use super::atmosphere::Atmosphere;

/// Above the atmosphere. It is far brighter than the real moon, and as blue as night looks to the eye.
const FULL_MOON_IRRADIANCE: Vec3 = Vec3::new(0.042, 0.056, 0.088);
/// At the suggested exposure, these show the moon's markings and a few thousand stars.
const MOON_RADIANCE: Vec3 = Vec3::new(0.3, 0.33, 0.39);
const STAR_RADIANCE: f32 = 0.12;

/// What a host needs to draw the moon and the stars over the cube map, times its alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Night {
    /// The unit vector toward the moon.
    pub moon_direction: Vec3,
    /// Of the lit part of its disc.
    pub moon_radiance: Vec3,
    /// The part of the moon's globe that faces this unit vector is lit.
    pub moon_lit_from: Vec3,
    /// Of the brightest stars, drawn a pixel or two wide.
    pub star_radiance: f32,
}

impl Night {
    pub(super) fn new(settings: &SkySettings, air: &Atmosphere) -> Self {
        let (moon, night) = (air.moon_direction, settings.night());
        let right = moon.cross(Vec3::Y).normalize_or(Vec3::X);
        let (sine, cosine) = libm::sincosf(TAU * settings.moon_phase as f32);
        Self {
            moon_direction: moon,
            moon_radiance: MOON_RADIANCE * air.transmittance(moon, 0.0) * night,
            moon_lit_from: moon * cosine + right * sine,
            star_radiance: STAR_RADIANCE * night * night,
        }
    }
}

/// It goes with the square of the lit share of the disc, because slanting light leaves long shadows on the moon.
pub(super) fn moon_irradiance(settings: &SkySettings) -> Vec3 {
    let lit = 0.5 - 0.5 * libm::sincosf(TAU * settings.moon_phase as f32).1;
    FULL_MOON_IRRADIANCE * lit * lit * settings.night()
}
