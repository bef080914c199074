//! Copies the host's colour and linearises its depth, so that later shaders see one convention.

use glam::{UVec2, Vec4};
use wgpu::{BindingResource::TextureView as Tex, TextureFormat, TextureUsages, TextureView};

use crate::gpu::{self, Cached, wgsl};
use crate::{Camera, Frame, TargetFormat, Water};

const LABEL: &str = "water scene copy";

/// Colour, depth, and with four samples the depth of each.
fn formats(format: &TargetFormat) -> &'static [TextureFormat] {
    const ALL: &[TextureFormat] = &[gpu::HDR, TextureFormat::R32Float, gpu::HDR];
    if format.sample_count > 1 { ALL } else { &ALL[..2] }
}

pub(crate) struct CopyPipeline {
    direct: wgpu::RenderPipeline,
    /// With four samples, for a frame that has a resolved colour.
    resolved: Option<wgpu::RenderPipeline>,
}

impl CopyPipeline {
    pub fn new(device: &wgpu::Device, format: &TargetFormat) -> Self {
        let targets: Vec<Option<wgpu::ColorTargetState>> = formats(format).iter().map(|&it| Some(it.into())).collect();
        let build =
            |source: &str| gpu::Raster::default().build(device, LABEL, &gpu::shader(device, LABEL, source), &targets);
        if format.sample_count == 1 {
            return Self { direct: build(wgsl!("refraction_copy")), resolved: None };
        }
        Self {
            direct: build(wgsl!("refraction_copy_multisampled")),
            resolved: Some(build(wgsl!("refraction_copy_resolved"))),
        }
    }
}

/// One view's copy of the scene.
#[derive(Default)]
pub(crate) struct SceneCopy {
    targets: Cached<(UVec2, u32), Vec<(TextureView, gpu::Texture)>>,
    uniform: Option<gpu::Buffer>,
    group: Cached<[wgpu::Texture; 2], wgpu::BindGroup>,
}

impl SceneCopy {
    /// Returns the colour, the depth along the view axis in metres, and the samples' depths that `copy.wesl` describes.
    pub fn record(
        &mut self,
        water: &Water,
        encoder: &mut wgpu::CommandEncoder,
        camera: &Camera,
        frame: &Frame,
    ) -> [TextureView; 3] {
        let Water { device, queue, copy, format, .. } = water;
        let (color, pipeline) = frame.resolved.zip(copy.resolved.as_ref()).unwrap_or((frame.color, &copy.direct));
        let targets = self.targets.get((camera.size, format.sample_count), |(size, _)| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
            let textures =
                formats(format).iter().map(|&it| gpu::texture(device, LABEL, [size.x, size.y, 1], 1, it, usage));
            textures.map(|texture| (texture.create_view(&Default::default()), texture)).collect()
        });
        let (inverse, corner) = (camera.clip_from_view.inverse(), frame.viewport.unwrap_or_default().as_vec2());
        let last = Vec4::new(format.convention.far(), 0.0, corner.x, corner.y);
        let rows = [(-inverse.row(2)).as_vec4(), inverse.row(3).as_vec4(), last];
        let uniform = self
            .uniform
            .get_or_insert_with(|| gpu::buffer(device, "water depth", size_of_val(&rows), wgpu::BufferUsages::UNIFORM));
        queue.write_buffer(uniform, 0, bytemuck::bytes_of(&rows));
        let group = self.group.get([color, frame.depth].map(|view| view.texture().clone()), |[_, depth]| {
            let depth = depth.create_view(&wgpu::TextureViewDescriptor {
                aspect: wgpu::TextureAspect::DepthOnly,
                ..Default::default()
            });
            let resources = [uniform.as_entire_binding(), Tex(color), Tex(&depth)];
            gpu::bind_group(device, LABEL, &pipeline.get_bind_group_layout(0), (0..).zip(resources))
        });
        let clear = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        let attachments: Vec<_> = targets.iter().map(|(view, _)| gpu::attachment(view, clear)).collect();
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(LABEL),
            color_attachments: &attachments,
            timestamp_writes: water.timer.render_pass(LABEL),
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &*group, &[]);
        pass.draw(0..3, 0..1);
        [0, 1, 2].map(|index: usize| targets.get(index).map_or(water.surface.black(), |(view, _)| view).clone())
    }
}
