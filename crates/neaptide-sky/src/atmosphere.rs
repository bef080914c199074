//! The constants of the atmosphere, in kilometres, and the sunlight that gets through it.

use glam::{DVec2, Vec3};

use super::{SkyModel, SkySettings, night};
use neaptide_core::Sun;

/// Above the atmosphere. At noon a white matte surface then has a radiance of about 1.
const SOLAR_IRRADIANCE: f32 = 3.6;
const GROUND_KM: f32 = 6360.0;
const TOP_KM: f32 = 6440.0;
/// At sea level, for 680, 550 and 440 nm, with a scale height of 8 km.
const RAYLEIGH: Vec3 = Vec3::new(5.8e-3, 13.56e-3, 33.1e-3);
/// At the peak of the layer, 25 km up. Red is averaged over its band, which the Chappuis absorption overlaps.
const OZONE: Vec3 = Vec3::new(2.1e-3, 2.2e-3, 0.1e-3);
/// Aerosol extinction at a haze of 1, with a scale height of 1.2 km.
const MIE: f32 = 8e-3;
/// The sun's angular radius, over which it sets.
const SUN_RADIUS: f32 = 0.00465;
const CLOUD_KM: f32 = 2.0;
/// A whole number of the weather's tiles, within which an f32 places a cloud to a tenth of a metre.
const DRIFT_REPEAT_KM: f64 = 1020.0;
/// Twilight fades by about e for each degree that the sun sinks, which no 16-bit target could follow. The sun is
/// brightened to undo half of that, down to this depression.
const ADAPTATION_PER_DEG: f32 = 0.5;
const ADAPTED_DEG: f32 = 8.0;

#[allow(dead_code, reason = "the shaders' own constants come with it")]
mod types {
    include!(concat!(env!("OUT_DIR"), "/types.rs"));
}
pub(crate) use types::Atmosphere;

impl Atmosphere {
    pub fn new(settings: &SkySettings) -> Self {
        let (sun_direction, moon_direction) = (settings.sun_direction(), settings.moon_direction());
        let depression_deg = (-settings.sun_elevation_deg as f32).clamp(0.0, ADAPTED_DEG);
        let solar_irradiance = SOLAR_IRRADIANCE * (ADAPTATION_PER_DEG * depression_deg).exp();
        let moon_irradiance = night::moon_irradiance(settings);
        let (key_direction, key_irradiance) = if settings.night() > 0.0 {
            (moon_direction, moon_irradiance)
        } else {
            (sun_direction, Vec3::splat(solar_irradiance))
        };
        let mut air = Self {
            sun_direction,
            solar_irradiance,
            rayleigh: RAYLEIGH,
            mie: MIE * settings.haze as f32,
            ozone: OZONE,
            cloud_cover: if settings.model == SkyModel::Rayleigh { settings.cloud_cover as f32 } else { 0.0 },
            moon_direction,
            airglow: settings.night(),
            moon_irradiance,
            gloom: settings.gloom(),
            key_direction,
            ground_km: GROUND_KM,
            key_irradiance,
            top_km: TOP_KM,
            daylight: Vec3::ZERO,
            rotation: settings.rotation_deg.to_radians() as f32,
            radiance: match settings.model {
                SkyModel::Panorama => Vec3::splat(settings.intensity as f32),
                _ => glam::DVec3::from(settings.radiance).as_vec3(),
            },
            is_uniform: (settings.model == SkyModel::Uniform).into(),
            ..bytemuck::Zeroable::zeroed()
        };
        air.daylight = key_irradiance * air.transmittance(key_direction, CLOUD_KM) * key_direction.y.max(0.0);
        air
    }

    /// With its clouds where they are at `time`.
    pub fn at(self, settings: &SkySettings, time: f64) -> Self {
        let drift_km = DVec2::from(settings.cloud_velocity.unwrap_or_default()) * (time / 1000.0);
        Self { drift: (drift_km % DRIFT_REPEAT_KM).as_vec2(), ..self }
    }

    /// The sun or the moon at the ground. Broken cloud leaves a gap for it, and an overcast shuts it out.
    pub fn key_light(&self) -> Sun {
        let through = self.transmittance(self.key_direction, 0.0) * (1.0 - self.gloom);
        Sun::new(self.key_direction, self.key_irradiance * through)
    }

    /// From space down to a height. `sun_transmittance` in `atmosphere.wesl` is the same sum.
    pub fn transmittance(&self, toward: Vec3, height_km: f32) -> Vec3 {
        const STEPS: u16 = 32;
        let (radius, sine) = (GROUND_KM + height_km, toward.y);
        let horizon = -(1.0 - (GROUND_KM / radius).powi(2)).sqrt();
        let risen = (0.5 + (sine - horizon) / (2.0 * SUN_RADIUS)).clamp(0.0, 1.0);
        if risen == 0.0 {
            return Vec3::ZERO;
        }
        let length = (TOP_KM * TOP_KM - radius * radius * (1.0 - sine * sine)).sqrt() - radius * sine;
        let optical_depth: Vec3 = (0..STEPS)
            .map(|step| {
                let t = (f32::from(step) + 0.5) / f32::from(STEPS);
                let along = length * t * t;
                let height = (radius * radius + along * (along + 2.0 * radius * sine)).sqrt() - GROUND_KM;
                let ozone = (1.0 - (height - 25.0).abs() / 15.0).max(0.0);
                let extinction = RAYLEIGH * (-height / 8.0).exp() + self.mie * (-height / 1.2).exp() + OZONE * ozone;
                extinction * (2.0 * length * t / f32::from(STEPS))
            })
            .sum();
        (-optical_depth).exp() * risen
    }
}
