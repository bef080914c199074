//! The settings of a river's course.

use serde::{Deserialize, Serialize};

/// A point that the middle of a river passes through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RiverPoint {
    /// The x, y, z of the surface in metres. No point may be higher than the one before it.
    pub position: [f64; 3],
    /// From bank to bank, in metres.
    pub width: f64,
    /// Of the current in the middle, in m/s. By default it follows from the slope and the width.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
}

impl RiverPoint {
    /// A point whose speed follows from the slope.
    pub fn new(position: [f64; 3], width: f64) -> Self {
        Self { position, width, speed: None }
    }

    /// The same point with this speed, in m/s.
    #[must_use]
    pub fn with_speed(self, speed: f64) -> Self {
        Self { speed: Some(speed), ..self }
    }
}
