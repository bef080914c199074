//! A GPU with no window, and reading results back from it.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3, Vec2, Vec3};
use neaptide::{BodyId, ProbedPoint, Water};

use crate::render::target_format;
use crate::{Error, Renderer, Stage};

/// A device at WebGPU's default limits, as a phone would give.
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    /// The adapter's name and driver.
    pub name: String,
    first_error: Arc<OnceLock<String>>,
}

/// One point of the drawn surface: its height, its normal and the velocity of the water.
pub type DrawnPoint = (f64, DVec3, DVec3);

impl Gpu {
    /// Opens the fastest adapter with those of `wanted` that it has. wgpu's `WGPU_BACKEND` variable narrows the search.
    pub fn open(wanted: wgpu::Features) -> Result<Self, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| {
            let fix = "install your GPU's driver, or a software Vulkan driver such as Debian's mesa-vulkan-drivers";
            Error::Gpu(format!("no GPU adapter was found for Vulkan, Metal or Direct3D 12: {fix}"))
        })?;
        let info = adapter.get_info();
        let descriptor =
            wgpu::DeviceDescriptor { required_features: wanted & adapter.features(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| Error::Gpu(format!("the adapter {} cannot be opened: {error}", info.name)))?;
        let first_error = Arc::new(OnceLock::new());
        let errors = first_error.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(errors.set(error.to_string()))));
        Ok(Self { device, queue, name: format!("{} ({} {})", info.name, info.driver, info.driver_info), first_error })
    }

    /// Waits for all work, and reports the first error that the device has had.
    pub fn finish(&self) -> Result<(), Error> {
        // wgpu panics in a poll that finds the driver gone.
        let poll = std::panic::AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        let waited = std::panic::catch_unwind(poll).map_err(|_| Error::Gpu("the GPU was lost".into()))?;
        match self.first_error.get().cloned().or(waited.err().map(|error| error.to_string())) {
            Some(error) => Err(Error::Gpu(format!("the GPU failed: {error}"))),
            None => Ok(()),
        }
    }

    /// The last frame's finished picture.
    pub fn picture(&self, renderer: &Renderer) -> Result<image::RgbImage, Error> {
        let texture = renderer.picture().texture();
        let pixels = self.read_texture::<[u8; 4]>(texture)?;
        Ok(image::RgbImage::from_fn(texture.width(), texture.height(), |x, y| {
            let [red, green, blue, _] = pixels[(y * texture.width() + x) as usize];
            image::Rgb([red, green, blue])
        }))
    }

    /// The last frame's linear radiance, before exposure, tone mapping and FXAA.
    pub fn radiance(&self, renderer: &Renderer) -> Result<image::Rgb32FImage, Error> {
        let texture = renderer.radiance().texture();
        let pixels = self.read_texture::<[half::f16; 4]>(texture)?;
        Ok(image::Rgb32FImage::from_fn(texture.width(), texture.height(), |x, y| {
            let [red, green, blue, _] = pixels[(y * texture.width() + x) as usize];
            image::Rgb([red, green, blue].map(f32::from))
        }))
    }

    /// Every texel of a colour texture with `COPY_SRC`, row by row.
    pub fn read_texture<T: bytemuck::Pod>(&self, texture: &wgpu::Texture) -> Result<Vec<T>, Error> {
        /// Keeps the buffer for the widest picture well within the default limit.
        const ROWS_AT_ONCE: u32 = 1024;
        let row = texture.width() * size_of::<T>() as u32;
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let mut texels = Vec::new();
        for y in (0..texture.height()).step_by(ROWS_AT_ONCE as usize) {
            let height = ROWS_AT_ONCE.min(texture.height() - y);
            let bytes = self.read((stride * height).into(), |encoder, buffer| {
                let source =
                    wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y, z: 0 }, ..texture.as_image_copy() };
                let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
                let size = wgpu::Extent3d { height, depth_or_array_layers: 1, ..texture.size() };
                encoder.copy_texture_to_buffer(source, wgpu::TexelCopyBufferInfo { buffer, layout }, size);
                Ok(())
            })?;
            let rows = bytes.chunks(stride as usize).map(|bytes| &bytes[..row as usize]);
            texels.extend(rows.flat_map(|bytes| bytes.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>)));
        }
        Ok(texels)
    }

    /// The surface of one body at these points, as the vertex shader displaces it at its finest level.
    pub fn probe(&self, stage: &Stage, body: BodyId, points: &[DVec2], time: f64) -> Result<Vec<DrawnPoint>, Error> {
        const POINTS_AT_ONCE: usize = 1 << 16;
        /// Half the interval over which velocity is measured, in seconds; long enough to rise above f16 rounding.
        const HALF_STEP: f64 = 1.0 / 32.0;
        let level = stage.world().body(body).map_or(0.0, |body| body.level(time));
        let mut water = Water::new(&self.device, &self.queue, target_format())?;
        let mut read = |points: &[DVec2], time| -> Result<Vec<ProbedPoint>, Error> {
            let size = (points.len() * size_of::<ProbedPoint>()) as u64;
            let bytes = self.read(size, |encoder, buffer| {
                water.update(encoder, stage.world(), time)?;
                let results = water.probe(encoder, body, points)?;
                encoder.copy_buffer_to_buffer(&results, 0, buffer, 0, size);
                Ok(())
            })?;
            Ok(bytes.chunks(size_of::<ProbedPoint>()).map(bytemuck::pod_read_unaligned).collect())
        };
        let mut drawn = Vec::with_capacity(points.len());
        for points in points.chunks(POINTS_AT_ONCE) {
            let now = read(points, time)?;
            let rests: Vec<_> =
                points.iter().zip(&now).map(|(point, it)| *point + Vec2::from(it.rest).as_dvec2()).collect();
            let (before, after) = (read(&rests, time - HALF_STEP)?, read(&rests, time + HALF_STEP)?);
            drawn.extend(now.iter().zip(before).zip(after).map(|((now, before), after)| {
                let moved = Vec3::from(after.displacement) - Vec3::from(before.displacement);
                let (normal, [x, z]) = (Vec3::from(now.normal).as_dvec3(), now.current.map(f64::from));
                // A current runs along the surface.
                let current = DVec3::new(x, -(x * normal.x + z * normal.z) / normal.y.max(0.05), z);
                (level + f64::from(now.height), normal, moved.as_dvec3() / (2.0 * HALF_STEP) + current)
            }));
        }
        Ok(drawn)
    }

    fn read(
        &self,
        size: u64,
        record: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer) -> Result<(), Error>,
    ) -> Result<Vec<u8>, Error> {
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size,
            usage,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder, &buffer)?;
        self.queue.submit([encoder.finish()]);
        // A failure to map shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.finish()?;
        let bytes = buffer
            .get_mapped_range(..)
            .map_err(|error| Error::Gpu(format!("the GPU's result cannot be read: {error}")))?;
        Ok(bytes.to_vec())
    }
}
