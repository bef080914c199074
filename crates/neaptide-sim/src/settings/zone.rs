//! The settings of a zone.

use serde::{Deserialize, Serialize};

use crate::check::{COORDINATE, SettingsError, check_range};
use crate::zones::MAX_WAVE_SCALE;

/// A round part of a lake or an ocean with its own wave height and current: a harbour, a squall or a whirlpool.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Zone {
    /// Its x, z at time 0, in metres.
    pub centre: [f64; 2],
    /// Of the zone itself, as x, z in m/s.
    pub velocity: [f64; 2],
    /// It has its whole effect within this many metres. The default is 100.
    pub radius: f64,
    /// The metres past `radius` over which it fades to nothing. The default is half of `radius`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub falloff: Option<f64>,
    /// Scales the height of the body's waves, from 0 to 4. Where zones overlap, their scales multiply.
    pub wave_scale: f64,
    /// Added to the water's velocity, as x, z in m/s.
    pub current: [f64; 2],
    /// The greatest speed of a whirlpool round the centre, in m/s: clockwise from above, or the other way if negative.
    pub swirl: f64,
}

impl Default for Zone {
    fn default() -> Self {
        Self::new([0.0; 2], 100.0)
    }
}

impl Zone {
    /// A zone that stays at this x, z, and has no effect yet.
    pub fn new(centre: [f64; 2], radius: f64) -> Self {
        Self { centre, velocity: [0.0; 2], radius, falloff: None, wave_scale: 1.0, current: [0.0; 2], swirl: 0.0 }
    }

    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        check_range("centre", self.centre, COORDINATE, "m")?;
        check_range("velocity", self.velocity, -1000.0..=1000.0, "m/s")?;
        check_range("radius", [self.radius], 0.0..=1e7, "m")?;
        check_range("falloff", self.falloff, 0.0..=1e7, "m")?;
        check_range("wave_scale", [self.wave_scale], 0.0..=MAX_WAVE_SCALE, "")?;
        check_range("current", self.current, -50.0..=50.0, "m/s")?;
        check_range("swirl", [self.swirl], -15.0..=15.0, "m/s")
    }
}
