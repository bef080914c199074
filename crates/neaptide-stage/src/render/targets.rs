//! The textures that a camera draws into, and the passes that cover them whole.

use bytemuck::Zeroable;
use glam::{DVec3, UVec2};
use neaptide::{Camera, Emission, Layer, Lighting, MirrorImage};
use wgpu::BindingResource::{Sampler, TextureView as Tex};
use wgpu::{BindGroup, BufferUsages, CommandEncoder, TextureUsages, TextureView};

use super::camera::CameraUniform;
use super::objects::{Objects, Phase};
use super::shadows::ShadowMaps;
use super::{COLOR, Context, DEPTH, PICTURE};
use crate::Scene;

fn target(context: &Context, label: &str, size: UVec2, format: wgpu::TextureFormat, sample_count: u32) -> TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
        view_formats: &[],
    };
    context.device.create_texture(&descriptor).create_view(&Default::default())
}

fn cover(pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline, groups: &[&BindGroup]) {
    pass.set_pipeline(pipeline);
    (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, *group, &[]));
    pass.draw(0..3, 0..1);
}

/// Colour and depth for the main camera or for a mirror's.
pub(super) struct SceneTarget {
    size: UVec2,
    pub color: TextureView,
    pub depth: TextureView,
    /// With four samples.
    resolved: Option<TextureView>,
    /// From the first time that something glows.
    emission: Option<Emission>,
    /// The x, y, width and height of the only pixels to draw. The rest is still cleared.
    pub scissor: Option<[u32; 4]>,
    depth_group: BindGroup,
    uniform: wgpu::Buffer,
    /// With the environment and the shadow maps that it binds.
    group: Option<([TextureView; 2], BindGroup)>,
}

impl SceneTarget {
    pub fn new(context: &Context, size: UVec2) -> Self {
        let samples = context.pipelines.samples;
        let color = target(context, "scene colour", size, COLOR, samples);
        let depth = target(context, "scene depth", size, DEPTH, samples);
        let resolved = (samples > 1).then(|| target(context, "resolved colour", size, COLOR, 1));
        let depth_group = context.bind("scene depth", &context.pipelines.depth_layout, [Tex(&depth)]);
        let uniform = context.buffer("camera", &[CameraUniform::zeroed()], BufferUsages::UNIFORM);
        Self { size, color, depth, resolved, emission: None, scissor: None, depth_group, uniform, group: None }
    }

    pub fn prepare(
        &mut self,
        context: &Context,
        camera: &Camera,
        uniform: CameraUniform,
        origin: DVec3,
        lighting: &Lighting,
        shadows: &ShadowMaps,
    ) {
        if self.size != camera.size {
            *self = Self::new(context, camera.size);
        }
        context.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform.seen_by(camera, origin)));
        let Some(environment) = &lighting.environment else { return };
        let views = [environment.clone(), shadows.maps.clone()];
        if self.group.as_ref().is_none_or(|(bound, _)| *bound != views) {
            let pipelines = &context.pipelines;
            let resources = [
                self.uniform.as_entire_binding(),
                Tex(environment),
                Sampler(&pipelines.linear),
                Tex(&shadows.maps),
                Sampler(&pipelines.comparing),
            ];
            self.group = Some((views, context.bind("camera", &pipelines.camera_layout, resources)));
        }
    }

    /// A pass that begins with the opaque objects starts the target afresh, and draws the sky behind them.
    pub fn draw(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        label: &'static str,
        objects: &Objects,
        phases: &[Phase],
        glass: Option<&BindGroup>,
    ) {
        let Some((_, group)) = &self.group else { return };
        let mut pass =
            context.pass(encoder, label, Some(&self.color), Some(&self.depth), phases.contains(&Phase::Opaque));
        self.confine(&mut pass);
        pass.set_bind_group(0, group, &[]);
        if let Some(glass) = glass {
            pass.set_bind_group(3, glass, &[]);
        }
        for phase in phases {
            objects.draw(context, &mut pass, *phase);
            if *phase == Phase::Opaque {
                cover(&mut pass, &context.pipelines.backdrop, &[group]);
            }
        }
    }

    pub fn draw_emission(&mut self, context: &Context, encoder: &mut CommandEncoder, objects: &Objects) -> Emission {
        let (label, size) = ("emission", self.size);
        let emission = self.emission.get_or_insert_with(|| {
            Emission::new(target(context, label, size, COLOR, 1), target(context, label, size, DEPTH, 1))
        });
        let mut pass = context.pass(encoder, label, Some(&emission.color), Some(&emission.depth), true);
        if let Some((_, group)) = &self.group {
            pass.set_bind_group(0, group, &[]);
            objects.draw(context, &mut pass, Phase::Emission);
        }
        emission.clone()
    }

    pub fn fog(&self, context: &Context, encoder: &mut CommandEncoder, scene: &Scene, label: &'static str) {
        if let (Some(_), Some((_, group))) = (scene.fog, &self.group) {
            let mut pass = context.pass(encoder, label, Some(&self.color), None, false);
            self.confine(&mut pass);
            cover(&mut pass, &context.pipelines.fog, &[group, &self.depth_group]);
        }
    }

    /// Returns the colour with one sample, and the depth if that has one.
    pub fn resolve(&self, encoder: &mut CommandEncoder) -> MirrorImage {
        let Some(resolved) = &self.resolved else {
            return MirrorImage::new(self.color.clone(), Some(self.depth.clone()));
        };
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Discard };
        let color = wgpu::RenderPassColorAttachment {
            view: &self.color,
            depth_slice: None,
            resolve_target: Some(resolved),
            ops,
        };
        encoder
            .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() });
        MirrorImage::new(resolved.clone(), None)
    }

    fn confine(&self, pass: &mut wgpu::RenderPass) {
        if let Some([x, y, width, height]) = self.scissor {
            pass.set_scissor_rect(x, y, width, height);
        }
    }
}

/// Tone mapping, then FXAA. Anti-aliasing comes after the fog: before it, an edge pixel would mix two depths'
/// colours and be fogged for one, which leaves a dark fringe.
pub(super) struct Post {
    pub size: UVec2,
    pub picture: TextureView,
    toned: TextureView,
    uniform: wgpu::Buffer,
    tone_group: Option<(TextureView, BindGroup)>,
    fxaa_group: BindGroup,
}

impl Post {
    pub fn new(context: &Context, size: UVec2) -> Self {
        let toned = target(context, "tone mapped", size, PICTURE, 1);
        let layout = context.pipelines.fxaa.get_bind_group_layout(0);
        Self {
            size,
            picture: target(context, "picture", size, PICTURE, 1),
            uniform: context.buffer("tone mapping", &[0f32; 4], BufferUsages::UNIFORM),
            tone_group: None,
            fxaa_group: context.bind("FXAA", &layout, [Tex(&toned), Sampler(&context.pipelines.linear)]),
            toned,
        }
    }

    pub fn record(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        radiance: &TextureView,
        layer: Layer,
        exposure: f64,
    ) {
        let pipelines = &context.pipelines;
        let flags = [layer.is_radiance(), layer == Layer::WaterDepth].map(f32::from);
        context.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&[exposure as f32, flags[0], flags[1]]));
        self.tone_group.take_if(|(bound, _)| bound != radiance);
        let (_, group) = self.tone_group.get_or_insert_with(|| {
            let resources = [self.uniform.as_entire_binding(), Tex(radiance), Sampler(&pipelines.linear)];
            (radiance.clone(), context.bind("tone mapping", &pipelines.tone.get_bind_group_layout(0), resources))
        });
        let toned = if layer.is_radiance() { &self.toned } else { &self.picture };
        cover(&mut context.pass(encoder, "tone mapping", Some(toned), None, true), &pipelines.tone, &[group]);
        if layer.is_radiance() {
            cover(
                &mut context.pass(encoder, "FXAA", Some(&self.picture), None, true),
                &pipelines.fxaa,
                &[&self.fxaa_group],
            );
        }
    }
}
