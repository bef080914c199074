//! The images of `KHR_texture_basisu`: ETC1S or UASTC in a KTX2 container.
//!
//! The transcoder trusts the container's offsets and lengths, so they are checked here first.

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use image::RgbaImage;

pub(super) const MAGIC: &[u8] = b"\xabKTX 20\xbb\r\n\x1a\n";
/// The unpacked blocks, and Zstandard's window on them.
pub(super) const SCRATCH_BYTES_PER_PIXEL: u64 = 3;

// Where the header keeps each field.
const WIDTH: u64 = 20;
const HEIGHT: u64 = 24;
const LAYERS: u64 = 32;
const FACES: u64 = 36;
const SUPERCOMPRESSION: u64 = 44;
const FORMAT_DESCRIPTOR: u64 = 48;
const METADATA: std::ops::Range<usize> = 56..64;
const CODEBOOKS: u64 = 64;
const FIRST_LEVEL: u64 = 80;

const ETC1S: u64 = 163;
const UASTC: u64 = 166;
const ZSTANDARD: u64 = 2;
/// What Zstandard's highest level uses.
const USUAL_WINDOW_BYTES: u64 = 1 << 27;
const DAMAGED: &str = "it is truncated or damaged";

type Result<T> = std::result::Result<T, &'static str>;

pub(super) fn size(bytes: &[u8]) -> Result<(u32, u32)> {
    Ok((number(bytes, WIDTH, 4)? as u32, number(bytes, HEIGHT, 4)? as u32))
}

/// The largest mip. The caller must have checked [`size`] against a limit.
pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    let (width, height) = size(bytes)?;
    check(bytes, u64::from(width.div_ceil(4)) * u64::from(height.div_ceil(4)))?;
    // No metadata matters here, and the transcoder reads past the end of any that is badly padded.
    let mut bytes = bytes.to_vec();
    bytes[METADATA].fill(0);
    // A damaged Huffman or Zstandard table can still make it panic.
    let pixels =
        std::panic::catch_unwind(|| Transcoder::new(&bytes)?.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE));
    pixels.ok().and_then(|pixels| RgbaImage::from_raw(width, height, pixels.ok()?)).ok_or(DAMAGED)
}

fn check(bytes: &[u8], blocks: u64) -> Result<()> {
    let word = |at: u64| number(bytes, at, 4);
    let long = |at: u64| number(bytes, at, 8);
    let within = |at: u64, length: u64| require(at.saturating_add(length) <= bytes.len() as u64);
    if word(LAYERS)? > 1 || word(FACES)? != 1 {
        return Err("it is an array or a cube map");
    }
    let level = long(FIRST_LEVEL)?;
    within(level, long(FIRST_LEVEL + 8)?)?;
    match number(bytes, word(FORMAT_DESCRIPTOR)? + 12, 1)? {
        ETC1S => {
            let at = long(CODEBOOKS)?;
            within(at, 0)?;
            within(at, word(at + 4)? + word(at + 8)? + word(at + 12)?)?;
            // The offset and length of the colour slice, and then of the alpha slice.
            within(level, word(at + 24)? + word(at + 28)?)?;
            within(level, word(at + 32)? + word(at + 36)?)
        }
        UASTC if word(SUPERCOMPRESSION)? == ZSTANDARD => {
            let unpacked = 16 * blocks;
            require(long(FIRST_LEVEL + 16)? == unpacked)?;
            require(zstandard_window(bytes, level)? <= unpacked.max(USUAL_WINDOW_BYTES))
        }
        UASTC => Ok(()),
        _ => Err("it holds neither ETC1S nor UASTC"),
    }
}

/// How much output the decoder keeps, by the header of the frame at `at` (RFC 8878).
fn zstandard_window(bytes: &[u8], at: u64) -> Result<u64> {
    const SINGLE_SEGMENT: u64 = 0x20;
    let flags = number(bytes, at + 4, 1)?;
    if flags & SINGLE_SEGMENT == 0 {
        Ok(1 << (10 + (number(bytes, at + 5, 1)? >> 3)))
    } else {
        number(bytes, at + 5, 1 << (flags >> 6))
    }
}

fn require(is_sound: bool) -> Result<()> {
    if is_sound { Ok(()) } else { Err(DAMAGED) }
}

/// A little-endian number of up to 8 bytes.
fn number(bytes: &[u8], at: u64, length: usize) -> Result<u64> {
    let field = usize::try_from(at).ok().and_then(|at| bytes.get(at..)?.get(..length)).ok_or(DAMAGED)?;
    Ok(field.iter().rev().fold(0, |value, &byte| (value << 8) | u64::from(byte)))
}
