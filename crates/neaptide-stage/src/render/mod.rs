//! Draws a stage: shadows, mirrors, the scene, the water, glass, then fog, tone mapping and FXAA.

mod camera;
mod context;
mod glass;
mod materials;
mod meshes;
mod objects;
mod pipelines;
mod shadows;
mod targets;
mod textures;

use glam::UVec2;
use neaptide::sim::check::Within;
use neaptide::{
    DepthConvention, Frame, Governor, Layer, Lighting, PassTimer, PassTimes, Quality, Sky, TargetFormat, View, Water,
};
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use crate::motion::Motion;
use crate::{CameraSettings, Error, LightSettings, Stage};
use camera::CameraUniform;
use context::Context;
use glass::Glass;
use objects::{Objects, Phase};
use pipelines::Pipelines;
use shadows::ShadowMaps;
use targets::{Post, SceneTarget};

/// The most pixels along either side of a picture: WebGPU's default limit for a texture.
pub const MAX_PICTURE_SIDE: u32 = 8192;

const COLOR: TextureFormat = TextureFormat::Rgba16Float;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;
/// It holds sRGB-encoded values, as PNG files and egui want them.
const PICTURE: TextureFormat = TextureFormat::Rgba8Unorm;
/// The fewest and the most texels along a face of the sky. Only clouds and panoramas need more than the fewest.
const SKY_SIZES: [u32; 2] = [128, 1024];

pub(crate) fn target_format() -> TargetFormat {
    TargetFormat::new(COLOR, DEPTH, DepthConvention::Reversed)
}

/// Draws any number of stages, one after another. It keeps the models of the last on the GPU.
pub struct Renderer {
    context: Context,
    water: Water,
    view: View,
    sky: (u32, Sky),
    /// The size that the sky would have had at the default quality.
    usual_sky_size: u32,
    governor: Option<Governor>,
    motion: Motion,
    objects: Objects,
    /// From the first scene that has transparent objects.
    glass: Option<Glass>,
    shadows: ShadowMaps,
    main: SceneTarget,
    mirrors: Vec<SceneTarget>,
    post: Post,
    /// The main target's colour, or the first mirror's.
    shown: TextureView,
}

impl Renderer {
    /// A renderer with nothing drawn yet.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, Error> {
        Self::with_samples(device, queue, 1)
    }

    /// The same, with 1 or 4 samples in each pixel of the scene and the water.
    pub fn with_samples(device: &wgpu::Device, queue: &wgpu::Queue, samples: u32) -> Result<Self, Error> {
        let mut format = target_format();
        format.sample_count = samples;
        let water = Water::new(device, queue, format)?;
        let context = Context {
            device: device.clone(),
            queue: queue.clone(),
            pipelines: Pipelines::new(device, samples),
            timer: PassTimer::default(),
        };
        let main = SceneTarget::new(&context, UVec2::ONE);
        Ok(Self {
            water,
            view: View::default(),
            sky: (SKY_SIZES[0], Sky::new(device, queue, SKY_SIZES[0])),
            usual_sky_size: 0,
            governor: None,
            motion: Motion::default(),
            objects: Objects::default(),
            glass: None,
            shadows: ShadowMaps::new(&context),
            mirrors: Vec::new(),
            post: Post::new(&context, UVec2::ONE),
            shown: main.color.clone(),
            main,
            context,
        })
    }

    /// Makes [`Renderer::draw`] return timings, if the device has `TIMESTAMP_QUERY`.
    pub fn set_timing(&mut self, on: bool) {
        self.context.timer = if on { PassTimer::new(&self.context.device) } else { PassTimer::default() };
        self.water.set_timer(self.context.timer.clone());
    }

    /// Compiles all that the water of the stages so far could come to need.
    pub fn compile(&self) {
        self.water.compile();
    }

    /// The wakes of the last frame's scene, for what disturbs its water without being one of its objects.
    pub fn wakes(&mut self) -> Option<&mut neaptide::Wakes> {
        self.motion.wakes_mut()
    }

    /// The water, for its hooks.
    pub fn water(&mut self) -> &mut Water {
        &mut self.water
    }

    /// Floating objects are simulated from time zero, so a frame is the same whatever came before it. With `live`
    /// they start again a few seconds before a frame that follows a change, so that nobody waits for them, rivers are
    /// drawn before they are solved, and a change of quality keeps the sky at the size that it has.
    pub fn set_live(&mut self, live: bool) {
        self.motion.live = live;
    }

    /// Draws the water within a governor's present limits, or with `None` as the scene asks.
    pub fn set_governor(&mut self, governor: Option<Governor>) {
        self.governor = governor;
    }

    /// Takes the helm from now on, as [`Simulation::steer`](crate::Simulation::steer) does.
    pub fn steer(&mut self, controls: Option<(f64, f64)>) {
        self.motion.controls = controls;
    }

    /// The last frame's finished picture: `Rgba8Unorm`, holding sRGB-encoded values.
    pub fn picture(&self) -> &TextureView {
        &self.post.picture
    }

    /// The last frame's linear radiance, as `Rgba16Float`.
    pub fn radiance(&self) -> &TextureView {
        &self.shown
    }

    /// How many mirrors the last frame drew.
    pub fn mirrors(&self) -> usize {
        self.mirrors.len()
    }

    /// Draws and submits one frame. `camera` stands in for the scene's own.
    pub fn draw(
        &mut self,
        stage: &Stage,
        camera: &CameraSettings,
        size: UVec2,
        time: f64,
    ) -> Result<Option<PassTimes>, Error> {
        if size.min_element() == 0 || size.max_element() > MAX_PICTURE_SIDE {
            return Err(Error::Gpu(format!(
                "a picture must be 1 to {MAX_PICTURE_SIDE} pixels each way, not {}x{}",
                size.x, size.y
            )));
        }
        camera.check().within("camera")?;
        let mut encoder = self.context.device.create_command_encoder(&Default::default());
        // What was recorded before an error is still submitted: the sky takes itself to be baked.
        let recorded = self.record(&mut encoder, stage, camera, size, time);
        let Context { device, queue, timer, .. } = &self.context;
        let times = timer.finish(device, queue, &mut encoder);
        queue.submit([encoder.finish()]);
        recorded.map(|()| times)
    }

    fn record(
        &mut self,
        encoder: &mut CommandEncoder,
        stage: &Stage,
        settings: &CameraSettings,
        size: UVec2,
        time: f64,
    ) -> Result<(), Error> {
        let (scene, mut camera) = (stage.scene(), settings.camera(size));
        self.sky.1.drift(encoder, time);
        let mut lighting = self.light(encoder, stage, size.y)?;
        let context = &self.context;
        if !self.motion.live {
            stage.world().still_at(time).exact().flow().into_iter().for_each(|flow| flow.solve_all());
        }
        self.water.update(encoder, stage.world(), time)?;
        if !self.motion.live {
            self.water.finish_compiling();
        }
        self.motion.advance(stage, time)?;
        let travelled = settings.follow.and_then(|index| self.motion.travelled(stage, index));
        camera.world_from_view.w_axis += travelled.unwrap_or_default().extend(0.0);
        self.objects.update(context, stage, &self.motion.transforms, camera.position())?;
        lighting.shadows = self.shadows.record(context, encoder, &self.objects, &camera, lighting.sun);

        self.view.settings = self.governor.as_ref().map_or(scene.render, |it| it.limit(scene.render));
        let mirrors = self.water.plan(&mut self.view, &camera)?;
        self.mirrors.resize_with(mirrors.len(), || SceneTarget::new(context, UVec2::ONE));
        let uniform = CameraUniform::new(scene, &lighting, camera.position()).under(self.sky.1.night());
        for (mirror, target) in mirrors.iter().zip(&mut self.mirrors) {
            target.prepare(
                context,
                &mirror.camera,
                uniform.mirrored_at(mirror.level - camera.position().y),
                camera.position(),
                &lighting,
                &self.shadows,
            );
            // That layer shows the whole target.
            target.scissor = (scene.render.layer != Layer::Mirror).then_some(mirror.scissor);
            target.draw(context, encoder, "mirror scene", &self.objects, &[Phase::Opaque, Phase::Mirrored], None);
            target.fog(context, encoder, scene, "mirror fog");
        }
        let images: Vec<_> = self.mirrors.iter().map(|it| it.resolve(encoder)).collect();

        let (main, layer) = (&mut self.main, scene.render.layer);
        main.prepare(context, &camera, uniform, camera.position(), &lighting, &self.shadows);
        let has_glass = layer == Layer::Final && self.objects.has_transparency();
        if has_glass {
            let glass = self.glass.get_or_insert_with(|| Glass::new(&self.water));
            glass.record_map(&self.water, encoder, &mut self.view, &lighting)?;
        }
        main.draw(context, encoder, "scene", &self.objects, &[Phase::Opaque], None);
        let glows = self.objects.glows_under(stage.world(), camera.position());
        let emission = glows.then(|| main.draw_emission(context, encoder, &self.objects));
        let mut frame = Frame::new(&main.color, &main.depth, &lighting, &images);
        frame.emission = emission.as_ref();
        (frame.wakes, frame.masks) = (self.motion.wakes(), &self.motion.masks);
        self.water.draw(encoder, &mut self.view, &frame)?;
        if has_glass && let Some(glass) = &mut self.glass {
            glass.draw(context, encoder, main, &self.objects, &self.view);
        }
        if layer == Layer::Final {
            main.fog(context, encoder, scene, "fog");
        }

        self.shown =
            images.first().filter(|_| layer == Layer::Mirror).cloned().unwrap_or_else(|| main.resolve(encoder)).color;
        if self.post.size != size {
            self.post = Post::new(context, size);
        }
        let exposure = settings.exposure.unwrap_or_else(|| scene.sky.exposure());
        self.post.record(context, encoder, &self.shown, layer, exposure);
        Ok(())
    }

    fn light(&mut self, encoder: &mut CommandEncoder, stage: &Stage, height: u32) -> Result<Lighting, Error> {
        let scene = stage.scene();
        // Clouds are costly to bake, so a small picture gets a small sky: 512 texels serve 400 to 1199 pixels.
        let cloudy = SKY_SIZES[0] << [130, 400, 1200].iter().filter(|least| height >= **least).count();
        let [usual, size] = [Quality::default(), scene.render.quality].map(|quality| {
            let wanted = match stage.panorama() {
                Some(panorama) => panorama.size()[0] / 4,
                None if scene.sky.cloud_cover == 0.0 => 0,
                None if quality >= Quality::High => 2 * cloudy,
                None => cloudy,
            };
            wanted.clamp(SKY_SIZES[0], SKY_SIZES[1])
        });
        // A new size bakes the clouds again, which a change of tier must not make anyone wait for.
        let is_kept = self.motion.live && self.usual_sky_size == usual;
        self.usual_sky_size = usual;
        if self.sky.0 != size && !is_kept {
            self.sky.0 = size;
            self.sky.1.resize(size);
        }
        self.sky.1.set_panorama(stage.panorama());
        self.sky.1.update(encoder, &scene.sky)?;
        let mut lighting = self.sky.1.lighting();
        lighting.lights = scene.light.iter().map(LightSettings::light).collect();
        Ok(lighting)
    }
}
