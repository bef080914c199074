//! Copies cube maps between Bevy, which reads them with z negated, and neaptide, which does not.

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use neaptide::wgpu::{self, BindingResource, TextureViewDimension};

pub(crate) const FLIP_Z: Mat4 = Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::NEG_Z, Vec4::W);

#[derive(Resource)]
pub(crate) struct CubeCopier {
    pub device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::ComputePipeline,
    sampler: wgpu::Sampler,
}

/// The filling of one mip.
pub(crate) struct Step {
    group: wgpu::BindGroup,
    side: u32,
}

impl FromWorld for CubeCopier {
    fn from_world(world: &mut World) -> Self {
        let device = world.resource::<RenderDevice>().wgpu_device().clone();
        let queue = wgpu::Queue::clone(world.resource::<RenderQueue>());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("water cube copy"),
            source: wgpu::ShaderSource::Wgsl(include_str!("cube.wgsl").into()),
        });
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("water cube copy"),
            layout: None,
            module: &module,
            entry_point: Some("copy_cube"),
            compilation_options: default(),
            cache: None,
        });
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("water cube copy"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..default()
        });
        Self { device, queue, pipeline, sampler }
    }
}

impl CubeCopier {
    /// A buffer with the matrix that takes a direction in the copy to one in the source.
    pub fn lookup(&self, matrix: Mat4) -> wgpu::Buffer {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("water cube lookup"),
            size: size_of::<Mat4>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.set_lookup(&buffer, matrix);
        buffer
    }

    pub fn set_lookup(&self, buffer: &wgpu::Buffer, matrix: Mat4) {
        self.queue.write_buffer(buffer, 0, matrix.to_cols_array().map(f32::to_ne_bytes).as_flattened());
    }

    /// `source` is a cube view, of which the first mip is read.
    pub fn step(&self, lookup: &wgpu::Buffer, source: &wgpu::TextureView, target: &wgpu::Texture, mip: u32) -> Step {
        let faces = mip_view(target, TextureViewDimension::D2Array, mip);
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("water cube copy"),
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: lookup.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: BindingResource::TextureView(source) },
                wgpu::BindGroupEntry { binding: 2, resource: BindingResource::Sampler(&self.sampler) },
                wgpu::BindGroupEntry { binding: 3, resource: BindingResource::TextureView(&faces) },
            ],
        });
        Step { group, side: target.width() >> mip }
    }

    pub fn record(&self, encoder: &mut wgpu::CommandEncoder, steps: &[Step]) {
        let descriptor = wgpu::ComputePassDescriptor { label: Some("water cube copy"), timestamp_writes: None };
        let mut pass = encoder.begin_compute_pass(&descriptor);
        pass.set_pipeline(&self.pipeline);
        for step in steps {
            pass.set_bind_group(0, &step.group, &[]);
            pass.dispatch_workgroups(step.side.div_ceil(8), step.side.div_ceil(8), 6);
        }
    }
}

pub(crate) fn mip_view(texture: &wgpu::Texture, dimension: TextureViewDimension, mip: u32) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(dimension),
        base_mip_level: mip,
        mip_level_count: Some(1),
        ..default()
    })
}
