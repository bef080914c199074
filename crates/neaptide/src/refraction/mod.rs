//! Copies the host's colour and linearises its depth, so that later shaders see one convention.

use glam::{UVec2, Vec4};
use wgpu::{BindingResource::TextureView as Tex, TextureFormat, TextureUsages, TextureView};

use crate::gpu::{self, Cached, wgsl};
use crate::{Camera, Frame, TargetFormat, Water};

const FORMATS: [TextureFormat; 2] = [gpu::HDR, TextureFormat::R32Float];

pub(crate) struct CopyPipeline(wgpu::RenderPipeline);

impl CopyPipeline {
    pub fn new(device: &wgpu::Device, format: &TargetFormat) -> Self {
        let source =
            if format.sample_count > 1 { wgsl!("refraction_copy_multisampled") } else { wgsl!("refraction_copy") };
        let (label, targets) = ("water scene copy", FORMATS.map(|format| Some(format.into())));
        Self(gpu::Raster::default().build(device, label, &gpu::shader(device, label, source), &targets))
    }
}

/// One view's copy of the scene.
#[derive(Default)]
pub(crate) struct SceneCopy {
    targets: Cached<UVec2, ([gpu::Texture; 2], [TextureView; 2])>,
    uniform: Option<gpu::Buffer>,
    group: Cached<[wgpu::Texture; 2], wgpu::BindGroup>,
}

impl SceneCopy {
    /// Returns the colour and the depth along the view axis, in metres.
    pub fn record(
        &mut self,
        water: &Water,
        encoder: &mut wgpu::CommandEncoder,
        camera: &Camera,
        frame: &Frame,
    ) -> &[TextureView; 2] {
        let Water { device, queue, copy: CopyPipeline(pipeline), .. } = water;
        let (_, views) = self.targets.get(camera.size, |size| {
            let usage = TextureUsages::RENDER_ATTACHMENT;
            let textures =
                FORMATS.map(|format| gpu::texture(device, "water scene copy", [size.x, size.y, 1], 1, format, usage));
            let views = textures.each_ref().map(|texture| texture.create_view(&Default::default()));
            (textures, views)
        });
        let inverse = camera.clip_from_view.inverse();
        let rows = [(-inverse.row(2)).as_vec4(), inverse.row(3).as_vec4(), Vec4::splat(water.format.convention.far())];
        let uniform = self
            .uniform
            .get_or_insert_with(|| gpu::buffer(device, "water depth", size_of_val(&rows), wgpu::BufferUsages::UNIFORM));
        queue.write_buffer(uniform, 0, bytemuck::bytes_of(&rows));
        let group = self.group.get([frame.color, frame.depth].map(|view| view.texture().clone()), |[_, depth]| {
            let depth = depth.create_view(&wgpu::TextureViewDescriptor {
                aspect: wgpu::TextureAspect::DepthOnly,
                ..Default::default()
            });
            let resources = [uniform.as_entire_binding(), Tex(frame.color), Tex(&depth)];
            gpu::bind_group(device, "water scene copy", &pipeline.get_bind_group_layout(0), (0..).zip(resources))
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("water scene copy"),
            color_attachments: &views
                .each_ref()
                .map(|view| gpu::attachment(view, wgpu::LoadOp::Clear(wgpu::Color::BLACK))),
            timestamp_writes: water.timer.render_pass("water scene copy"),
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &*group, &[]);
        pass.draw(0..3, 0..1);
        views
    }
}
