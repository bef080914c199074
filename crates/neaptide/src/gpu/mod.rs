//! Short forms of wgpu's constructors. Every object gets a label.

mod lazy;
mod pipeline;

pub use lazy::{Compiler, Lazy};
pub use neaptide_core::gpu::*;
pub use pipeline::{Depth, Kernel, Raster, compute_pipeline};

use glam::UVec2;
use wgpu::TextureView;

/// The WGSL that the build script linked under this name.
macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $name, ".wgsl"))
    };
}
pub(crate) use wgsl;

pub fn compute_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &'static str,
    timer: &crate::PassTimer,
) -> wgpu::ComputePass<'a> {
    let timestamp_writes = timer.compute_pass(label);
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes })
}

pub fn attachment(view: &TextureView, load: wgpu::LoadOp<wgpu::Color>) -> Option<wgpu::RenderPassColorAttachment<'_>> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
}

/// Keeps what is in a depth target, and what a pass adds to it.
pub fn depth_attachment(view: &TextureView) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store });
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}

/// Makes what follows fill one rectangle of the target, and touch nothing outside it.
pub fn confine(pass: &mut wgpu::RenderPass, corner: UVec2, size: UVec2) {
    pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
    pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
}
