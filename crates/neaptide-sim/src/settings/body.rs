//! The settings of one body of water.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Look, Optics, Preset, RiverPoint, Style, Tide, Waves, Zone};

/// One ocean, lake or river.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, remote = "Self")]
#[cfg_attr(feature = "schema", schemars(!remote))]
#[non_exhaustive]
pub struct BodySettings {
    /// What to call it. Several bodies may have one name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Names it in samples. The default is one more than that of the body before it, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// Whether it is endless, has a shore or flows.
    pub kind: BodyKind,
    /// Supplies the `waves` and `optics` that are not given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preset: Option<Preset>,
    /// The mean height of the surface, in metres. A river takes its heights from the ground or its `course`. The default is 0, but a lake
    /// with a `fill` and no level rises until it would spill.
    #[serde(default = "no_level", skip_serializing_if = "is_no_level")]
    pub level: f64,
    /// Raises and lowers the level of a lake or an ocean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tide: Option<Tide>,
    /// There is no water below this y. The default is the ground under it, where that is known, and inland otherwise
    /// `waves.depth` under the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bottom: Option<f64>,
    /// A lake's corners as x, z in metres, in either winding.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outline: Vec<[f64; 2]>,
    /// In place of an `outline`, an x, z in a basin of the bed. The lake fills that basin as far as its rim and its `level` allow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fill: Option<[f64; 2]>,
    /// The outlines of dry land within a lake or an ocean, such as an island or a valley below sea level.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<Vec<[f64; 2]>>,
    /// The points that a river passes through, from its source down.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub course: Vec<RiverPoint>,
    /// In place of a `course`, the x, z where a river rises. It finds its own way down the ground, and has no water while
    /// there is no ground there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spring: Option<[f64; 2]>,
    /// What the `spring` gives, in m³/s: 0.5 is a brook, and 20 a river some 15 m wide. The default is 5.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discharge: Option<f64>,
    /// How it reflects the scene.
    pub reflection: Reflection,
    /// Where `auto` has too few mirrors, the bodies with the highest priority get them. The default is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mirror_priority: Option<f64>,
    /// In kg/m³: 1025 for an ocean, 1000 for a lake or a river and 2600 for `lava`, unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub density: Option<f64>,
    /// The sea state, until the first change of weather.
    pub waves: Waves,
    /// Changes of sea state, level, colour and rain, in order of their starts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weather: Vec<WeatherChange>,
    /// Parts of a lake or an ocean with their own wave height and current.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub zone: Vec<Zone>,
    /// Colour and clarity.
    pub optics: Optics,
    /// The manner in which it is drawn. The default is `natural`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<Style>,
    /// Departures from that style, and what floats on it.
    #[serde(skip_serializing_if = "Look::is_empty")]
    pub look: Look,
    /// Its own light, as a radiance for red, green and blue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub emission: Option<[f64; 3]>,
    /// Scales the share of the water that whitecaps cover. The default, 1, is that of a real sea in the same wind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub whitecaps: Option<f64>,
    /// Scales the width of the foam along the shore and round objects. The default is 1; still water has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contact_foam: Option<f64>,
    /// The rain that rings the surface, in mm/h: 1 is drizzle and 50 a downpour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rain: Option<f64>,
}

/// Stands for a `level` that was left out, until the rest has been read. No file can give this NaN.
const NO_LEVEL: u64 = f64::NAN.to_bits() | 1;

fn no_level() -> f64 {
    f64::from_bits(NO_LEVEL)
}

fn is_no_level(level: &f64) -> bool {
    *level == f64::INFINITY || level.to_bits() == NO_LEVEL
}

impl<'de> Deserialize<'de> for BodySettings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut settings = Self::deserialize(deserializer)?;
        if settings.level.to_bits() == NO_LEVEL {
            settings.level = if settings.fill.is_some() { f64::INFINITY } else { 0.0 };
        }
        Ok(settings)
    }
}

impl Serialize for BodySettings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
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

    /// A lake that fills the basin round this x, z of the world's bed.
    pub fn basin(level: f64, fill: [f64; 2]) -> Self {
        Self { kind: BodyKind::Lake, level, fill: Some(fill), ..Self::default() }
    }

    /// A lake that fills that basin until it would spill. Its `level` is infinite, and is left out when it is saved.
    pub fn brimming(fill: [f64; 2]) -> Self {
        Self::basin(f64::INFINITY, fill)
    }

    /// A river through these points, from its source down.
    pub fn river(course: impl Into<Vec<RiverPoint>>) -> Self {
        Self { kind: BodyKind::River, course: course.into(), ..Self::default() }
    }

    /// A river that rises at this x, z with `discharge` m³/s, and finds its own way down the ground.
    pub fn spring(spring: [f64; 2], discharge: f64) -> Self {
        Self { kind: BodyKind::River, spring: Some(spring), discharge: Some(discharge), ..Self::default() }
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
    /// Bounded by an outline, or by the basin that it fills.
    Lake,
    /// Flowing from a spring, or along a course.
    River,
}

/// Where a body's reflection comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reflection {
    /// A mirror for calm lakes, as far as the view's budget goes, and screen-space reflection for the rest. On `low`, a
    /// rough ocean reflects only the sky.
    #[default]
    Auto,
    /// The host draws the scene again from a mirrored camera.
    Planar,
    /// Rays march through the depth buffer, and fall back to the sky.
    Ssr,
    /// The sky alone.
    Sky,
}

/// A smooth change to other water. It takes over from wherever the change before it has got to, and what it leaves out
/// is as that change would have had it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WeatherChange {
    /// When it begins, in seconds on the caller's clock.
    pub start: f64,
    /// How many seconds it takes.
    pub duration: f64,
    /// Supplies the `waves` and `optics` that are not given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preset: Option<Preset>,
    /// The new sea state.
    #[serde(default)]
    pub waves: Waves,
    /// The new mean level of a lake or an ocean, in metres.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<f64>,
    /// The new colour and clarity.
    #[serde(default)]
    pub optics: Optics,
    /// The new style.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub style: Option<Style>,
    /// Departures from it.
    #[serde(default, skip_serializing_if = "Look::is_empty")]
    pub look: Look,
    /// Its new light.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub emission: Option<[f64; 3]>,
    /// The new rain, in mm/h.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rain: Option<f64>,
}

impl WeatherChange {
    /// A change to `waves` over `duration` seconds from `start`.
    pub fn new(start: f64, duration: f64, waves: Waves) -> Self {
        let (preset, level, optics, style, look, emission, rain) = Default::default();
        Self { start, duration, preset, waves, level, optics, style, look, emission, rain }
    }

    /// A blend into the waves and colour of `preset`.
    pub fn to_preset(start: f64, duration: f64, preset: Preset) -> Self {
        Self { preset: Some(preset), ..Self::new(start, duration, Waves::default()) }
    }

    /// A move of the mean level to this y.
    pub fn to_level(start: f64, duration: f64, level: f64) -> Self {
        Self { level: Some(level), ..Self::new(start, duration, Waves::default()) }
    }
}
