//! The hydrostatics of a hull that floats level in calm water.

use glam::DVec3;

use super::Hull;
use super::pressure::{Corner, each_panel};

/// Halvings of the hull's height, which find the waterline to a part in 10^12.
const BISECTIONS: usize = 40;

/// In the hull's frame. Heights are along its `up`.
pub(super) struct Rest {
    pub waterline: f64,
    pub volume: f64,
    pub centre_of_buoyancy: DVec3,
    pub waterplane_area: f64,
    /// The mean square distance of the waterplane from its centre, along each axis.
    pub waterplane_variance: DVec3,
}

impl Rest {
    /// `volume` is more than 0. With all of the hull's or more, it is just under water.
    pub fn displacing(hull: &Hull, volume: f64) -> Self {
        let (mut low, mut high) = hull.heights();
        if volume >= hull.volume() {
            let (volume, centre_of_buoyancy) = (hull.volume(), hull.centroid);
            return Self {
                waterline: high,
                volume,
                centre_of_buoyancy,
                waterplane_area: 0.0,
                waterplane_variance: DVec3::ZERO,
            };
        }
        for _ in 0..BISECTIONS {
            let middle = (low + high) / 2.0;
            if Self::at(hull, middle).volume < volume { low = middle } else { high = middle }
        }
        Self::at(hull, high)
    }

    /// Each wet panel bears the column of water between it and the surface.
    fn at(hull: &Hull, waterline: f64) -> Self {
        let (origin, up) = (hull.at_height(hull.centroid, waterline), hull.up());
        let corner = |index: usize| {
            let at = hull.vertices()[index] - origin;
            Corner { at, depth: -at.dot(up), flow: DVec3::ZERO }
        };
        let (mut area, mut volume) = (0.0, 0.0);
        let [mut moment, mut first, mut second] = [DVec3::ZERO; 3];
        each_panel(hull, corner, &mut |panel| {
            let plan = -panel.area().dot(up);
            area += plan;
            volume += plan * panel.mean(Corner::head).y;
            moment += plan * panel.mean_product(Corner::head, |corner| corner.at * (1.0 - up.abs() / 2.0));
            first += plan * panel.mean(Corner::position);
            second += plan * panel.mean_product(Corner::position, Corner::position);
        });
        let mean = first / area;
        let variance = second / area - mean * mean;
        Self {
            waterline,
            volume,
            centre_of_buoyancy: origin + moment / volume,
            waterplane_area: area,
            // A waterplane may shrink to nothing, as at the top of a ball.
            waterplane_variance: variance.map(|it| it.max(0.0)).min(hull.size() * hull.size()),
        }
    }

    /// The height of the metacentre over the centre of buoyancy, for roll.
    pub fn metacentric_radius(&self, hull: &Hull) -> f64 {
        let variance = self.waterplane_variance.dot(hull.long_axis()).min(self.waterplane_variance.dot(hull.across()));
        self.waterplane_area * variance / self.volume
    }
}
