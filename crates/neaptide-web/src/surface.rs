//! Queries. "No water" is NaN.

use neaptide_sim::Sample;
use neaptide_sim::glam::{DVec2, DVec3};
use wasm_bindgen::prelude::*;

use crate::world::World;

/// `neaptide_sim::Surface`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Surface {
    pub(crate) surface: neaptide_sim::Surface,
    /// Shared with JavaScript, so that a query allocates nothing on either side.
    buffer: Vec<f64>,
}

/// Body, height, normal, velocity and breaking.
const SAMPLE_FLOATS: usize = 9;

fn floats(sample: Option<Sample>) -> [f64; SAMPLE_FLOATS] {
    sample.map_or([f64::NAN; SAMPLE_FLOATS], |Sample { body, height, normal: n, velocity: v, breaking, .. }| {
        [body.index().into(), height, n.x, n.y, n.z, v.x, v.y, v.z, breaking]
    })
}

/// The most points of one batch; longer batches go in parts.
const BATCH: usize = 1024;

#[wasm_bindgen]
impl Surface {
    /// A surface with no water, until it is advanced.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self { buffer: vec![0.0; BATCH * (2 + SAMPLE_FLOATS)], ..Self::default() }
    }

    /// Becomes the surface of `world` at `time`.
    pub fn advance(&mut self, world: &World, time: f64) {
        self.surface.advance(&world.0, time);
    }

    /// The address in wasm memory, fixed for life, of 2,048 floats for x, z pairs and then 9,216 for results.
    pub fn buffer(&mut self) -> *mut f64 {
        self.buffer.as_mut_ptr()
    }

    /// The height at one point.
    pub fn height(&self, x: f64, z: f64, shortest_wavelength: f64) -> f64 {
        self.surface.query().shortest_wavelength(shortest_wavelength).height(DVec2::new(x, z)).unwrap_or(f64::NAN)
    }

    /// Writes one result for each of the buffer's first `count` points.
    pub fn heights(&mut self, count: usize, shortest_wavelength: f64) {
        let query = self.surface.query().shortest_wavelength(shortest_wavelength);
        let (points, results) = self.buffer.split_at_mut(2 * BATCH);
        let points: &[DVec2] = bytemuck::cast_slice(points);
        for (height, result) in query.heights(&points[..count.min(BATCH)]).zip(results) {
            *result = height.unwrap_or(f64::NAN);
        }
    }

    /// Writes nine results for each of the buffer's first `count` points: body, height, normal, velocity, breaking.
    pub fn samples(&mut self, count: usize, shortest_wavelength: f64, depth: f64) {
        let query = self.surface.query().shortest_wavelength(shortest_wavelength).depth(depth);
        let (points, results) = self.buffer.split_at_mut(2 * BATCH);
        for (point, result) in points.as_chunks::<2>().0.iter().zip(results.as_chunks_mut().0).take(count) {
            *result = floats(query.sample((*point).into()));
        }
    }

    /// Casts the ray whose origin and direction are the buffer's first six floats. It returns the distance, and
    /// writes the nine results of a sample.
    pub fn raycast(&mut self, max_distance: f64, shortest_wavelength: f64) -> f64 {
        let (origin, direction) = (DVec3::from_slice(&self.buffer), DVec3::from_slice(&self.buffer[3..]));
        let hit =
            self.surface.query().shortest_wavelength(shortest_wavelength).raycast(origin, direction, max_distance);
        self.buffer[2 * BATCH..][..SAMPLE_FLOATS].copy_from_slice(&floats(hit.map(|hit| hit.sample)));
        hit.map_or(f64::NAN, |hit| hit.distance)
    }
}
