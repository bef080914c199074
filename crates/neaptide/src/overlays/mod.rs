//! What changes the look of the host's scene, before the surface is drawn and after.

mod falls;
mod spray;
mod submerged;

pub(crate) use falls::Falls;
pub(crate) use spray::Spray;
pub(crate) use submerged::{HULL_PROGRAMS, Submerged};

use neaptide_sim::internal::Entry;
use wgpu::RenderPass;

use crate::bindings::Ready;
use crate::gpu::shaders::{OVERLAYS_BANKS, OVERLAYS_BLANK, OVERLAYS_SAND, SCENE_TILES};
use crate::gpu::{Context, Depth, Program, Raster, Target, blends};
use crate::plan::Snapshot;

static BLANK: Raster =
    Raster::new(&OVERLAYS_BLANK, ["blank_vertex", "blank_fragment"], Target::Overlay(Depth::Ignored));
static SAND: Raster = Raster {
    blend: blends::MULTIPLY,
    ..Raster::new(&OVERLAYS_SAND, ["sand_vertex", "sand_fragment"], Target::Overlay(Depth::Ignored))
};

static BANKS: Raster = Raster {
    blend: blends::MULTIPLY,
    ..Raster::new(&OVERLAYS_BANKS, ["banks_vertex", "banks_fragment"], Target::Overlay(Depth::Ignored))
};

/// Those that a world may come to need.
pub(crate) fn programs(world: &Snapshot) -> Vec<Program> {
    let mut programs = [&submerged::PROGRAMS[..], &spray::PROGRAMS[..]].concat();
    if world.still.layout.entries.iter().any(|entry| world.still.feels_ground(entry)) {
        programs.push(Program::Raster(&SAND, 0));
        programs.extend(spray::SURF_PROGRAMS);
    }
    let glows = |entry: &Entry| entry.body.finish(world.time).emission.max_element() > 0.0;
    if world.still.layout.entries.iter().any(|entry| entry.body.settings().fill.is_some() || glows(entry)) {
        programs.push(Program::Raster(&BANKS, 0));
    }
    if world.still.flow().is_some() {
        programs.extend(falls::PROGRAMS);
    }
    programs
}

/// Hides the host's scene, for a debug layer.
pub(crate) fn draw_blank(context: &Context, pass: &mut RenderPass) {
    pass.set_pipeline(&context.raster(&BLANK, 0));
    pass.draw(0..3, 0..1);
}

/// Darkens what the swash of each coast has wetted, and the banks of each filled lake. Lights those of one that glows.
pub(crate) fn draw_wet_sand(context: &Context, pass: &mut RenderPass, bodies: &[Ready]) {
    for body in
        bodies.iter().filter(|it| it.body.ground().is_some() || it.body.damp_width > 0.0 || it.body.lights_banks())
    {
        let program = if body.body.ground().is_some() { &SAND } else { &BANKS };
        draw(context, pass, body, (program, 0), 6 * SCENE_TILES * SCENE_TILES, 1);
    }
}

/// The program has the body's features, and those given with it.
fn draw(
    context: &Context,
    pass: &mut RenderPass,
    body: &Ready,
    (program, features): (&'static Raster, u32),
    vertices: u32,
    instances: u32,
) {
    body.bind(pass);
    pass.set_pipeline(&context.raster(program, body.features | features));
    pass.draw(0..vertices, 0..instances);
}
