//! Joins the four directional companions to a spectrum's bands.

use std::io;

use super::BuoyError;
use super::names::Name;
use super::quantity::Quantity;
use super::table::{self, Row};
use super::time::Time;
use crate::BandDirection;
use crate::sort::sort_by;

/// The r1 of a band with only a mean direction: a spread of about 36 degrees, usual for wind waves.
pub(super) const ASSUMED_R1: f64 = 0.8;

/// Realtime files round frequencies to 0.001 Hz; bands are several times further apart than that.
const SAME_BAND_HZ: f64 = 0.0006;

/// The rows of each file, in order of time. An absent file has none.
#[derive(Default)]
pub(super) struct Companions {
    alpha1: Vec<Row>,
    alpha2: Vec<Row>,
    r1: Vec<Row>,
    r2: Vec<Row>,
}

impl Companions {
    pub fn load(name: &str, read: &dyn Fn(&str) -> io::Result<String>) -> Result<Self, BuoyError> {
        let Some(name) = Name::recognise(name).filter(|name| name.quantity == Quantity::Density) else {
            return Ok(Self::default());
        };
        let load = |quantity: Quantity| -> Result<Vec<Row>, BuoyError> {
            for file in name.companions(quantity) {
                match read(&file) {
                    Ok(text) => {
                        let mut rows = table::read(&file, &text, quantity)?;
                        rows.retain(|row| row.values.iter().any(Option::is_some));
                        sort_by(&mut rows, |a, b| a.time.minutes.cmp(&b.time.minutes));
                        return Ok(rows);
                    }
                    Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                    Err(cause) => return Err(BuoyError::Unreadable { file, cause }),
                }
            }
            Ok(Vec::new())
        };
        Ok(Self {
            alpha1: load(Quantity::Alpha1)?,
            alpha2: load(Quantity::Alpha2)?,
            r1: load(Quantity::R1)?,
            r2: load(Quantity::R2)?,
        })
    }

    /// One entry for each frequency, from the mean directions nearest in time, or none if there are none at all.
    pub fn directions(&self, time: &Time, frequencies: &[f64]) -> Vec<Option<BandDirection>> {
        let alpha1 = nearest(&self.alpha1, time);
        let Some(Row { time, .. }) = alpha1 else { return Vec::new() };
        // The rest describe the spread about that direction, so they must be of the same record.
        let [alpha2, r1, r2] =
            [&self.alpha2, &self.r1, &self.r2].map(|rows| nearest(rows, time).filter(|row| row.time == *time));
        frequencies
            .iter()
            .map(|&frequency| {
                let from_deg = value_at(alpha1, frequency)?;
                // Either half of the second harmonic means nothing without the other.
                let second = value_at(alpha2, frequency).zip(value_at(r2, frequency));
                let (principal_deg, r2) = second.unwrap_or((from_deg, 0.0));
                Some(BandDirection { from_deg, r1: value_at(r1, frequency).unwrap_or(ASSUMED_R1), principal_deg, r2 })
            })
            .collect()
    }
}

fn nearest<'a>(rows: &'a [Row], time: &Time) -> Option<&'a Row> {
    let after = rows.partition_point(|row| row.time.minutes < time.minutes);
    rows[after.saturating_sub(1)..].iter().take(2).min_by_key(|row| row.time.minutes.abs_diff(time.minutes))
}

fn value_at(row: Option<&Row>, frequency: f64) -> Option<f64> {
    let row = row?;
    let band = row.frequencies.iter().position(|other| (other - frequency).abs() < SAME_BAND_HZ)?;
    row.values[band]
}
