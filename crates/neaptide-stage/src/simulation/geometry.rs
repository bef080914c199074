//! Hulls and colliders for a scene's objects, in each object's own frame and in metres.

use glam::{DVec3, Vec3};
use neaptide::sim::SettingsError;
use neaptide::sim::buoyancy::Hull;
use rapier3d::prelude::ColliderBuilder;

use crate::model::{Alpha, Mesh};
use crate::{Model, ObjectSettings, Shape};

pub(crate) fn hull(object: &ObjectSettings, model: &Model) -> Result<Hull, SettingsError> {
    match object.shape {
        Some(Shape::Box) => Hull::cuboid(object.extent()),
        Some(Shape::Sphere) => Hull::ellipsoid(object.extent()),
        None => {
            check_size(model.meshes.iter())?;
            let (positions, triangles) = flatten(model.meshes.iter(), object.scale);
            Hull::fit(&positions, &triangles)
        }
    }
}

/// The collider of a floating object.
pub(super) fn solid(object: &ObjectSettings, hull: &Hull) -> Option<ColliderBuilder> {
    primitive(object).or_else(|| ColliderBuilder::convex_hull(&narrow(hull.vertices())))
}

/// The collider of a fixed object, if it has anything to hit.
pub(super) fn fixed(object: &ObjectSettings, model: &Model) -> Option<ColliderBuilder> {
    if object.shape.is_some() {
        return primitive(object).or_else(|| solid(object, &hull(object, model).ok()?));
    }
    let (positions, triangles) = flatten(solid_meshes(model), object.scale);
    ColliderBuilder::trimesh(narrow(&positions), triangles).ok()
}

fn primitive(object: &ObjectSettings) -> Option<ColliderBuilder> {
    let half = object.extent().as_vec3() / 2.0;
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

fn narrow(points: &[DVec3]) -> Vec<Vec3> {
    points.iter().map(|point| point.as_vec3()).collect()
}
