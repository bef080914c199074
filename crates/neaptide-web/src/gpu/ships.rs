//! Hull masks, and what moves objects from frame to frame.

use neaptide::sim::buoyancy::{self, Motion, Track};
use wasm_bindgen::prelude::*;

use crate::buoyancy::{FloatingBody, Hull};
use crate::error::settings_error;
use crate::numbers::{numbers, of_motion, points, pose, vector};
use crate::surface::Surface;

/// `neaptide::HullMask`.
#[wasm_bindgen]
pub struct HullMask(pub(super) neaptide::HullMask);

#[wasm_bindgen]
impl HullMask {
    /// The volume of a mesh.
    #[wasm_bindgen(constructor)]
    pub fn new(positions: &[f64], indices: &[u32], up: &[f64]) -> Result<Self, JsValue> {
        let mask = neaptide::HullMask::with_up(&points(positions), indices.as_chunks().0, vector("up", up)?);
        mask.map(Self).map_err(settings_error)
    }

    /// The volume of a hull.
    pub fn of(hull: &Hull) -> Result<Self, JsValue> {
        neaptide::HullMask::of_hull(&hull.0).map(Self).map_err(settings_error)
    }
}

/// `buoyancy::Clock`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Clock(buoyancy::Clock);

#[wasm_bindgen]
impl Clock {
    /// The usual one.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The share of the last step, the length of a step, the two times of a jump or NaN, and then the time of each step.
    pub fn advance(&mut self, time: f64) -> Vec<f64> {
        let (steps, rate_hz) = (self.0.advance(time), self.0.rate_hz());
        let head = [[steps.share, 1.0 / rate_hz], steps.jump.unwrap_or([f64::NAN; 2])];
        head.into_iter().flatten().chain(steps.numbers.map(|step| step as f64 / rate_hz)).collect()
    }
}

/// A body's `Motion` and `Track`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Floater(Motion, Track);

#[wasm_bindgen]
impl Floater {
    /// At the origin, until it follows a pose.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in the object's pose and velocities, as 13 numbers.
    pub fn follow(&mut self, body: &mut FloatingBody, found: &[f64]) -> Result<(), JsValue> {
        let found = crate::numbers::motion(found)?;
        self.0 = self.0.moving(found.velocity, found.angular_velocity);
        self.1.follow(&mut body.body, &mut self.0, found.pose());
        Ok(())
    }

    /// Its motion at the end of the last step.
    pub fn motion(&self) -> Vec<f64> {
        of_motion(&self.0)
    }

    /// Takes it over a jump in time.
    pub fn carry(&mut self, body: &mut FloatingBody, from: &Surface, to: &Surface) {
        self.1.carry(&mut body.body, &mut self.0, &from.surface, &to.surface);
        body.wakes.clear();
    }

    /// Returns the draft.
    pub fn step(&mut self, body: &mut FloatingBody, surface: &Surface, dt: f64) -> f64 {
        let forces = self.1.step(&mut body.body, &mut self.0, &surface.surface, dt);
        body.remember(surface, &self.0, &forces);
        forces.draft
    }

    /// Parts it from another, if they overlap.
    pub fn collide(&mut self, body: &FloatingBody, other: &mut Self, other_body: &FloatingBody) {
        body.body.collide(&mut self.0, &other_body.body, &mut other.0);
    }

    /// Its motion, with the pose from this share of the way through the last step.
    pub fn between(&self, share: f64) -> Vec<f64> {
        let (position, rotation) = self.1.pose(&self.0, share);
        of_motion(&Motion::at(position, rotation).moving(self.0.velocity, self.0.angular_velocity))
    }

    /// Notes the pose that the object now has.
    pub fn shown(&mut self, shown: &[f64]) -> Result<(), JsValue> {
        pose(shown).map(|shown| self.1.shown(shown))
    }
}

/// Whether a body's hull should no longer be drawn dry.
#[wasm_bindgen(js_name = isSwamped)]
pub fn is_swamped(body: &FloatingBody) -> bool {
    body.body.is_swamped()
}

/// `buoyancy::Swimmer`, with its size.
#[wasm_bindgen]
pub struct Swimmer(pub(super) buoyancy::Swimmer, pub(super) buoyancy::WakeSource);

#[wasm_bindgen]
impl Swimmer {
    /// Of this length, beam and draft.
    #[wasm_bindgen(constructor)]
    pub fn new(size: &[f64]) -> Result<Self, JsValue> {
        let [length, beam, draft] = numbers("size", size)?;
        let mut size = buoyancy::WakeSource::new(Default::default(), Default::default(), length, beam);
        size.draft = draft;
        Ok(Self(buoyancy::Swimmer::default(), size))
    }
}
