//! The pipelines of each shape: one for its top, and one for its underside.

use neaptide_sim::{BodyKind, internal::Entry};
use wgpu::Face;

use crate::gpu::shaders::{
    self, CAUSTICS, CLIPPED, COARSE, COAST, CONTACT_FOAM, IMMERSED, LAYERS, Lip, Quad, RIVER, SSR, STYLED, Segment,
    Tile,
};
use crate::gpu::{Depth, Kernel, Program, Raster, Shader, Target, blends};
use crate::plan::Snapshot;

/// All that a plain body's material may have.
pub(super) const MATERIAL: u32 = (IMMERSED - 1) & !(COAST | RIVER | STYLED);
const CULLS: [Face; 2] = [Face::Back, Face::Front];

const fn tiles(shader: &'static Shader, side: usize, shape: u32) -> Raster {
    let entry_points = [["top_vertex", "top_fragment"], ["underside_vertex", "underside_fragment"]][side];
    Raster {
        instances: Some(Tile::INSTANCES),
        cull: Some(CULLS[side]),
        features: shape | IMMERSED,
        optional: MATERIAL | CLIPPED | STYLED | LAYERS | if shape == COAST { COARSE } else { 0 },
        ..Raster::new(shader, entry_points, Target::Surface(Depth::Written))
    }
}

/// Their features are fixed, so that a mouth's two draws have one vertex shader.
const fn segments(fragment: &'static str, side: usize, depth: Depth) -> Raster {
    Raster {
        instances: Some(Segment::INSTANCES),
        cull: Some(CULLS[side]),
        blend: if matches!(depth, Depth::Overlaid) { blends::OVER } else { None },
        features: MATERIAL | COAST | RIVER,
        optional: CLIPPED | STYLED | LAYERS,
        ..Raster::new(&shaders::SURFACE_SEGMENTS, ["segment_vertex", fragment], Target::Surface(depth))
    }
}

const fn quads(fragment: &'static str, side: usize) -> Raster {
    Raster {
        instances: Some(Quad::INSTANCES),
        cull: Some(CULLS[side]),
        blend: blends::OVER,
        features: RIVER | IMMERSED,
        optional: MATERIAL | CLIPPED | STYLED | LAYERS,
        ..Raster::new(&shaders::SURFACE_SHEETS, ["sheet_vertex", fragment], Target::Surface(Depth::Written))
    }
}

pub(super) static OPEN: [Raster; 2] = [tiles(&shaders::SURFACE_TILES, 0, 0), tiles(&shaders::SURFACE_TILES, 1, 0)];
pub(super) static COASTAL: [Raster; 2] =
    [tiles(&shaders::SURFACE_TILES_COAST, 0, COAST), tiles(&shaders::SURFACE_TILES_COAST, 1, COAST)];
pub(super) static MOUTH: [Raster; 2] =
    [segments("mouth_top_fragment", 0, Depth::Written), segments("mouth_underside_fragment", 1, Depth::Written)];
pub(super) static STREAM: [Raster; 2] =
    [segments("stream_top_fragment", 0, Depth::Overlaid), segments("stream_underside_fragment", 1, Depth::Overlaid)];
pub(super) static FLOWING: [Raster; 2] = [quads("sheet_top_fragment", 0), quads("sheet_underside_fragment", 1)];
pub(super) static FIND_LIPS: Kernel = Kernel { shader: &shaders::SURFACE_CRESTS, entry_point: "find_lips" };
/// A lip is too rough and too thick for what these features add.
pub(super) static LIPS: Raster = Raster {
    instances: Some(Lip::INSTANCES),
    features: MATERIAL & !(SSR | CAUSTICS | CONTACT_FOAM) | COAST | IMMERSED,
    optional: STYLED | LAYERS,
    ..Raster::new(&shaders::SURFACE_LIPS, ["lip_vertex", "lip_fragment"], Target::Surface(Depth::Written))
};

/// Those that can draw whatever a world's bodies come to need.
pub(crate) fn programs(world: &Snapshot) -> Vec<Program> {
    let (mut programs, entries) = (Vec::new(), &world.still.layout.entries);
    let shapes = [
        (&OPEN, entries.iter().any(|it| !world.is_shaped(it) && it.body.settings().kind != BodyKind::River)),
        (&COASTAL, entries.iter().any(|it| world.is_shaped(it))),
        (&STREAM, entries.iter().any(|it| it.river.is_some())),
        (&FLOWING, world.still.flow().is_some()),
        (&MOUTH, entries.iter().flat_map(|it| &it.river).any(|river| river.mouths.iter().any(Option::is_some))),
    ];
    let is_styled = |entry: &Entry| [world.time, f64::MAX].iter().any(|time| entry.body.finish(*time).is_patterned());
    let styled = STYLED * u32::from(entries.iter().any(is_styled));
    for ([top, underside], _) in shapes.into_iter().filter(|(_, is_there)| *is_there) {
        let variants = [(top, CLIPPED | COARSE), (top, COARSE), (underside, CLIPPED | COARSE), (top, 0)];
        programs.extend(variants.map(|(raster, needs)| Program::Raster(raster, MATERIAL | styled | needs)));
    }
    if entries.iter().any(|it| world.still.feels_ground(it)) {
        programs.extend([Program::Kernel(&FIND_LIPS), Program::Raster(&LIPS, styled)]);
    }
    programs
}
