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
    /// A height map with north at the top, relative to the scene file: a grey image, RAW, EXR, GeoTIFF or ESRI ASCII.
    /// It is solid, and is not drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The x and z of the file's top left sample, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<[f64; 2]>,
    /// The distance from the file's first sample to its last along x and z, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<[f64; 2]>,
    /// The y of black and of white, in metres. A file of metres needs none; there it gives the y of 0 and of 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heights: Option<[f64; 2]>,
    /// How a colour image holds metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<HeightEncoding>,
    /// The samples in a row of a RAW file. The default is that it is square.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<u32>,
}

/// A way of holding metres in the red, green and blue of a map tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum HeightEncoding {
    /// Mapbox's Terrain-RGB: tenths of a metre from -10000.
    TerrainRgb,
    /// Mapzen's Terrarium: 256ths of a metre from -32768.
    Terrarium,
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
        for (key, is_given, is_needed) in [
            ("origin", self.origin.is_some(), true),
            ("size", self.size.is_some(), true),
            ("heights", self.heights.is_some(), false),
            ("encoding", self.encoding.is_some(), false),
            ("columns", self.columns.is_some(), false),
        ] {
            match (&self.file, is_given) {
                (Some(_), false) if is_needed => return Err(SettingsError::new(key, "must be given with `file`")),
                (None, true) => return Err(SettingsError::new(key, "needs `file` too")),
                _ => {}
            }
        }
        check_range("columns", self.columns.map(f64::from), 2.0..=1e6, "samples")?;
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
