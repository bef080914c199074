//! A bed from a model. Only a page that draws has models: a server is sent the heights.

use neaptide::glam::DVec3;
use neaptide_sim::HeightField;
use wasm_bindgen::prelude::*;

use super::{water::Water, water_error};
use crate::json::from_json;

/// `neaptide_sim::HeightField`.
#[wasm_bindgen]
pub struct Bed(HeightField);

#[wasm_bindgen]
impl Bed {
    /// The ground of these triangles, if they have any above `floor`, which is then the least height.
    #[wasm_bindgen(js_name = fromTriangles)]
    pub fn from_triangles(
        positions: &[f64],
        indices: &[u32],
        resolution: u32,
        floor: f64,
        is_tile: bool,
    ) -> Option<Bed> {
        let points = positions.as_chunks::<3>().0;
        let corner = |index: u32| points.get(index as usize).copied().map(DVec3::from_array);
        let placed =
            indices.as_chunks::<3>().0.iter().filter_map(|&[a, b, c]| Some([corner(a)?, corner(b)?, corner(c)?]));
        // Those that the floor hides are left out, so that a wide skirt does not coarsen the samples.
        let triangles: Vec<[DVec3; 3]> = placed.filter(|corners| corners.iter().any(|at| at.y > floor)).collect();
        let read = if is_tile { HeightField::tile_from_triangles } else { HeightField::from_triangles };
        let mut field = read(&triangles, resolution)?;
        for height in &mut field.heights {
            *height = height.max(floor as f32);
        }
        Some(Self(field))
    }

    /// The origin's x and z, the cell and the columns.
    pub fn grid(&self) -> Vec<f64> {
        vec![self.0.origin[0], self.0.origin[1], self.0.cell, self.0.columns.into()]
    }

    /// Row by row.
    pub fn heights(&self) -> Vec<f32> {
        self.0.heights.clone()
    }
}

/// `neaptide::BedTileId`.
#[wasm_bindgen]
pub struct BedTile(neaptide::BedTileId);

#[wasm_bindgen]
impl Water {
    /// `grid` is a `HeightField` whose heights come beside it.
    #[wasm_bindgen(js_name = addBedTile)]
    pub fn add_bed_tile(&mut self, grid: &str, heights: Vec<f32>) -> Result<BedTile, JsValue> {
        let mut tile: HeightField = from_json(grid)?;
        tile.heights = heights;
        self.0.add_bed_tile(&tile).map(BedTile).map_err(water_error)
    }

    /// Drops a tile.
    #[wasm_bindgen(js_name = removeBedTile)]
    pub fn remove_bed_tile(&mut self, tile: &BedTile) {
        self.0.remove_bed_tile(tile.0);
    }
}
