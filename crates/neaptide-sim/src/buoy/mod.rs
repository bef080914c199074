//! Reads the wave spectra that NOAA's National Data Buoy Center (NDBC) publishes.
//!
//! Both families are understood: realtime files (`41010.data_spec`) and historical ones (`41010w2019.txt`).
//! The caller opens the files, and [`text`] unpacks them.

mod directions;
mod error;
mod header;
mod names;
mod quantity;
mod table;
#[cfg(test)]
mod tests;
mod time;

use std::io::{self, Read};

use crate::MeasuredSpectrum;
use directions::Companions;
pub use error::BuoyError;
use quantity::Quantity;
use table::Row;

/// A buoy's whole year is about 5 MB. The limit stops a small gzip file from filling the memory.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// One row of a buoy file.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// When it was measured, in UTC, written as `2019-02-06T00:40Z`.
    pub time: String,
    /// `None` where the file marks any band as missing, since the rest would understate the sea.
    pub spectrum: Option<MeasuredSpectrum>,
}

/// The text of a file, plain or gzipped as NDBC serves it. The content tells which, since browsers unpack downloads
/// and keep their names.
///
/// # Errors
///
/// Fails if the gzip data is damaged, or unpacks to more than 256 MiB.
pub fn text(bytes: &[u8]) -> io::Result<String> {
    let decode = |bytes| encoding_rs::UTF_8.decode(bytes).0.into_owned();
    if !bytes.starts_with(&GZIP_MAGIC) {
        return Ok(decode(bytes));
    }
    let mut unpacked = Vec::new();
    if flate2::read::MultiGzDecoder::new(bytes).take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut unpacked)? as u64
        > MAX_UNPACKED_BYTES
    {
        return Err(io::Error::other("it unpacks to more than 256 MiB"));
    }
    Ok(decode(&unpacked))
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
/// means that there is no such file, and the name is tried with other endings, such as `.txt.gz` and `.csv`. Bands
/// are matched by frequency, and a record takes the directions that are nearest in time.
///
/// # Errors
///
/// Fails as [`parse`] does, and if a companion is damaged or exists but cannot be read.
pub fn parse_with_directions(
    name: &str,
    text: &str,
    read: &dyn Fn(&str) -> io::Result<String>,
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
            Record { time: time.text, spectrum }
        })
        .collect()
}
