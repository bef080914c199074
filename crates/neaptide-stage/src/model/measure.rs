//! The size of a model.

use glam::Vec3;

use super::{Mesh, Model};

const EMPTY: (Vec3, Vec3) = (Vec3::INFINITY, Vec3::NEG_INFINITY);

impl Model {
    /// The number of triangles drawn, counting every instance.
    pub fn triangles(&self) -> u64 {
        self.meshes.iter().map(|mesh| (mesh.indices.len() / 3) as u64 * mesh.instances.len() as u64).sum()
    }

    /// The lowest and highest corner of the smallest axis-aligned box around the triangles, if there are any.
    ///
    /// This visits the vertices on every call, so keep the result.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        let mut bounds = EMPTY;
        for mesh in &self.meshes {
            let positions = indexed_positions(mesh);
            let corners = box_corners(positions.iter().copied());
            for matrix in &mesh.instances {
                let place = |point: &Vec3| matrix.transform_point3(*point);
                // An instance whose box is already inside cannot add anything, which spares most of a forest.
                if corners.iter().map(place).fold(bounds, grow) != bounds {
                    bounds = positions.iter().map(place).fold(bounds, grow);
                }
            }
        }
        (bounds != EMPTY).then_some(bounds)
    }
}

/// The corners of the axis-aligned box around `points`.
pub(super) fn box_corners(points: impl Iterator<Item = Vec3>) -> [Vec3; 8] {
    let (min, max) = points.fold(EMPTY, grow);
    let ends = [min, max];
    std::array::from_fn(|i| Vec3::new(ends[i % 2].x, ends[i / 2 % 2].y, ends[i / 4].z))
}

fn grow((min, max): (Vec3, Vec3), point: Vec3) -> (Vec3, Vec3) {
    (min.min(point), max.max(point))
}

fn indexed_positions(mesh: &Mesh) -> Vec<Vec3> {
    let mut used = vec![false; mesh.vertices.len()];
    for &index in &mesh.indices {
        used[index as usize] = true;
    }
    mesh.vertices.iter().zip(used).filter(|(_, used)| *used).map(|(vertex, _)| Vec3::from(vertex.position)).collect()
}
