//! How an object floats, and where it sails.

use glam::DVec3;
use neaptide::sim::buoyancy::{Method, Weight};
use neaptide::sim::{SettingsError, check::check_range};
use serde::{Deserialize, Serialize};

use super::MAX_COORDINATE;

/// The fastest that an object may start or sail, in m/s.
pub(super) const MAX_SPEED: f64 = 200.0;

/// Lets gravity and the water move an object. Give a `density` or a `mass`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FloatSettings {
    /// In kg/m³ of the whole hull.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub density: Option<f64>,
    /// In kilograms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mass: Option<f64>,
    /// How the water's push is found.
    pub model: FloatModel,
    /// A soft spring holds its place and heading.
    pub moored: bool,
    /// It is an open boat, which floods when water comes over its side.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub open: bool,
}

/// A way of finding the water's push.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FloatModel {
    /// Pressure over the whole hull, for ships.
    #[default]
    Hull,
    /// Eight probes, for props in their thousands.
    Probes,
}

/// Where a floating object sails. It starts under way, turned to its bearing or to its first waypoint. With neither,
/// it keeps the heading that it has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CourseSettings {
    /// Through the water, in m/s.
    pub speed: f64,
    /// The compass bearing that it sails towards: 0 is -Z and 90 is +X.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bearing_deg: Option<f64>,
    /// Points of x and z that it sails to in turn. After the last it makes for the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waypoints: Vec<[f64; 2]>,
}

/// One of an object's own axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[non_exhaustive]
pub enum Axis {
    /// Towards +X.
    #[serde(rename = "+x")]
    PlusX,
    /// Towards -X.
    #[serde(rename = "-x")]
    MinusX,
    /// Towards +Y.
    #[serde(rename = "+y")]
    PlusY,
    /// Towards -Y.
    #[serde(rename = "-y")]
    MinusY,
    /// Towards +Z.
    #[serde(rename = "+z")]
    PlusZ,
    /// Towards -Z.
    #[serde(rename = "-z")]
    MinusZ,
}

impl FloatSettings {
    pub(crate) fn weight(&self) -> Result<Weight, SettingsError> {
        let weight = match (self.mass, self.density) {
            (Some(mass), None) => Weight::Mass(mass),
            (None, Some(density)) => Weight::Density(density),
            (None, None) => return Err(SettingsError::new("mass", "or `density` must be given")),
            (Some(_), Some(_)) => return Err(SettingsError::new("mass", "and `density` are both given: keep one")),
        };
        weight.check().map(|()| weight)
    }

    pub(crate) fn method(&self) -> Method {
        match self.model {
            FloatModel::Hull => Method::Hull,
            FloatModel::Probes => Method::PROBES,
        }
    }
}

impl CourseSettings {
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        if self.bearing_deg.is_some() && !self.waypoints.is_empty() {
            return Err(SettingsError::new("bearing_deg", "and `waypoints` are both given: keep one"));
        }
        check_range("speed", [self.speed], 0.0..=MAX_SPEED, "m/s")?;
        check_range("bearing_deg", self.bearing_deg, -720.0..=720.0, "degrees")?;
        check_range("waypoints", self.waypoints.iter().flatten().copied(), -MAX_COORDINATE..=MAX_COORDINATE, "m")
    }
}

impl Axis {
    pub(crate) fn direction(self) -> DVec3 {
        match self {
            Self::PlusX => DVec3::X,
            Self::MinusX => DVec3::NEG_X,
            Self::PlusY => DVec3::Y,
            Self::MinusY => DVec3::NEG_Y,
            Self::PlusZ => DVec3::Z,
            Self::MinusZ => DVec3::NEG_Z,
        }
    }
}
