//! Keeps a neaptide world's tiles of ground equal to the components that describe them.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use neaptide_sim::Tile;

use crate::complaints::Complaints;
use crate::query::WaterState;

/// A part of the ground that stands in for the [`WaterBed`](crate::WaterBed) where it lies. Put it on the entity of a
/// piece of terrain, and it comes and goes with that. It is in world coordinates, so it needs no `Transform`.
///
/// Tiles of one name are versions of it, and each needs its own `start`. A bad tile logs an error and leaves the ground
/// of its name as it was.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
pub struct WaterTile(pub Tile);

pub(crate) fn apply(
    mut state: ResMut<WaterState>,
    tiles: Query<(Entity, Ref<WaterTile>)>,
    mut names: Local<BTreeMap<Entity, String>>,
    mut complaints: Local<Complaints>,
) {
    let mut stale: BTreeSet<String> =
        names.extract_if(.., |entity, _| !tiles.contains(*entity)).map(|it| it.1).collect();
    for (entity, tile) in tiles.iter().filter(|(_, tile)| tile.is_changed()) {
        stale.extend(names.insert(entity, tile.name.clone()));
        stale.insert(tile.name.clone());
    }
    for name in stale {
        let mut versions: Vec<_> = tiles.iter().filter(|(_, tile)| tile.name == name).collect();
        versions.sort_by(|a, b| a.1.start.unwrap_or(f64::MIN).total_cmp(&b.1.start.unwrap_or(f64::MIN)));
        let mut world = state.now.world().clone();
        world.remove_tile(&name);
        let mut put =
            |entity: Entity, tile: &Tile| complaints.check("WaterTile", Some(entity), world.set_tile(tile.clone()));
        if versions.iter().all(|(entity, tile)| put(*entity, &tile.0).is_some()) {
            *state.now.world_mut() = world;
        }
    }
}
