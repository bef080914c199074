//! Bodies of water and the bed.

use neaptide_sim::{BodyId, WorldSettings};
use wasm_bindgen::prelude::*;

use crate::error::{error, settings_error};
use crate::json::{from_json, to_json};

/// `neaptide_sim::World`.
#[wasm_bindgen]
pub struct World(pub(crate) neaptide_sim::World);

/// Reads `WorldSettings` whose bed has left its heights out of the JSON.
fn read(json: &str, heights: Vec<f32>) -> Result<WorldSettings, JsValue> {
    let mut settings: WorldSettings = from_json(json)?;
    if let Some(bed) = &mut settings.bed {
        bed.heights = heights;
    }
    Ok(settings)
}

#[wasm_bindgen]
impl World {
    /// From `WorldSettings`, and the heights of their bed.
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str, heights: Vec<f32>) -> Result<Self, JsValue> {
        neaptide_sim::World::from_settings(&read(json, heights)?).map(Self).map_err(settings_error)
    }

    /// Its `WorldSettings` less the bed, with presets and defaults filled in, and the bodies in order of id.
    pub fn settings(&self) -> Result<String, JsValue> {
        let mut settings = self.0.settings();
        settings.bed = None;
        to_json(&settings)
    }

    /// Takes the bed, or the lack of one, from the same arguments as the constructor's.
    #[wasm_bindgen(js_name = setBed)]
    pub fn set_bed(&mut self, json: &str, heights: Vec<f32>) -> Result<(), JsValue> {
        self.0.set_bed(read(json, heights)?.bed).map_err(settings_error)
    }

    /// Adds a body from `BodySettings`, and returns its id.
    pub fn add(&mut self, json: &str) -> Result<u32, JsValue> {
        self.0.add(&from_json(json)?).map(BodyId::index).map_err(settings_error)
    }

    /// Replaces a body's `BodySettings`.
    pub fn set(&mut self, id: u32, json: &str) -> Result<(), JsValue> {
        let id = self.id(id).ok_or_else(|| error("that body of water has been removed"))?;
        self.0.set(id, &from_json(json)?).map_err(settings_error)
    }

    /// Removes a body, and says whether it was there.
    pub fn remove(&mut self, id: u32) -> bool {
        self.id(id).is_some_and(|id| self.0.remove(id))
    }

    fn id(&self, index: u32) -> Option<BodyId> {
        self.0.bodies().map(|body| body.id()).find(|id| id.index() == index)
    }
}
