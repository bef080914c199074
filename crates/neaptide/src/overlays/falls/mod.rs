//! Waterfalls: their sheets, their mist, and the rock that they wet.
//!
//! What is solid of a sheet is drawn before the host's scene is copied, so the water reflects it like any other thing.
//! The rest is blended over the water.

use std::f64::consts::FRAC_PI_4;
use std::ops::Range;

use glam::{DVec3, Vec3, Vec3Swizzles, Vec4, vec4};
use neaptide_sim::internal::{Lip, Sheet};
use wgpu::{BufferUsages, RenderPass};

use crate::bindings::{Ready, ViewBindings};
use crate::gpu::shaders::{self, Brink, FALL_STEPS, PATTERN_REPEAT_M, Plunge};
use crate::gpu::{self, Context, Depth, Program, Raster, Shader, Target, blends};

const LABEL: &str = "water falls";
/// For each brink.
const MIST_SPRITES: u32 = 4;
/// A fall's spray wets rock out to so many metres, and this share of its height more.
const WETTED: [f32; 2] = [3.0, 0.35];

const fn brinks(shader: &'static Shader, entry_points: [&'static str; 2]) -> Raster {
    let raster = Raster::new(shader, entry_points, Target::Overlay(Depth::Tested));
    Raster { instances: Some(Brink::INSTANCES), blend: blends::OVER, ..raster }
}

static SOLID: Raster = Raster {
    target: Target::Surface(Depth::Written),
    blend: None,
    ..brinks(&shaders::OVERLAYS_FALLS_SHEET, ["solid_fall_vertex", "solid_fall_fragment"])
};
static SHEER: Raster = brinks(&shaders::OVERLAYS_FALLS_SHEET, ["sheer_fall_vertex", "sheer_fall_fragment"]);
static MIST: Raster = brinks(&shaders::OVERLAYS_FALLS_MIST, ["mist_vertex", "mist_fragment"]);
static WET: Raster = Raster {
    instances: Some(Plunge::INSTANCES),
    blend: blends::MULTIPLY,
    ..Raster::new(&shaders::OVERLAYS_FALLS_WET, ["wet_vertex", "wet_fragment"], Target::Overlay(Depth::Ignored))
};

pub(super) static PROGRAMS: [Program; 4] =
    [Program::Raster(&SOLID, 0), Program::Raster(&SHEER, 0), Program::Raster(&MIST, 0), Program::Raster(&WET, 0)];

/// What one view keeps.
#[derive(Default)]
pub(crate) struct Falls {
    /// For the pass that comes before there is a scene.
    pub bindings: ViewBindings,
    brinks: gpu::Growing,
    plunges: gpu::Growing,
    /// In this frame: the place of each body that has falls, with its brinks, and the count of plunges.
    runs: Vec<(usize, Range<u32>)>,
    plunge_count: u32,
}

impl Falls {
    /// Takes those of the sheets in view, and says whether there are any.
    pub fn write(&mut self, Context { device, queue, .. }: &Context, bodies: &[Ready], eye: DVec3) -> bool {
        let (mut brinks, mut plunges) = (Vec::new(), Vec::new());
        self.runs.clear();
        for (place, body) in bodies.iter().enumerate() {
            let first = brinks.len();
            for sheet in body.visible.sheets().iter().map(|seen| &seen.sheet) {
                let offset = sheet.origin.extend(0.0).xzy() - eye;
                for lip in sheet.lips.iter().filter(|lip| lip.river == body.visible.id.index()) {
                    brinks.push(brink(sheet, lip, offset));
                    gather(&mut plunges, lip, offset);
                }
            }
            self.runs.extend((brinks.len() > first).then_some((place, first as u32..brinks.len() as u32)));
        }
        if !brinks.is_empty() {
            self.brinks.write(device, queue, LABEL, &brinks, BufferUsages::VERTEX);
            self.plunges.write(device, queue, LABEL, &plunges, BufferUsages::VERTEX);
        }
        self.plunge_count = plunges.len() as u32;
        !brinks.is_empty()
    }

    pub fn draw_solid(&self, context: &Context, pass: &mut RenderPass, bodies: &[Ready]) {
        self.draw(context, pass, bodies, &SOLID, 6 * FALL_STEPS);
    }

    pub fn draw_wet_rock(&self, context: &Context, pass: &mut RenderPass, bodies: &[Ready]) {
        let Some(((place, _), plunges)) = self.runs.first().zip(self.plunges.get()) else { return };
        pass.set_vertex_buffer(0, plunges.slice(..));
        super::draw(context, pass, &bodies[*place], (&WET, 0), 6, self.plunge_count);
    }

    pub fn draw_sheer(&self, context: &Context, pass: &mut RenderPass, bodies: &[Ready], has_mist: bool) {
        self.draw(context, pass, bodies, &SHEER, 6 * FALL_STEPS);
        if has_mist {
            self.draw(context, pass, bodies, &MIST, 6 * MIST_SPRITES);
        }
    }

    fn draw(
        &self,
        context: &Context,
        pass: &mut RenderPass,
        bodies: &[Ready],
        program: &'static Raster,
        vertices: u32,
    ) {
        let Some(buffer) = self.brinks.get() else { return };
        for (place, brinks) in &self.runs {
            bodies[*place].bind(pass);
            pass.set_pipeline(&context.raster(program, 0));
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..vertices, brinks.clone());
        }
    }
}

/// `offset` is from the camera to the sheet's origin.
fn brink(sheet: &Sheet, lip: &Lip, offset: DVec3) -> Brink {
    let [first_place, second_place] = lip.jets.map(|jet| (jet.start.as_dvec3() + offset).as_vec3().extend(jet.seconds));
    let [first_flow, second_flow] = lip.jets.map(|jet| jet.velocity.extend(jet.flux).extend(jet.foam));
    // Distance is measured across the nearest of eight directions to the flow's, so the pattern runs on along a stair.
    let way = (lip.jets[0].velocity + lip.jets[1].velocity).as_dvec2();
    let across = neaptide_core::unit((libm::atan2(way.y, way.x) / FRAC_PI_4).round() * FRAC_PI_4).perp();
    let origin = across.dot(sheet.origin).rem_euclid(PATTERN_REPEAT_M.into());
    let [first, second] = lip.jets.map(|jet| (origin + across.dot(jet.start.xz().as_dvec2())) as f32);
    let [first_inner, second_inner] = lip.jets.map(|jet| f32::from(!jet.is_at_edge));
    Brink { first_place, first_flow, second_place, second_flow, ends: vec4(first, second, first_inner, second_inner) }
}

/// Adds a lip's water to the box of the fall that it is near, or to a new one.
fn gather(plunges: &mut Vec<Plunge>, lip: &Lip, offset: DVec3) {
    let points = lip.jets.iter().flat_map(|jet| [jet.start, jet.end()]).map(|it| (it.as_dvec3() + offset).as_vec3());
    let (mut least, mut most) = points.fold((Vec3::MAX, Vec3::MIN), |(least, most), it| (least.min(it), most.max(it)));
    let reach = |least: Vec3, most: Vec3| WETTED[0] + WETTED[1] * (most.y - least.y);
    plunges.retain(|other| {
        let (low, high) = (other.least.truncate(), other.most.truncate());
        let is_apart = (low - most).max(least - high).max_element() > other.least.w;
        if !is_apart {
            (least, most) = (least.min(low), most.max(high));
        }
        is_apart
    });
    plunges.push(Plunge { least: least.extend(reach(least, most)), most: Vec4::from((most, 0.0)) });
}
