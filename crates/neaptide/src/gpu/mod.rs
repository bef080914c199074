//! The device's context, and the inputs of the shaders.

#[cfg_attr(target_family = "wasm", path = "background/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "background/native.rs")]
mod background;
mod context;
mod group;
mod pipelines;
mod pool;
mod program;
mod recipe;
mod splice;
mod stand_ins;
mod timer;

/// What the build script has written from the shaders: their structs, constants, bind groups and sources.
#[allow(dead_code, reason = "Rust has no use for some")]
pub mod shaders {
    use super::{Group, GroupLayout, Shader};

    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

pub use context::Context;
pub use group::{Bound, Group, GroupLayout, Uniform};
pub use neaptide_core::gpu::*;
pub use pipelines::Pipelines;
pub use pool::Pool;
pub use program::{Depth, HostTargets, Kernel, Program, Raster, Shader, Target, blends};
pub use splice::replaces_any;
pub use timer::{PassTimer, PassTimes};

use glam::UVec2;
use wgpu::TextureView;

pub fn attachment(view: &TextureView, load: wgpu::LoadOp<wgpu::Color>) -> Option<wgpu::RenderPassColorAttachment<'_>> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
}

/// Makes what follows fill one rectangle of the target, and touch nothing outside it.
pub fn confine(pass: &mut wgpu::RenderPass, corner: UVec2, size: UVec2) {
    pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
    pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
}
