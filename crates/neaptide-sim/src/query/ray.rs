//! Casts a ray against the surface.

use glam::{DVec3, Vec3Swizzles};

use super::{Query, Sample, sea::Sea};
use crate::Body;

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

impl Query<'_> {
    /// The first crossing of any body, even one that another covers, within `max_distance` metres, which may be infinite. `direction` may have any length.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, max_distance: f64) -> Option<RayHit> {
        let direction = direction / direction.abs().max_element();
        let direction = direction / direction.length_squared().sqrt();
        if !origin.is_finite() || !direction.is_finite() || max_distance.is_nan() {
            return None;
        }
        self.surface.bodies().fold(None, |nearest: Option<RayHit>, (body, sea)| {
            let limit = nearest.map_or(max_distance, |hit| hit.distance);
            let Some(distance) = self.march(body, sea, origin, direction, limit) else { return nearest };
            let position = origin + direction * distance;
            Some(RayHit { distance, position, sample: self.sample_of(body, sea, position.xz()) })
        })
    }

    fn march(&self, body: &Body, sea: &Sea, origin: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
        let (mut near, end) = span(body, sea.reach + 1e-3, origin, direction, limit)?;
        let at = |distance: f64| origin + direction * distance;
        let clearance = |distance: f64| at(distance).y - self.height_of(body, sea, at(distance).xz());
        let closing = direction.y.abs() + MAX_SLOPE * direction.xz().length_squared().sqrt();
        let min_step = MIN_STEP_SHARE * sea.finest_wavelength();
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
                if body.contains(at(crossing).xz()) {
                    return Some(crossing);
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

/// The part of the ray inside the box that holds the body's surface.
fn span(body: &Body, reach: f64, origin: DVec3, direction: DVec3, limit: f64) -> Option<(f64, f64)> {
    /// Far enough to be endless, and near enough to keep the arithmetic finite.
    const ENDLESS_M: f64 = 1e12;
    let level = body.settings().level;
    let (min, max) = body.outline().map_or(([-ENDLESS_M; 2], [ENDLESS_M; 2]), |it| (it.min.into(), it.max.into()));
    let (min, max) = ([min[0], level - reach, min[1]], [max[0], level + reach, max[1]]);
    let (mut enter, mut leave) = (0f64, limit);
    for axis in 0..3 {
        let [a, b] = [min[axis], max[axis]].map(|side| (side - origin[axis]) / direction[axis]);
        (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
    }
    (enter <= leave && leave.is_finite()).then_some((enter, leave))
}
