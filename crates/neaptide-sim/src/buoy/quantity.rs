//! The five quantities that NDBC publishes for each band, one to a file.

/// NDBC's mark for a missing value. Only this exact number counts, since storms reach densities in the hundreds.
const MISSING: f64 = 999.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Quantity {
    Density,
    Alpha1,
    Alpha2,
    R1,
    R2,
}

impl Quantity {
    pub const ALL: [Self; 5] = [Self::Density, Self::Alpha1, Self::Alpha2, Self::R1, Self::R2];

    /// The extension of its realtime file.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Density => "data_spec",
            Self::Alpha1 => "swdir",
            Self::Alpha2 => "swdir2",
            Self::R1 => "swr1",
            Self::R2 => "swr2",
        }
    }

    /// The letter between station and year in the name of its historical file.
    pub fn letter(self) -> &'static str {
        match self {
            Self::Density => "w",
            Self::Alpha1 => "d",
            Self::Alpha2 => "i",
            Self::R1 => "j",
            Self::R2 => "k",
        }
    }

    /// What a realtime header calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Density => "spec",
            Self::Alpha1 => "alpha1",
            Self::Alpha2 => "alpha2",
            Self::R1 => "r1",
            Self::R2 => "r2",
        }
    }

    /// Reads one band's value and checks its range. Historical files give r1 and r2 in hundredths.
    pub fn value(self, word: &str, historical: bool) -> Result<Option<f64>, String> {
        let Some(value) = number_or_missing(word)? else { return Ok(None) };
        let within = |limit: f64| (0.0..=limit).contains(&value);
        let (valid, divisor, rule) = match self {
            Self::Density => (within(10_000.0), 1.0, "a density cannot be negative or above 10000"),
            Self::Alpha1 | Self::Alpha2 => (within(360.0), 1.0, "a direction lies between 0 and 360 degrees"),
            Self::R1 | Self::R2 if historical => {
                (within(100.0) && value.fract() == 0.0, 100.0, "r1 and r2 are whole hundredths here, from 0 to 100")
            }
            Self::R1 | Self::R2 => (within(1.0), 1.0, "r1 and r2 lie between 0 and 1"),
        };
        if valid { Ok(Some(value / divisor)) } else { Err(format!("{word:?} is out of range: {rule}")) }
    }
}

/// A spreadsheet may have saved it with a decimal comma.
pub(super) fn number(word: &str) -> Result<f64, String> {
    let value = word.replace(',', ".").parse::<f64>().ok();
    value.filter(|value| value.is_finite()).ok_or_else(|| format!("{word:?} is not a number"))
}

pub(super) fn number_or_missing(word: &str) -> Result<Option<f64>, String> {
    if word.eq_ignore_ascii_case("MM") {
        return Ok(None);
    }
    let value = number(word)?;
    Ok((value != MISSING).then_some(value))
}
