//! Where the water is, for a host that must not wait for the waves.

use neaptide::glam::{DVec2, DVec3};
use neaptide_sim::internal::BOTTOM_SLACK_M;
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

    /// Whether a point would be in the water if it had no waves.
    #[wasm_bindgen(js_name = isUnder)]
    pub fn is_under(&self, x: f64, y: f64, z: f64, time: f64) -> bool {
        self.0.still_at(time).find(DVec2::new(x, z), y + BOTTOM_SLACK_M).is_some_and(|column| y < column.level)
    }

    /// The least and the greatest level, or nothing.
    pub fn levels(&self) -> Vec<f64> {
        self.0.levels().map_or(Vec::new(), Vec::from)
    }
}
