//! Rivers as ribbons: one small grid for each visible stretch between two stations.
//!
//! Stretches are measured from the camera in f64 on every frame, so a river may be any length. Near a mouth the
//! ribbon is drawn first in the material of the body that it joins, and the river's own is blended over that.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, Vec4};
use neaptide_sim::BodyId;
use neaptide_sim::internal::{Bounds, CASCADES, Course, Entry, Station};

use crate::surface::Clipmap;
use crate::surface::uniforms::PATTERN_REPEAT_M;
use crate::waves::{Cascade, FieldTextures};
use crate::{Camera, Quality};

/// A ribbon has up to three parts: where it joins a body at its source, where it joins one at its mouth, and this.
pub(crate) const OWN_PART: usize = 2;
/// Cells across the river for each one along a stretch, and how often they may be halved, as in `ribbon.wesl`.
const CELLS_ACROSS: u32 = 4;
const MOST_DETAIL: f64 = 4.0;
/// A cell is as wide as a clipmap's, which is its distance over this many tiles' cells.
const TILES_AWAY: f64 = 3.55;
/// Foam from rapids thins by a factor of e in this many seconds. It is looked for so many stations upstream.
const FOAM_LIFETIME_S: f64 = 5.0;
const FOAM_SOURCES: [usize; 6] = [0, 1, 2, 4, 7, 12];

/// One instance of the ribbon's mesh. `ribbon.wesl` names the values.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Stretch {
    ends: [[Vec4; 3]; 2],
    detail: [u32; 4],
}

pub(crate) const STRETCH_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Stretch>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Uint32x4
    ],
};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct RiverUniform {
    pub cascades: [Cascade; CASCADES],
    pub joined_cascades: [Cascade; CASCADES],
    pub centre: Vec2,
    pub direction: Vec2,
    pub pattern_origin: Vec2,
    pub focus: Vec2,
    pub least_distance: f32,
    pub coarseness: f32,
    pub stretch: f32,
    pub slope: f32,
    pub rapids: f32,
    pub is_flipped: u32,
    pub padding: [f32; 2],
}

/// What one camera sees of one river.
pub(crate) struct Ribbon {
    /// The cross-section at the camera, or the nearest that it sees.
    pub nearest: Station,
    pub runs: Vec<Run>,
    /// For each end that is seen to join a body: that body, and a box round the stretches that do.
    pub mouths: [Option<(BodyId, Bounds)>; 2],
    reference_speed: f64,
}

/// Stretches that are drawn together.
pub(crate) struct Run {
    pub part: usize,
    pub vertices: u32,
    pub stretches: Range<u32>,
}

impl Ribbon {
    /// Appends the visible stretches. `None` if there are none and the camera is not over the river.
    pub fn new(
        camera: &Camera,
        entry: &Entry,
        quality: Quality,
        sees: impl FnMut(&Bounds) -> bool,
        stretches: &mut Vec<Stretch>,
    ) -> Option<(Self, Clipmap)> {
        let (river, eye) = (entry.river.as_ref()?, camera.eye());
        let (course, stations) = (&river.course, &river.course.stations);
        let seen: Vec<_> = course.search(sees).collect();
        let distance = |station: &Station| station.centre.distance_squared(eye.xz());
        let nearest = course.locate(eye.xz()).map(|place| place.station).or_else(|| {
            seen.iter().map(|(index, _)| stations[*index]).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        })?;
        let clipmap = Clipmap::new(camera, nearest.level, &entry.bounds, quality);

        let mut ribbon = Self { nearest, runs: Vec::new(), mouths: [None; 2], reference_speed: course.reference_speed };
        let mut parts = Vec::with_capacity(seen.len());
        for (index, bounds) in seen {
            let [source, mouth] = [0, 1].map(|end| stations[index].joined[end] + stations[index + 1].joined[end]);
            let part = if source + mouth > 0.0 { usize::from(mouth > source) } else { OWN_PART };
            if let Some(Some(mouth)) = river.mouths.get(part) {
                let so_far = ribbon.mouths[part].map_or(*bounds, |(_, so_far)| so_far);
                ribbon.mouths[part] = Some((mouth.body, so_far.union(*bounds)));
            }
            let [upper, lower] = [index, index + 1].map(|end| detail(&stations[end], &clipmap, eye));
            let ends = [index, index + 1].map(|end| ribbon.section(course, end, eye));
            parts.push((part, Stretch { ends, detail: [upper, lower, upper.max(lower), 0] }));
        }
        let kind = |(part, stretch): &(usize, Stretch)| (*part, stretch.detail[2]);
        parts.sort_by_key(kind);
        for run in parts.chunk_by(|a, b| kind(a) == kind(b)) {
            let ((part, detail), first) = (kind(&run[0]), stretches.len() as u32);
            stretches.extend(run.iter().map(|(_, stretch)| *stretch));
            let vertices = (6 * CELLS_ACROSS) << (2 * detail);
            ribbon.runs.push(Run { part, vertices, stretches: first..stretches.len() as u32 });
        }
        Some((ribbon, clipmap))
    }

    /// Where the current has carried the middle of the nearest cross-section from, among the river's waves.
    pub fn carried_origin(&self, time: f64) -> DVec2 {
        DVec2::new(self.reference_speed * (self.nearest.travel_time - time), 0.0)
    }

    /// `waves` are the river's own, and those of the body that one part of it joins.
    pub fn uniform(&self, camera: &Camera, clipmap: &Clipmap, waves: [&FieldTextures; 2], time: f64) -> RiverUniform {
        let (eye, origin) = (camera.eye().xz(), self.carried_origin(time));
        RiverUniform {
            cascades: waves[0].cascades(origin),
            joined_cascades: waves[1].cascades(eye),
            centre: (self.nearest.centre - eye).as_vec2(),
            direction: self.nearest.direction.as_vec2(),
            pattern_origin: origin.rem_euclid(DVec2::splat(PATTERN_REPEAT_M)).as_vec2(),
            focus: clipmap.focus.as_vec2(),
            least_distance: clipmap.least_distance as f32,
            coarseness: coarseness(clipmap) as f32,
            stretch: (self.reference_speed / self.nearest.speed) as f32,
            slope: self.nearest.slope as f32,
            rapids: self.nearest.rapids as f32,
            is_flipped: camera.is_flipped().into(),
            padding: [0.0; 2],
        }
    }

    fn section(&self, course: &Course, index: usize, eye: DVec3) -> [Vec4; 3] {
        let station = &course.stations[index];
        let Station { centre, direction, speed, travel_time, joined, .. } = *station;
        let foam = FOAM_SOURCES.iter().map(|back| &course.stations[index.saturating_sub(*back)]);
        let foam = foam.map(|source| source.rapids * ((source.travel_time - travel_time) / FOAM_LIFETIME_S).exp());
        let carried = self.reference_speed * (travel_time - self.nearest.travel_time);
        [
            [centre.x - eye.x, station.level - eye.y, centre.y - eye.z, station.half_width],
            [direction.x, direction.y, self.reference_speed / speed, carried],
            // A stretch is drawn with one joined body, so where the blends of both ends overlap, they cancel.
            [station.slope, station.rapids, (joined[0] - joined[1]).abs(), foam.fold(0.0, f64::max)],
        ]
        .map(|row| Vec4::from_array(row.map(|value| value as f32)))
    }
}

fn coarseness(clipmap: &Clipmap) -> f64 {
    1.0 / (TILES_AWAY * f64::from(clipmap.tile_cells))
}

/// How often a cross-section's cells are halved.
fn detail(station: &Station, clipmap: &Clipmap, eye: DVec3) -> u32 {
    let distance = (station.centre - eye.xz() - clipmap.focus).abs().max_element() - station.half_width;
    let cell = distance.max(clipmap.least_distance) * coarseness(clipmap);
    (2.0 * station.half_width / (f64::from(CELLS_ACROSS) * cell)).log2().ceil().clamp(0.0, MOST_DETAIL) as u32
}
