//! The water at the time of the running schedule.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Deref;
use std::sync::{Mutex, OnceLock, PoisonError};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use neaptide_sim::{BodyId, BodySettings, Immersion, Surface};

/// A world at one time. Its waves are evaluated by the first question, so a step without one costs nothing.
#[derive(Default)]
pub(crate) struct Moment {
    world: neaptide::World,
    time: f64,
    surface: OnceLock<Surface>,
    spare: Mutex<Surface>,
}

impl Moment {
    pub fn world(&self) -> &neaptide::World {
        &self.world
    }

    pub fn world_mut(&mut self) -> &mut neaptide::World {
        self.forget_surface();
        &mut self.world
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn set_time(&mut self, time: f64) {
        if time != self.time {
            self.forget_surface();
            self.time = time;
        }
    }

    pub fn surface(&self) -> &Surface {
        self.surface.get_or_init(|| {
            let mut surface = mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
            surface.advance(&self.world, self.time);
            surface
        })
    }

    fn forget_surface(&mut self) {
        if let Some(surface) = self.surface.take() {
            self.spare = Mutex::new(surface);
        }
    }
}

/// The settings that were accepted, as a world.
#[derive(Resource, Default)]
pub(crate) struct WaterState {
    pub now: Moment,
    pub seed: u64,
    pub time_offset: f64,
    pub bodies: BTreeMap<Entity, (BodyId, BodySettings)>,
    /// Counts the changes to the world.
    pub revision: u64,
}

/// Answers questions about the surface at once, on the CPU. It dereferences to a [`Surface`].
///
/// Its time is that of `Res<Time>`, plus [`WaterSettings::time_offset`](crate::WaterSettings::time_offset): the step's
/// in `FixedUpdate`, and in `Update` the time at which this frame's water is drawn.
#[derive(SystemParam)]
pub struct WaterQuery<'w> {
    state: Res<'w, WaterState>,
}

impl WaterQuery<'_> {
    /// The y of the surface above or below `position`, or `None` where there is no water.
    pub fn height_at(&self, position: Vec3) -> Option<f32> {
        self.height(position.xz().as_dvec2()).map(|height| height as f32)
    }

    /// The water that `position` is in, or `None` if it is in the air or in the ground.
    pub fn immersion_at(&self, position: Vec3) -> Option<Immersion> {
        self.immersion(position.as_dvec3())
    }

    /// The entity of a body that a sample or a ray names.
    pub fn entity(&self, body: BodyId) -> Option<Entity> {
        self.state.bodies.iter().find(|(_, (id, _))| *id == body).map(|(entity, _)| *entity)
    }

    /// Every body and the ground. Its `settings` are what a joining player needs.
    pub fn world(&self) -> &neaptide::World {
        self.state.now.world()
    }
}

impl Deref for WaterQuery<'_> {
    type Target = Surface;

    fn deref(&self) -> &Surface {
        self.state.now.surface()
    }
}
