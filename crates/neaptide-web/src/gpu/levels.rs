//! Where the water is, for a host that must not wait for the waves.

use neaptide::glam::{DVec2, DVec3};
use wasm_bindgen::prelude::*;

use crate::world::World;

#[wasm_bindgen]
impl World {
    /// Whether any of a sphere may be under water.
    #[wasm_bindgen(js_name = maySubmerge)]
    pub fn may_submerge(&self, x: f64, y: f64, z: f64, radius: f64) -> bool {
        let centre = DVec3::new(x, y, z);
        self.0.may_submerge(centre - radius, centre + radius)
    }

    /// The y of the water with no waves.
    #[wasm_bindgen(js_name = stillLevel)]
    pub fn still_level(&self, x: f64, z: f64) -> Option<f64> {
        self.0.still_level(DVec2::new(x, z))
    }

    /// The least and the greatest of those, or nothing.
    pub fn levels(&self) -> Vec<f64> {
        self.0.levels().map_or(Vec::new(), Vec::from)
    }
}
