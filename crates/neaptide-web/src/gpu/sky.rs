//! Reads a sky's settings and its picture.

use neaptide::{Panorama, SkySettings};
use wasm_bindgen::JsValue;

use crate::error::{error, settings_error};
use crate::json::from_json;

pub fn checked_settings(json: &str) -> Result<SkySettings, JsValue> {
    let settings: SkySettings = from_json(json)?;
    settings.check().map_err(settings_error)?;
    Ok(settings)
}

/// From sRGB pixels with their width and height, or a Radiance file with an empty `size`.
pub fn panorama(bytes: &[u8], size: &[u32]) -> Result<Panorama, JsValue> {
    let panorama = match *size {
        [width, height] => Panorama::from_srgb(width, height, bytes),
        _ => Panorama::from_hdr(bytes),
    };
    panorama.map_err(error)
}
