//! The set of bodies of water that both queries and drawing read.

use std::sync::Arc;

use crate::check::{SettingsError, Within};
use crate::{Body, BodyId, BodySettings, Surface, WAVE_MODEL, WorldSettings};

/// Bodies of water under one seed. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct World {
    wave_model: u32,
    seed: u64,
    next_id: u32,
    bodies: Vec<Arc<Body>>,
}

impl Default for World {
    fn default() -> Self {
        Self::new(0)
    }
}

impl World {
    /// A world with no water yet, under wave model 1.
    pub fn new(seed: u64) -> Self {
        Self { wave_model: 1, seed, next_id: 0, bodies: Vec::new() }
    }

    /// The world that `settings` describes. Each body's id is its place in the list.
    pub fn from_settings(settings: &WorldSettings) -> Result<Self, SettingsError> {
        if !(1..=WAVE_MODEL).contains(&settings.wave_model) {
            let problem = format!("is {}, but the newest in this release is {WAVE_MODEL}", settings.wave_model);
            return Err(SettingsError::new("wave_model", problem));
        }
        let mut world = Self { wave_model: settings.wave_model, ..Self::new(settings.seed) };
        for (index, body) in settings.water.iter().enumerate() {
            world.add(body).within(format_args!("water.{index}"))?;
        }
        Ok(world)
    }

    /// A description that gives the same surface anywhere. Ids are not part of it.
    pub fn settings(&self) -> WorldSettings {
        let water = self.bodies.iter().map(|body| body.settings().clone()).collect();
        WorldSettings { wave_model: self.wave_model, seed: self.seed, water }
    }

    /// Adds a body.
    pub fn add(&mut self, settings: &BodySettings) -> Result<BodyId, SettingsError> {
        let id = BodyId(self.next_id);
        self.bodies.push(Arc::new(Body::new(id, settings, self.seed, &self.bodies)?));
        self.next_id += 1;
        Ok(id)
    }

    /// Replaces a body's settings at once; on an error the body stays as it was. For a smooth change of sea state,
    /// add to its `weather`.
    pub fn set(&mut self, id: BodyId, settings: &BodySettings) -> Result<(), SettingsError> {
        let place = self.place(id).ok_or_else(|| SettingsError::new("id", "names no body in this world"))?;
        self.bodies[place] = Arc::new(Body::new(id, settings, self.seed, &self.bodies)?);
        Ok(())
    }

    /// Removes a body, and says whether it was there.
    pub fn remove(&mut self, id: BodyId) -> bool {
        self.place(id).map(|place| self.bodies.remove(place)).is_some()
    }

    /// The body with this id.
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        self.place(id).map(|place| &*self.bodies[place])
    }

    /// Every body, in order of id.
    pub fn bodies(&self) -> impl Iterator<Item = &Arc<Body>> {
        self.bodies.iter()
    }

    /// The surface at `time`, in seconds on the caller's clock. [`Surface::advance`] reuses its memory.
    pub fn surface_at(&self, time: f64) -> Surface {
        let mut surface = Surface::default();
        surface.advance(self, time);
        surface
    }

    fn place(&self, id: BodyId) -> Option<usize> {
        self.bodies.binary_search_by_key(&id, |body| body.id()).ok()
    }
}
