//! Heights in an ESRI ASCII grid. Its writers differ in the order and case of the header, and in where lines end.

use super::raster::{Raster, Unit, admit};

const KEYS: [&str; 10] =
    ["ncols", "nrows", "nodata_value", "xllcorner", "xllcenter", "yllcorner", "yllcenter", "cellsize", "dx", "dy"];
/// What the format takes for missing when the header names nothing.
const USUAL_NO_DATA: f32 = -9999.0;

pub(super) fn read(text: &str) -> Result<Raster, String> {
    let text = text.replace("\r\n", "\n");
    let lines = (1_usize..).zip(text.split(['\n', '\r']));
    let mut words =
        lines.flat_map(|(line, content)| content.split_whitespace().map(move |word| (line, word))).peekable();
    let key_of = |word: &str| KEYS.iter().position(|key| word.eq_ignore_ascii_case(key));
    let mut header = [None; KEYS.len()];
    while let Some(key) = words.peek().and_then(|(_, word)| key_of(word)) {
        header[key] = Some(number(words.nth(1).ok_or_else(|| format!("ends after `{}`", KEYS[key]))?)?);
    }
    let [Some(columns), Some(rows), no_data, ..] = header else {
        return Err("cannot be decoded: it is not PNG, JPEG, WebP, EXR, TIFF, an ESRI ASCII grid with `ncols` and \
                    `nrows`, or RAW named .raw, .r16 or .r32"
            .into());
    };
    let size = admit(columns as usize, rows as usize)?;
    let known = |value: f32| if value == no_data.unwrap_or(USUAL_NO_DATA) { f32::NAN } else { value };
    Raster::new(size, words.map(|word| number(word).map(known)).collect::<Result<_, _>>()?, Unit::Metres)
}

/// ArcGIS writes the decimal comma of its user's language.
fn number((line, word): (usize, &str)) -> Result<f32, String> {
    word.replace(',', ".").parse().map_err(|_| format!("has {word:?} on line {line}, which is not a number"))
}
