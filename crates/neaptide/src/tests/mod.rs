//! Tests that need the crate's insides or a host of their own. Those of the picture are in `neaptide-stage`.

mod clocks;
mod contract;
mod fft;
mod lakes;
mod lamps;
mod layouts;
mod live;
mod mesh;
mod outputs;
mod pipelines;
mod pond;
mod refusals;
mod ripples;
mod sharing;
mod shoals;
mod structure;
mod tiles;
mod wakes;

use std::sync::LazyLock;

use glam::dcamera::rh::{proj::directx, view};
use glam::{DVec3, UVec2, Vec4};
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::gpu::{self, Context};
use crate::plan::Snapshot;
use crate::{Camera, DepthConvention, TargetFormat, World};

/// At WebGPU's default limits, with no optional feature. A validation error panics.
static GPU: LazyLock<(wgpu::Device, wgpu::Queue)> = LazyLock::new(|| {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter =
        pollster::block_on(instance.request_adapter(&Default::default())).expect("these tests need a GPU adapter");
    pollster::block_on(adapter.request_device(&Default::default())).unwrap()
});

fn format() -> TargetFormat {
    TargetFormat::new(gpu::HDR, TextureFormat::Depth32Float, DepthConvention::Reversed)
}

fn context() -> Context {
    Context::new(&GPU.0, &GPU.1, format().targets())
}

fn encoder() -> wgpu::CommandEncoder {
    GPU.0.create_command_encoder(&Default::default())
}

fn snapshot(world: &World, time: f64) -> Snapshot {
    let mut snapshot = Snapshot::default();
    snapshot.update(world, time);
    snapshot
}

fn camera(from: DVec3, to: DVec3, fov_rad: f64, size: UVec2) -> Camera {
    let projection = directx::perspective_infinite_reverse(fov_rad, f64::from(size.x) / f64::from(size.y), 0.1);
    Camera::new(view::look_at_mat4(from, to, DVec3::Y).inverse(), projection, size)
}

/// It starts as zeros, which for depth is far.
fn target(format: TextureFormat, size: UVec2) -> (TextureView, gpu::Texture) {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    let texture = gpu::texture(&GPU.0, "test", [size.x, size.y, 1], 1, format, usage);
    (texture.create_view(&Default::default()), texture)
}

/// Submits `encoder`, and returns every layer of an `Rgba16Float` texture whose width divides by 32.
fn finish_and_read(encoder: wgpu::CommandEncoder, texture: &wgpu::Texture) -> Vec<Vec4> {
    finish_and_read_mip(encoder, texture, 0)
}

fn finish_and_read_mip(mut encoder: wgpu::CommandEncoder, texture: &wgpu::Texture, mip_level: u32) -> Vec<Vec4> {
    let (device, queue) = &*GPU;
    let size = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
    let bytes = 8 * size.width * size.height * size.depth_or_array_layers;
    let buffer = gpu::buffer(device, "read back", bytes as usize, wgpu::BufferUsages::MAP_READ);
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(8 * size.width),
        rows_per_image: Some(size.height),
    };
    encoder.copy_texture_to_buffer(
        wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        size,
    );
    queue.submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    let bytes = buffer.get_mapped_range(..).unwrap();
    bytemuck::cast_slice::<_, [half::f16; 4]>(&bytes).iter().map(|texel| texel.map(f32::from).into()).collect()
}
