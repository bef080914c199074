//! A shape or a model in the scene.

use glam::{DMat4, DQuat, DVec3, EulerRot};
use neaptide::sim::SettingsError;
use neaptide::sim::check::{Within, check_range};
use serde::{Deserialize, Serialize};

use super::floating::MAX_SPEED;
use super::{Axis, CourseSettings, FloatSettings, MAX_COORDINATE};

/// One thing to draw. Give a `shape` or a `model`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ObjectSettings {
    /// A plain shape.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    /// A `.glb` or `.gltf` file, relative to the scene file; or a built-in model, such as `builtin:ship`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// A shape's full extent along x, y and z, in metres. The default is 1 each way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<[f64; 3]>,
    /// Multiplies its size.
    pub scale: f64,
    /// A shape's centre, or a model's origin.
    pub position: [f64; 3],
    /// Turns about the world's X, then Y, then Z, in degrees.
    pub rotation_deg: [f64; 3],
    /// A shape's linear colour, or a tint on a model's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<[f64; 3]>,
    /// Its colour is its radiance, whatever the light.
    pub unlit: bool,
    /// Its weight, which lets it float or sink. Without this it is fixed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub float: Option<FloatSettings>,
    /// Where a floating object sails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub course: Option<CourseSettings>,
    /// The end that goes first. The default is the positive end of its long axis.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bow: Option<Axis>,
    /// Its own axis that is up when it floats. The default is the one that its rotation stands upright, unless it is
    /// plainly a boat with Y up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub up: Option<Axis>,
    /// A floating object's velocity at the start, in m/s.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity: Option<[f64; 3]>,
    /// Whether the water's surface is kept out of its hull. The default is yes for a floating model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mask: Option<bool>,
    /// A model of the volume to keep dry, in the object's own frame and scale, in place of the fitted hull.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mask_model: Option<String>,
    /// It rises and tilts with the waves under it, with no physics. `position` is where it lies on calm water.
    pub ride: bool,
    /// Whether it is part of the bed. The default is yes if it is fixed, opaque and 30 m or more across.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bed: Option<bool>,
}

/// A shape that needs no file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shape {
    /// A cuboid.
    Box,
    /// An ellipsoid that fills `size`.
    Sphere,
}

impl Default for ObjectSettings {
    fn default() -> Self {
        let (position, rotation_deg) = Default::default();
        Self {
            shape: None,
            model: None,
            size: None,
            scale: 1.0,
            position,
            rotation_deg,
            color: None,
            unlit: false,
            float: None,
            course: None,
            bow: None,
            up: None,
            velocity: None,
            mask: None,
            mask_model: None,
            ride: false,
            bed: None,
        }
    }
}

impl ObjectSettings {
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        match (self.shape, &self.model) {
            (None, None) => return Err(SettingsError::new("shape", "or `model` must be given")),
            (Some(_), Some(_)) => return Err(SettingsError::new("shape", "and `model` are both given: keep one")),
            (None, Some(_)) if self.size.is_some() => {
                return Err(SettingsError::new("size", "is for shapes: give a model a `scale`"));
            }
            _ => {}
        }
        match self.float {
            Some(float) => float.weight().map(drop).within("float")?,
            None if self.course.is_some() => return Err(SettingsError::new("course", "needs `float` too")),
            None if self.velocity.is_some() => return Err(SettingsError::new("velocity", "needs `float` too")),
            None => {}
        }
        if self.bed == Some(true) && !self.is_fixed() {
            return Err(SettingsError::new("bed", "is for fixed objects: remove it, or `float` and `ride`"));
        }
        self.course.iter().try_for_each(CourseSettings::check).within("course")?;
        check_range("velocity", self.velocity.into_iter().flatten(), -MAX_SPEED..=MAX_SPEED, "m/s")?;
        check_range("size", self.size.into_iter().flatten(), 0.0001..=1e6, "m")?;
        check_range("scale", [self.scale], 1e-6..=1e6, "")?;
        check_range("position", self.position, -MAX_COORDINATE..=MAX_COORDINATE, "m")?;
        check_range("rotation_deg", self.rotation_deg, -720.0..=720.0, "degrees")?;
        check_range("color", self.color.into_iter().flatten(), 0.0..=10_000.0, "")
    }

    pub(crate) fn is_fixed(&self) -> bool {
        self.float.is_none() && !self.ride
    }

    /// Places its model on calm water.
    pub(crate) fn transform(&self) -> DMat4 {
        DMat4::from_scale_rotation_translation(self.extent(), self.rotation(), self.position.into())
    }

    /// Stretches its model along each of its own axes. For a shape, this is its size in metres.
    pub(crate) fn extent(&self) -> DVec3 {
        self.size.map_or(DVec3::ONE, DVec3::from) * self.scale
    }

    pub(crate) fn rotation(&self) -> DQuat {
        let [x, y, z] = self.rotation_deg.map(f64::to_radians);
        DQuat::from_euler(EulerRot::ZYX, z, y, x)
    }
}
