//! The puffs over breakers. A kernel places each once, and its six vertices read the result. `plumes.wesl` has both.

use wgpu::{
    BindGroup, BindGroupLayout, BindingResource::TextureView as Tex, BindingType, ShaderStages, TextureFormat,
    TextureSampleType, TextureUsages, TextureViewDimension::D2,
};

use super::layouts::extend_layout;
use crate::TargetFormat;
use crate::foam::PUFF_SIDE;
use crate::gpu::{self, Depth, Raster};

const LABEL: &str = "water plumes";
const PLACED: TextureFormat = TextureFormat::Rgba32Uint;
/// The bindings of the one texture, in the fourth group.
const WRITTEN: u32 = 2;
const READ: u32 = 3;

pub(crate) struct PlumePipelines {
    pub placing: wgpu::ComputePipeline,
    pub drawing: wgpu::RenderPipeline,
    placing_group: BindGroupLayout,
    drawing_group: BindGroupLayout,
}

/// One ocean's puffs in one view.
#[derive(Default)]
pub(crate) struct PlumeBuffers(Option<(PlumeGroups, gpu::Texture)>);

/// The fourth group of each pipeline.
#[derive(Clone)]
pub(crate) struct PlumeGroups {
    pub placing: BindGroup,
    pub drawing: BindGroup,
}

impl PlumePipelines {
    /// `groups` are the layouts of the surface's three.
    pub fn new(
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        format: &TargetFormat,
        groups: [&BindGroupLayout; 3],
    ) -> Self {
        let access = wgpu::StorageTextureAccess::WriteOnly;
        let target = BindingType::StorageTexture { access, format: PLACED, view_dimension: D2 };
        let (placing_group, layout) =
            extend_layout(device, LABEL, &groups, ShaderStages::COMPUTE, &[(WRITTEN, target)]);
        let placing = gpu::compute_pipeline(device, Some(&layout), module, "plume_kernel");

        let placed =
            BindingType::Texture { sample_type: TextureSampleType::Uint, view_dimension: D2, multisampled: false };
        let (drawing_group, layout) = extend_layout(device, LABEL, &groups, ShaderStages::VERTEX, &[(READ, placed)]);
        let (entry_points, host) = (Some(["plume_vertex", "plume_fragment"]), Some((format, Depth::Tested)));
        let raster = Raster { layout: Some(&layout), entry_points, host, instances: None, cull: None };
        let over = wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..format.color.into() };
        let drawing = raster.build(device, LABEL, module, &[Some(over)]);
        Self { placing, drawing, placing_group, drawing_group }
    }
}

impl PlumeBuffers {
    pub fn groups(&mut self, device: &wgpu::Device, pipelines: &PlumePipelines) -> PlumeGroups {
        let (groups, _) = self.0.get_or_insert_with(|| {
            let size = [PUFF_SIDE, PUFF_SIDE, 1];
            let texture = gpu::texture(device, LABEL, size, 1, PLACED, TextureUsages::STORAGE_BINDING);
            let view = texture.create_view(&Default::default());
            let placing = gpu::bind_group(device, LABEL, &pipelines.placing_group, [(WRITTEN, Tex(&view))]);
            let drawing = gpu::bind_group(device, LABEL, &pipelines.drawing_group, [(READ, Tex(&view))]);
            (PlumeGroups { placing, drawing }, texture)
        });
        groups.clone()
    }
}
