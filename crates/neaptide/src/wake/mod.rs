//! Wakes, rings and spray.
//!
//! Deep-water waves from an impulse are known in closed form, so nothing is stepped in time: each frame, every
//! piece of track draws the waves that it has sent out into nested textures round the camera. The field cannot
//! blow up, does not depend on the frame rate, and has no edge to reflect from.

mod history;
mod marks;

pub use history::{WakeSource, Wakes};

use glam::{DVec2, Vec3Swizzles, Vec4};
use wgpu::{BufferUsages, TextureView};

use crate::gpu::{self, wgsl};
use crate::{Camera, Water};
use marks::Mark;

/// Room for a wake on top of the waves, in metres.
pub(crate) const REACH_M: f64 = 0.5;
/// Each level is four times as wide as the one before. They lie side by side in one texture, two by two.
pub(crate) const LEVELS: usize = 4;
const TEXELS: u32 = 512;
const FINEST_TEXEL_M: f64 = 1.0 / 16.0;
/// From a height, the finest texel is at least this share of it: about a pixel.
const TEXEL_OVER_HEIGHT: f64 = 1.0 / 1500.0;
/// A level's middle lies this share of its width ahead of the camera.
const LOOK_AHEAD: f64 = 0.3;
/// Six for each quad of a mark in `field.wesl`, and for each droplet in `spray.wesl`.
const FIELD_VERTICES: u32 = 6 * 35;
const SPRAY_VERTICES: u32 = 6 * 192;

pub(crate) const MARK_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Mark>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x3, 5 => Uint32],
};

pub(crate) struct WakePipeline(wgpu::RenderPipeline);

impl WakePipeline {
    pub fn new(device: &wgpu::Device) -> Self {
        let add = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
        let summed =
            wgpu::ColorTargetState { blend: Some(wgpu::BlendState { color: add, alpha: add }), ..gpu::HDR.into() };
        let module = gpu::shader(device, "water wakes", wgsl!("wake_field"));
        let raster = gpu::Raster { instances: Some(MARK_LAYOUT), ..Default::default() };
        Self(raster.build(device, "water wakes", &module, &[Some(summed)]))
    }
}

/// One view's wake textures. They exist from the first wake that it draws.
#[derive(Default)]
pub(crate) struct WakeField {
    marks: Vec<Mark>,
    shaping: u32,
    instances: gpu::Growing,
    target: Option<(gpu::Texture, TextureView, gpu::Buffer, wgpu::BindGroup)>,
    /// For each level: its middle as x, z from the camera, and its width and texel in metres. Zero with no wakes.
    pub levels: [Vec4; LEVELS],
}

impl WakeField {
    /// Height, slope along x and z, and foam.
    pub fn texture(&self) -> Option<&TextureView> {
        self.target.as_ref().map(|(_, view, ..)| view)
    }

    /// `focus` is where the camera's attention is, from the camera, and `height` how far it is from the water.
    pub fn record(
        &mut self,
        water: &Water,
        encoder: &mut wgpu::CommandEncoder,
        camera: &Camera,
        wakes: Option<&Wakes>,
        (focus, height): (DVec2, f64),
    ) {
        let Water { device, queue, .. } = water;
        self.marks.clear();
        self.shaping = wakes.map_or(0, |wakes| marks::collect(wakes, water.time, camera.eye(), &mut self.marks)) as u32;
        self.levels = [Vec4::ZERO; LEVELS];
        if self.marks.is_empty() {
            return;
        }
        let finest = (height * TEXEL_OVER_HEIGHT).max(FINEST_TEXEL_M);
        let ahead = camera.ahead() * LOOK_AHEAD;
        self.levels = std::array::from_fn(|level| {
            let texel = finest * f64::from(1 << (2 * level));
            let (width, eye) = (texel * f64::from(TEXELS), camera.eye().xz());
            let middle = ((eye + focus + ahead * width) / texel).round() * texel - eye;
            middle.extend(width).extend(texel).as_vec4()
        });
        let (_, view, uniform, group) = self.target.get_or_insert_with(|| {
            let texture = gpu::texture(
                device,
                "water wakes",
                [2 * TEXELS, 2 * TEXELS, 1],
                1,
                gpu::HDR,
                wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            );
            let uniform = gpu::buffer(device, "water wakes", size_of::<[Vec4; LEVELS]>(), BufferUsages::UNIFORM);
            let group = gpu::bind_group(
                device,
                "water wakes",
                &water.wakes.0.get_bind_group_layout(0),
                [(0, uniform.as_entire_binding())],
            );
            let view = texture.create_view(&Default::default());
            (texture, view, uniform, group)
        });
        queue.write_buffer(uniform, 0, bytemuck::bytes_of(&self.levels));
        let instances = self.instances.write(device, queue, "water wake marks", &self.marks, BufferUsages::VERTEX);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("water wakes"),
            color_attachments: &[gpu::attachment(view, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT))],
            timestamp_writes: water.timer.render_pass("water wakes"),
            ..Default::default()
        });
        pass.set_pipeline(&water.wakes.0);
        pass.set_bind_group(0, &*group, &[]);
        pass.set_vertex_buffer(0, instances.slice(..));
        for level in 0..LEVELS as u32 {
            let side = TEXELS as f32;
            pass.set_viewport((level % 2) as f32 * side, (level / 2) as f32 * side, side, side, 0.0, 1.0);
            pass.draw(level * FIELD_VERTICES..(level + 1) * FIELD_VERTICES, 0..self.shaping);
        }
    }

    /// Needs the surface's bind groups to be set.
    pub fn draw_spray(&self, water: &Water, pass: &mut wgpu::RenderPass) {
        let spraying = self.shaping..self.marks.len() as u32;
        let Some(instances) = self.instances.get().filter(|_| !spraying.is_empty()) else { return };
        pass.set_pipeline(&water.surface.pipelines.droplets);
        pass.set_vertex_buffer(0, instances.slice(..));
        pass.draw(0..SPRAY_VERTICES, spraying);
    }
}
