//! The sky's settings and its sun, with nothing baked.

use neaptide::glam::{Quat, Vec3};
use neaptide::{SkyModel, Sun};
use wasm_bindgen::prelude::*;

use crate::sky::{checked_settings, panorama};

/// `SkySettings` with their defaults, and the light that follows from them.
#[wasm_bindgen(getter_with_clone)]
pub struct PlainDaylight {
    /// Toward the sun, or at night the moon.
    pub direction: Vec<f32>,
    /// Zero where there is neither.
    pub irradiance: Vec<f32>,
    /// `SkySettings::exposure`.
    pub exposure: f64,
    /// Of the sun, in degrees; in a panorama, of the one that was found in it.
    pub elevation: f64,
    /// As in the settings.
    pub haze: f64,
    /// Of clouds.
    pub cover: f64,
    /// Of a uniform sky.
    pub radiance: Vec<f64>,
    /// Of a panorama.
    pub intensity: f64,
}

#[wasm_bindgen]
impl PlainDaylight {
    /// From `SkySettings`, and what `panoramaSun` gave for their picture.
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str, found: &[f32]) -> Result<Self, JsValue> {
        let settings = checked_settings(json)?;
        let pictured = match *found {
            [x, y, z, red, green, blue] if settings.model == SkyModel::Panorama => Some(Sun::new(
                Quat::from_rotation_y(-settings.rotation_deg.to_radians() as f32) * Vec3::new(x, y, z),
                Vec3::new(red, green, blue) * settings.intensity as f32,
            )),
            _ => None,
        };
        let elevation = pictured.map(|sun| f64::from(sun.direction.y.clamp(-1.0, 1.0).asin().to_degrees()));
        let sun = pictured.or(settings.key_light()).unwrap_or(Sun::new(Vec3::Y, Vec3::ZERO));
        Ok(Self {
            direction: sun.direction.to_array().to_vec(),
            irradiance: sun.irradiance.to_array().to_vec(),
            exposure: settings.exposure(),
            elevation: elevation.unwrap_or(settings.sun_elevation_deg),
            haze: settings.haze,
            cover: settings.cloud_cover,
            radiance: settings.radiance.to_vec(),
            intensity: settings.intensity,
        })
    }
}

/// The direction and the irradiance of the sun in a picture, or nothing if it has none. It takes sRGB pixels with
/// their width and height, or a Radiance file with an empty `size`.
#[wasm_bindgen(js_name = panoramaSun)]
pub fn panorama_sun(bytes: &[u8], size: &[u32]) -> Result<Vec<f32>, JsValue> {
    let sun = panorama(bytes, size)?.sun();
    Ok(sun.map_or_else(Vec::new, |sun| [sun.direction.to_array(), sun.irradiance.to_array()].concat()))
}
