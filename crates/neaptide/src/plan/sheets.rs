//! Rivers with springs as sheets: a quad between each four cells of their flow, of which any is wet.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, UVec4, Vec2, Vec3Swizzles, Vec4};
use neaptide_sim::internal::{Bounds, Effort, Sheet, Spot, Station, sheet_places, sort_by};

use super::{Ribbon, Snapshot};
use crate::gpu::shaders::{DEEPEST_QUAD_CELLS, HIGHEST_WAVE_CELLS, MOST_MOTION_OF_QUAD, Quad, WAVY_CELLS};
use crate::host::Camera;

/// A view that waits for a solve gives it so many slices of effort in each frame, less those that edits have taken.
const SLICES: f64 = 2.0;

/// A sheet that a camera sees.
#[derive(Clone)]
pub(crate) struct SeenSheet {
    pub sheet: Arc<Sheet>,
    pub bounds: Bounds,
    /// Whether its standing waves are near enough to move its mesh.
    pub is_near: bool,
}

/// The quads of one river in one sheet. Those with standing waves come first.
pub(crate) struct Quads {
    pub river: u32,
    /// Whether they fade into a lake or the sea.
    pub are_fading: bool,
    pub wavy: Range<u32>,
    pub flat: Range<u32>,
}

/// What a camera sees of each river, by its id. The solve of those parts goes on a little, the nearest first.
pub(super) fn find(world: &Snapshot, camera: &Camera, sees: impl Fn(&Bounds) -> bool) -> Vec<(u32, Ribbon)> {
    let (Some(flow), eye) = (world.still.flow(), camera.eye()) else { return Vec::new() };
    let distance = |bounds: &Bounds| eye.clamp(bounds.min, bounds.max).distance(eye);
    let mut pages: Vec<_> = flow.boxes.search(|it| sees(it) || it.meets(eye.xz(), eye.xz())).collect();
    sort_by(&mut pages, |a, b| distance(a.1).total_cmp(&distance(b.1)));
    let mut effort = Effort(((SLICES - world.load) * Effort::SLICE.0 as f64) as i64);
    pages.iter().all(|(page, _)| !world.is_drafting && flow.solve(*page, &mut effort));

    let mut rivers = Vec::<(u32, Ribbon)>::new();
    for (page, bounds) in pages {
        let (sheet, is_near) = (flow.sheet(page, true), distance(bounds) < f64::from(WAVY_CELLS) * flow.cell());
        for &river in &sheet.rivers {
            let place = rivers.iter().position(|it| it.0 == river).unwrap_or_else(|| {
                rivers.push((river, Ribbon::of_sheets(nearest(world, sheet, eye.xz()))));
                rivers.len() - 1
            });
            rivers[place].1.sheets.push(SeenSheet { sheet: sheet.clone(), bounds: *bounds, is_near });
        }
    }
    rivers
}

/// A level cross-section through the camera, at the height of the water there or of the nearest in `sheet`.
fn nearest(world: &Snapshot, sheet: &Sheet, eye: DVec2) -> Station {
    let level = world.still.spot(eye).map(|spot| spot.level).unwrap_or_else(|| {
        let cells = ((eye - sheet.origin) / sheet.cell).as_vec2();
        let wet = sheet_places(0).filter(|place| sheet.spot(*place).depth > 0.0);
        let nearest =
            wet.min_by(|a, b| a.as_vec2().distance_squared(cells).total_cmp(&b.as_vec2().distance_squared(cells)));
        sheet.spot(nearest.unwrap_or_default()).level
    });
    Station { centre: eye, direction: DVec2::X, level: level.into(), speed: 1.0, ..Station::default() }
}

/// A sheet's quads as `shape/quads.wesl` takes them.
pub(crate) fn quads(sheet: &Sheet) -> (Vec<Quad>, Vec<Quads>) {
    let (size, mut all, mut runs) = (sheet.cell as f32, Vec::<Quad>::new(), Vec::new());
    let shorts =
        |pair: Vec2| bytemuck::cast(pair.to_array().map(|it| (it / MOST_MOTION_OF_QUAD * 32767.0).round() as i16));
    let state = |spot: &Spot| {
        let values =
            [spot.foam, spot.waves / (HIGHEST_WAVE_CELLS * size), spot.share, spot.depth / (DEEPEST_QUAD_CELLS * size)];
        u32::from_le_bytes(values.map(|value| (value * 255.0).round() as u8))
    };
    for &river in &sheet.rivers {
        let own = sheet_places(0).filter_map(|place| Some((place, sheet.quad(place).filter(|it| it.1 == river)?.0)));
        let own = own.filter(|(_, corners)| corners.iter().any(|it| it.is_shown() || it.foam * it.share > 0.01));
        let own = own.map(|(place, corners)| Quad {
            levels: Vec4::from(corners.map(|spot| spot.level)),
            velocities: UVec4::from(corners.map(|spot| shorts(spot.velocity))),
            slopes: UVec4::from(corners.map(|spot| shorts(spot.slope))),
            states: UVec4::from(corners.map(state)),
            place: (sheet.first + place).as_uvec2(),
            ..bytemuck::Zeroable::zeroed()
        });
        let own: Vec<_> = own.collect();
        let kind =
            |quad: &Quad| [quad.states & 0xff_0000 != UVec4::splat(0xff_0000), quad.states & 0xff00 != UVec4::ZERO];
        for are_fading in [false, true] {
            let [wavy, flat] = [true, false].map(|is_wavy| {
                let first = all.len() as u32;
                all.extend(own.iter().filter(|quad| kind(quad) == [are_fading, is_wavy]));
                first..all.len() as u32
            });
            runs.extend((wavy.start < flat.end).then_some(Quads { river, are_fading, wavy, flat }));
        }
    }
    (all, runs)
}
