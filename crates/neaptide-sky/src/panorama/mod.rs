//! A user's picture of the whole sky.

mod hdr;
mod layout;
mod sun;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use glam::Vec3;

use layout::Equirectangular;
use neaptide_core::{Error, Sun};

/// 16384 by 8192.
const MAX_PIXELS: u64 = 1 << 27;
/// Brighter pixels are clipped, so that sums of them stay finite.
const MAX_RADIANCE: f32 = 1e12;

/// A picture for [`Sky::set_panorama`](crate::Sky::set_panorama). Clones share it, and only clones are equal.
///
/// Its shape gives its layout: 2:1 is equirectangular, with north in the middle; 6:1 and 1:6 are the faces of a cube
/// in the order +X, -X, +Y, -Y, +Z, -Z, with +Z to the north; 4:3 and 3:4 are those faces as a cross.
#[derive(Clone)]
pub struct Panorama {
    size: [u32; 2],
    /// Equirectangular `Rgb9e5Ufloat`, without the sun.
    texels: Arc<Vec<u32>>,
    sun: Option<Sun>,
}

impl Panorama {
    /// Whether a file starts as a Radiance `.hdr` file does.
    pub fn is_hdr(bytes: &[u8]) -> bool {
        bytes.starts_with(b"#?")
    }

    /// Decodes a Radiance `.hdr` file.
    pub fn from_hdr(bytes: &[u8]) -> Result<Self, Error> {
        let (size, pixels) = hdr::decode(bytes).map_err(Error::Texture)?;
        Self::new(size, &|index| pixels[index].into())
    }

    /// Takes 8-bit sRGB pixels with alpha, which is ignored, row by row from the top.
    pub fn from_srgb(width: u32, height: u32, rgba: &[u8]) -> Result<Self, Error> {
        check_length([width, height], 4, rgba.len())?;
        let linear: [f32; 256] = std::array::from_fn(|code| {
            let value = code as f32 / 255.0;
            if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
        });
        Self::new([width, height], &|index| Vec3::from([0, 1, 2].map(|it| linear[usize::from(rgba[4 * index + it])])))
    }

    /// Takes linear radiance as red, green and blue, row by row from the top. Negative values and NaN count as 0.
    pub fn from_linear(width: u32, height: u32, rgb: &[f32]) -> Result<Self, Error> {
        check_length([width, height], 3, rgb.len())?;
        Self::new([width, height], &|index| Vec3::from_slice(&rgb[3 * index..]))
    }

    fn new(size: [u32; 2], pixel: &dyn Fn(usize) -> Vec3) -> Result<Self, Error> {
        Self::check_size(size)?;
        let usable = |index: usize| {
            let color = pixel(index);
            Vec3::select(color.cmpgt(Vec3::ZERO), color, Vec3::ZERO).min(Vec3::splat(MAX_RADIANCE))
        };
        let mut picture = Equirectangular::new(size.map(|side| side as usize), &usable).map_err(Error::Texture)?;
        let sun = sun::extract(&mut picture);
        let texels = Arc::new(picture.pixels.iter().copied().map(pack).collect::<Vec<_>>());
        Ok(Self { size: [picture.width as u32, picture.height as u32], texels, sun })
    }

    /// Refuses a picture of this width and height if it is empty or too large. Ask before you decode one.
    pub fn check_size([width, height]: [u32; 2]) -> Result<(), Error> {
        if (1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
            return Ok(());
        }
        Err(Error::Texture(format!("a panorama must have from 1 to 16384x8192 pixels in all, not {width}x{height}")))
    }

    /// Its width and height as it is kept: equirectangular, and at most 4096 wide.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The sun that was found in the picture and taken out of it, before `rotation_deg` and `intensity`.
    pub fn sun(&self) -> Option<Sun> {
        self.sun
    }

    pub(super) fn texels(&self) -> &[u32] {
        &self.texels
    }
}

impl PartialEq for Panorama {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.texels, &other.texels)
    }
}

impl fmt::Debug for Panorama {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Panorama").field("size", &self.size).field("sun", &self.sun).finish_non_exhaustive()
    }
}

fn check_length([width, height]: [u32; 2], channels: u64, length: usize) -> Result<(), Error> {
    Panorama::check_size([width, height])?;
    let needed = u64::from(width) * u64::from(height) * channels;
    if length as u64 == needed {
        return Ok(());
    }
    Err(Error::Texture(format!("a {width}x{height} panorama needs {needed} values, {channels} a pixel, not {length}")))
}

/// Three 9-bit mantissas under one 5-bit exponent. A value is its mantissa times 2^(exponent - 24).
fn pack(color: Vec3) -> u32 {
    let exponent = (color.max_element().to_bits() >> 23).saturating_sub(111).min(31);
    let scale = f32::from_bits((151 - exponent) << 23);
    let [red, green, blue] = color.to_array().map(|value| ((value * scale + 0.5) as u32).min(511));
    red | (green << 9) | (blue << 18) | (exponent << 27)
}
