//! The spray of gales, breakers, bows and splashes.

use glam::{DVec2, DVec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use neaptide_sim::BodyId;
use wgpu::{BindGroup, BufferUsages, CommandEncoder, RenderPass, TextureFormat, TextureUsages};

use super::draw;
use crate::bindings::Ready;
use crate::fields::wakes::marks::{SPRAY_S, is_kind};
use crate::gpu::shaders::{
    self, FIRST_BUBBLE_VERTEX, FIRST_VEIL_VERTEX, KIND_BOW, KIND_SPLASH, KIND_TRACK, Mark, PlacingGroup, SPRAY_WIND,
    SPRITE_SIDE, SurfGroup, VEIL_HEIGHT, VEIL_LENGTH,
};
use crate::gpu::{self, Context, Depth, Group, Kernel, Pool, Program, Raster, Shader, Target, blends};
use crate::host::Camera;
use crate::plan::is_within;

const LABEL: &str = "water spray";
const SPRITE_VERTICES: u32 = 6 * SPRITE_SIDE * SPRITE_SIDE;
/// A mark throws so many droplets. Where they are a half or a quarter of a pixel wide, fewer stand for them.
const DROPLETS: [u32; 3] = [192, 48, 12];
/// The first vertex and the quads of what a mark may draw: those droplets, a sheet, or bubbles.
const LOTS: [(u32, u32); 5] = [
    (0, DROPLETS[0]),
    (0, DROPLETS[1]),
    (0, DROPLETS[2]),
    (FIRST_VEIL_VERTEX, VEIL_LENGTH * VEIL_HEIGHT),
    (FIRST_BUBBLE_VERTEX, 400),
];
/// A large droplet's radius for each root of a metre of beam, as in `droplets.wesl`.
const DROPLET_RADIUS: f64 = 0.02;
/// What is narrower than so many pixels throws no sheet.
const LEAST_VEIL_PIXELS: f64 = 3.0;

const fn sprites(shader: &'static Shader, entry_points: [&'static str; 2]) -> Raster {
    Raster { blend: blends::OVER, ..Raster::new(shader, entry_points, Target::Overlay(Depth::Tested)) }
}

static SPINDRIFT: Raster = sprites(&shaders::OVERLAYS_SPRAY_SPINDRIFT, ["spindrift_vertex", "spindrift_fragment"]);
static THROW: Kernel = Kernel { shader: &shaders::OVERLAYS_SPRAY_PLACING, entry_point: "throw_spray" };
static SURF: Raster = sprites(&shaders::OVERLAYS_SPRAY_SURF, ["surf_spray_vertex", "surf_spray_fragment"]);
static DROPS: Raster = Raster {
    instances: Some(Mark::INSTANCES),
    ..sprites(&shaders::OVERLAYS_SPRAY_DROPLETS, ["droplet_vertex", "droplet_fragment"])
};

pub(super) static PROGRAMS: [Program; 2] = [Program::Raster(&DROPS, 0), Program::Raster(&SPINDRIFT, 0)];
pub(super) static SURF_PROGRAMS: [Program; 2] = [Program::Kernel(&THROW), Program::Raster(&SURF, 0)];

/// What one view keeps.
#[derive(Default)]
pub(crate) struct Spray {
    /// For each ocean with surf: the groups that write and read its sprites, and their texture.
    thrown: Pool<BodyId, ([BindGroup; 2], gpu::Texture)>,
    marks: gpu::Growing,
}

impl Spray {
    /// Places the sprites over each body's breakers.
    pub fn throw(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        view: &BindGroup,
        camera: &Camera,
        bodies: &[Ready],
    ) {
        self.thrown.age(|_, _, _| true);
        for body in bodies.iter().filter(|body| body.has_surf_near(camera)) {
            let ([placing, _], _) = self.thrown.get(body.visible.id, || {
                let (size, usage) = ([SPRITE_SIDE, SPRITE_SIDE, 1], TextureUsages::STORAGE_BINDING);
                let texture = gpu::texture(&context.device, LABEL, size, 1, TextureFormat::Rgba32Uint, usage);
                let view = texture.create_view(&Default::default());
                let placing = context.bind(PlacingGroup::LAYOUT, &PlacingGroup { thrown: view.clone() });
                ([placing, context.bind(SurfGroup::LAYOUT, &SurfGroup { placed: view })], texture)
            });
            let mut pass = context.compute_pass(encoder, LABEL);
            body.bind_kernel(&mut pass, view, placing);
            context.set_kernel(&mut pass, &THROW);
            pass.dispatch_workgroups(SPRITE_SIDE / 8, SPRITE_SIDE / 8, 1);
        }
    }

    /// It changes the pass's fourth group.
    pub fn draw(
        &mut self,
        context: &Context,
        pass: &mut RenderPass,
        camera: &Camera,
        bodies: &[Ready],
        marks: &[Mark],
    ) {
        if let Some(nearest) = bodies.iter().find(|body| body.visible.ribbon.is_none())
            && nearest.body.waves.wind().speed > SPRAY_WIND
            && nearest.visible.sides.top
        {
            draw(context, pass, nearest, (&SPINDRIFT, 0), SPRITE_VERTICES, 1);
        }
        for (id, ([_, placed], _)) in self.thrown.used(0) {
            let Some(body) = bodies.iter().find(|body| body.visible.id == *id) else { continue };
            pass.set_bind_group(3, placed, &[]);
            draw(context, pass, body, (&SURF, 0), SPRITE_VERTICES, 1);
        }
        let lots = by_size(camera, marks, bodies.iter().any(|body| body.visible.is_immersed));
        let Some(body) = bodies.first().filter(|_| lots.iter().any(|lot| !lot.is_empty())) else { return };
        let instances = self.marks.write(&context.device, &context.queue, LABEL, &lots.concat(), BufferUsages::VERTEX);
        body.bind(pass);
        pass.set_pipeline(&context.raster(&DROPS, body.features));
        pass.set_vertex_buffer(0, instances.slice(..));
        let mut first = 0;
        for (lot, (start, quads)) in lots.iter().zip(LOTS).filter(|(lot, _)| !lot.is_empty()) {
            pass.draw(start..start + 6 * quads, first..first + lot.len() as u32);
            first += lot.len() as u32;
        }
    }
}

/// The marks that may be in view, for each of [`LOTS`].
fn by_size(camera: &Camera, marks: &[Mark], is_immersed: bool) -> [Vec<Mark>; 5] {
    let (sides, pixel_width, mut lots) = (camera.sides(), camera.pixel_width(), <[Vec<Mark>; 5]>::default());
    for mark in marks {
        let place = mark.old_motion.xy().extend(mark.old_state.w).xzy().as_dvec3();
        let flight = DVec3::splat((mark.old_motion.zw().length() * (mark.old_state.x + 1.0) + mark.size.y).into());
        if is_within(&sides, [place - flight, place + flight]) {
            let pixel = pixel_width.dot(DVec2::new(1.0, place.length()));
            let tier =
                ((pixel / (DROPLET_RADIUS * f64::from(mark.size.y.sqrt()))).log2() as usize).min(DROPLETS.len() - 1);
            let is_flying = f64::from(mark.old_state.x) < SPRAY_S;
            if is_flying && !is_kind(mark, KIND_BOW) {
                lots[tier].push(Mark { level: Vec4::splat((DROPLETS[0] / DROPLETS[tier]) as f32), ..*mark });
            }
            if is_flying && !is_kind(mark, KIND_TRACK) && f64::from(mark.size.y) > LEAST_VEIL_PIXELS * pixel {
                lots[3].push(*mark);
            }
            if is_kind(mark, KIND_SPLASH) && is_immersed {
                lots[4].push(*mark);
            }
        }
    }
    lots
}
