//! Ward's Radiance picture format.

use std::io::Read;

use image::codecs::hdr::HdrDecoder;
use image::{ImageDecoder, ImageError};

use super::Panorama;

/// Two bytes of a run cover one of the four channels of 127 pixels.
const MAX_PIXELS_PER_BYTE: usize = 16;
const CUT_SHORT: &str = "the .hdr file is cut short";

/// The width and height, and the radiances row by row from the top.
pub(super) fn decode(bytes: &[u8]) -> Result<([u32; 2], Vec<[f32; 3]>), String> {
    if !Panorama::is_hdr(bytes) {
        return Err("it is not a Radiance .hdr file, which starts with `#?RADIANCE`".into());
    }
    // The header ends at a blank line. The decoder wants that empty, but Windows leaves a CR in it.
    let mut lines = bytes.split_inclusive(|byte| *byte == b'\n');
    let header: usize = lines.clone().take_while(|line| !line.trim_ascii().is_empty()).map(<[u8]>::len).sum();
    let blank = lines.find(|line| line.trim_ascii().is_empty()).ok_or(CUT_SHORT)?;
    let file = bytes[..header].chain(&bytes[header + blank.len() - 1..]);

    let decoder = HdrDecoder::new_nonstrict(file).map_err(explained)?;
    let size = <[u32; 2]>::from(decoder.dimensions());
    Panorama::check_size(size).map_err(|error| error.to_string())?;
    // Memory follows what the file could hold, and not what its header claims.
    let count = (size[0] * size[1]) as usize;
    if count / MAX_PIXELS_PER_BYTE > bytes.len() {
        return Err(CUT_SHORT.into());
    }
    let mut pixels = Vec::new();
    pixels.try_reserve_exact(count).map_err(|_| "there is not enough memory for the .hdr file")?;
    pixels.resize(count, [0.0; 3]);
    decoder.read_image(bytemuck::cast_slice_mut(&mut pixels)).map_err(explained)?;
    Ok((size, pixels))
}

fn explained(error: ImageError) -> String {
    match error {
        ImageError::IoError(_) => CUT_SHORT.into(),
        ImageError::Unsupported(_) => {
            "the .hdr file's FORMAT must be `32-bit_rle_rgbe`, and its size be given as `-Y height +X width`".into()
        }
        damaged => format!("the .hdr file is damaged: {damaged}"),
    }
}
