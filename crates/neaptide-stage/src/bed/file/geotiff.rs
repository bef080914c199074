//! Heights in TIFF, with the tags of GeoTIFF and of GDAL that change their meaning.

use std::io::Cursor;

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::raster::{Raster, Unit, admit, check_grey};

/// Both byte orders, of TIFF and of BigTIFF.
pub(super) const MAGICS: [&[u8]; 4] = [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];
const GDAL_METADATA: Tag = Tag::Unknown(42112);
const VERTICAL_UNITS_KEY: u16 = 4099;
/// EPSG's codes for the foot and the US survey foot, and their metres.
const FEET: [(u16, f64); 2] = [(9002, 0.3048), (9003, 1200.0 / 3937.0)];
const MAX_DECODED_BYTES: usize = 1 << 30;
/// GIS mark gaps with the end of the range of floats, and write that value with too few digits to match it.
const NO_HEIGHT: f64 = 1e30;

type File<'a> = Decoder<Cursor<&'a [u8]>>;

fn fail(error: TiffError) -> String {
    format!("cannot be decoded as TIFF: {error}")
}

pub(super) fn read(bytes: &[u8]) -> Result<Raster, String> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (MAX_DECODED_BYTES, MAX_DECODED_BYTES);
    let mut file = Decoder::new(Cursor::new(bytes)).map_err(fail)?;
    let (columns, rows) = file.dimensions().map_err(fail)?;
    let size = admit(columns as usize, rows as usize)?;
    let (keys, is_south_up) = (file.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).ok(), is_south_up(&mut file));
    let is_placed = keys.is_some() || is_south_up.is_some();
    let no_data = file.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f64>().ok());
    let metadata = file.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
    let [scale, offset] = ["scale", "offset"].map(|role| item(&metadata, role));
    let metres = keys.as_deref().and_then(vertical_unit).unwrap_or(1.0);
    let is_colour = match file.colortype().map_err(fail)? {
        ColorType::Gray(8..) | ColorType::GrayA(8..) | ColorType::Multiband { bit_depth: 8.., .. } => false,
        ColorType::RGB(_) | ColorType::RGBA(_) => true,
        other => return Err(format!("has pixels of the kind {other:?}: save one band of 8 bits or more")),
    };

    let convert = |value: f64| {
        let is_missing = value.abs() > NO_HEIGHT || no_data.is_some_and(|it| it as f32 == value as f32);
        if is_missing { f32::NAN } else { ((value * scale.unwrap_or(1.0) + offset.unwrap_or(0.0)) * metres) as f32 }
    };
    let is_measured = scale.or(offset).is_some() || metres != 1.0;
    let shades = |white: u32| match is_measured {
        true => Unit::Metres,
        false => Unit::Shades { white: white.into(), or_metres: is_placed || no_data.is_some() },
    };
    let (mut samples, unit) = match file.with_limits(limits).read_image().map_err(fail)? {
        DecodingResult::U8(values) => (each(values, convert), shades(u8::MAX.into())),
        DecodingResult::U16(values) => (each(values, convert), shades(u16::MAX.into())),
        DecodingResult::U32(values) => (each(values, convert), shades(u32::MAX)),
        DecodingResult::I8(values) => (each(values, convert), Unit::Metres),
        DecodingResult::I16(values) => (each(values, convert), Unit::Metres),
        DecodingResult::I32(values) => (each(values, convert), Unit::Metres),
        DecodingResult::F16(values) => (each(values, convert), Unit::Metres),
        DecodingResult::F32(values) => (each(values, convert), Unit::Metres),
        DecodingResult::F64(values) => (each(values, convert), Unit::Metres),
        DecodingResult::U64(_) | DecodingResult::I64(_) => return Err("has integers of 64 bits: save floats".into()),
    };
    // Bands that are stored apart come one at a time.
    let bands = (samples.len() / size.element_product() as usize).max(1);
    if is_colour && bands >= 3 {
        let white = samples.iter().fold(0.0_f32, |most, it| most.max(it.abs()));
        check_grey(samples.chunks_exact(bands).map(|pixel| [pixel[0], pixel[1], pixel[2]]), white)?;
    }
    samples = samples.into_iter().step_by(bands).collect();
    if is_south_up == Some(true) {
        samples = samples.rchunks(columns as usize).flatten().copied().collect();
    }
    Raster::new(size, samples, unit)
}

fn each<T: Into<f64>>(values: Vec<T>, convert: impl Fn(f64) -> f32) -> Vec<f32> {
    values.into_iter().map(|value| convert(value.into())).collect()
}

/// Whether northing grows from row to row, if the file says where it lies.
fn is_south_up(file: &mut File) -> Option<bool> {
    let mut term = |tag, index: usize| file.get_tag_f64_vec(tag).ok()?.get(index).copied();
    let northing = term(Tag::ModelTransformationTag, 5).or_else(|| Some(-term(Tag::ModelPixelScaleTag, 1)?))?;
    Some(northing > 0.0)
}

/// The directory has four numbers for its header, and for each key: its id, where its value is, a count and the value.
fn vertical_unit(keys: &[u16]) -> Option<f64> {
    let [.., code] = keys.as_chunks::<4>().0.iter().skip(1).find(|key| key[0] == VERTICAL_UNITS_KEY)?;
    FEET.iter().find(|foot| foot.0 == *code).map(|foot| foot.1)
}

/// The number in the first of GDAL's `<Item role="...">` with this role.
fn item(metadata: &str, role: &str) -> Option<f64> {
    let (_, rest) = metadata.split_once(&format!("role=\"{role}\""))?;
    rest.split(['>', '<']).nth(1)?.trim().parse().ok()
}
