//! The settings of a tile of ground.

use serde::{Deserialize, Serialize};

use crate::HeightField;

/// A part of the ground that stands in for the bed where it lies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tile {
    /// Any text, by which it is replaced or removed.
    pub name: String,
    /// When it takes the place of the tile of the same name, in seconds on the caller's clock. By default it always has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<f64>,
    /// Its heights.
    pub ground: HeightField,
}

impl Tile {
    /// A tile that is there at every time.
    pub fn new(name: impl Into<String>, ground: HeightField) -> Self {
        Self { name: name.into(), start: None, ground }
    }

    /// The same tile, from this time on.
    #[must_use]
    pub fn starting_at(self, time: f64) -> Self {
        Self { start: Some(time), ..self }
    }
}
