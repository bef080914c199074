//! A host on the public API, for what the stage cannot vary. It draws unlit boxes under a uniform sky.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use glam::{DMat4, DQuat, DVec3, EulerRot, UVec2, Vec2, Vec4};
use half::f16;
use neaptide::{Camera, DepthConvention, Frame, Lighting, MirrorImage, Motion, TargetFormat, View, Water};
use neaptide_stage::{Scene, Stage};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{CommandEncoder, LoadOp, TextureFormat, TextureUsages, TextureView};

use crate::{GPU, Radiance, Shot};

/// Every channel of the colour and motion targets holds this until something draws there.
pub const UNTOUCHED: f32 = 9.0;

const SHADER: &str = "
    struct Corner { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) color: vec4f }
    @vertex fn vertex(@location(0) clip: vec4f, @location(1) color: vec4f) -> Corner { return Corner(clip, color); }
    @fragment fn fragment(corner: Corner) -> @location(0) vec4f { return corner.color; }";

/// Each is shared, as a `Water` is slow to compile. Only the first has motion vectors.
static HOSTS: [LazyLock<Mutex<Host>>; 3] = [
    LazyLock::new(|| Host::shared(DepthConvention::Reversed, 1, Some(TextureFormat::Rg16Float))),
    LazyLock::new(|| Host::shared(DepthConvention::Forward, 1, None)),
    LazyLock::new(|| Host::shared(DepthConvention::Reversed, 4, None)),
];

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Reversed,
    Forward,
    FourSamples,
}

pub struct Host {
    pub water: Water,
    format: TargetFormat,
    /// For mirrors, and for the target.
    pipelines: [wgpu::RenderPipeline; 2],
}

/// One view of a frame.
pub struct Eye {
    pub view: View,
    pub camera: Camera,
    pub viewport: Option<UVec2>,
    /// Asks for motion vectors.
    pub previous: Option<Camera>,
    /// With four samples, gives the water a resolved picture to read.
    pub resolves_first: bool,
}

impl Eye {
    pub fn new(camera: Camera) -> Self {
        Self { view: View::default(), camera, viewport: None, previous: None, resolves_first: false }
    }

    pub fn of(shot: &Shot) -> Self {
        Self::new(shot.scene.camera.camera(shot.size))
    }
}

pub struct Target {
    color: TextureView,
    depth: TextureView,
    resolved: Option<TextureView>,
    motion: Option<TextureView>,
}

impl Target {
    fn new(encoder: &mut CommandEncoder, format: TargetFormat, size: UVec2) -> Self {
        let texture = |format, sample_count| {
            let copied = if sample_count == 1 { TextureUsages::COPY_SRC } else { TextureUsages::empty() };
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | copied,
                view_formats: &[],
            };
            GPU.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let samples = format.sample_count;
        let target = Self {
            color: texture(format.color, samples),
            depth: texture(format.depth, samples),
            resolved: (samples > 1).then(|| texture(format.color, 1)),
            motion: format.motion.map(|motion| texture(motion, samples)),
        };
        for color in [&target.color].into_iter().chain(&target.motion) {
            target.pass(encoder, color, Some(format.convention.far()));
        }
        target
    }

    /// It resolves as it ends. Given the far plane's depth, it clears first.
    fn pass<'a>(&self, encoder: &'a mut CommandEncoder, view: &TextureView, far: Option<f32>) -> wgpu::RenderPass<'a> {
        let (grey, store) = (f64::from(UNTOUCHED), wgpu::StoreOp::Store);
        let clear = LoadOp::Clear(wgpu::Color { r: grey, g: grey, b: grey, a: 1.0 });
        let ops = wgpu::Operations { load: if far.is_some() { clear } else { LoadOp::Load }, store };
        let depth_ops = Some(wgpu::Operations { load: far.map_or(LoadOp::Load, LoadOp::Clear), store });
        let color =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: self.resolved.as_ref(), ops };
        let depth = wgpu::RenderPassDepthStencilAttachment { view: &self.depth, depth_ops, stencil_ops: None };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        })
    }

    pub fn radiance(&self) -> Radiance {
        let texture = self.resolved.as_ref().unwrap_or(&self.color).texture();
        let texels = GPU.read_texture::<[f16; 4]>(texture).unwrap();
        let values = texels.iter().flat_map(|texel| [texel[0], texel[1], texel[2]]).map(f32::from).collect();
        Radiance(image::Rgb32FImage::from_raw(texture.width(), texture.height(), values).unwrap())
    }

    pub fn depths(&self) -> Vec<f32> {
        GPU.read_texture(self.depth.texture()).unwrap()
    }

    pub fn motions(&self) -> Vec<Vec2> {
        let texels = GPU.read_texture::<[f16; 2]>(self.motion.as_ref().unwrap().texture()).unwrap();
        texels.iter().map(|texel| Vec2::from(texel.map(f32::from))).collect()
    }
}

impl Host {
    pub fn lock(kind: Kind) -> MutexGuard<'static, Self> {
        HOSTS[kind as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn shared(convention: DepthConvention, samples: u32, motion: Option<TextureFormat>) -> Mutex<Self> {
        let mut format = TargetFormat::new(TextureFormat::Rgba16Float, TextureFormat::Depth32Float, convention);
        (format.sample_count, format.motion) = (samples, motion);
        let water = Water::new(&GPU.device, &GPU.queue, format).unwrap();
        Mutex::new(Self { water, format, pipelines: [pipeline(format, 1), pipeline(format, samples)] })
    }

    /// Draws all the views into one new target, in one submission.
    pub fn draw(&mut self, stage: &Stage, time: f64, size: UVec2, eyes: &mut [Eye]) -> Target {
        let (scene, mut encoder) = (stage.scene(), GPU.device.create_command_encoder(&Default::default()));
        let lighting = Lighting::uniform(DVec3::from(scene.sky.radiance).as_vec3());
        let target = Target::new(&mut encoder, self.format, size);
        let mirror_format = TargetFormat::new(self.format.color, self.format.depth, self.format.convention);
        self.water.update(&mut encoder, stage.world(), time).unwrap();
        for eye in eyes {
            let mut images = Vec::new();
            for mirror in self.water.plan(&mut eye.view, &eye.camera).unwrap() {
                let image = Target::new(&mut encoder, mirror_format, mirror.camera.size);
                self.draw_scene(&mut encoder, &image, scene, &mirror.camera, UVec2::ZERO);
                images.push(MirrorImage::new(image.color, Some(image.depth)));
            }
            self.draw_scene(&mut encoder, &target, scene, &eye.camera, eye.viewport.unwrap_or_default());
            let mut frame = Frame::new(&target.color, &target.depth, &lighting, &images);
            frame.viewport = eye.viewport;
            frame.resolved = target.resolved.as_ref().filter(|_| eye.resolves_first);
            frame.motion = eye.previous.map(|previous| Motion::new(target.motion.as_ref().unwrap(), previous));
            self.water.draw(&mut encoder, &mut eye.view, &frame).unwrap();
        }
        target.pass(&mut encoder, &target.color, None);
        GPU.queue.submit([encoder.finish()]);
        target
    }

    fn draw_scene(&self, encoder: &mut CommandEncoder, target: &Target, scene: &Scene, camera: &Camera, corner: UVec2) {
        const FACES: [[u8; 4]; 6] =
            [[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 4, 5], [2, 3, 6, 7], [0, 2, 4, 6], [1, 3, 5, 7]];
        let paint = |color: [f64; 3]| DVec3::from(color).as_vec3().extend(1.0);
        let far = self.format.convention.far();
        let sky = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];
        let mut vertices = Vec::from(sky.map(|[x, y]| [Vec4::new(x, y, far, 1.0), paint(scene.sky.radiance)]));
        for object in &scene.object {
            let [x, y, z] = object.rotation_deg.map(f64::to_radians);
            let (size, turn) = (DVec3::from(object.size.unwrap()), DQuat::from_euler(EulerRot::ZYX, z, y, x));
            let clip_from_box =
                camera.clip_from_around(object.position.into()) * DMat4::from_quat(turn) * DMat4::from_scale(size);
            for index in FACES.iter().flat_map(|face| [0, 1, 2, 2, 1, 3].map(|place| face[place])) {
                let point = DVec3::from([0, 1, 2].map(|axis: u8| f64::from((index >> axis) & 1) - 0.5));
                vertices.push([(clip_from_box * point.extend(1.0)).as_vec4(), paint(object.color.unwrap())]);
            }
        }
        let (contents, usage) = (bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX);
        let buffer = GPU.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
        let mut pass = target.pass(encoder, &target.color, None);
        pass.set_viewport(corner.x as f32, corner.y as f32, camera.size.x as f32, camera.size.y as f32, 0.0, 1.0);
        pass.set_scissor_rect(corner.x, corner.y, camera.size.x, camera.size.y);
        pass.set_pipeline(&self.pipelines[usize::from(target.resolved.is_some())]);
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..vertices.len() as u32, 0..1);
    }
}

fn pipeline(format: TargetFormat, count: u32) -> wgpu::RenderPipeline {
    use wgpu::CompareFunction::{GreaterEqual, LessEqual};
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module = &GPU.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let buffers = &[Some(wgpu::VertexBufferLayout {
        array_stride: 32,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
    })];
    let (options, targets) = (wgpu::PipelineCompilationOptions::default, &[Some(format.color.into())]);
    GPU.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: options(), buffers },
        fragment: Some(wgpu::FragmentState { module, entry_point: None, compilation_options: options(), targets }),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: format.depth,
            depth_write_enabled: Some(true),
            depth_compare: Some(if format.convention == DepthConvention::Forward { LessEqual } else { GreaterEqual }),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        primitive: Default::default(),
        multisample: wgpu::MultisampleState { count, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
