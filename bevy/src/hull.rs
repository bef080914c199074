//! Hulls from Bevy's meshes.

use bevy::math::DVec3;
use bevy::prelude::*;
use neaptide::HullMask;
use neaptide::wgpu::PrimitiveTopology;
use neaptide_sim::SettingsError;
use neaptide_sim::buoyancy::Hull;

use crate::complaints::Complaints;

/// Keeps the surface out of a boat. The mesh has Y up, may be open, and moves with the entity.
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

/// Fits a hull for [`Floating`](crate::Floating) to a model that has Y up and its length along X or Z.
pub fn fit_hull(mesh: &Mesh) -> Result<Hull, SettingsError> {
    triangles(mesh).and_then(|(positions, triangles)| Hull::fit(&positions, &triangles))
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
    mut hulls: Query<(Entity, &DryHull, Option<&Mesh3d>, &mut Mask)>,
    mut complaints: Local<Complaints>,
) {
    let events: Vec<_> = events.read().collect();
    for (entity, hull, own, mut mask) in &mut hulls {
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
        let built = triangles(mesh).and_then(|(positions, triangles)| HullMask::new(&positions, &triangles));
        if let Some(built) = complaints.check("DryHull", Some(entity), built) {
            mask.built = Some(built);
        }
    }
}
