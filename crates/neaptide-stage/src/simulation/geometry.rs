//! Hulls and colliders for a scene's objects, in each object's own frame and in metres.

use std::ops::Range;

use glam::DVec3;
use neaptide::sim::buoyancy::{Hull, up_axis};
use neaptide::sim::{HeightField, SettingsError};
use rapier3d_f64::parry::utils::Array2;
use rapier3d_f64::prelude::{ColliderBuilder, HeightFieldFlags, Pose, SharedShape};

use crate::model::{Alpha, Mesh};
use crate::{Axis, Model, ObjectSettings, Shape};

/// Which axis of an object's mesh is up. Its bow is never up.
pub(crate) fn up(object: &ObjectSettings, (positions, triangles): &(Vec<DVec3>, Vec<[u32; 3]>)) -> DVec3 {
    object.up.map_or_else(
        || {
            let up = up_axis(positions, triangles, object.rotation());
            if object.bow.is_some_and(|bow| bow.direction().dot(up) != 0.0) { DVec3::Y } else { up }
        },
        Axis::direction,
    )
}

pub(crate) fn hull(object: &ObjectSettings, model: &Model) -> Result<Hull, SettingsError> {
    match object.shape {
        Some(Shape::Box) => Hull::cuboid(object.extent())?.with_up(up(object, &Default::default())),
        Some(Shape::Sphere) => Hull::ellipsoid(object.extent())?.with_up(up(object, &Default::default())),
        None => {
            check_size(model.meshes.iter())?;
            let mesh = flatten(model.meshes.iter(), object.scale);
            Hull::fit_with_up(&mesh.0, &mesh.1, up(object, &mesh))
        }
    }
}

/// The collider of a floating object.
pub(super) fn solid(object: &ObjectSettings, hull: &Hull) -> Option<ColliderBuilder> {
    primitive(object).or_else(|| {
        let convex =
            |part: &Range<usize>| Some((Pose::IDENTITY, SharedShape::convex_hull(&hull.vertices()[part.clone()])?));
        hull.parts().iter().map(convex).collect::<Option<_>>().map(ColliderBuilder::compound)
    })
}

/// The collider of a fixed object, if it has anything to hit.
pub(super) fn fixed(object: &ObjectSettings, model: &Model) -> Option<ColliderBuilder> {
    if object.shape.is_some() {
        return primitive(object).or_else(|| solid(object, &hull(object, model).ok()?));
    }
    let (positions, triangles) = flatten(solid_meshes(model), object.scale);
    ColliderBuilder::trimesh(positions, triangles).ok()
}

/// The collider of a bed, in the world's frame.
pub(super) fn ground(bed: &HeightField) -> ColliderBuilder {
    let (columns, rows) = (bed.columns as usize, bed.heights.len() / bed.columns as usize);
    let heights = Array2::from_fn(rows, columns, |row, column| bed.heights[row * columns + column].into());
    let size = DVec3::new((columns - 1) as f64, 0.0, (rows - 1) as f64) * bed.cell;
    ColliderBuilder::heightfield_with_flags(heights, size.with_y(1.0), HeightFieldFlags::FIX_INTERNAL_EDGES)
        .translation(DVec3::new(bed.origin[0], 0.0, bed.origin[1]) + size / 2.0)
}

fn primitive(object: &ObjectSettings) -> Option<ColliderBuilder> {
    let half = object.extent() / 2.0;
    match object.shape? {
        Shape::Box => Some(ColliderBuilder::cuboid(half.x, half.y, half.z)),
        Shape::Sphere => (half.min_element() == half.max_element()).then(|| ColliderBuilder::ball(half.x)),
    }
}

/// Instances can multiply a small file into more triangles than memory holds.
pub(crate) fn check_size<'a>(meshes: impl Iterator<Item = &'a Mesh>) -> Result<(), SettingsError> {
    const MOST: u64 = 50_000_000;
    let size = |mesh: &Mesh| mesh.vertices.len().max(mesh.indices.len() / 3) as u64 * mesh.instances.len() as u64;
    let count: u64 = meshes.map(size).sum();
    let problem = || format!("has {count} triangles or vertices, and the most for a hull or a collider is {MOST}");
    if count <= MOST { Ok(()) } else { Err(SettingsError::new("model", problem())) }
}

/// Cut-out foliage is most of a landscape's triangles, and stops no ship.
pub(super) fn solid_meshes(model: &Model) -> impl Iterator<Item = &Mesh> {
    model.meshes.iter().filter(|mesh| !matches!(model.materials[mesh.material].alpha, Alpha::Mask { .. }))
}

/// Every instance of the meshes, as one list of triangles.
pub(crate) fn flatten<'a>(meshes: impl Iterator<Item = &'a Mesh>, scale: f64) -> (Vec<DVec3>, Vec<[u32; 3]>) {
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    for mesh in meshes {
        for matrix in &mesh.instances {
            let first = positions.len() as u32;
            let placed = mesh.vertices.iter().map(|vertex| matrix.transform_point3(vertex.position.into()));
            positions.extend(placed.map(|point| point.as_dvec3() * scale));
            triangles.extend(mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|it| first + it)));
        }
    }
    (positions, triangles)
}
