//! Rivers as ribbons: one small grid for each visible segment between two stations.
//!
//! Segments are measured from the camera in f64 on every frame, so a river may be any length. Near a mouth the
//! ribbon is drawn first in the material of the body that it joins, and the river's own is blended over that.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::{DVec2, DVec3, UVec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use neaptide_sim::BodyId;
use neaptide_sim::internal::{Bounds, Course, Entry, Station, Still, sort_by};

use super::{Acuity, Focus, Hulls, SeenSheet};
use crate::gpu::shaders::{CELLS_ACROSS, Segment};
use crate::host::Camera;

/// A ribbon has up to three parts: where it joins a body at its source, where it joins one at its mouth, and this.
pub(crate) const OWN_PART: usize = 2;
/// How often a segment's cells may be halved.
const MOST_DETAIL: f64 = 4.0;
/// Foam from rapids thins by a factor of e in this many seconds. It is looked for so many stations upstream.
const FOAM_LIFETIME_S: f64 = 5.0;
const FOAM_SOURCES: [usize; 6] = [0, 1, 2, 4, 7, 12];

/// What one camera sees of one river.
pub(crate) struct Ribbon {
    /// The cross-section at the camera, or the nearest that it sees.
    pub nearest: Station,
    pub runs: Vec<Run>,
    /// For each end that is seen to join a body: that body, and a box round the segments that do.
    pub mouths: [Option<(BodyId, Bounds)>; 2],
    pub reference_speed: f64,
    /// A river with a spring has these in place of runs, the nearest first.
    pub sheets: Vec<SeenSheet>,
}

/// Segments that are drawn together.
pub(crate) struct Run {
    pub part: usize,
    pub vertices: u32,
    pub segments: Range<u32>,
}

impl Ribbon {
    /// With none yet.
    pub(super) fn of_sheets(nearest: Station) -> Self {
        Self { nearest, runs: Vec::new(), mouths: [None; 2], reference_speed: 1.0, sheets: Vec::new() }
    }

    /// Appends the visible segments. `None` if there are none and the camera is not over the river.
    pub(super) fn new(
        camera: &Camera,
        still: &Still,
        entry: &Entry,
        acuity: Acuity,
        sees: impl Fn(&Bounds) -> bool,
        segments: &mut Vec<Segment>,
    ) -> Option<Self> {
        let (river, eye) = (entry.river.as_ref()?, camera.eye());
        let (course, stations) = (&river.course, &river.course.stations);
        let seen: Vec<_> = stations.search(&sees).collect();
        let distance = |station: &Station| station.centre.distance_squared(eye.xz());
        let nearest = course.locate(eye.xz()).map(|place| place.station).or_else(|| {
            seen.iter().map(|(index, _)| stations[*index]).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        })?;
        let level = |station: &Station| still.river_level(river, station);
        let nearest = Station { level: level(&nearest), ..nearest };
        let focus = Focus::new(camera, nearest.level - eye.y);

        let mut ribbon = Self { reference_speed: course.reference_speed, ..Self::of_sheets(nearest) };
        let mut parts = Vec::with_capacity(seen.len());
        for (index, bounds) in seen {
            let [source, mouth] = [0, 1].map(|end| stations[index].joined[end] + stations[index + 1].joined[end]);
            let part = if source + mouth > 0.0 { usize::from(mouth > source) } else { OWN_PART };
            if let Some(Some(mouth)) = river.mouths.get(part) {
                let so_far = ribbon.mouths[part].map_or(*bounds, |(_, so_far)| so_far);
                ribbon.mouths[part] = Some((mouth.body, so_far.union(*bounds)));
            }
            let [upper, lower] = [index, index + 1].map(|end| detail(&stations[end], focus, acuity, eye));
            let mut segment = Segment { detail: UVec3::new(upper, lower, upper.max(lower)), ..Segment::zeroed() };
            [segment.upper_place, segment.upper_flow, segment.upper_state] =
                ribbon.section(course, index, level(&stations[index]), eye);
            [segment.lower_place, segment.lower_flow, segment.lower_state] =
                ribbon.section(course, index + 1, level(&stations[index + 1]), eye);
            parts.push((part, segment));
        }
        let kind = |(part, segment): &(usize, Segment)| (*part, segment.detail[2]);
        sort_by(&mut parts, |a, b| kind(a).cmp(&kind(b)));
        for run in parts.chunk_by(|a, b| kind(a) == kind(b)) {
            let ((part, detail), first) = (kind(&run[0]), segments.len() as u32);
            segments.extend(run.iter().map(|(_, segment)| *segment));
            let vertices = (6 * CELLS_ACROSS) << (2 * detail);
            ribbon.runs.push(Run { part, vertices, segments: first..segments.len() as u32 });
        }
        Some(ribbon)
    }

    /// Where the current has carried the middle of the nearest cross-section from, among the river's waves. Those of
    /// sheets are carried pixel by pixel.
    pub fn carried_origin(&self, time: f64) -> DVec2 {
        if !self.sheets.is_empty() {
            return self.nearest.centre;
        }
        DVec2::new(self.reference_speed * (self.nearest.travel_time - time), 0.0)
    }

    /// Gives each of its segments the hulls over it. Its waves are within `rise` of its level.
    pub fn place_hulls(&self, rise: f64, hulls: &mut Hulls, segments: &mut [Segment]) {
        for index in self.runs.iter().flat_map(|run| run.segments.clone()) {
            let segment = &mut segments[index as usize];
            let [upper, lower] = [segment.upper_place, segment.lower_place].map(|place| place.as_dvec4());
            let around = DVec3::splat(upper.w.max(lower.w)).with_y(rise);
            segment.hulls = hulls.over([upper.min(lower).xyz() - around, upper.max(lower).xyz() + around]);
        }
    }

    fn section(&self, course: &Course, index: usize, level: f64, eye: DVec3) -> [Vec4; 3] {
        let station = &course.stations[index];
        let Station { centre, direction, speed, travel_time, joined, .. } = *station;
        let foam = FOAM_SOURCES.iter().map(|back| &course.stations[index.saturating_sub(*back)]);
        let foam = foam.map(|source| source.rapids * ((source.travel_time - travel_time) / FOAM_LIFETIME_S).exp());
        let carried = self.reference_speed * (travel_time - self.nearest.travel_time);
        [
            [centre.x - eye.x, level - eye.y, centre.y - eye.z, station.half_width],
            [direction.x, direction.y, self.reference_speed / speed, carried],
            // A segment is drawn with one joined body, so where the blends of both ends overlap, they cancel.
            [station.slope, station.rapids, (joined[0] - joined[1]).abs(), foam.fold(0.0, f64::max)],
        ]
        .map(|row| Vec4::from_array(row.map(|value| value as f32)))
    }
}

/// How often a cross-section's cells are halved.
fn detail(station: &Station, focus: Focus, acuity: Acuity, eye: DVec3) -> u32 {
    let distance = (station.centre.distance(eye.xz() + focus.offset) - station.half_width).max(0.0);
    let cell = distance.hypot(focus.height) * acuity.coarseness();
    (2.0 * station.half_width / (f64::from(CELLS_ACROSS) * cell)).log2().ceil().clamp(0.0, MOST_DETAIL) as u32
}
