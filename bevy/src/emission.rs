//! A camera for what glows under the water, whose light must not dim with depth as daylight does.
//!
//! It is on no render layer, so no light reaches it and Bevy finds nothing for it to draw. It is then given the glowing
//! meshes that its water camera sees, and their own materials draw just their own light.

use std::any::TypeId;
use std::mem;

use bevy::camera::Exposure;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{RenderLayers, VisibleEntities};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use crate::WaterCamera;
use crate::glass::is_see_through;
use crate::offscreen::{Offscreen, Offscreens, follow};
use crate::query::WaterState;

/// For each water camera that saw something glow under water in the last frame.
#[derive(Resource, Default)]
pub(crate) struct Emissions {
    pub cameras: EntityHashMap<Offscreen>,
    wanted: Vec<Entity>,
}

pub(crate) fn place(
    mut offscreens: Offscreens,
    emissions: ResMut<Emissions>,
    sources: Query<(&Camera, &Projection, &GlobalTransform, Option<&Exposure>), With<WaterCamera>>,
) {
    let Emissions { cameras, wanted } = emissions.into_inner();
    let mut unused = mem::take(cameras);
    for &entity in &*wanted {
        let Ok((source, projection, pose, exposure)) = sources.get(entity) else { continue };
        let Some(size) = source.physical_viewport_size().filter(|size| size.min_element() > 0) else { continue };
        let own = offscreens.get(unused.remove(&entity), entity, size);
        let dark = (RenderLayers::none(), AmbientLight { brightness: 0.0, ..default() });
        let mut camera = offscreens.commands.entity(own.camera);
        let lens = own.lens(source, source.clip_from_view());
        camera.try_insert((lens, projection.clone(), pose.compute_transform(), *pose, dark));
        follow(&mut camera, exposure);
        cameras.insert(entity, own);
    }
    unused.values().for_each(|camera| offscreens.free(camera));
}

pub(crate) fn choose_meshes(
    emissions: ResMut<Emissions>,
    state: Res<WaterState>,
    materials: Res<Assets<StandardMaterial>>,
    sources: Query<(Entity, &Camera, &VisibleEntities), With<WaterCamera>>,
    mut lists: Query<&mut VisibleEntities, Without<WaterCamera>>,
    meshes: Query<(&MeshMaterial3d<StandardMaterial>, &GlobalTransform, Option<&Aabb>)>,
) {
    let Emissions { cameras, wanted } = emissions.into_inner();
    let glows = |it: &StandardMaterial| !is_see_through(it) && (it.unlit || it.emissive.to_vec3() != Vec3::ZERO);
    let glows_under_water = |entity: &Entity| {
        let Ok((material, pose, bounds)) = meshes.get(*entity) else { return false };
        materials.get(material).is_some_and(glows)
            && bounds.is_none_or(|bounds| {
                let centre = pose.transform_point(bounds.center.into()).as_dvec3();
                let half = (pose.affine().matrix3.abs() * bounds.half_extents).as_dvec3();
                state.now.world().may_submerge(centre - half, centre + half)
            })
    };
    wanted.clear();
    for (entity, _, visible) in sources.iter().filter(|(_, camera, _)| camera.is_active) {
        let glowing: Vec<_> = visible.iter(TypeId::of::<Mesh3d>()).copied().filter(glows_under_water).collect();
        wanted.extend((!glowing.is_empty()).then_some(entity));
        if let Some(mut list) = cameras.get(&entity).and_then(|own| lists.get_mut(own.camera).ok()) {
            *list.get_mut(TypeId::of::<Mesh3d>()) = glowing;
        }
    }
}
