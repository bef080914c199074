//! The host's light, and the library's own sky.

use neaptide::glam::{DVec4, Vec3};
use neaptide::{Fog, FogTable, Light, Shadows, SkySettings, Sun};
use wasm_bindgen::prelude::*;

use super::sky::{checked_settings, panorama};
use super::texture::{Texture, handle};
use super::{device::Gpu, matrix, numbers, vector, water_error};
use crate::json::from_json;

/// `neaptide::Lighting`.
#[wasm_bindgen]
pub struct Lighting(pub(super) neaptide::Lighting);

#[wasm_bindgen]
impl Lighting {
    /// This radiance from every direction; with an environment, it is the multiplier.
    #[wasm_bindgen(constructor)]
    pub fn new(radiance: &[f64]) -> Result<Self, JsValue> {
        Ok(Self(neaptide::Lighting::uniform(vector("radiance", radiance)?.as_vec3())))
    }

    /// `direction` points toward the sun.
    #[wasm_bindgen(js_name = setSun)]
    pub fn set_sun(&mut self, direction: &[f64], irradiance: &[f64]) -> Result<(), JsValue> {
        self.0.sun = Some(Sun::new(
            vector("sun.direction", direction)?.as_vec3(),
            vector("sun.irradiance", irradiance)?.as_vec3(),
        ));
        Ok(())
    }

    /// Adds a light. `cone` is empty for a point light, and holds a spot light's inner and outer half-angles.
    #[wasm_bindgen(js_name = pushLight)]
    pub fn push_light(
        &mut self,
        position: &[f64],
        intensity: &[f64],
        range: Option<f32>,
        radius: Option<f32>,
        direction: &[f64],
        cone: &[f64],
    ) -> Result<(), JsValue> {
        let position = vector("lights.position", position)?;
        let intensity = vector("lights.intensity", intensity)?.as_vec3();
        let mut light = if cone.is_empty() {
            Light::point(position, intensity)
        } else {
            let [inner, outer] = numbers("lights.spot.innerAngle and outerAngle", cone)?;
            let direction = vector("lights.spot.direction", direction)?.as_vec3();
            Light::spot(position, intensity, direction, inner as f32, outer as f32)
        };
        light.range = range.unwrap_or(light.range);
        light.radius = radius.unwrap_or(light.radius);
        self.0.lights.push(light);
        Ok(())
    }

    /// The share of far water that clouds shade.
    #[wasm_bindgen(js_name = setCloudShade)]
    pub fn set_cloud_shade(&mut self, share: f32) {
        self.0.cloud_shade = share;
    }

    /// A texture in the role `cube`.
    #[wasm_bindgen(js_name = setEnvironment)]
    pub fn set_environment(&mut self, cube: &Texture) {
        self.0.environment = Some(cube.0.clone());
    }

    /// A texture in the role `shadows`, and for each cascade 16 numbers, and 4 more in `tiles` if they share a layer.
    #[wasm_bindgen(js_name = setShadows)]
    pub fn set_shadows(&mut self, maps: &Texture, clip_from_world: &[f64], tiles: &[f64]) -> Result<(), JsValue> {
        let matrices = clip_from_world.chunks(16).map(|values| matrix("shadows.clipFromWorld", values));
        let shadows = self.0.shadows.insert(Shadows::new(maps.0.clone(), matrices.collect::<Result<_, _>>()?));
        for tile in tiles.chunks(4) {
            shadows.tiles.push(DVec4::from(numbers("shadows.tiles", tile)?).as_vec4());
        }
        Ok(())
    }

    /// Fog that is already in the host's colour: 1 - exp(-(density depth)^power).
    #[wasm_bindgen(js_name = setExponentialFog)]
    pub fn set_exponential_fog(&mut self, color: &[f64], density: f32, power: f32) -> Result<(), JsValue> {
        self.0.fog = Some(Fog::exponential(vector("fog.color", color)?.as_vec3(), density, power));
        Ok(())
    }

    /// Fog that is already in the host's colour, of any law.
    #[wasm_bindgen(js_name = setFogTable)]
    pub fn set_fog_table(&mut self, table: &Texture, heights: &[f64]) -> Result<(), JsValue> {
        self.0.fog_table = Some(FogTable::new(table.0.texture().clone(), numbers("fog.heights", heights)?));
        Ok(())
    }

    /// Fog that is already in the host's colour: a smoothstep of depth.
    #[wasm_bindgen(js_name = setSmoothFog)]
    pub fn set_smooth_fog(&mut self, color: &[f64], near: f32, far: f32) -> Result<(), JsValue> {
        self.0.fog = Some(Fog::smooth(vector("fog.color", color)?.as_vec3(), near, far));
        Ok(())
    }
}

/// The columns and the rows of a slice of the fog's table, and then the x and z of each texel, row by row.
#[wasm_bindgen(js_name = fogPlaces)]
pub fn fog_places() -> Vec<f32> {
    let (columns, rows) = (FogTable::BEARINGS, FogTable::RINGS);
    let places = (0..columns * rows).flat_map(|texel| FogTable::place(texel % columns, texel / columns).to_array());
    [columns as f32, rows as f32].into_iter().chain(places).collect()
}

/// `neaptide::Sky`.
#[wasm_bindgen]
pub struct Sky(neaptide::Sky);

#[wasm_bindgen]
impl Sky {
    /// A sky with this many texels along a face.
    #[wasm_bindgen(constructor)]
    pub fn new(gpu: &Gpu, face_size: u32) -> Self {
        Self(neaptide::Sky::new(&gpu.device, &gpu.queue, face_size))
    }

    /// Bakes `SkySettings`, and returns the key light's direction and irradiance, which is zero if there is none, and
    /// the exposure. At night the moon's radiance, the direction that it is lit from and the stars' radiance follow.
    pub fn update(&mut self, gpu: &Gpu, json: &str) -> Result<Vec<f32>, JsValue> {
        let settings: SkySettings = from_json(json)?;
        gpu.submit(None, |encoder| self.0.update(encoder, &settings)).map_err(water_error)?;
        let sun = self.0.lighting().sun.unwrap_or(Sun::new(Vec3::Y, Vec3::ZERO));
        let mut numbers = [sun.direction.to_array(), sun.irradiance.to_array()].concat();
        numbers.push(settings.exposure() as f32);
        if let Some(night) = self.0.night() {
            numbers.extend(night.moon_radiance.to_array());
            numbers.extend(night.moon_lit_from.to_array());
            numbers.push(night.star_radiance);
        }
        Ok(numbers)
    }

    /// Moves its clouds on.
    pub fn drift(&mut self, gpu: &Gpu, time: f64) {
        gpu.submit(None, |encoder| self.0.drift(encoder, time));
    }

    /// Of the last update.
    #[wasm_bindgen(js_name = cloudShade)]
    pub fn cloud_shade(&self) -> f32 {
        self.0.lighting().cloud_shade
    }

    /// Throws if `SkySettings` are malformed or out of range.
    pub fn check(&self, json: &str) -> Result<(), JsValue> {
        checked_settings(json).map(drop)
    }

    /// Takes sRGB pixels with their width and height, or a Radiance file with an empty `size`.
    #[wasm_bindgen(js_name = setPanorama)]
    pub fn set_panorama(&mut self, bytes: &[u8], size: &[u32]) -> Result<(), JsValue> {
        self.0.set_panorama(Some(&panorama(bytes, size)?));
        Ok(())
    }

    /// The cube map, which lives as long as the sky.
    #[wasm_bindgen(unchecked_return_type = "GPUTexture")]
    pub fn texture(&self) -> JsValue {
        handle(self.0.environment().texture())
    }
}
