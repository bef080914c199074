//! A bed from a grey image.

use glam::{DVec2, UVec2, uvec2};
use image::imageops::interpolate_bilinear;
use neaptide::sim::{HeightField, SettingsError};

use crate::BedSettings;
use crate::scene::MAX_BED_RESOLUTION;

/// Resamples the image, whose pixels need not be square on the ground. `settings` must have been checked.
pub(super) fn read(name: &str, bytes: &[u8], settings: &BedSettings) -> Result<HeightField, SettingsError> {
    let refuse = |problem: String| SettingsError::new("bed.file", format!("{name} {problem}"));
    let image = image::load_from_memory(bytes)
        .map_err(|error| refuse(format!("cannot be decoded as PNG, JPEG or WebP: {error}")))?;
    if image.color().has_color() && image.to_rgb8().pixels().any(|pixel| pixel.0 != [pixel.0[0]; 3]) {
        return Err(refuse("is in colour, and heights must be grey".into()));
    }
    let image = image.into_luma16();
    let pixels = UVec2::from(image.dimensions());
    if pixels.min_element() < 2 {
        return Err(refuse(format!("must have 2 pixels or more each way, not {}x{}", pixels.x, pixels.y)));
    }

    let (size, [low, high]) = (DVec2::from(settings.size.unwrap_or_default()), settings.heights.unwrap_or_default());
    let resolution = settings.resolution.unwrap_or(pixels.max_element().min(MAX_BED_RESOLUTION));
    let cell = size.max_element() / f64::from(resolution - 1);
    let samples = (size / cell).round().as_uvec2().max(UVec2::ONE) + UVec2::ONE;
    let last_pixel = (pixels - UVec2::ONE).as_dvec2();
    let height = |index: u32| {
        let offset = uvec2(index % samples.x, index / samples.x).as_dvec2() * cell;
        let at = (offset / size * last_pixel).min(last_pixel).as_vec2();
        let grey = interpolate_bilinear(&image, at.x, at.y).map_or(0, |pixel| pixel.0[0]);
        (low + (high - low) * f64::from(grey) / f64::from(u16::MAX)) as f32
    };
    let heights: Vec<f32> = (0..samples.x * samples.y).map(height).collect();
    Ok(HeightField::new(settings.origin.unwrap_or_default(), cell, samples.x, heights))
}
