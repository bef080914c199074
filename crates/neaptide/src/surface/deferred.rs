//! What shades lakes and oceans in a compute pass, for targets with one sample. `deferred.wesl` says how.

use glam::UVec2;
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource::TextureView as Tex, BindingType, ShaderStages, TextureFormat,
    TextureSampleType, TextureUsages, TextureView, TextureViewDimension::D2,
};

use super::layouts::extend_layout;
use crate::TargetFormat;
use crate::gpu::{self, Cached, Depth, Raster};

const LABEL: &str = "water deferred";
pub(super) const FACES: TextureFormat = TextureFormat::Rg32Uint;
/// The composite's one binding, which no binding of a body's group has.
const SHADED: u32 = 7;

pub(crate) struct Deferred {
    /// Draws what has been shaded. It takes the view's group, and then one of its own.
    pub composite: wgpu::RenderPipeline,
    composite_group: BindGroupLayout,
    shading_group: BindGroupLayout,
    shading_layout: wgpu::PipelineLayout,
}

/// One view's textures, made when it first needs them.
#[derive(Default)]
pub(crate) struct FaceBuffers(Cached<[UVec2; 2], (FaceTargets, [gpu::Texture; 2])>);

#[derive(Clone)]
pub(crate) struct FaceTargets {
    pub faces: TextureView,
    pub shaded: TextureView,
    pub shading: BindGroup,
    pub composite: BindGroup,
}

impl Deferred {
    /// `groups` are the layouts of the surface's three.
    pub fn new(
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        format: &TargetFormat,
        groups: [&BindGroupLayout; 3],
    ) -> Self {
        let texture = |sample_type| BindingType::Texture { sample_type, view_dimension: D2, multisampled: false };
        let access = wgpu::StorageTextureAccess::WriteOnly;
        let target = BindingType::StorageTexture { access, format: gpu::HDR, view_dimension: D2 };
        let bindings = [(0, texture(TextureSampleType::Uint)), (1, target)];
        let (shading_group, shading_layout) = extend_layout(device, LABEL, &groups, ShaderStages::COMPUTE, &bindings);

        let bindings = [(SHADED, texture(TextureSampleType::Float { filterable: false }))];
        let (composite_group, layout) = extend_layout(device, LABEL, &groups[..1], ShaderStages::FRAGMENT, &bindings);
        let (entry_points, host) = (Some(["fill_vertex", "composite_fragment"]), Some((format, Depth::Ignored)));
        let raster = Raster { layout: Some(&layout), entry_points, host, instances: None, cull: None };
        let composite = raster.build(device, "water composite", module, &[Some(format.color.into())]);
        Self { composite, composite_group, shading_group, shading_layout }
    }

    pub fn kernel(&self, device: &wgpu::Device, module: &wgpu::ShaderModule, name: &str) -> wgpu::ComputePipeline {
        gpu::compute_pipeline(device, Some(&self.shading_layout), module, name)
    }
}

impl FaceBuffers {
    /// The faces are drawn with the host's `depth`, so they have its size, and not the view's.
    pub fn targets(
        &mut self,
        device: &wgpu::Device,
        layouts: &Deferred,
        depth: &TextureView,
        size: UVec2,
    ) -> FaceTargets {
        let whole = UVec2::new(depth.texture().width(), depth.texture().height());
        let (targets, _) = self.0.get([whole, size], |_| {
            let usage = TextureUsages::STORAGE_BINDING | TextureUsages::RENDER_ATTACHMENT;
            let textures = [
                gpu::texture(device, LABEL, [whole.x, whole.y, 1], 1, FACES, TextureUsages::RENDER_ATTACHMENT),
                gpu::texture(device, LABEL, [size.x, size.y, 1], 1, gpu::HDR, usage),
            ];
            let [faces, shaded] = textures.each_ref().map(|texture| texture.create_view(&Default::default()));
            let shading = gpu::bind_group(device, LABEL, &layouts.shading_group, [(0, Tex(&faces)), (1, Tex(&shaded))]);
            let composite = gpu::bind_group(device, LABEL, &layouts.composite_group, [(SHADED, Tex(&shaded))]);
            (FaceTargets { faces, shaded, shading, composite }, textures)
        });
        targets.clone()
    }
}
