//! Bodies of water, and buoy files.

use neaptide_sim::{BodyId, buoy};
use wasm_bindgen::prelude::*;

use crate::error::{error, settings_error};
use crate::json::{from_json, to_json};

/// `neaptide_sim::World`.
#[wasm_bindgen]
pub struct World(pub(crate) neaptide_sim::World);

#[wasm_bindgen]
impl World {
    /// From `WorldSettings`.
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<Self, JsValue> {
        neaptide_sim::World::from_settings(&from_json(json)?).map(Self).map_err(settings_error)
    }

    /// Its `WorldSettings`, with presets and defaults filled in, and the bodies in order of id.
    pub fn settings(&self) -> Result<String, JsValue> {
        to_json(&self.0.settings())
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

/// The records of the NDBC file `name`, as a JSON list of `[time, MeasuredSpectrum or null]`. `names` and `texts`
/// hold it and any direction files that lie beside it.
#[wasm_bindgen(js_name = parseBuoy)]
pub fn parse_buoy(name: &str, names: Vec<String>, texts: Vec<String>) -> Result<String, JsValue> {
    let read = |wanted: &str| {
        let found = names.iter().zip(&texts).find(|(name, _)| *name == wanted);
        found.map(|(_, text)| text.clone()).ok_or(std::io::ErrorKind::NotFound.into())
    };
    let text = read(name).map_err(|_| error(format!("{name} is not among the files given")))?;
    let records = buoy::parse_with_directions(name, &text, &read).map_err(error)?;
    to_json(&Vec::from_iter(records.iter().map(|it| (&it.time, &it.spectrum))))
}
