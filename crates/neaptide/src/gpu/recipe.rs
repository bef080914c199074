//! Asks the device for one pipeline.

use wgpu::{ComputePipeline, Device, PipelineLayout, RenderPipeline, ShaderModule};

use super::{HostTargets, Program};

/// All that a pipeline is made of, so that another thread can make it.
#[derive(Clone)]
pub(super) struct Recipe {
    pub device: Device,
    pub module: ShaderModule,
    pub layout: PipelineLayout,
    pub program: Program,
    pub host: HostTargets,
}

pub(super) enum Pipeline {
    Compute(ComputePipeline),
    Render(RenderPipeline),
}

impl Recipe {
    pub fn make(&self) -> Pipeline {
        let Self { device, module, layout, host, .. } = self;
        let (raster, features) = match self.program {
            Program::Raster(raster, features) => (raster, features),
            Program::Kernel(kernel) => {
                return Pipeline::Compute(device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: Some(&format!("water {}", kernel.entry_point)),
                    layout: Some(layout),
                    module,
                    entry_point: Some(kernel.entry_point),
                    compilation_options: Default::default(),
                    cache: None,
                }));
            }
        };
        let [vertex, fragment] = raster.entry_points;
        let constants = [("FEATURES", f64::from(features))];
        let constants = &constants[..usize::from(raster.shader.is_varied)];
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let (buffers, depth_stencil) = (raster.instances.clone().map(Some), raster.depth_state(host));
        let count = if depth_stencil.is_some() { host.sample_count } else { 1 };
        let fragment = raster.multisampled.filter(|_| count > 1).unwrap_or(fragment);
        Pipeline::Render(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&format!("water {fragment}")),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: options(),
                buffers: buffers.as_slice(),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: options(),
                targets: &raster.color_targets(host),
            }),
            primitive: wgpu::PrimitiveState { cull_mode: raster.cull, ..Default::default() },
            depth_stencil,
            multisample: wgpu::MultisampleState { count, ..Default::default() },
            multiview_mask: None,
            cache: None,
        }))
    }
}
