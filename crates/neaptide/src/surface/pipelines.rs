//! The pipelines that draw into the host's target. They share the two bind groups of `bindings.wesl`.

use wgpu::{
    BindingType, BufferBindingType, Face, RenderPipeline, SamplerBindingType, ShaderStages, TextureSampleType,
    TextureViewDimension as Dimension,
};

use super::Tile;
use crate::TargetFormat;
use crate::gpu::{self, Depth, Raster, wgsl};

const TILE_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Tile>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Sint32x3],
};

pub(crate) struct Pipelines {
    pub view_layout: wgpu::BindGroupLayout,
    pub body_layout: wgpu::BindGroupLayout,
    pub top: RenderPipeline,
    pub underside: RenderPipeline,
    pub submerged: RenderPipeline,
    pub meniscus: RenderPipeline,
    pub puffs: RenderPipeline,
    pub droplets: RenderPipeline,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: &TargetFormat) -> Self {
        let [view_layout, body_layout] = layouts(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("water surface"),
            bind_group_layouts: &[Some(&view_layout), Some(&body_layout)],
            ..Default::default()
        });
        let module = gpu::shader(device, "water surface", wgsl!("surface_main"));
        let build = |entry_points: [&str; 2], instances, cull, depth, blend| {
            let (layout, host) = (Some(&layout), Some((format, depth)));
            let raster = Raster { layout, entry_points: Some(entry_points), instances, cull, host };
            raster.build(
                device,
                entry_points[1],
                &module,
                &[Some(wgpu::ColorTargetState { blend, ..format.color.into() })],
            )
        };
        let (tiles, marks) = (Some(TILE_LAYOUT), Some(crate::wake::MARK_LAYOUT));
        let over = Some(wgpu::BlendState::ALPHA_BLENDING);
        Self {
            top: build(["surface_vertex", "top_fragment"], tiles.clone(), Some(Face::Back), Depth::Written, None),
            underside: build(["surface_vertex", "underside_fragment"], tiles, Some(Face::Front), Depth::Written, None),
            submerged: build(["lens_vertex", "submerged_fragment"], None, None, Depth::Ignored, None),
            meniscus: build(["lens_vertex", "meniscus_fragment"], None, None, Depth::Written, over),
            puffs: build(["puff_vertex", "puff_fragment"], None, None, Depth::Tested, over),
            droplets: build(["droplet_vertex", "droplet_fragment"], marks, None, Depth::Tested, over),
            view_layout,
            body_layout,
        }
    }
}

fn layouts(device: &wgpu::Device) -> [wgpu::BindGroupLayout; 2] {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let (uniform, storage) =
        (buffer(BufferBindingType::Uniform), buffer(BufferBindingType::Storage { read_only: true }));
    let texture =
        |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
    let filtered = |dimension| texture(TextureSampleType::Float { filterable: true }, dimension);
    let (flat, layered) = (filtered(Dimension::D2), filtered(Dimension::D2Array));
    let depth = |dimension| texture(TextureSampleType::Depth, dimension);
    let sampler = BindingType::Sampler(SamplerBindingType::Filtering);
    let view = [
        uniform,
        flat,
        texture(TextureSampleType::Float { filterable: false }, Dimension::D2),
        filtered(Dimension::Cube),
        depth(Dimension::D2Array),
        sampler,
        sampler,
        BindingType::Sampler(SamplerBindingType::Comparison),
        flat,
        flat,
        storage,
        storage,
    ];
    let body = [uniform, storage, layered, flat, depth(Dimension::D2), layered, layered];
    [("water view", &view[..]), ("water body", &body[..])].map(|(label, types)| {
        let entries = (0..).zip(types).map(|(binding, &ty)| {
            let visibility = if ty == storage { ShaderStages::FRAGMENT } else { ShaderStages::VERTEX_FRAGMENT };
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
        });
        let entries = &entries.collect::<Vec<_>>();
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries })
    })
}
