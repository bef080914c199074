//! A lamp in the scene.

use glam::{DVec3, Vec3};
use neaptide::Light;
use neaptide::sim::SettingsError;
use neaptide::sim::check::{Within, check_range};
use serde::{Deserialize, Serialize};

use super::MAX_COORDINATE;

/// The most that a scene may have. `camera.wesl` has the same number.
pub(crate) const MAX_LIGHTS: usize = 64;

/// A point or spot light. It is not drawn, and casts no shadow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LightSettings {
    /// In metres.
    pub position: [f64; 3],
    /// Its linear colour.
    pub color: [f64; 3],
    /// Multiplies the colour, to give the irradiance at 1 m in the sun's units.
    pub intensity: f64,
    /// The distance at which it has faded to nothing, in metres. The default is unlimited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<f64>,
    /// The size of the source, in metres. A larger one gives wider glints.
    pub radius: f64,
    /// Narrows it to a cone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spot: Option<SpotSettings>,
}

/// The cone of a spot light.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SpotSettings {
    /// The way that it shines, of any length.
    pub direction: [f64; 3],
    /// The angle from its axis within which it has its full strength, in degrees.
    pub inner_deg: f64,
    /// The angle from its axis beyond which it is dark, in degrees.
    pub outer_deg: f64,
}

impl Default for LightSettings {
    fn default() -> Self {
        Self { position: [0.0, 3.0, 0.0], color: [1.0; 3], intensity: 10.0, range: None, radius: 0.1, spot: None }
    }
}

impl Default for SpotSettings {
    fn default() -> Self {
        Self { direction: [0.0, -1.0, 0.0], inner_deg: 0.0, outer_deg: 45.0 }
    }
}

impl LightSettings {
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        check_range("position", self.position, -MAX_COORDINATE..=MAX_COORDINATE, "m")?;
        check_range("color", self.color, 0.0..=1.0, "")?;
        check_range("intensity", [self.intensity], 0.0..=1e6, "")?;
        check_range("range", self.range, 0.01..=1e6, "m")?;
        check_range("radius", [self.radius], 0.001..=100.0, "m")?;
        self.spot.iter().try_for_each(SpotSettings::check).within("spot")
    }

    pub(crate) fn irradiance_at_1_m(&self) -> Vec3 {
        (DVec3::from(self.color) * self.intensity).as_vec3()
    }

    /// As the water takes it.
    pub(crate) fn light(&self) -> Light {
        let (position, intensity) = (DVec3::from(self.position), self.irradiance_at_1_m());
        let mut light = match self.spot {
            Some(spot) => {
                let [inner, outer] = spot.angles_rad();
                Light::spot(position, intensity, spot.axis(), inner, outer)
            }
            None => Light::point(position, intensity),
        };
        (light.range, light.radius) = (self.range.unwrap_or(f64::INFINITY) as f32, self.radius as f32);
        light
    }
}

impl SpotSettings {
    fn check(&self) -> Result<(), SettingsError> {
        check_range("direction", self.direction, -MAX_COORDINATE..=MAX_COORDINATE, "")?;
        if DVec3::from(self.direction).length() < 1e-9 {
            return Err(SettingsError::new("direction", "is zero, so it points nowhere"));
        }
        check_range("outer_deg", [self.outer_deg], 0.1..=90.0, "degrees")?;
        check_range("inner_deg", [self.inner_deg], 0.0..=self.outer_deg, "degrees (its `outer_deg`)")
    }

    pub(crate) fn axis(&self) -> Vec3 {
        DVec3::from(self.direction).normalize().as_vec3()
    }

    /// The inner and the outer.
    pub(crate) fn angles_rad(&self) -> [f32; 2] {
        [self.inner_deg, self.outer_deg].map(|angle| angle.to_radians() as f32)
    }
}
