//! Shaders, and the pipelines that run them.

use wgpu::{BindingResource, Device};

use super::bind_group;

pub fn compute_pipeline(
    device: &Device,
    layout: Option<&wgpu::PipelineLayout>,
    module: &wgpu::ShaderModule,
    entry_point: &str,
) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry_point),
        layout,
        module,
        entry_point: Some(entry_point),
        compilation_options: Default::default(),
        cache: None,
    })
}

/// A compute pipeline with one bind group, whose layout comes from the shader.
#[derive(Clone)]
pub struct Kernel(wgpu::ComputePipeline);

impl Kernel {
    pub fn new(device: &Device, module: &wgpu::ShaderModule, entry_point: &str) -> Self {
        Self(compute_pipeline(device, None, module, entry_point))
    }

    pub fn bind<'a>(
        &self,
        device: &Device,
        label: &str,
        resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
    ) -> wgpu::BindGroup {
        bind_group(device, label, &self.0.get_bind_group_layout(0), resources)
    }

    pub fn dispatch(&self, pass: &mut wgpu::ComputePass, group: &wgpu::BindGroup, [x, y, z]: [u32; 3]) {
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, group, &[]);
        pass.dispatch_workgroups(x, y, z);
    }
}

/// How a render pipeline differs from the plainest: one whose shader gives its layout and has one entry point for
/// each stage, and which has no vertex buffer, no culling and no depth.
#[derive(Clone, Default)]
pub struct Raster<'a> {
    pub layout: Option<&'a wgpu::PipelineLayout>,
    pub entry_points: Option<[&'a str; 2]>,
    pub instances: Option<wgpu::VertexBufferLayout<'a>>,
    pub cull: Option<wgpu::Face>,
    /// The host's target, and what is done with its depth.
    pub host: Option<(&'a crate::TargetFormat, Depth)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Ignored,
    Tested,
    Written,
    /// Written, and passed by a surface that is drawn again.
    Overlaid,
    /// Passed by a surface that is drawn again, and not written.
    Retraced,
}

impl Raster<'_> {
    pub fn build(
        self,
        device: &Device,
        label: &str,
        module: &wgpu::ShaderModule,
        targets: &[Option<wgpu::ColorTargetState>],
    ) -> wgpu::RenderPipeline {
        let buffers = self.instances.map(Some);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: self.layout,
            vertex: wgpu::VertexState {
                module,
                entry_point: self.entry_points.map(|[vertex, _]| vertex),
                compilation_options: Default::default(),
                buffers: buffers.as_slice(),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: self.entry_points.map(|[_, fragment]| fragment),
                compilation_options: Default::default(),
                targets,
            }),
            primitive: wgpu::PrimitiveState { cull_mode: self.cull, ..Default::default() },
            depth_stencil: self.host.map(|(format, depth)| wgpu::DepthStencilState {
                format: format.depth,
                depth_write_enabled: Some(matches!(depth, Depth::Written | Depth::Overlaid)),
                depth_compare: Some(match depth {
                    Depth::Ignored => wgpu::CompareFunction::Always,
                    Depth::Overlaid | Depth::Retraced => format.convention.no_farther(),
                    _ => format.convention.nearer(),
                }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: self.host.map_or(1, |(format, _)| format.sample_count),
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}
