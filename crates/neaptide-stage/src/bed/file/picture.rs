//! Heights in PNG, JPEG and WebP.

use image::DynamicImage;

use super::raster::{Raster, Unit, admit, check_grey};
use crate::HeightEncoding;

fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    image::load_from_memory(bytes).map_err(|error| format!("cannot be decoded as PNG, JPEG or WebP: {error}"))
}

pub(super) fn grey(bytes: &[u8]) -> Result<Raster, String> {
    let image = decode(bytes)?;
    let size = admit(image.width() as usize, image.height() as usize)?;
    if image.color().has_color() {
        check_grey(image.to_rgb8().pixels().map(|pixel| pixel.0.map(f32::from)), u8::MAX.into())?;
    }
    Raster::new(size, image.into_luma16().iter().copied().map(f32::from).collect(), Unit::shades(u16::MAX))
}

/// A clear pixel is missing.
pub(super) fn encoded(bytes: &[u8], encoding: HeightEncoding) -> Result<Raster, String> {
    let image = decode(bytes)?.into_rgba8();
    let (zero, step) = match encoding {
        HeightEncoding::TerrainRgb => (-10_000.0, 0.1),
        HeightEncoding::Terrarium => (-32_768.0, 1.0 / 256.0),
    };
    let metres = |[r, g, b, alpha]: [u8; 4]| match alpha {
        0 => f32::NAN,
        _ => (zero + step * f64::from(u32::from_be_bytes([0, r, g, b]))) as f32,
    };
    let size = admit(image.width() as usize, image.height() as usize)?;
    Raster::new(size, image.pixels().map(|pixel| metres(pixel.0)).collect(), Unit::Metres)
}
