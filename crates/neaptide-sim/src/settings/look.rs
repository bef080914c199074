//! Art direction: styles, and what glows or floats on the surface. None of it changes a query.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Preset;
use crate::check::{SettingsError, Within, check_range};

/// A set of values for `look`: its `glow`, `relief`, `gloss`, `ripples` and `toon`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Style {
    /// As a camera would see it.
    #[default]
    Natural,
    /// Luminous crests, dark troughs and bold shapes.
    Cinematic,
    /// Bands of flat colour, and drawn foam.
    Toon,
}

/// How the surface is shaded. What it leaves out comes from the `style` and the `preset`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Look {
    /// Scales the light that comes through crests. Real water has 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub glow: Option<f64>,
    /// Darkens troughs, lightens crests, and shades large waves as steeper than they are. Real water has 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relief: Option<f64>,
    /// Scales the reflection near the camera, by day. Real water has 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gloss: Option<f64>,
    /// Scales the slopes of the small waves on the large ones, in the shading only. Real water has 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ripples: Option<f64>,
    /// The share of the picture that is drawn as a cartoon, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toon: Option<f64>,
    /// The share that is under plates of `foam_color`, with the `emission` in the cracks between them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crust: Option<f64>,
    /// The share that is under duckweed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weed: Option<f64>,
    /// The linear colour of foam and spray. The default is white.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foam_color: Option<[f64; 3]>,
}

/// A look with nothing left out.
#[derive(Clone, Copy, Debug)]
pub struct Finish {
    /// The numbers of [`Look`], in its order.
    pub numbers: [f64; 7],
    /// Linear.
    pub foam_color: DVec3,
    /// A radiance.
    pub emission: DVec3,
}

/// The names and the ranges of those numbers. A style sets the first five, and a preset the rest.
const NUMBERS: [(&str, f64, f64); 7] = [
    ("glow", 0.0, 10.0),
    ("relief", 0.0, 2.0),
    ("gloss", 0.0, 1.0),
    ("ripples", 0.1, 2.0),
    ("toon", 0.0, 1.0),
    ("crust", 0.0, 1.0),
    ("weed", 0.0, 1.0),
];

impl Style {
    fn numbers(self) -> [f64; 5] {
        match self {
            Self::Natural => [1.0, 0.0, 1.0, 1.0, 0.0],
            Self::Cinematic => [3.0, 1.0, 0.65, 1.0, 0.0],
            Self::Toon => [1.0, 0.0, 1.0, 0.3, 1.0],
        }
    }
}

impl Look {
    fn numbers(&self) -> [Option<f64>; 7] {
        [self.glow, self.relief, self.gloss, self.ripples, self.toon, self.crust, self.weed]
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// With the `emission` that stands beside it.
    pub(crate) fn check(&self, emission: Option<[f64; 3]>) -> Result<(), SettingsError> {
        for ((name, least, most), value) in NUMBERS.into_iter().zip(self.numbers()) {
            check_range(name, value, least..=most, "").within("look")?;
        }
        check_range("foam_color", self.foam_color.into_iter().flatten(), 0.0..=1.0, "").within("look")?;
        check_range("emission", emission.into_iter().flatten(), 0.0..=10_000.0, "")
    }
}

impl Default for Finish {
    fn default() -> Self {
        let mut numbers = [0.0; 7];
        numbers[..5].copy_from_slice(&Style::Natural.numbers());
        Self { numbers, foam_color: DVec3::ONE, emission: DVec3::ZERO }
    }
}

impl Finish {
    /// Whether it has a cartoon, a crust or weed.
    pub fn is_patterned(&self) -> bool {
        self.numbers[4..] != [0.0; 3]
    }

    /// Takes the settings of a body, or of a change of weather.
    pub(crate) fn lay(
        &mut self,
        preset: Option<Preset>,
        style: Option<Style>,
        look: &Look,
        emission: Option<[f64; 3]>,
    ) {
        // An ordinary preset ends lava or a swamp, and leaves any other water its own light and foam.
        let is_covered = self.numbers[5..] != [0.0; 2];
        if let Some(preset) = preset.filter(|it| is_covered || matches!(it, Preset::Lava | Preset::Swamp)) {
            let (shares, foam_color, emission) = match preset {
                Preset::Lava => ([0.72, 0.0], [0.036, 0.032, 0.032], [5.0, 0.85, 0.06]),
                Preset::Swamp => ([0.0, 0.42], [0.42, 0.4, 0.24], [0.0; 3]),
                _ => ([0.0; 2], [1.0; 3], [0.0; 3]),
            };
            self.numbers[5..].copy_from_slice(&shares);
            (self.foam_color, self.emission) = (foam_color.into(), emission.into());
        }
        if let Some(style) = style {
            self.numbers[..5].copy_from_slice(&style.numbers());
        }
        for (own, given) in self.numbers.iter_mut().zip(look.numbers()) {
            *own = given.unwrap_or(*own);
        }
        self.foam_color = look.foam_color.map_or(self.foam_color, DVec3::from);
        self.emission = emission.map_or(self.emission, DVec3::from);
    }

    pub(crate) fn mix(&self, other: &Self, t: f64) -> Self {
        Self {
            numbers: std::array::from_fn(|index| crate::space::mix(self.numbers[index], other.numbers[index], t)),
            foam_color: self.foam_color.lerp(other.foam_color, t),
            emission: self.emission.lerp(other.emission, t),
        }
    }
}
