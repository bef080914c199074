//! The constants of the atmosphere, in kilometres, and the sunlight that gets through it.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::SkySettings;

/// Above the atmosphere. At noon a white matte surface then has a radiance of about 1.
const SOLAR_IRRADIANCE: f32 = 3.6;
const GROUND_KM: f32 = 6360.0;
const TOP_KM: f32 = 6440.0;
/// At sea level, for 680, 550 and 440 nm, with a scale height of 8 km.
const RAYLEIGH: Vec3 = Vec3::new(5.8e-3, 13.56e-3, 33.1e-3);
/// At the peak of the layer, 25 km up. Red is averaged over its band, which the Chappuis absorption overlaps.
const OZONE: Vec3 = Vec3::new(1.9e-3, 1.881e-3, 0.085e-3);
/// Aerosol extinction at a haze of 1, with a scale height of 1.2 km.
const MIE: f32 = 8e-3;
/// The sun's angular radius, over which it sets.
const SUN_RADIUS: f32 = 0.00465;
const CLOUD_KM: f32 = 2.0;

/// Laid out as in `atmosphere.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Atmosphere {
    pub sun_direction: Vec3,
    pub solar_irradiance: f32,
    pub rayleigh: Vec3,
    pub mie: f32,
    pub ozone: Vec3,
    pub cloud_cover: f32,
    pub cloud_sunlight: Vec3,
    pub cloud_km: f32,
    pub uniform_radiance: Vec3,
    pub is_uniform: u32,
    pub ground_km: f32,
    pub top_km: f32,
    pub padding: [f32; 2],
}

impl Atmosphere {
    pub fn new(settings: &SkySettings) -> Self {
        let mut air = Self {
            sun_direction: settings.sun_direction(),
            solar_irradiance: SOLAR_IRRADIANCE,
            rayleigh: RAYLEIGH,
            mie: MIE * settings.haze as f32,
            ozone: OZONE,
            cloud_cover: settings.cloud_cover as f32,
            cloud_km: CLOUD_KM,
            uniform_radiance: glam::DVec3::from(settings.radiance).as_vec3(),
            is_uniform: (settings.model == super::SkyModel::Uniform).into(),
            ground_km: GROUND_KM,
            top_km: TOP_KM,
            ..Self::zeroed()
        };
        air.cloud_sunlight = air.sunlight(CLOUD_KM);
        air
    }

    /// The sun's irradiance at a height. `sun_transmittance` in `atmosphere.wesl` is the same sum.
    pub fn sunlight(&self, height_km: f32) -> Vec3 {
        const STEPS: u16 = 32;
        let (radius, sine) = (GROUND_KM + height_km, self.sun_direction.y);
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
        (-optical_depth).exp() * SOLAR_IRRADIANCE * risen
    }
}
