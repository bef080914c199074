//! Short forms of wgpu's constructors. Every object gets a label.

mod kept;

pub use kept::{Buffer, Cached, Growing, Texture};

use wgpu::{BindingResource, Device, TextureFormat, TextureUsages, TextureView, TextureViewDimension};

pub const HDR: TextureFormat = TextureFormat::Rgba16Float;

pub fn shader(device: &Device, label: &str, source: &str) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(label),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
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
///
/// WebGL2 and WebGPU's compatibility mode must know at once how shaders will see it, which wgpu cannot say. So the label
/// of a cube ends in `cube`, and that of an array that may have one layer ends in `layers`.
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
