//! Bodies of water and the ground.

use neaptide_sim::glam::DVec2;
use neaptide_sim::{Basin, Body, BodyId, Drape, HeightField, Tile, WorldSettings};
use wasm_bindgen::prelude::*;

use crate::error::{error, settings_error};
use crate::json::{from_json, from_json_at, to_js};

/// `neaptide_sim::World`.
#[wasm_bindgen]
pub struct World(pub(crate) neaptide_sim::World);

/// Reads `WorldSettings` whose bed and tiles have left their heights out of the JSON. The bed's come first, and
/// `counts` says how many each tile has.
fn read(json: &str, mut heights: Vec<f32>, counts: &[u32]) -> Result<WorldSettings, JsValue> {
    let mut settings: WorldSettings = from_json(json)?;
    for (tile, count) in settings.tiles.iter_mut().zip(counts).rev() {
        tile.ground.heights = heights.split_off(heights.len().saturating_sub(*count as usize));
    }
    if let Some(bed) = &mut settings.bed {
        bed.heights = heights;
    }
    Ok(settings)
}

/// Its level and area, its outlet or two NaNs, and for each ring the count of its corners and their x, z. None has none.
fn numbers(basin: Option<Basin>) -> Vec<f64> {
    let Some(Basin { level, area, outlet, shoreline, .. }) = basin else { return Vec::new() };
    let outlet = outlet.unwrap_or(DVec2::NAN);
    let mut numbers = vec![level, area, outlet.x, outlet.y];
    for ring in shoreline {
        numbers.push(ring.len() as f64);
        numbers.extend_from_slice(bytemuck::cast_slice(&ring));
    }
    numbers
}

#[wasm_bindgen]
impl World {
    /// From `WorldSettings`, and the heights of their bed and tiles. `tell` is called with their notice, if they have one.
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str, heights: Vec<f32>, counts: &[u32], tell: &js_sys::Function) -> Result<Self, JsValue> {
        let settings = read(json, heights, counts)?;
        let world = neaptide_sim::World::from_settings(&settings).map_err(settings_error)?;
        if let Some(notice) = settings.notice() {
            tell.call1(&JsValue::NULL, &notice.into())?;
        }
        Ok(Self(world))
    }

    /// Its `WorldSettings`, with presets and defaults filled in, and the bodies in order of id.
    pub fn settings(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.settings())
    }

    /// One body's.
    #[wasm_bindgen(js_name = bodySettings)]
    pub fn body_settings(&self, id: u32) -> Result<JsValue, JsValue> {
        to_js(self.body(id)?.settings())
    }

    /// Those of its bodies, in order.
    pub fn ids(&self) -> Vec<u32> {
        self.0.bodies().map(|body| body.id().index()).collect()
    }

    /// The lakes that edits have changed since the last call.
    #[wasm_bindgen(js_name = takeChangedLakes)]
    pub fn take_changed_lakes(&mut self) -> Vec<u32> {
        self.0.take_changed_lakes().into_iter().map(BodyId::index).collect()
    }

    /// A body's notice.
    pub fn notice(&self, id: u32) -> Result<Option<String>, JsValue> {
        Ok(self.body(id)?.notice().map(ToString::to_string))
    }

    /// The numbers of the basin at an x, z.
    #[wasm_bindgen(js_name = basinAt)]
    pub fn basin_at(&self, x: f64, z: f64) -> Vec<f64> {
        numbers(self.0.basin_at(DVec2::new(x, z)))
    }

    /// Those of a lake's basin.
    #[wasm_bindgen(js_name = basinOf)]
    pub fn basin_of(&self, id: u32) -> Result<Vec<f64>, JsValue> {
        Ok(numbers(self.0.basin_of(self.body(id)?.id())))
    }

    /// Of a path of x, z pairs: the discharge, the count of the course's points and their x, y, z, and then the channel's
    /// origin, cell, columns and heights.
    pub fn drape(&self, points: &[f64], width: f64) -> Result<Vec<f64>, JsValue> {
        let path = bytemuck::cast_slice(&points[..points.len() / 2 * 2]);
        let Drape { river, course, channel, .. } = self.0.drape(path, width).map_err(settings_error)?;
        let mut numbers = vec![river.discharge.unwrap_or(0.0), course.len() as f64];
        course.iter().for_each(|point| numbers.extend_from_slice(&point.position));
        numbers.extend_from_slice(&[channel.origin[0], channel.origin[1], channel.cell, channel.columns.into()]);
        channel.heights.iter().for_each(|height| numbers.push((*height).into()));
        Ok(numbers)
    }

    /// A body's mean level.
    pub fn level(&self, id: u32, time: f64) -> Result<f64, JsValue> {
        Ok(self.body(id)?.level(time))
    }

    /// Takes the bed, or the lack of one, from `WorldSettings`.
    #[wasm_bindgen(js_name = setBed)]
    pub fn set_bed(&mut self, json: &str, heights: Vec<f32>) -> Result<(), JsValue> {
        self.0.set_bed(read(json, heights, &[])?.bed).map_err(settings_error)
    }

    /// Those of the bed, if there is one.
    #[wasm_bindgen(js_name = bedHeights)]
    pub fn bed_heights(&self) -> Vec<f32> {
        self.0.bed().map_or(Vec::new(), |bed| bed.heights.clone())
    }

    /// Takes a `HeightField` and its heights.
    #[wasm_bindgen(js_name = editGround)]
    pub fn edit_ground(&mut self, json: &str, heights: Vec<f32>) -> Result<(), JsValue> {
        let mut patch: HeightField = from_json_at("patch", json)?;
        patch.heights = heights;
        self.0.edit_ground(patch).map_err(settings_error)
    }

    /// Takes a `Tile` and its heights.
    #[wasm_bindgen(js_name = setTile)]
    pub fn set_tile(&mut self, json: &str, heights: Vec<f32>) -> Result<(), JsValue> {
        let mut tile: Tile = from_json_at("tile", json)?;
        tile.ground.heights = heights;
        self.0.set_tile(tile).map_err(settings_error)
    }

    /// Removes a tile, and says whether it was there.
    #[wasm_bindgen(js_name = removeTile)]
    pub fn remove_tile(&mut self, name: &str) -> bool {
        self.0.remove_tile(name)
    }

    /// The y of the ground, or NaN.
    #[wasm_bindgen(js_name = groundHeight)]
    pub fn ground_height(&self, x: f64, z: f64, time: f64) -> f64 {
        self.0.ground_height(DVec2::new(x, z), time).unwrap_or(f64::NAN)
    }

    /// Solves a little more of the coast and the rivers, and says whether that is all.
    pub fn prepare(&self, x: f64, z: f64, radius: f64, time: f64) -> bool {
        self.0.prepare(DVec2::new(x, z), radius, time)
    }

    /// Adds a body from `BodySettings`, and returns its id.
    pub fn add(&mut self, json: &str) -> Result<u32, JsValue> {
        self.0.add(&from_json(json)?).map(BodyId::index).map_err(settings_error)
    }

    /// Replaces a body's `BodySettings`.
    pub fn set(&mut self, id: u32, json: &str) -> Result<(), JsValue> {
        let id = self.body(id)?.id();
        self.0.set(id, &from_json(json)?).map_err(settings_error)
    }

    /// Removes a body, and says whether it was there.
    pub fn remove(&mut self, id: u32) -> bool {
        self.body(id).map(Body::id).is_ok_and(|id| self.0.remove(id))
    }

    fn body(&self, id: u32) -> Result<&Body, JsValue> {
        let found = self.0.bodies().find(|body| body.id().index() == id);
        Ok(found.ok_or_else(|| error("that body of water has been removed"))?)
    }
}
