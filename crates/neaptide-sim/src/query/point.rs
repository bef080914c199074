//! The water at a point in space.

use glam::{DVec3, Vec3Swizzles};

use super::{Query, Sample};
use crate::still::Column;

/// The water that holds a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Immersion {
    /// How far the point is under the surface, in metres.
    pub depth: f64,
    /// That body's water at the point's x, z. Its velocity is the flow at the point.
    pub sample: Sample,
}

impl Query<'_> {
    /// The water that a point is in: under a body's surface, and over its bottom. Of several, it is the one whose
    /// surface is nearest.
    pub fn immersion(&self, point: DVec3) -> Option<Immersion> {
        let (place, mut nearest) = (point.xz(), None);
        let is_drowned =
            |it: &Column| it.has_spring() && self.still.find(place, it.level).is_some_and(|top| !top.is_river());
        for column in
            self.still.columns(place).filter(|it| it.bottom <= point.y && it.precedence > 0 && !is_drowned(it))
        {
            let depth = self.height_of(&column, place) - point.y;
            // A river has precedence over what it flows through.
            let rank = (!column.is_river(), depth);
            if depth >= 0.0 && depth.is_finite() && nearest.is_none_or(|(other, _)| rank < other) {
                nearest = Some((rank, column));
            }
        }
        let ((_, depth), column) = nearest?;
        Some(Immersion { depth, sample: self.depth(depth).sample_of(&column, place)? })
    }
}
