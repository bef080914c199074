//! Decodes a model's images, once their declared size is known to be acceptable.

use std::borrow::Cow;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};

use super::document::Document;
use super::error::{Result, invalid, lookup};
use super::ktx2;
use super::limits::{MAX_IMAGE_SIDE, at_most, ensure_room};

/// No PNG or JPEG packs more pixels into a byte: deflate reaches 1032 to 1, and a pixel takes at least a bit.
const MAX_PIXELS_PER_BYTE: u64 = 10_000;
/// A blank WebP or KTX2 image takes a few bytes at any size, so this many pixels are always believed.
const TRUSTED_PIXELS: u64 = 8192 * 8192;

pub(super) fn decode(document: &Document<'_>, index: usize) -> Result<RgbaImage> {
    let source = lookup(&document.root.images, index, "image")?;
    let bytes: Cow<'_, [u8]> = match (source.buffer_view, &source.uri) {
        (Some(view), _) => Cow::Borrowed(document.view(view.value())?),
        (None, Some(uri)) => Cow::Owned(document.resolve(uri)?),
        (None, None) => return Err(invalid(format!("image {index} has neither a URI nor a buffer view"))),
    };
    let path = source.uri.as_ref().filter(|uri| !uri.contains(':'));
    let name = path.map_or_else(|| index.to_string(), |path| format!("`{path}`"));
    let admit = |(width, height): (u32, u32), scratch_bytes_per_pixel: u64| -> Result<()> {
        at_most(u64::from(width.max(height)), MAX_IMAGE_SIDE, "pixels along the side of an image")?;
        let (pixels, size) = (u64::from(width) * u64::from(height), bytes.len());
        if pixels == 0 || pixels > TRUSTED_PIXELS.max(size as u64 * MAX_PIXELS_PER_BYTE) {
            return Err(invalid(format!("image {name} declares {width}x{height} pixels in {size} bytes")));
        }
        document.pixels.spend(pixels as usize)?;
        ensure_room(pixels * (4 + scratch_bytes_per_pixel))
    };

    // The content decides, because declared media types are often wrong.
    if bytes.starts_with(&ktx2::MAGIC) {
        let failed = |cause: &str| invalid(format!("cannot decode image {name} as KTX2: {cause}"));
        admit(ktx2::size(&bytes).map_err(failed)?, ktx2::SCRATCH_BYTES_PER_PIXEL)?;
        return ktx2::decode(&bytes).map_err(failed);
    }
    let failed = |error: ImageError| invalid(format!("cannot decode image {name} as PNG, JPEG, WebP or KTX2: {error}"));
    let format = image::guess_format(&bytes).map_err(failed)?;
    let decoder = ImageReader::with_format(Cursor::new(&*bytes), format).into_decoder().map_err(failed)?;
    admit(decoder.dimensions(), decoder.color_type().bytes_per_pixel().into())?;
    Ok(DynamicImage::from_decoder(decoder).map_err(failed)?.into_rgba8())
}
