//! Keeps a neaptide world equal to the components and resources that describe it.

use bevy::prelude::*;
use neaptide_sim::check::check_range;
use neaptide_sim::{BodyKind, BodySettings, HeightField, SettingsError};

use crate::complaints::Complaints;
use crate::query::WaterState;
use crate::tiles;

/// An ocean, a lake or a river. Its settings are in world coordinates, so it needs no `Transform`.
///
/// It may change at any time. Bad settings log an error and leave the water as it was.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
pub struct WaterBody(pub BodySettings);

/// The ground that oceans break on, and whose basins lakes may fill.
#[derive(Resource, Clone, Debug, Deref, DerefMut)]
pub struct WaterBed(pub HeightField);

/// An edit of the ground or of a river has changed the level of this entity's lake, or its
/// [`notice`](neaptide_sim::Body::notice).
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct LakeChanged(pub Entity);

/// What all bodies of water share.
#[derive(Resource, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct WaterSettings {
    /// Chooses the phases of the waves.
    pub seed: u64,
    /// Seconds to add to Bevy's clock, such as the lead of a server's.
    pub time_offset: f64,
}

/// Several schedules share one instance of each `apply`, so that it sees each change once.
pub(crate) fn sync(world: &mut World) {
    if let Err(problem) =
        world.run_system_cached::<(), _, _>(apply).and_then(|()| world.run_system_cached::<(), _, _>(tiles::apply))
    {
        error_once!("the water cannot be updated: {problem}");
    }
}

fn apply(
    mut state: ResMut<WaterState>,
    time: Res<Time>,
    settings: Res<WaterSettings>,
    bed: Option<Res<WaterBed>>,
    bodies: Query<(Entity, Ref<WaterBody>)>,
    mut changed_lakes: MessageWriter<LakeChanged>,
    mut complaints: Local<Complaints>,
) {
    if settings.is_changed() {
        let checked = check_range("time_offset", [settings.time_offset], -1e12..=1e12, "s");
        let applied = checked.and_then(|()| state.reseed(settings.seed));
        if complaints.check("WaterSettings", None, applied).is_some() {
            state.time_offset = settings.time_offset;
        }
    }
    let now = time.elapsed_secs_f64() + state.time_offset;
    state.now.set_time(now);

    let revision = state.revision;
    let gone: Vec<Entity> = state.bodies.keys().copied().filter(|entity| !bodies.contains(*entity)).collect();
    for entity in gone {
        state.remove(entity);
    }
    if let Some(bed) = bed.as_ref().filter(|bed| bed.is_changed()) {
        complaints.check("WaterBed", None, state.set_bed(Some(&bed.0)));
    }
    // Rivers come first, because a basin ends where a river leaves it.
    for rivers in [true, false] {
        for (entity, body) in bodies.iter().filter(|(_, body)| (body.0.kind == BodyKind::River) == rivers) {
            // What was refused may fit a new bed or a new river.
            if body.is_changed() || state.revision != revision {
                complaints.check("WaterBody", Some(entity), state.put(entity, &body.0));
            }
        }
    }
    // The bed is removed last, because the basins that needed it may have been given outlines.
    if bed.is_none() {
        complaints.check("WaterBed", None, state.set_bed(None));
    }
    if state.revision != revision {
        let lakes = state.now.world_mut().take_changed_lakes();
        let changed = state.bodies.iter().filter(|(_, (id, _))| lakes.contains(id));
        changed_lakes.write_batch(changed.map(|(entity, _)| LakeChanged(*entity)));
    }
}

impl WaterState {
    fn put(&mut self, entity: Entity, settings: &BodySettings) -> Result<(), SettingsError> {
        let id = match self.bodies.get(&entity) {
            Some((_, accepted)) if accepted == settings => return Ok(()),
            Some((id, _)) => self.now.world_mut().set(*id, settings).map(|()| *id)?,
            None => self.now.world_mut().add(settings)?,
        };
        self.bodies.insert(entity, (id, settings.clone()));
        self.revision += 1;
        Ok(())
    }

    fn remove(&mut self, entity: Entity) {
        if let Some((id, _)) = self.bodies.remove(&entity) {
            self.now.world_mut().remove(id);
            self.revision += 1;
        }
    }

    fn set_bed(&mut self, bed: Option<&HeightField>) -> Result<(), SettingsError> {
        if self.now.world().bed() != bed {
            self.now.world_mut().set_bed(bed.cloned())?;
            self.revision += 1;
        }
        Ok(())
    }

    fn reseed(&mut self, seed: u64) -> Result<(), SettingsError> {
        if seed == self.seed {
            return Ok(());
        }
        let mut description = self.now.world().settings();
        description.seed = seed;
        *self.now.world_mut() = neaptide::World::from_settings(&description)?;
        self.seed = seed;
        self.revision += 1;
        Ok(())
    }
}
