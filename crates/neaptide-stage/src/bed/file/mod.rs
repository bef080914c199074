//! A bed from a height map, as terrain tools and GIS save them.

mod esri;
mod exr;
mod geotiff;
mod picture;
mod raster;
mod raw;
#[cfg(test)]
mod tests;

use std::path::Path;

use glam::{DVec2, UVec2, uvec2};
use neaptide::sim::{HeightField, SettingsError};

use crate::BedSettings;
use crate::scene::MAX_BED_RESOLUTION;
use raster::{Raster, Unit};

/// A file that runs from 0 to 1 may overshoot, but its values span less than this.
const MAX_SHARE_SPAN: f64 = 4.0;

/// Resamples the file, whose samples need not be square on the ground. `settings` must have been checked.
pub(super) fn read(name: &str, bytes: &[u8], settings: &BedSettings) -> Result<HeightField, SettingsError> {
    let refuse = |problem: String| SettingsError::new("bed.file", format!("{name} {problem}"));
    let raster = decode(name, bytes, settings).and_then(Raster::filled).map_err(refuse)?;
    let (low, high, white) = match (raster.unit, settings.heights) {
        (Unit::Shades { or_metres: true, .. }, None | Some([0.0, 1.0])) | (Unit::Metres, None) => (0.0, 1.0, 1.0),
        (Unit::Shades { white, .. }, Some([low, high])) => (low, high, white),
        (Unit::Shades { .. }, None) => {
            return Err(SettingsError::new(
                "bed.heights",
                format!("must be given, as {name} runs from black to white"),
            ));
        }
        (Unit::Metres, Some(heights)) if restates(heights, raster.range()) => (0.0, 1.0, 1.0),
        (Unit::Metres, Some([low, high])) => (low, high, 1.0),
    };

    let size = DVec2::from(settings.size.unwrap_or_default());
    let resolution = settings.resolution.unwrap_or(raster.size().max_element().min(MAX_BED_RESOLUTION));
    let cell = size.max_element() / f64::from(resolution - 1);
    let samples = (size / cell).round().as_uvec2().max(UVec2::ONE) + UVec2::ONE;
    let last = (raster.size() - UVec2::ONE).as_dvec2();
    let height = |index: u32| {
        let offset = uvec2(index % samples.x, index / samples.x).as_dvec2() * cell;
        let value = raster.at((offset / size * last).min(last).as_vec2());
        let value = if white > f64::from(u8::MAX) { value.round() } else { value };
        (low + (high - low) * f64::from(value) / white) as f32
    };
    let heights = (0..samples.x * samples.y).map(height).collect();
    let bed = HeightField::new(settings.origin.unwrap_or_default(), cell, samples.x, heights);
    bed.check().map_err(|error| refuse(format!("does not make a bed: {error}")))?;
    Ok(bed)
}

/// Whether `heights` is roughly the range of a file of metres, and so no scale for it.
fn restates([low, high]: [f64; 2], [least, most]: [f64; 2]) -> bool {
    let span = high - low;
    span.min(most - least) > MAX_SHARE_SPAN && least > low - span && most < high + span
}

/// RAW has no header, so it goes by its name. The rest go by their content.
fn decode(name: &str, bytes: &[u8], settings: &BedSettings) -> Result<Raster, String> {
    let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if let Some(encoding) = settings.encoding {
        picture::encoded(bytes, encoding)
    } else if ["raw", "r16", "r32"].contains(&extension.as_str()) {
        raw::read(bytes, &extension, settings.columns)
    } else if bytes.starts_with(&exr::MAGIC) {
        exr::read(bytes)
    } else if geotiff::MAGICS.iter().any(|magic| bytes.starts_with(magic)) {
        geotiff::read(bytes)
    } else if image::guess_format(bytes).is_ok() {
        picture::grey(bytes)
    } else {
        esri::read(&crate::decode_text(bytes))
    }
}
