//! The hydrostatics of a hull that floats level in calm water.

use glam::DVec3;

use super::Hull;
use super::pressure::{Corner, each_panel};

/// Halvings of the hull's height, which find the waterline to a part in 10^12.
const BISECTIONS: usize = 40;

/// In the hull's frame.
pub(super) struct Rest {
    pub waterline: f64,
    pub volume: f64,
    pub centre_of_buoyancy: DVec3,
    pub waterplane_area: f64,
    /// The mean square distance of the waterplane from its centre, along X and Z.
    pub waterplane_variance: DVec3,
}

impl Rest {
    /// `volume` is more than 0 and less than the hull's.
    pub fn displacing(hull: &Hull, volume: f64) -> Self {
        let (mut low, mut high) = (hull.bounds().0.y, hull.bounds().1.y);
        for _ in 0..BISECTIONS {
            let middle = (low + high) / 2.0;
            if Self::at(hull, middle).volume < volume { low = middle } else { high = middle }
        }
        Self::at(hull, high)
    }

    /// Each wet panel bears the column of water between it and the surface.
    fn at(hull: &Hull, waterline: f64) -> Self {
        let origin = hull.centroid.with_y(waterline);
        let corner = |vertex: &DVec3| Corner { at: *vertex - origin, depth: waterline - vertex.y, flow: DVec3::ZERO };
        let corners: Vec<_> = hull.vertices().iter().map(corner).collect();
        let (mut area, mut volume) = (0.0, 0.0);
        let [mut moment, mut first, mut second] = [DVec3::ZERO; 3];
        each_panel(hull, &corners, &mut |panel| {
            let plan = -panel.area().y;
            area += plan;
            volume += plan * panel.mean(Corner::head).y;
            moment += plan * panel.mean_product(Corner::head, |corner| corner.at.with_y(corner.at.y / 2.0));
            first += plan * panel.mean(Corner::position);
            second += plan * panel.mean_product(Corner::position, Corner::position);
        });
        let mean = first / area;
        Self {
            waterline,
            volume,
            centre_of_buoyancy: origin + moment / volume,
            waterplane_area: area,
            waterplane_variance: (second / area - mean * mean).max(DVec3::ZERO),
        }
    }

    /// The height of the metacentre for roll. A body is stable while its centre of mass is lower.
    pub fn metacentre(&self) -> f64 {
        let variance = self.waterplane_variance.x.min(self.waterplane_variance.z);
        self.centre_of_buoyancy.y + self.waterplane_area * variance / self.volume
    }
}
