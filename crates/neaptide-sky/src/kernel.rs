//! Compute pipelines.

use neaptide_core::gpu;
use wgpu::{BindingResource, Device};

/// The WGSL that the build script linked under this name.
macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $name, ".wgsl"))
    };
}
pub(crate) use wgsl;

/// It has one bind group, whose layout comes from the shader.
#[derive(Clone)]
pub struct Kernel(wgpu::ComputePipeline);

impl Kernel {
    pub fn new(device: &Device, module: &wgpu::ShaderModule, entry_point: &str) -> Self {
        Self(device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry_point),
            layout: None,
            module,
            entry_point: Some(entry_point),
            compilation_options: Default::default(),
            cache: None,
        }))
    }

    pub fn bind<'a>(
        &self,
        device: &Device,
        label: &str,
        resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
    ) -> wgpu::BindGroup {
        gpu::bind_group(device, label, &self.0.get_bind_group_layout(0), resources)
    }

    pub fn dispatch(&self, pass: &mut wgpu::ComputePass, group: &wgpu::BindGroup, [x, y, z]: [u32; 3]) {
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, group, &[]);
        pass.dispatch_workgroups(x, y, z);
    }
}
