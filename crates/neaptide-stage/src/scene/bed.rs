//! The ground under the water: the bed that waves feel, and the floor that runs to the horizon.

use neaptide::sim::{SettingsError, check::check_range};
use serde::{Deserialize, Serialize};

use super::MAX_COORDINATE;

/// The most samples along a side of the bed.
pub(crate) const MAX_BED_RESOLUTION: u32 = 2048;

/// The heights that an ocean's waves feel and that a lake fills. They come from the objects unless a `file` is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BedSettings {
    /// Samples along the longer side. The default is 256, or as many as the `file` has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolution: Option<u32>,
    /// A grey image of 8 or 16 bits with north at the top, relative to the scene file. It is not drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The x and z of the image's top left pixel, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<[f64; 2]>,
    /// The distance from the image's first pixel to its last along x and z, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<[f64; 2]>,
    /// The y of black and of white, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heights: Option<[f64; 2]>,
}

/// A level sea floor that runs to the horizon, and hides the edge of any model that reaches below it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FloorSettings {
    /// Below the level of the first ocean, in metres.
    pub depth: f64,
    /// Its linear colour. The default is sand.
    pub color: [f64; 3],
}

impl Default for FloorSettings {
    fn default() -> Self {
        Self { depth: 12.0, color: neaptide_art::FLOOR_SAND }
    }
}

impl BedSettings {
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        check_range("resolution", self.resolution.map(f64::from), 2.0..=MAX_BED_RESOLUTION.into(), "samples")?;
        for (key, value) in [("origin", self.origin), ("size", self.size), ("heights", self.heights)] {
            match (&self.file, value) {
                (Some(_), None) => return Err(SettingsError::new(key, "must be given with `file`")),
                (None, Some(_)) => return Err(SettingsError::new(key, "needs `file` too")),
                _ => {}
            }
        }
        check_range("origin", self.origin.into_iter().flatten(), -MAX_COORDINATE..=MAX_COORDINATE, "m")?;
        check_range("size", self.size.into_iter().flatten(), 1.0..=1e6, "m")?;
        check_range("heights", self.heights.into_iter().flatten(), -100_000.0..=100_000.0, "m")?;
        match self.heights {
            Some([low, high]) if low > high => {
                Err(SettingsError::new("heights", format!("must be [low, high], but {low} is above {high}")))
            }
            _ => Ok(()),
        }
    }
}

impl FloorSettings {
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        check_range("depth", [self.depth], 0.1..=12_000.0, "m")?;
        check_range("color", self.color, 0.0..=1.0, "")
    }
}
