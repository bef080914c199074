//! The settings of a tide.

use serde::{Deserialize, Serialize};

use crate::check::{SettingsError, check_range};

/// The principal lunar tide's, in seconds.
const LUNAR_PERIOD_S: f64 = 44_714.0;

/// A rise and fall of the level: by range / 2 × cos(2π (time - high_at) / period).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tide {
    /// From low water to high, in metres.
    pub range: f64,
    /// From one high water to the next, in seconds. The default is the moon's, 44714.
    pub period: f64,
    /// A time of high water, in seconds on the caller's clock.
    pub high_at: f64,
}

impl Default for Tide {
    fn default() -> Self {
        Self::new(0.0, LUNAR_PERIOD_S)
    }
}

impl Tide {
    /// A tide of this range in metres and period in seconds, which is high at time 0.
    pub fn new(range: f64, period: f64) -> Self {
        Self { range, period, high_at: 0.0 }
    }

    /// In metres above the mean level.
    pub(crate) fn rise(&self, time: f64) -> f64 {
        let turns = (time - self.high_at) / self.period;
        self.range / 2.0 * libm::cos(std::f64::consts::TAU * (turns - libm::trunc(turns)))
    }

    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        check_range("range", [self.range], 0.0..=100.0, "m")?;
        check_range("period", [self.period], 1.0..=1e9, "s")?;
        check_range("high_at", [self.high_at], -1e12..=1e12, "s")
    }
}
