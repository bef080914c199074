//! What the pipelines of the surface's shader are built from.

use wgpu::{BindingType, TextureFormat, TextureSampleType, TextureViewDimension::D2};

use crate::TargetFormat;
use crate::gpu::{self, Compiler, Depth, Lazy, Raster};

/// The surface's shader, the host's target, and the layouts of the surface's three groups.
pub(super) struct Base {
    pub module: wgpu::ShaderModule,
    pub format: TargetFormat,
    pub groups: [wgpu::BindGroupLayout; 3],
}

/// How one pipeline draws with the host's depth.
pub(super) struct Draw {
    /// The vertex shader and the fragment shader, which names the pipeline.
    pub entry_points: [String; 2],
    /// The layout of the instances, and the face that is culled.
    pub mesh: Option<(wgpu::VertexBufferLayout<'static>, Option<wgpu::Face>)>,
    pub depth: Depth,
    pub target: wgpu::ColorTargetState,
}

impl Draw {
    /// With no vertex buffer.
    pub fn new(entry_points: [&str; 2], depth: Depth, target: wgpu::ColorTargetState) -> Self {
        Self { entry_points: entry_points.map(str::to_owned), mesh: None, depth, target }
    }
}

impl Base {
    pub fn raster(
        &self,
        compiler: &mut Compiler,
        layout: Option<&wgpu::PipelineLayout>,
        Draw { entry_points: [vertex, fragment], mesh, depth, target }: Draw,
    ) -> Lazy<wgpu::RenderPipeline> {
        let (module, format, layout) = (self.module.clone(), self.format, layout.cloned());
        let (instances, cull) = mesh.map_or((None, None), |(instances, cull)| (Some(instances), cull));
        compiler.later(move |device| {
            let (entry_points, host) = (Some([&*vertex, &*fragment]), Some((&format, depth)));
            let raster = Raster { layout: layout.as_ref(), entry_points, instances, cull, host };
            raster.build(device, &format!("water {fragment}"), &module, &[Some(target)])
        })
    }

    pub fn kernel(
        &self,
        compiler: &mut Compiler,
        layout: &wgpu::PipelineLayout,
        name: &str,
    ) -> Lazy<wgpu::ComputePipeline> {
        let (module, layout, name) = (self.module.clone(), layout.clone(), name.to_owned());
        compiler.later(move |device| gpu::compute_pipeline(device, Some(&layout), &module, &name))
    }
}

/// A flat texture that a shader reads.
pub(super) fn sampled(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: D2, multisampled: false }
}

/// A flat texture that a kernel writes.
pub(super) fn stored(format: TextureFormat) -> BindingType {
    BindingType::StorageTexture { access: wgpu::StorageTextureAccess::WriteOnly, format, view_dimension: D2 }
}
