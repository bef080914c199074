//! Queries. "No water" is NaN.

use neaptide_sim::glam::{DVec2, DVec3};
use neaptide_sim::{Query, Sample, Sound};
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

/// Body, height, normal, velocity, breaking and depth.
const SAMPLE_FLOATS: usize = 10;

fn floats(sample: Option<Sample>) -> [f64; SAMPLE_FLOATS] {
    sample.map_or(
        [f64::NAN; SAMPLE_FLOATS],
        |Sample { body, height, normal: n, velocity: v, breaking, depth, .. }| {
            [body.index().into(), height, n.x, n.y, n.z, v.x, v.y, v.z, breaking, depth]
        },
    )
}

fn query(surface: &neaptide_sim::Surface, shortest_wavelength: f64, from: f64) -> Query<'_> {
    surface.query().shortest_wavelength(shortest_wavelength).from_height(from)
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

    /// The address in wasm memory, fixed for life, of 2,048 floats for x, z pairs and then 10,240 for results.
    pub fn buffer(&mut self) -> *mut f64 {
        self.buffer.as_mut_ptr()
    }

    /// Six numbers for each sound: its kind, its body, its x, y, z and its power.
    pub fn sounds(&self, x: f64, z: f64, radius: f64) -> Vec<f64> {
        let mut numbers = Vec::new();
        for Sound { kind, body, position: at, power, .. } in self.surface.sounds(DVec2::new(x, z), radius) {
            numbers.extend_from_slice(&[(kind as u8).into(), body.index().into(), at.x, at.y, at.z, power]);
        }
        numbers
    }

    /// The height at one point.
    pub fn height(&self, x: f64, z: f64, shortest_wavelength: f64, from: f64) -> f64 {
        query(&self.surface, shortest_wavelength, from).height(DVec2::new(x, z)).unwrap_or(f64::NAN)
    }

    /// Writes one result for each of the buffer's first `count` points.
    pub fn heights(&mut self, count: usize, shortest_wavelength: f64, from: f64) {
        let query = query(&self.surface, shortest_wavelength, from);
        let (points, results) = self.buffer.split_at_mut(2 * BATCH);
        let points: &[DVec2] = bytemuck::cast_slice(points);
        for (height, result) in query.heights(&points[..count.min(BATCH)]).zip(results) {
            *result = height.unwrap_or(f64::NAN);
        }
    }

    /// Writes a sample for each of the buffer's first `count` points.
    pub fn samples(&mut self, count: usize, shortest_wavelength: f64, from: f64, depth: f64) {
        let query = query(&self.surface, shortest_wavelength, from).depth(depth);
        let (points, results) = self.buffer.split_at_mut(2 * BATCH);
        let points: &[DVec2] = bytemuck::cast_slice(points);
        for (sample, result) in query.samples(&points[..count.min(BATCH)]).zip(results.as_chunks_mut().0) {
            *result = floats(sample);
        }
    }

    /// Returns how far a point is under the surface, and writes a sample.
    pub fn immersion(&mut self, x: f64, y: f64, z: f64, shortest_wavelength: f64) -> f64 {
        let found = self.surface.query().shortest_wavelength(shortest_wavelength).immersion(DVec3::new(x, y, z));
        self.buffer[2 * BATCH..][..SAMPLE_FLOATS].copy_from_slice(&floats(found.map(|found| found.sample)));
        found.map_or(f64::NAN, |found| found.depth)
    }

    /// Casts the ray whose origin and direction are the buffer's first six floats. It returns the distance, and
    /// writes a sample.
    pub fn raycast(&mut self, max_distance: f64, shortest_wavelength: f64) -> f64 {
        let (origin, direction) = (DVec3::from_slice(&self.buffer), DVec3::from_slice(&self.buffer[3..]));
        let hit =
            self.surface.query().shortest_wavelength(shortest_wavelength).raycast(origin, direction, max_distance);
        self.buffer[2 * BATCH..][..SAMPLE_FLOATS].copy_from_slice(&floats(hit.map(|hit| hit.sample)));
        hit.map_or(f64::NAN, |hit| hit.distance)
    }
}
