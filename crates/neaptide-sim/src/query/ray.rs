//! Casts a ray against the surface.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Query, Sample};
use crate::layout::Entry;
use crate::space::boxes::Bounds;
use crate::waves::field::MARGIN_M;

/// Where a ray first crosses the surface, from above or from below.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// From the ray's origin, in metres.
    pub distance: f64,
    /// The point of crossing.
    pub position: DVec3,
    /// The water there.
    pub sample: Sample,
}

/// No step can pass through a surface less steep than this.
const MAX_SLOPE: f64 = 1.5;
/// The least step, as a share of the shortest wave.
const MIN_STEP_SHARE: f64 = 0.05;
/// Bounds the cost of a ray that skims the crests without touching them.
const MAX_STEPS: usize = 100_000;
const BISECTIONS: usize = 24;

#[derive(Clone, Copy)]
struct Ray {
    origin: DVec3,
    direction: DVec3,
    /// No crossing beyond this distance counts.
    limit: f64,
}

impl Query<'_> {
    /// The first crossing of any body, even one that another covers, within `max_distance` metres, which may be
    /// infinite. `direction` may have any length.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, max_distance: f64) -> Option<RayHit> {
        let direction = direction / direction.abs().max_element();
        let direction = direction / direction.length_squared().sqrt();
        if !origin.is_finite() || !direction.is_finite() || max_distance.is_nan() {
            return None;
        }
        let (mut ray, mut nearest) = (Ray { origin, direction, limit: max_distance }, None);
        for entry in self.still.layout.search(|bounds| bounds.span(origin, direction, max_distance).is_some()) {
            nearest = self.cast(entry, &mut ray).or(nearest);
        }
        let Some(flow) = self.still.flow() else { return nearest };
        for (_, bounds) in flow.boxes.search(|bounds| bounds.span(origin, direction, max_distance).is_some()) {
            let sample = |point: DVec2| self.flow_sample(&self.still.flow_column(point)?, point);
            // Beside the water, its surface is under the ground.
            let dry = |point: DVec2| self.still.ground.nearest_height(point) - 0.01;
            let height = |point: DVec2| sample(point).map_or_else(|| dry(point), |sample| sample.height);
            let covers = |point: DVec2| {
                self.still.find(point, height(point)).is_some_and(|it| it.has_spring() && it.level > it.bottom)
            };
            if let Some(position) = ray.march(bounds, 0.25 * flow.cell(), &height, &covers) {
                nearest = sample(position.xz()).map(|sample| RayHit { distance: ray.limit, position, sample });
            }
        }
        nearest
    }

    /// The first crossing of one body, at which the ray then ends.
    fn cast(&self, entry: &Entry, ray: &mut Ray) -> Option<RayHit> {
        let sea = self.surface.sea(entry);
        let min_step = MIN_STEP_SHARE * sea.finest_wavelength();
        let Some(river) = &entry.river else {
            let (still, Bounds { min, max }) = (self.still, entry.bounds);
            let (level, reach) = (entry.body.levels().at(still.time), still.reach(entry, &sea.waves));
            let bounds = Bounds::around(min.xz(), max.xz(), level, reach + MARGIN_M);
            let height = |point: DVec2| level + self.rise(entry, point);
            let position = ray.march(&bounds, min_step, &height, &|point| still.column(entry, point).is_some())?;
            return Some(RayHit { distance: ray.limit, position, sample: self.sample_anywhere(entry, position.xz()) });
        };
        let (course, Ray { origin, direction, limit }, mut nearest) = (&river.course, *ray, None);
        // Even with no waves of its own, a river has those of the bodies that it joins.
        let min_step = min_step.min(MIN_STEP_SHARE * course.spacing);
        for (stretch, bounds) in course.stations.search(|bounds| bounds.span(origin, direction, limit).is_some()) {
            let sample = |point: DVec2| self.river_sample(entry, river, &course.measure(stretch, point), point);
            let covers = |point: DVec2| course.measure(stretch, point).is_inside;
            if let Some(position) = ray.march(bounds, min_step, &|point| sample(point).height, &covers) {
                nearest = Some(RayHit { distance: ray.limit, position, sample: sample(position.xz()) });
            }
        }
        nearest
    }
}

impl Ray {
    /// The first point within `bounds` where it crosses `height` at an x, z that the water `covers`. It ends there.
    fn march(
        &mut self,
        bounds: &Bounds,
        min_step: f64,
        height: &dyn Fn(DVec2) -> f64,
        covers: &dyn Fn(DVec2) -> bool,
    ) -> Option<DVec3> {
        let Self { origin, direction, limit } = *self;
        let (mut near, end) = bounds.span(origin, direction, limit)?;
        let at = |distance: f64| origin + direction * distance;
        let clearance = |distance: f64| at(distance).y - height(at(distance).xz());
        let closing = direction.y.abs() + MAX_SLOPE * direction.xz().length_squared().sqrt();
        let mut gap = clearance(near);
        for _ in 0..MAX_STEPS {
            let far = (near + (gap.abs() / closing).max(min_step)).min(end);
            let next_gap = clearance(far);
            if (next_gap > 0.0) != (gap > 0.0) {
                let (low, high) = (0..BISECTIONS).fold((near, far), |(low, high), _| {
                    let middle = 0.5 * (low + high);
                    if (clearance(middle) > 0.0) == (gap > 0.0) { (middle, high) } else { (low, middle) }
                });
                let crossing = 0.5 * (low + high);
                if covers(at(crossing).xz()) {
                    self.limit = crossing;
                    return Some(at(crossing));
                }
            }
            if far >= end {
                break;
            }
            (near, gap) = (far, next_gap);
        }
        None
    }
}
