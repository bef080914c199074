//! The settings of the sky.

use glam::{DVec3, Vec3};
use neaptide_core::unit;
use neaptide_sim::{SettingsError, check::check_range};
use serde::{Deserialize, Serialize};

use neaptide_core::smoothstep;

/// The sun's elevations, in degrees, over which the moon and the stars come out.
const NIGHTFALL_DEG: [f32; 2] = [-3.0, -7.0];
/// The covers over which cumulus closes into a storm.
const CLOSING_COVER: [f32; 2] = [0.6, 1.0];

/// A sky and its sun.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SkySettings {
    /// A scattering atmosphere, one colour, or a picture.
    pub model: SkyModel,
    /// The sun's angle above the horizon, in degrees. Below -3 the moon takes over.
    pub sun_elevation_deg: f64,
    /// The compass bearing of the sun, in degrees.
    pub sun_bearing_deg: f64,
    /// The moon's angle above the horizon, in degrees.
    pub moon_elevation_deg: f64,
    /// The compass bearing of the moon, in degrees. Without it, the moon stands over the sun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moon_bearing_deg: Option<f64>,
    /// How far the moon is through its month: 0 is new, 0.25 the first quarter and 0.5 full.
    pub moon_phase: f64,
    /// The amount of aerosol: 1 is a clear day at sea.
    pub haze: f64,
    /// Roughly the share of the sky that has clouds, 0 to 1. From 0.6 they close into a storm, which hides the sun.
    pub cloud_cover: f64,
    /// How fast they drift along x and z, in m/s. Clouds that move cost a little in every frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cloud_velocity: Option<[f64; 2]>,
    /// The linear colour of a uniform sky.
    pub radiance: [f64; 3],
    /// A panorama's picture: Radiance .hdr, PNG, JPEG or WebP, equirectangular or a cube's faces in a strip or a cross.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The compass bearing of a panorama's middle, in degrees.
    pub rotation_deg: f64,
    /// Multiplies a panorama and its sun.
    pub intensity: f64,
}

impl Default for SkySettings {
    fn default() -> Self {
        Self {
            model: SkyModel::Rayleigh,
            sun_elevation_deg: 35.0,
            sun_bearing_deg: 120.0,
            moon_elevation_deg: 25.0,
            moon_bearing_deg: None,
            moon_phase: 0.5,
            haze: 1.0,
            cloud_cover: 0.0,
            cloud_velocity: None,
            radiance: [1.0; 3],
            file: None,
            rotation_deg: 0.0,
            intensity: 1.0,
        }
    }
}

/// How the sky gets its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SkyModel {
    /// Sunlight scattered by air and aerosols.
    #[default]
    Rayleigh,
    /// `radiance` from every direction, and no sun.
    Uniform,
    /// The picture in `file`, with the sun that is found in it.
    Panorama,
}

impl SkySettings {
    /// Checks the ranges.
    pub fn check(&self) -> Result<(), SettingsError> {
        check_range("sun_elevation_deg", [self.sun_elevation_deg], -90.0..=90.0, "degrees")?;
        check_range("sun_bearing_deg", [self.sun_bearing_deg], -720.0..=720.0, "degrees")?;
        check_range("moon_elevation_deg", [self.moon_elevation_deg], -90.0..=90.0, "degrees")?;
        check_range("moon_bearing_deg", self.moon_bearing_deg, -720.0..=720.0, "degrees")?;
        check_range("moon_phase", [self.moon_phase], 0.0..=1.0, "")?;
        check_range("rotation_deg", [self.rotation_deg], -720.0..=720.0, "degrees")?;
        check_range("intensity", [self.intensity], 0.0..=10_000.0, "")?;
        check_range("haze", [self.haze], 0.0..=20.0, "")?;
        check_range("cloud_cover", [self.cloud_cover], 0.0..=1.0, "")?;
        check_range("cloud_velocity", self.cloud_velocity.into_iter().flatten(), -200.0..=200.0, "m/s")?;
        check_range("radiance", self.radiance, 0.0..=10_000.0, "")
    }

    /// A factor on radiance, before tone mapping, that suits this sky. It opens up as the light fails, as an eye does,
    /// though not enough to make dusk or a storm look like noon. It is 1 for a uniform sky and for a panorama.
    pub fn exposure(&self) -> f64 {
        if self.model != SkyModel::Rayleigh {
            return 1.0;
        }
        let by_height = 1.9 / libm::pow((0.12 + libm::sin(self.sun_elevation_deg.to_radians())).max(0.02), 0.35);
        let dusk = f64::from(smoothstep(12.0, 0.0, self.sun_elevation_deg as f32));
        by_height * (1.0 + 0.5 * dusk) * (1.0 + 1.5 * f64::from(self.gloom()))
    }

    /// How far the moon and the stars have come out, from 0 to 1.
    pub(super) fn night(&self) -> f32 {
        smoothstep(NIGHTFALL_DEG[0], NIGHTFALL_DEG[1], self.sun_elevation_deg as f32)
    }

    pub(super) fn gloom(&self) -> f32 {
        smoothstep(CLOSING_COVER[0], CLOSING_COVER[1], self.cloud_cover as f32)
    }

    pub(super) fn sun_direction(&self) -> Vec3 {
        direction(self.sun_elevation_deg, self.sun_bearing_deg)
    }

    pub(super) fn moon_direction(&self) -> Vec3 {
        direction(self.moon_elevation_deg, self.moon_bearing_deg.unwrap_or(self.sun_bearing_deg))
    }
}

fn direction(elevation_deg: f64, bearing_deg: f64) -> Vec3 {
    let (elevation, bearing) = (unit(elevation_deg.to_radians()), unit(bearing_deg.to_radians()));
    DVec3::new(bearing.y * elevation.x, elevation.y, -bearing.x * elevation.x).as_vec3()
}
