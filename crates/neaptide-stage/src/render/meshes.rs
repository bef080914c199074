//! A model's triangles on the GPU.

use glam::Mat4;
use wgpu::BufferUsages;

use super::{Context, materials};
use crate::model::Alpha;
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
        let mut meshes = Vec::new();
        for mesh in model.meshes.iter().filter(|mesh| !mesh.indices.is_empty()) {
            let (bytes, most) = (
                size_of_val(&mesh.vertices[..]).max(size_of_val(&mesh.indices[..])),
                context.device.limits().max_buffer_size,
            );
            if bytes as u64 > most {
                return Err(Error::Gpu(format!(
                    "a mesh needs {} MiB in one buffer, and the GPU allows {}: split it",
                    bytes >> 20,
                    most >> 20
                )));
            }
            let vertices = context.buffer("vertices", &mesh.vertices, BufferUsages::VERTEX);
            // A mirroring transform turns triangles inside out, so those instances get them wound the other way.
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
                meshes.push(GpuMesh {
                    material: mesh.material,
                    vertices: vertices.clone(),
                    indices: context.buffer("indices", &indices, BufferUsages::INDEX),
                    instances: context.buffer("instances", &instances, BufferUsages::VERTEX),
                });
            }
        }
        // Solid meshes go first and fill the depth buffer, which spares the costlier cut-outs behind them.
        meshes.sort_by_key(|mesh| model.materials[mesh.material].alpha != Alpha::Opaque);
        Ok(Self { meshes, materials: materials::upload(context, model) })
    }
}

impl GpuMesh {
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..(self.indices.size() / 4) as u32, 0, 0..(self.instances.size() / 64) as u32);
    }
}
