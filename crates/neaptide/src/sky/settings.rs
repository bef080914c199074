//! The settings of the sky.

use glam::{DVec3, Vec3};
use neaptide_sim::{SettingsError, check::check_range};
use serde::{Deserialize, Serialize};

/// A sky and its sun.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SkySettings {
    /// A scattering atmosphere, or one colour.
    pub model: SkyModel,
    /// The sun's angle above the horizon, in degrees.
    pub sun_elevation_deg: f64,
    /// The compass bearing of the sun, in degrees.
    pub sun_bearing_deg: f64,
    /// The amount of aerosol: 1 is a clear day at sea.
    pub haze: f64,
    /// Roughly the share of the sky that has clouds, 0 to 1.
    pub cloud_cover: f64,
    /// The linear colour of a uniform sky.
    pub radiance: [f64; 3],
}

impl Default for SkySettings {
    fn default() -> Self {
        Self {
            model: SkyModel::Rayleigh,
            sun_elevation_deg: 35.0,
            sun_bearing_deg: 120.0,
            haze: 1.0,
            cloud_cover: 0.0,
            radiance: [1.0; 3],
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
}

impl SkySettings {
    /// Checks the ranges.
    pub fn check(&self) -> Result<(), SettingsError> {
        check_range("sun_elevation_deg", [self.sun_elevation_deg], -90.0..=90.0, "degrees")?;
        check_range("sun_bearing_deg", [self.sun_bearing_deg], -720.0..=720.0, "degrees")?;
        check_range("haze", [self.haze], 0.0..=20.0, "")?;
        check_range("cloud_cover", [self.cloud_cover], 0.0..=1.0, "")?;
        check_range("radiance", self.radiance, 0.0..=10_000.0, "")
    }

    pub(super) fn sun_direction(&self) -> Vec3 {
        let (elevation, bearing) = (self.sun_elevation_deg.to_radians(), self.sun_bearing_deg.to_radians());
        DVec3::new(bearing.sin() * elevation.cos(), elevation.sin(), -bearing.cos() * elevation.cos()).as_vec3()
    }
}
