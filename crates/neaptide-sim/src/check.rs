//! Errors in settings, each with the path of the field at fault.
//!
//! The checks are for neaptide's other crates, and may change in any release.

use std::{fmt::Display, ops::RangeInclusive};

/// The x or z, and the y, that a setting may have, in metres.
pub(crate) const COORDINATE: RangeInclusive<f64> = -1e9..=1e9;
pub(crate) const LEVEL: RangeInclusive<f64> = -100_000.0..=100_000.0;

/// A setting that cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{field}` {problem}")]
#[non_exhaustive]
pub struct SettingsError {
    /// The path of the field, such as `water.0.waves.wind_speed`.
    pub field: String,
    /// What is wrong with it, as the rest of a sentence.
    pub problem: String,
}

impl SettingsError {
    /// An error that reads "`field` problem".
    #[cold]
    pub fn new(field: impl Into<String>, problem: impl Into<String>) -> Self {
        Self { field: field.into(), problem: problem.into() }
    }

    #[cold]
    fn under(self, parent: &dyn Display) -> Self {
        Self { field: format!("{parent}.{}", self.field), ..self }
    }
}

/// Adds the enclosing table to an error's field path.
pub trait Within {
    /// Puts `parent` and a dot before the path.
    #[must_use]
    fn within(self, parent: impl Display) -> Self;
}

impl<T> Within for Result<T, SettingsError> {
    fn within(self, parent: impl Display) -> Self {
        self.map_err(|error| error.under(&parent))
    }
}

/// Checks every value given, so it takes an `Option` or an array. NaN is in no range.
pub fn check_range(
    field: &str,
    values: impl IntoIterator<Item = f64>,
    range: RangeInclusive<f64>,
    unit: &str,
) -> Result<(), SettingsError> {
    let Some(value) = values.into_iter().find(|value| !range.contains(value)) else { return Ok(()) };
    let limits = format!("{} to {} {unit}", range.start(), range.end());
    // Unlike `Display`, it does not write 1e300 out in full.
    let value = format!("{value:?}");
    Err(SettingsError::new(
        field,
        format!("must be from {}, not {}", limits.trim_end(), value.strip_suffix(".0").unwrap_or(&value)),
    ))
}
