//! The probe model: the hull as a block of equal cells, each of which reads the water once.

use glam::{DVec3, dvec3};

use super::Hull;
use super::rest::Rest;
use super::wetted::{Water, Wetted};

/// A cell's floor is wetted over the first eighth of its filling, and its roof over the last, so that drag and added
/// mass set in without a jump.
const WETTING: f64 = 8.0;

#[derive(Clone, Debug)]
pub(super) struct Probes {
    /// From the centre of mass.
    centres: Vec<DVec3>,
    cell: DVec3,
    block: DVec3,
    /// The volume of one cell.
    volume: f64,
}

impl Probes {
    /// Two rows, which have the hull's volume, and at rest its displacement and its waterplane's area and spread.
    pub fn new(hull: &Hull, rest: &Rest, centre_of_mass: DVec3, count: u32) -> Self {
        let area = rest.waterplane_area.max(hull.volume() / hull.size().y);
        let side = |variance: f64| (12.0 * variance).sqrt();
        let block = dvec3(side(rest.waterplane_variance.x), hull.volume() / area, side(rest.waterplane_variance.z));
        // A waterplane may shrink to nearly nothing, as at the top of a ball.
        let block = block.max(hull.size() / 10.0);
        let middle = rest.centre_of_buoyancy.with_y(rest.waterline - rest.volume / area + block.y / 2.0);
        let along = hull.long_axis();
        let across = dvec3(along.z, 0.0, along.x);
        let cell = block / (along * f64::from(count / 2) + across * 2.0 + DVec3::Y);
        let first = middle - centre_of_mass - (block - cell) / 2.0;
        let centre = |index: u32| first + cell * (along * f64::from(index / 2) + across * f64::from(index % 2));
        Self { centres: (0..count).map(centre).collect(), cell, block, volume: hull.volume() / f64::from(count) }
    }

    pub fn wet(&self, water: &Water) -> Wetted {
        let upright = water.up * water.up;
        let height = (self.cell * water.up).length();
        // From a cell's centre to the centre of the first water that enters it.
        let to_floor = self.cell * self.cell * water.up / (-2.0 * height);
        let (face, own_square) = (self.volume / self.block, self.cell * self.cell / 12.0);
        let (mut wetted, mut fullest) = (Wetted::DRY, 0.0_f64);
        for &centre in &self.centres {
            let (depth, flow, lift) = water.at(centre);
            wetted.reach(depth - height / 2.0, depth + height / 2.0);
            let fill = (depth / height + 0.5).min(1.0);
            if fill > 0.0 {
                let at = centre + to_floor * (1.0 - fill);
                let force = lift * (self.volume * fill);
                wetted.force += force;
                wetted.torque += at.cross(force);
                let floor_and_roof = (fill * WETTING).min(1.0) + (1.0 - (1.0 - fill) * WETTING).max(0.0);
                let sides = upright * floor_and_roof + (1.0 - upright) * (2.0 * fill);
                wetted.add(face * sides, at, at * at + own_square, flow);
                fullest = fullest.max(fill);
            }
        }
        wetted.size = self.block * (1.0 - upright * (1.0 - fullest));
        wetted
    }
}
