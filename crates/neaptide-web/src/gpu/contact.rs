//! How what the application moves lies in the water.

use neaptide::sim::buoyancy::{self, Ball, Dip};
use wasm_bindgen::prelude::*;

use crate::numbers::vector;
use crate::surface::Surface;

/// From x, y, z and a radius each.
pub(super) fn balls(numbers: &[f64]) -> Vec<Ball> {
    numbers.as_chunks().0.iter().map(|&[x, y, z, radius]| Ball::new([x, y, z].into(), radius)).collect()
}

/// The depth, the immersion, the flow, whether it is in the water, has entered and has left, the wetness and its height.
pub(super) fn of_contact(it: &buoyancy::Contact) -> Vec<f64> {
    let [is_in_water, has_entered, has_left] = [it.is_in_water, it.has_entered, it.has_left].map(f64::from);
    vec![
        it.depth,
        it.immersion,
        it.flow.x,
        it.flow.y,
        it.flow.z,
        is_in_water,
        has_entered,
        has_left,
        it.wetness,
        it.wet_height,
    ]
}

/// `buoyancy::Contact`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Contact(buoyancy::Contact);

#[wasm_bindgen]
impl Contact {
    /// Of something dry.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The balls that fill a box, as x, y, z and a radius each.
    pub fn filling(min: &[f64], max: &[f64]) -> Result<Vec<f64>, JsValue> {
        let balls = Ball::filling(vector("min", min)?, vector("max", max)?);
        Ok(balls.flat_map(|it| it.centre.extend(it.radius).to_array()).collect())
    }

    /// Moves on to a surface's time.
    pub fn next(&mut self, surface: &Surface, numbers: &[f64]) -> Vec<f64> {
        self.0 = self.0.next(&surface.surface, &balls(numbers));
        of_contact(&self.0)
    }

    /// The same for balls that are known to be far from water.
    pub fn apart(&mut self, time: f64, numbers: &[f64]) -> Vec<f64> {
        self.0 = self.0.next_of(time, &Vec::from_iter(balls(numbers).into_iter().map(Dip::dry)));
        of_contact(&self.0)
    }
}
