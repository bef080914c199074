//! Hulls from Bevy's meshes.

use bevy::math::DVec3;
use bevy::prelude::*;
use neaptide::HullMask;
use neaptide::wgpu::PrimitiveTopology;
use neaptide_sim::SettingsError;
use neaptide_sim::buoyancy::{Hull, up_axis};

use crate::complaints::Complaints;
use crate::{ExternalPhysics, Floating};

/// Keeps the surface out of a boat. The mesh may be open, and moves with the entity.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform, Mask)]
#[non_exhaustive]
pub struct DryHull {
    /// Without one, the entity's own `Mesh3d` serves. It needs `RenderAssetUsages::MAIN_WORLD`.
    pub mesh: Option<Handle<Mesh>>,
}

impl DryHull {
    /// The volume of a mesh other than the entity's own.
    pub fn new(mesh: Handle<Mesh>) -> Self {
        Self { mesh: Some(mesh) }
    }
}

#[derive(Component, Default)]
pub(crate) struct Mask {
    /// The mesh that was tried last.
    source: Option<AssetId<Mesh>>,
    pub built: Option<HullMask>,
}

/// Fits a hull for [`Floating`] to a model that has Y up. If this is the entity's own mesh, and its `Transform` stands
/// another axis upright, the plugin fits it again with that axis up.
pub fn fit_hull(mesh: &Mesh) -> Result<Hull, SettingsError> {
    fit_hull_turned(mesh, Quat::IDENTITY)
}

/// Fits a hull to a model that starts with this rotation, which may stand another of its axes upright.
pub fn fit_hull_turned(mesh: &Mesh, rotation: Quat) -> Result<Hull, SettingsError> {
    let (positions, triangles) = triangles(mesh)?;
    Hull::fit_with_up(&positions, &triangles, up_axis(&positions, &triangles, rotation.as_dquat()))
}

/// An engine has already been given its body's mass, so that body is left as it is.
type Launched = (Added<Floating>, Without<ExternalPhysics>);

pub(crate) fn stand_upright(
    meshes: Option<Res<Assets<Mesh>>>,
    mut bodies: Query<(&mut Floating, &Transform, &Mesh3d), Launched>,
) {
    for (mut floating, transform, mesh) in &mut bodies {
        let is_turned = up_axis(&[], &[], transform.rotation.as_dquat()) != DVec3::Y;
        if is_turned
            && let Some(mesh) = meshes.as_ref().and_then(|meshes| meshes.get(&mesh.0))
            && fit_hull(mesh).is_ok_and(|plain| plain.vertices() == floating.hull().vertices())
            && let Ok(body) = fit_hull_turned(mesh, transform.rotation).and_then(|hull| floating.refitted(hull))
        {
            floating.0 = body;
        }
    }
}

fn triangles(mesh: &Mesh) -> Result<(Vec<DVec3>, Vec<[u32; 3]>), SettingsError> {
    if mesh.primitive_topology() != PrimitiveTopology::TriangleList {
        return Err(SettingsError::new("mesh", "must be a list of triangles"));
    }
    let missing = || SettingsError::new("mesh", "needs positions, kept by `RenderAssetUsages::MAIN_WORLD`");
    let positions =
        mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok().and_then(|it| it.as_float3()).ok_or_else(missing)?;
    let indices: Vec<u32> = match mesh.try_indices_option().map_err(|_| missing())? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions.len() as u32).collect(),
    };
    Ok((positions.iter().map(|it| Vec3::from(*it).as_dvec3()).collect(), indices.as_chunks::<3>().0.to_vec()))
}

pub(crate) fn build_masks(
    meshes: Res<Assets<Mesh>>,
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut hulls: Query<(Entity, &DryHull, Option<&Mesh3d>, &GlobalTransform, &mut Mask)>,
    mut complaints: Local<Complaints>,
) {
    let events: Vec<_> = events.read().collect();
    for (entity, hull, own, transform, mut mask) in &mut hulls {
        let Some(id) = hull.mesh.as_ref().or(own.map(|own| &own.0)).map(|handle| handle.id()) else {
            let problem = "has no mesh: add a `Mesh3d`, or use `DryHull::new`";
            complaints.check("DryHull", Some(entity), Err::<(), _>(problem));
            continue;
        };
        if mask.source == Some(id) && !events.iter().any(|event| event.is_modified(id)) {
            continue;
        }
        // It may still be loading.
        let Some(mesh) = meshes.get(id) else { continue };
        mask.source = Some(id);
        let built = triangles(mesh).and_then(|(positions, triangles)| {
            HullMask::with_up(&positions, &triangles, up_axis(&positions, &triangles, transform.rotation().as_dquat()))
        });
        if let Some(built) = complaints.check("DryHull", Some(entity), built) {
            mask.built = Some(built);
        }
    }
}
