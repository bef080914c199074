//! Short forms of wgpu's constructors. Every object gets a label.

mod kept;
mod lazy;
mod pipeline;

pub use kept::{Buffer, Cached, Growing, Texture};
pub use lazy::{Compiler, Lazy};
pub use pipeline::{Depth, Kernel, Raster, compute_pipeline, shader};

use glam::UVec2;
use wgpu::{BindingResource, Device, TextureFormat, TextureUsages, TextureView, TextureViewDimension};

pub const HDR: TextureFormat = TextureFormat::Rgba16Float;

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

pub fn bind_group<'a>(
    device: &Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        resources.into_iter().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries })
}

/// A buffer that the queue can write.
pub fn buffer(device: &Device, label: &str, size: usize, usage: wgpu::BufferUsages) -> Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    Buffer(device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size as u64,
        usage,
        mapped_at_creation: false,
    }))
}

/// A buffer that holds `contents` from the next submission on.
pub fn filled<T: bytemuck::Pod>(
    device: &Device,
    queue: &wgpu::Queue,
    label: &str,
    contents: &[T],
    usage: wgpu::BufferUsages,
) -> Buffer {
    let buffer = buffer(device, label, size_of_val(contents), usage);
    queue.write_buffer(&buffer, 0, bytemuck::cast_slice(contents));
    buffer
}

/// A 2D texture, or an array of them.
pub fn texture(
    device: &Device,
    label: &str,
    [width, height, layers]: [u32; 3],
    mips: u32,
    format: TextureFormat,
    usage: TextureUsages,
) -> Texture {
    Texture(device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: mips,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }))
}

/// A view of every layer, at one mip or at all.
pub fn view(texture: &wgpu::Texture, dimension: TextureViewDimension, mip: Option<u32>) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(dimension),
        base_mip_level: mip.unwrap_or(0),
        mip_level_count: mip.map(|_| 1),
        ..Default::default()
    })
}

/// A trilinear sampler's description.
pub fn linear(label: &str, address_mode: wgpu::AddressMode) -> wgpu::SamplerDescriptor<'_> {
    wgpu::SamplerDescriptor {
        label: Some(label),
        address_mode_u: address_mode,
        address_mode_v: address_mode,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    }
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
