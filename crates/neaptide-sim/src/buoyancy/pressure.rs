//! The hull model: pressure integrated exactly over the wet part of each triangle.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Hull;
use super::hull::bounds_of;
use super::wetted::{Water, Wetted, bluntness};
use crate::query::BATCH;

/// A point of the hull, in its axes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Corner {
    pub at: DVec3,
    /// Negative in the air.
    pub depth: f64,
    pub flow: DVec3,
}

/// A triangle that is wholly under water.
pub(super) struct Panel(pub [Corner; 3]);

impl Panel {
    /// The outward normal times the area.
    pub fn area(&self) -> DVec3 {
        let [a, b, c] = self.0;
        (b.at - a.at).cross(c.at - a.at) / 2.0
    }

    pub fn mean(&self, value: impl Fn(&Corner) -> DVec3) -> DVec3 {
        self.0.iter().map(value).sum::<DVec3>() / 3.0
    }

    /// The exact mean of the product of two quantities that are linear across the panel.
    pub fn mean_product(&self, left: impl Fn(&Corner) -> DVec3, right: impl Fn(&Corner) -> DVec3) -> DVec3 {
        (self.mean(|corner| left(corner) * right(corner)) + 3.0 * self.mean(left) * self.mean(right)) / 4.0
    }
}

impl Corner {
    pub fn position(&self) -> DVec3 {
        self.at
    }

    /// The depth in every component.
    pub fn head(&self) -> DVec3 {
        DVec3::splat(self.depth)
    }

    fn waterline_towards(self, other: Self) -> Self {
        let share = self.depth / (self.depth - other.depth);
        Self { at: self.at.lerp(other.at, share), depth: 0.0, flow: self.flow.lerp(other.flow, share) }
    }
}

/// Visits the wet parts of the hull's triangles, given a corner for each of its vertices.
pub(super) fn each_panel(hull: &Hull, corner: impl Fn(usize) -> Corner, visit: &mut dyn FnMut(Panel)) {
    for triangle in hull.triangles() {
        let [a, b, c] = triangle.map(|index| corner(index as usize));
        let (mut wet, mut count) = ([a; 4], 0);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if from.depth > 0.0 {
                wet[count] = from;
                count += 1;
            }
            if (from.depth > 0.0) != (to.depth > 0.0) {
                wet[count] = from.waterline_towards(to);
                count += 1;
            }
        }
        for last in 2..count {
            visit(Panel([wet[0], wet[last - 1], wet[last]]));
        }
    }
}

/// `corners` is room for one corner a vertex.
pub(super) fn wet(hull: &Hull, centre_of_mass: DVec3, corners: &mut [Corner], water: &Water) -> Wetted {
    let mut wetted = Wetted::DRY;
    for (corners, vertices) in corners.chunks_mut(BATCH).zip(hull.vertices().chunks(BATCH)) {
        let mut places = [DVec2::ZERO; BATCH];
        for (place, vertex) in places.iter_mut().zip(vertices) {
            *place = water.in_world(*vertex - centre_of_mass).xz();
        }
        let samples = water.query.samples(&places[..vertices.len()]);
        for ((corner, vertex), sample) in corners.iter_mut().zip(vertices).zip(samples) {
            let at = *vertex - centre_of_mass;
            let (depth, flow, _) = water.seen(water.in_world(at), sample);
            *corner = Corner { at, depth, flow };
            wetted.reach(depth, depth);
        }
    }
    let (mut min, mut max) = bounds_of(&[]);
    each_panel(hull, |index| corners[index], &mut |panel| {
        let area = panel.area();
        wetted.force -= area * panel.mean(Corner::head);
        wetted.torque -= panel.mean_product(Corner::head, Corner::position).cross(area);
        let square = panel.mean_product(Corner::position, Corner::position);
        wetted.add(area.abs(), bluntness(area), panel.mean(Corner::position), square, panel.mean(|corner| corner.flow));
        for corner in panel.0 {
            (min, max) = (min.min(corner.at), max.max(corner.at));
        }
    });
    wetted.size = (max - min).max(DVec3::ZERO);
    wetted
}
