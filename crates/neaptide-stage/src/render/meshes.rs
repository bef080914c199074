//! A model's triangles on the GPU.

use glam::Mat4;
use wgpu::BufferUsages;

use super::{Context, materials};
use crate::model::{Alpha, Mesh, Vertex};
use crate::{Error, Model};

pub(super) struct GpuModel {
    pub meshes: Vec<GpuMesh>,
    pub materials: Vec<wgpu::BindGroup>,
}

pub(super) struct GpuMesh {
    pub material: usize,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    instances: wgpu::Buffer,
}

impl GpuModel {
    pub fn new(context: &Context, model: &Model) -> Result<Self, Error> {
        let most = usize::try_from(context.device.limits().max_buffer_size).unwrap_or(usize::MAX);
        let mut meshes = Vec::new();
        for mesh in model.meshes.iter().filter(|mesh| !mesh.indices.is_empty()) {
            if size_of_val(&mesh.instances[..]) > most {
                return Err(Error::Gpu(format!("{} instances do not fit in one buffer", mesh.instances.len())));
            }
            if size_of_val(&mesh.vertices[..]).max(size_of_val(&mesh.indices[..])) <= most {
                meshes.extend(GpuMesh::upload(context, mesh));
            } else {
                meshes.extend(split(mesh, most).flat_map(|part| GpuMesh::upload(context, &part)));
            }
        }
        // Solid meshes go first and fill the depth buffer, which spares the costlier cut-outs behind them.
        meshes.sort_by_key(|mesh| model.materials[mesh.material].alpha != Alpha::Opaque);
        Ok(Self { meshes, materials: materials::upload(context, model) })
    }
}

impl GpuMesh {
    /// A mirroring transform turns triangles inside out, so those instances get a mesh that is wound the other way.
    fn upload(context: &Context, mesh: &Mesh) -> Vec<Self> {
        let vertices = context.buffer("vertices", &mesh.vertices, BufferUsages::VERTEX);
        let mut meshes = Vec::new();
        for mirrored in [false, true] {
            let instances: Vec<Mat4> =
                mesh.instances.iter().copied().filter(|it| (it.determinant() < 0.0) == mirrored).collect();
            if instances.is_empty() {
                continue;
            }
            let mut indices = mesh.indices.clone();
            if mirrored {
                indices.reverse();
            }
            meshes.push(Self {
                material: mesh.material,
                vertices: vertices.clone(),
                indices: context.buffer("indices", &indices, BufferUsages::INDEX),
                instances: context.buffer("instances", &instances, BufferUsages::VERTEX),
            });
        }
        meshes
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..(self.indices.size() / 4) as u32, 0, 0..(self.instances.size() / 64) as u32);
    }
}

/// The same triangles, in parts whose vertices each fit in a buffer of `most_bytes`.
fn split(mesh: &Mesh, most_bytes: usize) -> impl Iterator<Item = Mesh> {
    mesh.indices.chunks(most_bytes / size_of::<[Vertex; 3]>() * 3).map(move |corners| {
        let mut used = corners.to_vec();
        used.sort_unstable();
        used.dedup();
        Mesh {
            vertices: used.iter().map(|&index| mesh.vertices[index as usize]).collect(),
            indices: corners.iter().map(|corner| used.partition_point(|index| index < corner) as u32).collect(),
            material: mesh.material,
            instances: mesh.instances.clone(),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::{Mesh, Model, split};
    use crate::model::Material;

    fn corners(mesh: &Mesh) -> Vec<[f32; 3]> {
        mesh.indices.iter().map(|&index| mesh.vertices[index as usize].position).collect()
    }

    #[test]
    fn a_mesh_too_large_for_one_buffer_keeps_its_triangles() {
        let model = Model::ellipsoid(glam::Vec3::ONE, Material::default());
        let parts: Vec<Mesh> = split(&model.meshes[0], 4000).collect();
        assert!(parts.len() > 1);
        assert!(
            parts.iter().all(|part| size_of_val(&part.vertices[..]) <= 4000 && part.indices.len().is_multiple_of(3))
        );
        assert_eq!(parts.iter().flat_map(corners).collect::<Vec<_>>(), corners(&model.meshes[0]));
    }
}
