//! Decodes the picture that a scene's sky names.

use std::io::Cursor;

use image::{ImageError, ImageReader};
use neaptide::sim::SettingsError;
use neaptide::{Panorama, SkyModel, SkySettings};

use crate::{Error, Files};

/// The largest panorama, as 16-bit RGBA.
const MAX_DECODED_BYTES: u64 = 1 << 30;

/// `None` unless the sky's model is a panorama.
pub(crate) fn load(files: &Files, sky: &SkySettings) -> Result<Option<Panorama>, Error> {
    if sky.model != SkyModel::Panorama {
        return Ok(None);
    }
    let name = sky.file.as_deref().filter(|name| !name.is_empty());
    let name = name.ok_or_else(|| SettingsError::new("sky.file", "must name a picture when `model` is `panorama`"))?;
    decode(&files.require(name)?).map(Some).map_err(|cause| Error::Panorama { name: name.into(), cause })
}

/// The content decides the format, and not the name.
fn decode(bytes: &[u8]) -> Result<Panorama, String> {
    if Panorama::is_hdr(bytes) {
        return Panorama::from_hdr(bytes).map_err(|error| error.to_string());
    }
    let failed = |error: ImageError| format!("cannot decode it as Radiance .hdr, PNG, JPEG or WebP: {error}");
    let format = image::guess_format(bytes).map_err(failed)?;
    let open = || ImageReader::with_format(Cursor::new(bytes), format);
    let (width, height) = open().into_dimensions().map_err(failed)?;
    Panorama::check_size([width, height]).map_err(|error| error.to_string())?;
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(MAX_DECODED_BYTES);
    let mut reader = open();
    reader.limits(limits);
    let panorama = match reader.decode().map_err(failed)? {
        // OpenEXR, in a program that has turned it on.
        linear @ (image::DynamicImage::ImageRgb32F(_) | image::DynamicImage::ImageRgba32F(_)) => {
            Panorama::from_linear(width, height, linear.into_rgb32f().as_raw())
        }
        encoded => Panorama::from_srgb(width, height, encoded.into_rgba8().as_raw()),
    };
    panorama.map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use crate::testing::{damaged, seeded};

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_radiance_file_decodes_and_a_damaged_one_gives_a_cause(end in "\r?\n", shade: u8, harm: Vec<(Index, u8)>) {
            let header = format!("#?RADIANCE{end}FORMAT=32-bit_rle_rgbe{end}{end}-Y 2 +X 4{end}");
            let file = [header.as_bytes(), &[200, shade, 9, 129].repeat(8)].concat();
            prop_assert!(super::decode(&file).is_ok());
            if let Err(cause) = super::decode(&damaged(&file, &harm)) {
                prop_assert!(cause.contains(".hdr") || cause.contains("a panorama"), "{cause}");
            }
        }
    }
}
