//! What every stage needs of the GPU.

use std::sync::{Mutex, MutexGuard, PoisonError};

use wgpu::{CommandEncoder, ComputePass, RenderPassColorAttachment, TextureView};

use super::pipelines::Pipelines;
use super::stand_ins::StandIns;
use super::{Group, GroupLayout, HostTargets, Kernel, PassTimer, Raster};

pub struct Context {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The device's, which a browser is slow to list.
    pub features: wgpu::Features,
    pub timer: PassTimer,
    pub stand_ins: StandIns,
    pipelines: Mutex<Pipelines>,
}

impl Context {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, host: HostTargets) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            features: device.features(),
            timer: PassTimer::default(),
            stand_ins: StandIns::new(device, queue, host.no_farther),
            pipelines: Mutex::new(Pipelines::new(device, host)),
        }
    }

    pub fn pipelines(&self) -> MutexGuard<'_, Pipelines> {
        self.pipelines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A pipeline that has at least these features.
    pub fn raster(&self, program: &'static Raster, features: u32) -> wgpu::RenderPipeline {
        self.pipelines().raster(program, features)
    }

    pub fn bind(&self, layout: &'static GroupLayout, group: &impl Group) -> wgpu::BindGroup {
        let resources = group.resources().into_iter();
        let resources = resources.filter(|(binding, _)| layout.entries.iter().any(|it| it.binding == *binding));
        super::bind_group(&self.device, layout.label, &self.pipelines().group_layout(layout), resources)
    }

    pub fn set_kernel(&self, pass: &mut ComputePass, kernel: &'static Kernel) {
        pass.set_pipeline(&self.pipelines().kernel(kernel));
    }

    /// Runs a kernel that has one bind group.
    pub fn dispatch(&self, pass: &mut ComputePass, kernel: &'static Kernel, group: &wgpu::BindGroup, count: [u32; 3]) {
        self.set_kernel(pass, kernel);
        pass.set_bind_group(0, group, &[]);
        pass.dispatch_workgroups(count[0], count[1], count[2]);
    }

    pub fn compute_pass<'a>(&self, encoder: &'a mut CommandEncoder, label: &'static str) -> ComputePass<'a> {
        let timestamp_writes = self.timer.compute_pass(label);
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes })
    }

    /// It keeps what is in `depth`.
    pub fn render_pass<'a>(
        &self,
        encoder: &'a mut CommandEncoder,
        label: &'static str,
        color_attachments: &[Option<RenderPassColorAttachment>],
        depth: Option<&TextureView>,
    ) -> wgpu::RenderPass<'a> {
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store });
        let depth = depth.map(|view| wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments,
            depth_stencil_attachment: depth,
            timestamp_writes: self.timer.render_pass(label),
            ..Default::default()
        })
    }
}
