//! The water that an open boat has taken in.

use glam::DVec3;

use super::Hull;
use super::wetted::{Water, Wetted};

/// A weir passes this many m³/s for each metre of its length, under a head of 1 m.
const WEIR: f64 = 1.7;
/// Water comes in along this share of the length.
const AWASH_SHARE: f64 = 0.3;
/// The share of a hull's volume that its planks and its trapped air keep when it is full.
const SOLID_SHARE: f64 = 0.08;

/// Lets in what comes over the side in `dt` seconds, and takes from `wetted` the lift that the water inside has undone.
/// That water finds its own level, so it takes the righting moment too. `flooded` is the share of the hull that it fills.
pub(super) fn flood(flooded: &mut f64, (hull, centre): (&Hull, DVec3), water: &Water, wetted: &mut Wetted, dt: f64) {
    let mut lowest = water.up * f64::MAX.sqrt();
    for triangle in hull.triangles() {
        let [a, b, c] = triangle.map(|corner| hull.vertices()[corner as usize]);
        let normal = (b - a).cross(c - a);
        if normal.dot(hull.up()) > 0.8 * normal.length() {
            lowest =
                [a, b, c].into_iter().fold(lowest, |best, it| if (it - best).dot(water.up) < 0.0 { it } else { best });
        }
    }
    let head = water.at(lowest - centre).0.max(0.0);
    let inflow = WEIR * AWASH_SHARE * hull.length_and_beam().0 * head * head.sqrt();
    *flooded = (flooded.max(0.0) + inflow * dt / hull.volume()).min(1.0);
    let kept = 1.0 - (1.0 - SOLID_SHARE) * (*flooded * hull.volume() / wetted.force.dot(water.up).max(1e-12)).min(1.0);
    (wetted.force, wetted.torque) = (wetted.force * kept, wetted.torque * kept);
}
