//! Joins the four directional companions to a spectrum's bands.

use std::collections::BTreeMap;
use std::io;

use super::BuoyError;
use super::names::Name;
use super::quantity::Quantity;
use super::table::{self, Row};
use crate::BandDirection;

/// The r1 of a band with only a mean direction: a spread of about 36 degrees, usual for wind waves.
pub(super) const ASSUMED_R1: f64 = 0.8;

/// Realtime files round frequencies to 0.001 Hz; bands are several times further apart than that.
const SAME_BAND_HZ: f64 = 0.0006;

type RowsByTime = BTreeMap<String, Row>;

/// An absent file has no rows.
#[derive(Default)]
pub(super) struct Companions {
    alpha1: RowsByTime,
    alpha2: RowsByTime,
    r1: RowsByTime,
    r2: RowsByTime,
}

impl Companions {
    pub fn load(name: &str, read: &dyn Fn(&str) -> io::Result<String>) -> Result<Self, BuoyError> {
        let Some(name) = Name::recognise(name).filter(|name| name.quantity == Quantity::Density) else {
            return Ok(Self::default());
        };
        let load = |quantity: Quantity| -> Result<RowsByTime, BuoyError> {
            let file = name.companion(quantity);
            let rows = match read(&file) {
                Ok(text) => table::read(&file, &text, quantity)?,
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
                Err(cause) => return Err(BuoyError::Unreadable { file, cause }),
            };
            // Collecting would link a sort into the WebAssembly module.
            let mut by_time = RowsByTime::new();
            by_time.extend(rows.into_iter().map(|row| (row.time.clone(), row)));
            Ok(by_time)
        };
        Ok(Self {
            alpha1: load(Quantity::Alpha1)?,
            alpha2: load(Quantity::Alpha2)?,
            r1: load(Quantity::R1)?,
            r2: load(Quantity::R2)?,
        })
    }

    /// One entry for each frequency, or none at all if no mean directions were recorded at `time`.
    pub fn directions(&self, time: &str, frequencies: &[f64]) -> Vec<Option<BandDirection>> {
        let [alpha1, alpha2, r1, r2] = [&self.alpha1, &self.alpha2, &self.r1, &self.r2].map(|rows| rows.get(time));
        if alpha1.is_none() {
            return Vec::new();
        }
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

fn value_at(row: Option<&Row>, frequency: f64) -> Option<f64> {
    let row = row?;
    let band = row.frequencies.iter().position(|other| (other - frequency).abs() < SAME_BAND_HZ)?;
    row.values[band]
}
