//! The water's surface: one mesh and one material for every body.

mod base;
mod buffers;
mod clipmap;
mod deferred;
pub(crate) mod lamps;
mod layouts;
mod pipelines;
mod plumes;
mod shading;
mod shape;
mod shoreline;
pub(crate) mod uniforms;

pub(crate) use buffers::{BodyBuffers, BodyInputs, Shared, ViewBuffers, ViewInputs};
pub(crate) use clipmap::{Clipmap, Tile, is_within};
pub(crate) use deferred::{Deferred, FaceBuffers, FaceTargets};
pub(crate) use pipelines::{Faces, Overlay, Passes, Pipelines, Sheet, SurfPipelines, TILE_LAYOUT};
pub(crate) use plumes::PlumeGroups;
pub(crate) use shading::Shading;
pub(crate) use shape::ShapeBuffers;

use wgpu::{AddressMode, TextureFormat, TextureUsages, TextureView, TextureViewDimension as Dimension};

use crate::TargetFormat;
use crate::gpu;
use crate::refraction::{EXTENTS_BYTES, Scene};

pub(crate) struct SurfacePipeline {
    pub pipelines: Pipelines,
    samplers: [wgpu::Sampler; 3],
    pattern: (TextureView, gpu::Texture),
    absent: Absent,
}

/// What is bound in place of the things that a host may leave out.
struct Absent {
    environment: TextureView,
    shadow_maps: TextureView,
    black: TextureView,
    black_layers: TextureView,
    mirror_depth: TextureView,
    extents: gpu::Buffer,
    _textures: [gpu::Texture; 3],
}

impl SurfacePipeline {
    pub fn new(compiler: &mut gpu::Compiler, queue: &wgpu::Queue, format: &TargetFormat) -> Self {
        let device = &compiler.device.clone();
        let lit = format.convention.no_farther();
        let samplers = [
            gpu::linear("water repeating", AddressMode::Repeat),
            wgpu::SamplerDescriptor {
                address_mode_u: AddressMode::MirrorRepeat,
                ..gpu::linear("water mirror", AddressMode::ClampToEdge)
            },
            wgpu::SamplerDescriptor { compare: Some(lit), ..gpu::linear("water shadows", AddressMode::ClampToEdge) },
        ];
        let pattern = crate::foam::pattern(device, queue);
        Self {
            pipelines: Pipelines::new(compiler, format),
            samplers: samplers.map(|it| device.create_sampler(&it)),
            pattern: (pattern.create_view(&Default::default()), pattern),
            absent: Absent::new(device, queue),
        }
    }

    pub fn repeating(&self) -> &wgpu::Sampler {
        &self.samplers[0]
    }

    /// A stand-in for any flat texture.
    pub fn black(&self) -> &TextureView {
        &self.absent.black
    }

    /// A stand-in for the host's scene.
    pub fn no_scene(&self) -> Scene {
        let [color, depth, sample_depths] = [self.black(); 3].map(Clone::clone);
        Scene { color, depth, sample_depths, extents: wgpu::Buffer::clone(&self.absent.extents) }
    }
}

impl Absent {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let texture = |layers, format, usage| gpu::texture(device, "water stand-in", [1, 1, layers], 1, format, usage);
        let white = texture(6, TextureFormat::Rgba8Unorm, TextureUsages::COPY_DST);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4), rows_per_image: Some(1) };
        queue.write_texture(white.as_image_copy(), &[u8::MAX; 24], layout, white.size());
        let color = texture(1, TextureFormat::Rgba8Unorm, TextureUsages::empty());
        let depth = texture(1, TextureFormat::Depth32Float, TextureUsages::empty());
        Self {
            environment: gpu::view(&white, Dimension::Cube, None),
            shadow_maps: gpu::view(&depth, Dimension::D2Array, None),
            black: gpu::view(&color, Dimension::D2, None),
            black_layers: gpu::view(&color, Dimension::D2Array, None),
            mirror_depth: gpu::view(&depth, Dimension::D2, None),
            extents: gpu::buffer(device, "water stand-in", EXTENTS_BYTES, wgpu::BufferUsages::UNIFORM),
            _textures: [white, color, depth],
        }
    }
}
