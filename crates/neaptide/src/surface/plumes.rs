//! The puffs over breakers. A kernel places each once, and its six vertices read the result. `plumes.wesl` has both.

use wgpu::{
    BindGroup, BindGroupLayout, BindingResource::TextureView as Tex, ShaderStages, TextureFormat, TextureSampleType,
    TextureUsages,
};

use super::base::{Base, Draw, sampled, stored};
use super::layouts::extend_layout;
use crate::foam::PUFF_SIDE;
use crate::gpu::{self, Compiler, Depth, Lazy};

const LABEL: &str = "water plumes";
const PLACED: TextureFormat = TextureFormat::Rgba32Uint;
/// The bindings of the one texture, in the fourth group.
const WRITTEN: u32 = 2;
const READ: u32 = 3;

pub(crate) struct PlumePipelines {
    pub placing: Lazy<wgpu::ComputePipeline>,
    pub drawing: Lazy<wgpu::RenderPipeline>,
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
    pub(super) fn new(compiler: &mut Compiler, base: &Base) -> Self {
        let (device, groups) = (&compiler.device.clone(), base.groups.each_ref());
        let bindings = [(WRITTEN, stored(PLACED))];
        let (placing_group, layout) = extend_layout(device, LABEL, &groups, ShaderStages::COMPUTE, &bindings);
        let placing = base.kernel(compiler, &layout, "plume_kernel");

        let bindings = [(READ, sampled(TextureSampleType::Uint))];
        let (drawing_group, layout) = extend_layout(device, LABEL, &groups, ShaderStages::VERTEX, &bindings);
        let over = wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..base.format.color.into() };
        let drawing = Draw::new(["plume_vertex", "plume_fragment"], Depth::Tested, over);
        let drawing = base.raster(compiler, Some(&layout), drawing);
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
