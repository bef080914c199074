//! Whether a rectangle lies in a body of water, so that only tiles on a shore test each pixel.

use glam::{DVec2, Vec4, Vec4Swizzles};
use neaptide_sim::internal::Outline;

use super::Body;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wetness {
    Dry,
    Partly,
    Wholly,
}

/// The rectangle is given by its least and greatest corners in the world.
pub(super) fn wetness(body: &Body, area: [DVec2; 2]) -> Wetness {
    let middle = area[0].midpoint(area[1]);
    let is_cut = |cut: &Vec<DVec2>| {
        let (min, max) = cut.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(*at), max.max(*at)));
        overlaps(area, [min, max])
    };
    let is_endless = body.entry.body.outline().is_none();
    if body.cuts.iter().any(is_cut) || body.outline.is_some_and(|outline| crosses(outline, area)) {
        Wetness::Partly
    } else if body.outline.is_none_or(|outline| outline.winding(middle) + i32::from(is_endless) > 0) {
        Wetness::Wholly
    } else {
        Wetness::Dry
    }
}

fn overlaps(a: [DVec2; 2], b: [DVec2; 2]) -> bool {
    a[0].cmple(b[1]).all() && b[0].cmple(a[1]).all()
}

fn crosses(outline: &Outline, area: [DVec2; 2]) -> bool {
    if !overlaps(area, [outline.min, outline.max]) {
        return false;
    }
    // The edges are in single precision.
    let spare = 1e-6 * (outline.max - outline.min).max_element();
    let area = [area[0] - outline.min - spare, area[1] - outline.min + spare];
    let (middle, half_size) = (area[0].midpoint(area[1]), (area[1] - area[0]) / 2.0);
    let meets = |edge: &Vec4| {
        let (a, b) = (edge.xy().as_dvec2(), edge.zw().as_dvec2());
        let normal = (b - a).perp();
        overlaps(area, [a.min(b), a.max(b)]) && normal.dot(middle - a).abs() <= normal.abs().dot(half_size)
    };
    let count = outline.bands.len();
    let band = |z: f64| ((z * count as f64 / (outline.max.y - outline.min.y)) as usize).min(count - 1);
    outline.bands[band(area[0].y)..=band(area[1].y)].iter().flatten().any(meets)
}
