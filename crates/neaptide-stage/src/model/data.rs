//! A loaded model: plain triangles, materials and pixels, ready for the GPU.

use glam::{Affine2, Mat4, Vec3, Vec4};

/// The default scene of a glTF file.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub(crate) meshes: Vec<Mesh>,
    pub(crate) materials: Vec<Material>,
    pub(crate) images: Vec<image::RgbaImage>,
}

/// A triangle list with one material, and every place at which the scene shows it.
#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub material: usize,
    pub instances: Vec<Mat4>,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Vertex {
    pub position: [f32; 3],
    /// Zero where the file has no normals: the shader then lights each triangle flat.
    pub normal: [f32; 3],
    pub uv: [[f32; 2]; 2],
    /// Linear, with alpha.
    pub color: [f32; 4],
}

#[derive(Clone, Debug)]
pub(crate) struct Material {
    pub base_color: Vec4,
    pub emissive: Vec3,
    pub metallic: f32,
    pub roughness: f32,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub alpha: Alpha,
    pub double_sided: bool,
    pub unlit: bool,
    /// Base colour, metallic-roughness, normal, occlusion and emissive, in that order.
    pub textures: [Option<TextureUse>; 5],
}

impl Default for Material {
    /// The default material of the glTF specification.
    fn default() -> Self {
        Self {
            base_color: Vec4::ONE,
            emissive: Vec3::ZERO,
            metallic: 1.0,
            roughness: 1.0,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            alpha: Alpha::Opaque,
            double_sided: false,
            unlit: false,
            textures: [None; 5],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Alpha {
    Opaque,
    Mask { cutoff: f32 },
    Blend,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextureUse {
    pub image: usize,
    /// 0 or 1.
    pub uv_set: u32,
    pub transform: Affine2,
    pub wrap: [wgpu::AddressMode; 2],
    pub nearest: bool,
}
