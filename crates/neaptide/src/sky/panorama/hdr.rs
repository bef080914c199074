//! Ward's Radiance picture format: a text header, then pixels with a shared exponent, plain or run-length coded.

use glam::Vec3;

use super::Panorama;

const CUT_SHORT: &str = "the .hdr file is cut short";

/// The width and height, and the pixels row by row from the top.
pub(super) fn decode(mut bytes: &[u8]) -> Result<([u32; 2], Vec<[u8; 4]>), String> {
    let size = header(&mut bytes)?;
    Panorama::check_size(size).map_err(|error| error.to_string())?;
    let width = size[0] as usize;
    // It grows with what the file holds, and not with what its header claims.
    let mut pixels = Vec::new();
    for row in 0..size[1] {
        read_row(&mut bytes, width, &mut pixels)
            .map_err(|problem| format!("{problem}, in row {row} of {}", size[1]))?;
    }
    Ok((size, pixels))
}

pub(super) fn radiance([red, green, blue, exponent]: [u8; 4]) -> Vec3 {
    // The mantissas are scaled by 2^(exponent - 136).
    Vec3::from([red, green, blue].map(f32::from)) * f32::from_bits(u32::from(exponent.saturating_sub(9)) << 23)
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], &'static str> {
    let (taken, rest) = bytes.split_at_checked(count).ok_or(CUT_SHORT)?;
    *bytes = rest;
    Ok(taken)
}

fn line<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], &'static str> {
    let end = bytes.iter().position(|byte| *byte == b'\n').ok_or(CUT_SHORT)?;
    Ok(take(bytes, end + 1)?.trim_ascii())
}

fn header(bytes: &mut &[u8]) -> Result<[u32; 2], &'static str> {
    if !Panorama::is_hdr(bytes) {
        return Err("it is not a Radiance .hdr file, which starts with `#?RADIANCE`");
    }
    loop {
        let text = line(bytes)?;
        if text.is_empty() {
            break;
        }
        if text.starts_with(b"FORMAT=") && !text.ends_with(b"32-bit_rle_rgbe") {
            return Err("the .hdr file's FORMAT must be `32-bit_rle_rgbe`");
        }
    }
    let words: Vec<&str> = std::str::from_utf8(line(bytes)?).unwrap_or_default().split_ascii_whitespace().collect();
    let size = match words[..] {
        ["-Y", height, "+X", width] => width.parse::<u32>().ok().zip(height.parse::<u32>().ok()),
        _ => None,
    };
    size.map(|(width, height)| [width, height]).ok_or("the .hdr file's size must be given as `-Y height +X width`")
}

fn read_row(bytes: &mut &[u8], width: usize, pixels: &mut Vec<[u8; 4]>) -> Result<(), &'static str> {
    let is_coded = (8..0x8000).contains(&width) && matches!(**bytes, [2, 2, 0..=127, _, ..]);
    if !is_coded {
        pixels.extend_from_slice(take(bytes, 4 * width)?.as_chunks::<4>().0);
        return Ok(());
    }
    let mark = take(bytes, 4)?;
    if usize::from(u16::from_be_bytes([mark[2], mark[3]])) != width {
        return Err("the .hdr file has a row of the wrong width");
    }
    let start = pixels.len();
    pixels.resize(start + width, [0; 4]);
    (0..4).try_for_each(|channel| read_channel(bytes, &mut pixels[start..], channel))
}

/// A count over 128 repeats one byte, and any other is followed by that many bytes.
fn read_channel(bytes: &mut &[u8], row: &mut [[u8; 4]], channel: usize) -> Result<(), &'static str> {
    let mut done = 0;
    while done < row.len() {
        let code = usize::from(take(bytes, 1)?[0]);
        let (count, stored) = if code > 128 { (code - 128, 1) } else { (code, code) };
        let run = row.get_mut(done..done + count).filter(|run| !run.is_empty());
        let run = run.ok_or("the .hdr file has a run that does not fit its row")?;
        for (pixel, value) in run.iter_mut().zip(take(bytes, stored)?.iter().cycle()) {
            pixel[channel] = *value;
        }
        done += count;
    }
    Ok(())
}
