//! The scene's camera.

use glam::dcamera::rh::{proj::directx, view};
use glam::{DMat4, DVec3, UVec2};
use neaptide::Camera;
use neaptide::sim::{SettingsError, check::check_range};
use serde::{Deserialize, Serialize};

use super::MAX_COORDINATE;

const NEAR_M: f64 = 0.05;
/// An orthographic depth buffer is linear, so it needs an end.
const ORTHOGRAPHIC_FAR_M: f64 = 10_000.0;

/// A camera that is level from side to side unless it is rolled. Looking straight down, north is up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CameraSettings {
    /// In metres.
    pub position: [f64; 3],
    /// The point in the middle of the picture.
    pub look_at: [f64; 3],
    /// The vertical field of view, in degrees.
    pub fov_deg: f64,
    /// Turns the camera clockwise about its line of sight, as seen from behind it, in degrees.
    pub roll_deg: f64,
    /// Makes the camera orthographic, with a picture this many metres tall.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ortho_height: Option<f64>,
    /// Multiplies radiance before tone mapping. Without it, the exposure follows the sun's elevation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exposure: Option<f64>,
    /// The camera travels over the ground with this object, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follow: Option<usize>,
}

impl Default for CameraSettings {
    fn default() -> Self {
        Self {
            position: [0.0, 3.0, 20.0],
            look_at: [0.0; 3],
            fov_deg: 55.0,
            roll_deg: 0.0,
            ortho_height: None,
            exposure: None,
            follow: None,
        }
    }
}

impl CameraSettings {
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        check_range("position", self.position, -MAX_COORDINATE..=MAX_COORDINATE, "m")?;
        check_range("look_at", self.look_at, -MAX_COORDINATE..=MAX_COORDINATE, "m")?;
        check_range("fov_deg", [self.fov_deg], 0.1..=170.0, "degrees")?;
        check_range("roll_deg", [self.roll_deg], -720.0..=720.0, "degrees")?;
        check_range("ortho_height", self.ortho_height, 0.001..=1e6, "m")?;
        check_range("exposure", self.exposure, 0.0..=1e6, "")?;
        if DVec3::from(self.position).distance(self.look_at.into()) < 1e-6 {
            return Err(SettingsError::new("look_at", "is the camera's own position, so it gives no direction"));
        }
        Ok(())
    }

    /// The matrices for a picture of this size, with reversed depth.
    pub fn camera(&self, size: UVec2) -> Camera {
        let position = DVec3::from(self.position);
        let (forward, distance) = (DVec3::from(self.look_at) - position).normalize_and_length();
        let up = if forward.cross(DVec3::Y).length() < 1e-9 { DVec3::NEG_Z } else { DVec3::Y };
        let aspect = f64::from(size.x) / f64::from(size.y);
        let projection = match self.ortho_height.map(|height| height / 2.0) {
            Some(top) => {
                directx::orthographic(-top * aspect, top * aspect, -top, top, ORTHOGRAPHIC_FAR_M + distance, 0.0)
            }
            None => {
                directx::perspective_infinite_reverse(self.fov_deg.to_radians(), aspect, NEAR_M.min(distance / 100.0))
            }
        };
        let rotation = view::look_to_mat4(DVec3::ZERO, forward, up).transpose();
        let roll = DMat4::from_rotation_z(-self.roll_deg.to_radians());
        Camera::new(DMat4::from_translation(position) * rotation * roll, projection, size)
    }
}
