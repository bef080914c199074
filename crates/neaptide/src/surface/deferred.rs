//! What shades lakes and oceans in a compute pass, for targets with one sample. `deferred.wesl` says how.

use glam::UVec2;
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource::TextureView as Tex, ShaderStages, TextureFormat, TextureSampleType,
    TextureUsages, TextureView,
};

use super::base::{Base, Draw, sampled, stored};
use super::layouts::extend_layout;
use crate::gpu::{self, Cached, Compiler, Depth, Lazy};

const LABEL: &str = "water deferred";
pub(super) const FACES: TextureFormat = TextureFormat::Rg32Uint;
/// The composite's one binding, which no binding of a body's group has.
const SHADED: u32 = 7;

pub(crate) struct Deferred {
    /// Draws what has been shaded. It takes the view's group, and then one of its own.
    pub composite: Lazy<wgpu::RenderPipeline>,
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
    pub(super) fn new(compiler: &mut Compiler, base: &Base) -> Self {
        let (device, groups) = (&compiler.device, base.groups.each_ref());
        let bindings = [(0, sampled(TextureSampleType::Uint)), (1, stored(gpu::HDR))];
        let (shading_group, shading_layout) = extend_layout(device, LABEL, &groups, ShaderStages::COMPUTE, &bindings);

        let bindings = [(SHADED, sampled(TextureSampleType::Float { filterable: false }))];
        let (composite_group, layout) = extend_layout(device, LABEL, &groups[..1], ShaderStages::FRAGMENT, &bindings);
        let composite = Draw::new(["fill_vertex", "composite_fragment"], Depth::Ignored, base.format.color.into());
        let composite = base.raster(compiler, Some(&layout), composite);
        Self { composite, composite_group, shading_group, shading_layout }
    }

    pub(super) fn kernel(&self, compiler: &mut Compiler, base: &Base, name: &str) -> Lazy<wgpu::ComputePipeline> {
        base.kernel(compiler, &self.shading_layout, name)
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
