//! What disturbs the water.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use neaptide::{WakeSource, Wakes};
use neaptide_sim::SettingsError;
use neaptide_sim::buoyancy::Swimmer;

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
    /// For something that the app moves, while its origin is within about one beam of the surface.
    /// [`Wake::sized`] makes it.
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
    mut wakes: ResMut<WaterWakes>,
    sources: Query<(Entity, &Wake, &GlobalTransform, Option<(&Floating, &WaterForces)>)>,
    mut swimmers: Local<EntityHashMap<Swimmer>>,
    mut complaints: Local<Complaints>,
) {
    swimmers.retain(|entity, _| sources.contains(*entity));
    for (entity, wake, transform, floating) in &sources {
        let (id, position) = (entity.to_bits(), transform.translation().as_dvec3());
        let tracked = match (*wake, floating) {
            (Wake::Sized { length, beam }, _) => {
                let size = WakeSource::new(position, default(), length, beam);
                wakes.track_parts(
                    id,
                    water.time(),
                    [swimmers.entry(entity).or_default().source(&water, position, size)],
                )
            }
            (Wake::Hull, Some((floating, forces))) => {
                let pose = (position, transform.rotation().as_dquat());
                wakes.track_parts(id, water.time(), WakeSource::of_parts(floating.hull(), pose, forces, &water))
            }
            (Wake::Hull, None) => Err(SettingsError::new("hull", "needs `Floating`: add it, or use `Wake::sized`")),
        };
        complaints.check("Wake", Some(entity), tracked);
    }
}
