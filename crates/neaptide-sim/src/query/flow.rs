//! The surface of a river with a spring, and its current in the lake or the sea that it enters.

use glam::{DVec2, DVec3, dvec3};

use super::stream::gradient;
use super::{Query, Sample};
use crate::space::smoothstep;
use crate::still::{Column, DROWNED_M};

/// A river that stands this many metres over the water that it enters has none of that water's waves.
const MOUTH_M: f64 = 0.3;

impl Query<'_> {
    pub(super) fn flow_sample(&self, column: &Column, point: DVec2) -> Option<Sample> {
        let (still, spot) = (self.still, self.still.spot(point)?);
        let (mut height, mut slope, mut breaking) =
            (f64::from(spot.level), spot.slope.as_dvec2(), f64::from(spot.foam));
        let current = spot.velocity.as_dvec2();
        let mut velocity = dvec3(current.x, current.dot(slope), current.y);
        let under =
            still.layout.search_at(point).filter(|it| it.river.is_none()).filter_map(|it| still.column(it, point));
        for other in under.filter(|other| (column.lowest..column.level).contains(&other.level)) {
            let theirs = smoothstep(1.0 - (column.level - other.level - DROWNED_M) / MOUTH_M);
            if theirs > 0.0 {
                let sample = self.level_sample(&other, point);
                height += (sample.height - other.level) * theirs;
                slope += gradient(sample.normal) * theirs;
                velocity += (sample.velocity - velocity) * theirs;
                breaking = breaking.max(sample.breaking * theirs);
            }
        }
        let normal = dvec3(-slope.x, 1.0, -slope.y);
        let (normal, depth) = (normal / normal.length_squared().sqrt(), (height - column.bottom).max(0.0));
        Some(Sample { body: column.entry.body.id(), height, normal, velocity, breaking, depth })
    }

    /// The current and the foam that a river brings to the lake or the sea of this column. Its discharge is spread over
    /// whatever depth the tide has added.
    #[inline(never)]
    pub(super) fn inflow(&self, column: &Column, point: DVec2) -> (DVec3, f64) {
        let Some(spot) = self.still.spot(point).filter(|spot| f64::from(spot.level) > column.lowest) else {
            return (DVec3::ZERO, 0.0);
        };
        let depth = f64::from(spot.depth) + 0.01;
        // Where the river stands over it, the river's own depth counts.
        let least = if spot.is_shown() { 0.0 } else { -0.3 * depth };
        let added = (column.level - f64::from(spot.level)).max(least);
        let left = f64::from(spot.current_share()) * depth / (depth + added);
        (dvec3(spot.velocity.x.into(), 0.0, spot.velocity.y.into()) * left, f64::from(spot.foam) * left)
    }
}
