//! Reads the picture back as a PNG file, without waiting for the GPU.

use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

use crate::gpu::Gpu;

const TEXEL_BYTES: u32 = 4;

/// Lays each picture over the one before from its share of the width rightwards, and hands the file to `done`.
pub fn take(
    gpu: &Gpu,
    pictures: &[(&wgpu::Texture, f32)],
    done: impl FnOnce(Result<Vec<u8>, String>) + Send + 'static,
) {
    let Some(size) = pictures.first().map(|(texture, _)| texture.size()) else {
        done(Err("nothing has been drawn yet".into()));
        return;
    };
    let stride = (size.width * TEXEL_BYTES).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.state.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("snapshot"),
        size: u64::from(stride) * u64::from(size.height),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = gpu.state.device.create_command_encoder(&Default::default());
    for (texture, from) in pictures.iter().filter(|(texture, _)| texture.size() == size) {
        let x = ((size.width as f32 * from).round() as u32).min(size.width - 1);
        let source = wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y: 0, z: 0 }, ..texture.as_image_copy() };
        let offset = u64::from(x * TEXEL_BYTES);
        let layout = wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(stride), rows_per_image: None };
        let extent = wgpu::Extent3d { width: size.width - x, ..size };
        encoder.copy_texture_to_buffer(source, wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, extent);
    }
    let mapped = buffer.clone();
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |status| {
        let file = status.map_err(|error| error.to_string()).and_then(|()| encode(&mapped, size, stride));
        mapped.destroy();
        done(file.map_err(|cause| format!("the picture cannot be read back: {cause}")));
    });
    gpu.state.queue.submit([encoder.finish()]);
    gpu.track(|| {});
}

fn encode(buffer: &wgpu::Buffer, size: wgpu::Extent3d, stride: u32) -> Result<Vec<u8>, String> {
    let bytes = buffer.get_mapped_range(..).map_err(|error| error.to_string())?;
    let rows = bytes.chunks(stride as usize);
    let texels = rows.flat_map(|row| row.chunks(TEXEL_BYTES as usize).take(size.width as usize));
    let colors: Vec<u8> = texels.flat_map(|texel| &texel[..3]).copied().collect();
    let mut file = Vec::new();
    let written = PngEncoder::new(&mut file).write_image(&colors, size.width, size.height, ExtendedColorType::Rgb8);
    written.map(|()| file).map_err(|error| error.to_string())
}
