//! Copies the host's colour, which the water then draws over, linearises its depth, so that later shaders see one
//! convention, and sums up where it comes near the water, so that they skip what cannot be seen.

use std::mem::offset_of;

use glam::{DVec2, UVec2};
use wgpu::{BufferUsages, CommandEncoder, TextureFormat, TextureUsages, TextureView, TextureViewDimension as Shape};

use crate::fields::caustics::Gate;
use crate::gpu::shaders::{
    self, CopyGroup, EMISSION_THREADS, EmissionGroup, FAINTEST, HIGHEST_DAMP_M, HIGHEST_GLOW_M, HIGHEST_SWASH_M,
    SCENE_TILES, SceneSummary, SummaryGroup, Survey, TILE_WORDS,
};
use crate::gpu::{self, Bound, Cached, Context, Kernel, Program, Uniform};
use crate::host::{Camera, Frame, TargetFormat};
use crate::plan::{Body, WAKE_BOUND_M};

const LABEL: &str = "water scene copy";
/// A smaller tile would leave threads idle.
const LEAST_TILE_PIXELS: u32 = 16;
/// All but one wave in five thousand stays within this share of a body's bound.
const USUAL_SHARE: f64 = 0.6;
/// What stays so many widths of contact foam under the still level has the foam of shallows alone, and no ring.
const PIERCING_WIDTHS: f64 = 0.25;

/// For one sample, for four, and for four with a resolved colour.
static COPIES: [Kernel; 3] = [
    Kernel { shader: &shaders::SCENE_COPY, entry_point: "copy_scene" },
    Kernel { shader: &shaders::SCENE_COPY_MULTISAMPLED, entry_point: "copy_scene" },
    Kernel { shader: &shaders::SCENE_COPY_MULTISAMPLED_RESOLVED, entry_point: "copy_scene" },
];
static EMISSION: Kernel = Kernel { shader: &shaders::SCENE_EMISSION, entry_point: "copy_emission" };
static SUM_UP: Kernel = Kernel { shader: &shaders::SCENE_SUMMARY, entry_point: "sum_up_scene" };

/// The host's scene, as the surface's shaders bind it.
#[derive(Clone, PartialEq)]
pub(crate) struct Scene {
    pub color: TextureView,
    /// Along the view axis, in metres.
    pub depth: TextureView,
    pub summary: wgpu::Buffer,
}

/// Where the water in view is, in heights from the camera.
pub(crate) struct Interest {
    water: DVec2,
    waterline: DVec2,
    swash: DVec2,
    deepest: f64,
    contact_width: f64,
    /// An underside shows the host's sky.
    has_sky: bool,
}

/// One view's copy.
#[derive(Default)]
pub(crate) struct SceneCopy {
    uniform: Uniform,
    /// The tiles' ranges, and their summary.
    buffers: Option<[gpu::Buffer; 2]>,
    targets: Cached<(UVec2, u32), (Scene, [gpu::Texture; 2])>,
    /// It goes by the host's textures, as a host may make new views of them for each frame.
    group: Cached<([wgpu::Texture; 2], Scene), wgpu::BindGroup>,
    summing: Bound<SummaryGroup>,
    emitting: Bound<EmissionGroup>,
    /// From the first frame with an emission, the copy has a layer for it.
    has_emitted: bool,
}

/// Those that a frame of this format may need.
pub(crate) fn programs(format: &TargetFormat) -> Vec<Program> {
    let copies = if format.sample_count > 1 { &COPIES[1..] } else { &COPIES[..1] };
    copies.iter().chain([&SUM_UP, &EMISSION]).map(Program::Kernel).collect()
}

pub(crate) fn tile_size(camera: &Camera) -> UVec2 {
    camera.size.map(|pixels| pixels.div_ceil(SCENE_TILES).max(LEAST_TILE_PIXELS))
}

/// How far foam reaches from what pierces a body's waves, in metres. Still water makes none.
pub(crate) fn contact_width(body: &Body) -> f32 {
    let (height, scale) = (body.significant_height(), body.entry.body.settings().contact_foam.unwrap_or(1.0));
    1.6 * height.sqrt() * neaptide_core::smoothstep(0.03, 0.2, height) * scale as f32
}

impl Scene {
    /// Stands in where there is no scene.
    pub fn absent(Context { stand_ins, .. }: &Context) -> Self {
        let summary = wgpu::Buffer::clone(&stand_ins.zeros);
        Self { color: stand_ins.word_layers.clone(), depth: stand_ins.black.clone(), summary }
    }

    /// It is open if anything can be seen under the water.
    pub fn bed_gate(&self) -> Gate<'_> {
        (&self.summary, offset_of!(SceneSummary, has_bed) as u64)
    }
}

impl Interest {
    pub fn new<'a>(
        bodies: impl Iterator<Item = &'a Body<'a>>,
        eye_y: f64,
        time: f64,
        has_wakes: bool,
        has_sky: bool,
    ) -> Self {
        let nothing = DVec2::new(f64::MAX, f64::MIN);
        let mut all =
            Self { water: nothing, waterline: nothing, swash: nothing, deepest: f64::MAX, contact_width: 0.0, has_sky };
        let widen = |range: &mut DVec2, [low, high]: [f64; 2]| *range = DVec2::new(range.x.min(low), range.y.max(high));
        for body in bodies {
            let room = body.room(USUAL_SHARE * body.bound() + if has_wakes { WAKE_BOUND_M } else { 0.0 });
            let (low, high, width) = (room.min.y - eye_y, room.max.y - eye_y, f64::from(contact_width(body)));
            let level = body.room(0.0).min.y - eye_y;
            widen(&mut all.water, [level, high]);
            widen(&mut all.waterline, [level - PIERCING_WIDTHS * width, high + width / 4.0]);
            if body.ground().is_some() {
                widen(&mut all.swash, [-HIGHEST_SWASH_M, HIGHEST_SWASH_M].map(|rise| level + f64::from(rise)));
            } else if body.lights_banks() {
                widen(&mut all.swash, [-HIGHEST_DAMP_M, HIGHEST_GLOW_M].map(|rise| level + f64::from(rise)));
            } else if body.damp_width > 0.0 {
                widen(&mut all.swash, [-HIGHEST_DAMP_M, HIGHEST_DAMP_M].map(|rise| level + f64::from(rise)));
            }
            all.deepest = all
                .deepest
                .min(low + f64::from(FAINTEST).ln() / body.entry.body.medium(time).extinction.min_element().max(1e-9));
            all.contact_width = all.contact_width.max(width);
        }
        all
    }

    fn survey(&self, camera: &Camera, frame: &Frame, format: &TargetFormat) -> Survey {
        let inverse = camera.clip_from_view.inverse();
        Survey {
            depth_row: (-inverse.row(2)).as_vec4(),
            height_row: (camera.rotation() * inverse).row(1).as_vec4(),
            divisor_row: inverse.row(3).as_vec4(),
            corner: frame.viewport.unwrap_or_default(),
            size: camera.size,
            tile_size: tile_size(camera),
            pixel_width: camera.pixel_width().as_vec2(),
            water_heights: self.water.as_vec2(),
            waterline_heights: self.waterline.as_vec2(),
            swash_heights: self.swash.as_vec2(),
            deepest: self.deepest as f32,
            contact_width: self.contact_width as f32,
            far: format.convention.far(),
            has_sky: self.has_sky.into(),
            environment_scale: frame.lighting.environment_scale,
            ..bytemuck::Zeroable::zeroed()
        }
    }
}

impl SceneCopy {
    pub fn record(
        &mut self,
        (context, encoder): (&Context, &mut CommandEncoder),
        format: &TargetFormat,
        camera: &Camera,
        frame: &Frame,
        interest: &Interest,
    ) -> Scene {
        let (device, is_multisampled) = (&context.device, format.sample_count > 1);
        let copy = &COPIES[usize::from(is_multisampled) + usize::from(frame.resolved.is_some())];
        let survey = self.uniform.write(context, LABEL, &interest.survey(camera, frame, format));
        let [ranges, summary] = &*self.buffers.get_or_insert_with(|| {
            let sizes =
                [(TILE_WORDS * SCENE_TILES * SCENE_TILES) as usize * size_of::<u32>(), size_of::<SceneSummary>()];
            sizes.map(|size| gpu::buffer(device, LABEL, size, BufferUsages::STORAGE | BufferUsages::COPY_SRC))
        });
        self.has_emitted |= frame.emission.is_some();
        let layers = 1 + u32::from(is_multisampled) + u32::from(self.has_emitted);
        let (scene, _) = &*self.targets.get((camera.size, layers), |&(size, layers)| {
            let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
            let textures =
                [("water scene layers", layers, TextureFormat::R32Uint), (LABEL, 1, TextureFormat::R32Float)].map(
                    |(label, layers, format)| gpu::texture(device, label, [size.x, size.y, layers], 1, format, usage),
                );
            let (color, depth) =
                (gpu::view(&textures[0], Shape::D2Array, None), gpu::view(&textures[1], Shape::D2, None));
            (Scene { color, depth, summary: wgpu::Buffer::clone(summary) }, textures)
        });
        let color = frame.resolved.unwrap_or(frame.color);
        let sources = [color, frame.depth].map(|view| view.texture().clone());
        let group = self.group.get((sources, scene.clone()), |([_, depth], scene)| {
            let aspect = wgpu::TextureAspect::DepthOnly;
            let group = CopyGroup {
                survey: survey.clone(),
                host_color: color.clone(),
                host_depth: depth.create_view(&wgpu::TextureViewDescriptor { aspect, ..Default::default() }),
                copied_color: scene.color.clone(),
                copied_depth: scene.depth.clone(),
                tile_ranges: wgpu::Buffer::clone(ranges),
            };
            context.bind(copy.shader.groups[0].expect("the kernel has bindings"), &group)
        });
        let emitting = frame.emission.map(|emission| EmissionGroup {
            survey: survey.clone(),
            emitted: emission.color.clone(),
            emitted_depth: emission.depth.clone(),
            linear_depth: scene.depth.clone(),
            layers: scene.color.clone(),
        });
        let summing = SummaryGroup {
            survey,
            tile_ranges: wgpu::Buffer::clone(ranges),
            summed: scene.summary.clone(),
            sky: frame.lighting.environment.as_ref().unwrap_or(&context.stand_ins.white_cube).clone(),
            bilinear: context.stand_ins.repeating.clone(),
        };
        encoder.clear_buffer(ranges, 0, None);
        let mut pass = context.compute_pass(encoder, LABEL);
        let tiles = (camera.size + tile_size(camera) - 1) / tile_size(camera);
        context.dispatch(&mut pass, copy, group, [tiles.x, tiles.y, 1]);
        context.dispatch(
            &mut pass,
            &SUM_UP,
            &self.summing.get(context, summing),
            [SCENE_TILES / 8, SCENE_TILES / 4, 1],
        );
        if let Some(group) = emitting {
            let [x, y] = camera.size.to_array().map(|pixels| pixels.div_ceil(EMISSION_THREADS));
            context.dispatch(&mut pass, &EMISSION, &self.emitting.get(context, group), [x, y, 1]);
        }
        scene.clone()
    }
}
