//! What pipelines with a bind group of their own are built from.

use wgpu::{BindingType, TextureFormat, TextureSampleType, TextureViewDimension::D2};

use crate::TargetFormat;
use crate::gpu::{Depth, Raster};

/// The surface's shader, the host's target, and the layouts of the surface's three groups.
pub(super) struct Base<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub format: &'a TargetFormat,
    pub groups: [&'a wgpu::BindGroupLayout; 3],
}

impl Base<'_> {
    /// A pipeline that draws into the host's target, with no vertex buffer.
    pub fn raster(
        &self,
        device: &wgpu::Device,
        label: &str,
        layout: &wgpu::PipelineLayout,
        entry_points: [&str; 2],
        depth: Depth,
        blend: Option<wgpu::BlendState>,
    ) -> wgpu::RenderPipeline {
        let (entry_points, host) = (Some(entry_points), Some((self.format, depth)));
        let raster = Raster { layout: Some(layout), entry_points, host, instances: None, cull: None };
        let target = wgpu::ColorTargetState { blend, ..self.format.color.into() };
        raster.build(device, label, self.module, &[Some(target)])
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
