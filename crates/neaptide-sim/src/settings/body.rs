//! The settings of one body of water.

use serde::{Deserialize, Serialize};

use super::{Optics, Preset, Waves};

/// One ocean or lake.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BodySettings {
    /// Whether it is endless or has an outline.
    pub kind: BodyKind,
    /// Supplies the `waves` and `optics` that are not given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preset: Option<Preset>,
    /// The mean height of the surface, in metres.
    pub level: f64,
    /// A lake's corners as x, z in metres, in either winding.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outline: Vec<[f64; 2]>,
    /// How it reflects the scene.
    pub reflection: Reflection,
    /// In kg/m³: 1025 for an ocean and 1000 for a lake, unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub density: Option<f64>,
    /// The sea state, until the first change of weather.
    pub waves: Waves,
    /// Changes of sea state, in order of time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weather: Vec<WeatherChange>,
    /// Colour and clarity.
    pub optics: Optics,
}

impl BodySettings {
    /// An endless sea at level 0.
    pub fn ocean() -> Self {
        Self::default()
    }

    /// A lake with these corners, as x, z.
    pub fn lake(level: f64, outline: impl Into<Vec<[f64; 2]>>) -> Self {
        Self { kind: BodyKind::Lake, level, outline: outline.into(), ..Self::default() }
    }

    /// The same body with these waves.
    #[must_use]
    pub fn with_waves(self, waves: Waves) -> Self {
        Self { waves, ..self }
    }

    /// The same body with this way of reflecting.
    #[must_use]
    pub fn with_reflection(self, reflection: Reflection) -> Self {
        Self { reflection, ..self }
    }
}

/// The shape of a body of water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BodyKind {
    /// Endless.
    #[default]
    Ocean,
    /// Bounded by an outline.
    Lake,
}

/// Where a body's reflection comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reflection {
    /// A mirror for the nearest lakes in view, and screen-space reflection for the rest.
    #[default]
    Auto,
    /// The host draws the scene again from a mirrored camera.
    Planar,
    /// Rays march through the depth buffer, and fall back to the sky.
    Ssr,
    /// The sky alone.
    Sky,
}

/// A smooth change from the sea state before it to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WeatherChange {
    /// When it begins, in seconds on the caller's clock.
    pub start: f64,
    /// How many seconds it takes.
    pub duration: f64,
    /// The new sea state. What it leaves out stays as it was.
    pub waves: Waves,
}

impl WeatherChange {
    /// A change to `waves` over `duration` seconds from `start`.
    pub fn new(start: f64, duration: f64, waves: Waves) -> Self {
        Self { start, duration, waves }
    }
}
