//! The images of `KHR_texture_basisu`: ETC1S or UASTC in a KTX2 container.
//!
//! The transcoder trusts the offsets and lengths inside the container's sections, so they are checked here first.

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use image::RgbaImage;
use ktx2::{ColorModel, Header, Reader, SupercompressionScheme};

pub(super) use ktx2::MAGIC;

/// The unpacked blocks, and Zstandard's window on them.
pub(super) const SCRATCH_BYTES_PER_PIXEL: u64 = 3;

/// What Zstandard's highest level uses.
const USUAL_WINDOW_BYTES: u64 = 1 << 27;
const DAMAGED: &str = "it is truncated or damaged";

type Result<T> = std::result::Result<T, &'static str>;

fn header(bytes: &[u8]) -> Result<Header> {
    Header::from_bytes(bytes.first_chunk().ok_or(DAMAGED)?).map_err(|_| DAMAGED)
}

pub(super) fn size(bytes: &[u8]) -> Result<(u32, u32)> {
    header(bytes).map(|header| (header.pixel_width, header.pixel_height))
}

/// The largest mip. The caller must have checked [`size`] against a limit.
pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    let mut header = header(bytes)?;
    // No metadata matters here, and the transcoder reads past the end of any that is badly padded.
    (header.index.kvd_byte_offset, header.index.kvd_byte_length) = (0, 0);
    let bytes = [&header.as_bytes()[..], &bytes[Header::LENGTH..]].concat();
    check(&Reader::new(&bytes[..]).map_err(|_| DAMAGED)?)?;
    let (width, height) = (header.pixel_width, header.pixel_height);
    // A damaged Huffman or Zstandard table can still make it panic.
    let pixels =
        std::panic::catch_unwind(|| Transcoder::new(&bytes)?.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE));
    pixels.ok().and_then(|pixels| RgbaImage::from_raw(width, height, pixels.ok()?)).ok_or(DAMAGED)
}

fn check(file: &Reader<&[u8]>) -> Result<()> {
    let header = file.header();
    if header.layer_count > 1 || header.face_count != 1 {
        return Err("it is an array or a cube map");
    }
    let level = file.levels().next().ok_or(DAMAGED)?;
    match file.color_model() {
        Some(ColorModel::ETC1S) => {
            let codebooks = file.supercompression_global_data();
            let word = |at: usize| number(codebooks, at, 4);
            require(word(4)? + word(8)? + word(12)? <= codebooks.len() as u64)?;
            // The offset and length of the colour slice, and then of the alpha slice.
            require((word(24)? + word(28)?).max(word(32)? + word(36)?) <= level.data.len() as u64)
        }
        Some(ColorModel::UASTC) if header.supercompression_scheme == Some(SupercompressionScheme::Zstandard) => {
            let unpacked = 16 * u64::from(header.pixel_width.div_ceil(4)) * u64::from(header.pixel_height.div_ceil(4));
            require(level.uncompressed_byte_length == unpacked)?;
            require(zstandard_window(level.data)? <= unpacked.max(USUAL_WINDOW_BYTES))
        }
        Some(ColorModel::UASTC) => Ok(()),
        _ => Err("it holds neither ETC1S nor UASTC"),
    }
}

/// How much output the decoder keeps, by the header of a frame (RFC 8878).
fn zstandard_window(frame: &[u8]) -> Result<u64> {
    const SINGLE_SEGMENT: u64 = 0x20;
    let flags = number(frame, 4, 1)?;
    if flags & SINGLE_SEGMENT == 0 {
        Ok(1 << (10 + (number(frame, 5, 1)? >> 3)))
    } else {
        number(frame, 5, 1 << (flags >> 6))
    }
}

fn require(is_sound: bool) -> Result<()> {
    if is_sound { Ok(()) } else { Err(DAMAGED) }
}

/// A little-endian number of up to 8 bytes.
fn number(bytes: &[u8], at: usize, length: usize) -> Result<u64> {
    let field = bytes.get(at..at + length).ok_or(DAMAGED)?;
    Ok(field.iter().rev().fold(0, |value, &byte| (value << 8) | u64::from(byte)))
}
