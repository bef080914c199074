//! Reads the wave spectra that NOAA's National Data Buoy Center (NDBC) publishes.
//!
//! Both families are understood: realtime files (`41010.data_spec`) and historical ones (`41010w2019.txt`).
//! The caller supplies decoded, uncompressed text.

mod directions;
mod error;
mod header;
mod names;
mod quantity;
mod table;
#[cfg(test)]
mod tests;
mod time;

use crate::MeasuredSpectrum;
use directions::Companions;
pub use error::BuoyError;
use quantity::Quantity;
use table::Row;

/// One row of a buoy file.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// When it was measured, in UTC, written as `2019-02-06T00:40Z`.
    pub time: String,
    /// `None` where the file marks any band as missing, since the rest would understate the sea.
    pub spectrum: Option<MeasuredSpectrum>,
}

/// Reads the records of a spectral density file, in file order and without directions.
///
/// `name` is the file's name or path. It appears in messages, and tells historical directional files from spectra,
/// whose headers are the same.
///
/// # Errors
///
/// Fails if the text is another kind of file, holds no records or has a damaged line.
pub fn parse(name: &str, text: &str) -> Result<Vec<Record>, BuoyError> {
    let rows = table::read(name, text, Quantity::Density)?;
    Ok(records(rows, &Companions::default()))
}

/// Like [`parse`], and adds directions from the companion files in the same folder.
///
/// `read` is given the path of each companion and returns its text: `.swdir`, `.swdir2`, `.swr1` and `.swr2` for a
/// realtime file, and `d`, `i`, `j` and `k` in place of `w` for a historical one. [`std::io::ErrorKind::NotFound`]
/// means that there is no such companion. Rows are matched by time and bands by frequency; a record with no mean
/// direction at its time has no directions.
///
/// # Errors
///
/// Fails as [`parse`] does, and if a companion is damaged or exists but cannot be read.
pub fn parse_with_directions(
    name: &str,
    text: &str,
    read: &dyn Fn(&str) -> std::io::Result<String>,
) -> Result<Vec<Record>, BuoyError> {
    let rows = table::read(name, text, Quantity::Density)?;
    Ok(records(rows, &Companions::load(name, read)?))
}

fn records(rows: Vec<Row>, companions: &Companions) -> Vec<Record> {
    rows.into_iter()
        .map(|Row { time, frequencies, values, .. }| {
            let densities: Option<Vec<f64>> = values.into_iter().collect();
            let spectrum = densities.map(|densities| {
                let directions = companions.directions(&time, &frequencies);
                MeasuredSpectrum { frequencies, densities, directions }
            });
            Record { time, spectrum }
        })
        .collect()
}
