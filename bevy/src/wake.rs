//! What disturbs the water.

use bevy::ecs::entity::EntityHashMap;
use bevy::math::DVec3;
use bevy::prelude::*;
use neaptide::{WakeSource, Wakes};
use neaptide_sim::{Sample, SettingsError};

use crate::complaints::Complaints;
use crate::{Floating, WaterForces, WaterQuery};

/// Makes an entity leave a wake, throw spray, and splash when it falls in.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub enum Wake {
    /// From the hull of its [`Floating`].
    #[default]
    Hull,
    /// For something that the app moves, with its origin on its waterline. [`Wake::sized`] makes it.
    #[non_exhaustive]
    Sized {
        /// Along its motion, in metres.
        length: f64,
        /// Across its motion, in metres.
        beam: f64,
    },
}

impl Wake {
    /// The wake of something this many metres long and wide.
    pub const fn sized(length: f64, beam: f64) -> Self {
        Self::Sized { length, beam }
    }
}

/// The tracks and splashes that are drawn. Call its `splash` with the time of a [`WaterQuery`].
#[derive(Resource, Default, Deref, DerefMut)]
pub struct WaterWakes(pub Wakes);

pub(crate) fn track(
    water: WaterQuery,
    time: Res<Time>,
    mut wakes: ResMut<WaterWakes>,
    sources: Query<(Entity, &Wake, &GlobalTransform, Option<(&Floating, &WaterForces)>)>,
    mut places: Local<EntityHashMap<DVec3>>,
    mut complaints: Local<Complaints>,
) {
    let dt = time.delta_secs_f64();
    if dt == 0.0 {
        return;
    }
    places.retain(|entity, _| sources.contains(*entity));
    for (entity, wake, transform, floating) in &sources {
        let position = transform.translation().as_dvec3();
        let before = places.insert(entity, position).unwrap_or(position);
        let Some(sample) = water.sample(position.xz()) else { continue };
        let source = match (*wake, floating) {
            (Wake::Sized { length, beam }, _) => Ok(moved(position, (position - before) / dt, length, beam, &sample)),
            (Wake::Hull, Some((floating, forces))) => Ok(WakeSource::of_hull(
                floating.hull(),
                (position, transform.rotation().as_dquat()),
                forces.velocity_through_water,
                forces.draft,
                sample.height,
            )),
            (Wake::Hull, None) => Err(SettingsError::new("hull", "needs `Floating`: add it, or use `Wake::sized`")),
        };
        let tracked = source.and_then(|source| wakes.0.track(entity.to_bits(), water.time(), &source));
        complaints.check("Wake", Some(entity), tracked);
    }
}

fn moved(position: DVec3, velocity: DVec3, length: f64, beam: f64, water: &Sample) -> WakeSource {
    /// Anything faster, in m/s, has been teleported.
    const MAX_SPEED: f64 = 150.0;
    let through = if velocity.length() < MAX_SPEED { velocity - water.velocity } else { DVec3::ZERO };
    let mut source = WakeSource::new(position.with_y(water.height), through.xz(), length, beam);
    let depth = water.height - position.y;
    // It stops marking the surface as it sinks from one beam under it to two.
    source.draft = (source.draft + depth).max(0.0) * (2.0 - depth / beam).clamp(0.0, 1.0);
    source.fall_speed = (-through.y).max(0.0);
    source
}
