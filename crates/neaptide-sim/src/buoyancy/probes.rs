//! The probe model: the hull as a block of equal cells, each of which reads the water once.

use glam::DVec3;

use super::Hull;
use super::rest::Rest;
use super::wetted::{Water, Wetted, bluntness};

/// A cell's floor is wetted over the first eighth of its filling, and its roof over the last, so that drag and added
/// mass set in without a jump.
const WETTING: f64 = 8.0;

#[derive(Clone, Debug)]
pub(super) struct Probes {
    /// From the centre of mass.
    centres: Vec<DVec3>,
    cell: DVec3,
    block: DVec3,
    /// The volume of one cell, and its share of the hull's area that faces one way along each axis.
    volume: f64,
    face: DVec3,
    bluntness: DVec3,
    up: DVec3,
    /// The share of the volume that is under water at rest.
    rest_fill: f64,
    /// From the block's centre of buoyancy to the hull's: as it first touches the water, at rest, and under water.
    offsets: [DVec3; 3],
}

impl Probes {
    /// Two rows, which have the hull's volume, and at rest its displacement and its waterplane's area and spread.
    pub fn new(hull: &Hull, rest: &Rest, centre_of_mass: DVec3, count: u32) -> Self {
        let (along, across, up) = (hull.long_axis(), hull.across(), hull.up());
        let ((keel, top), rest_fill) = (hull.heights(), rest.volume / hull.volume());
        let height = hull.volume() / rest.waterplane_area.max(hull.volume() / (top - keel));
        // As the hull goes under, its waterplane says less and less about its shape.
        let sunk = rest_fill * rest_fill;
        let sides = rest.waterplane_variance.lerp(hull.variance, sunk * sunk).map(|variance| (12.0 * variance).sqrt());
        let block = (sides * (along + across) + up.abs() * height).max(hull.size() / 10.0);
        let floor = rest.waterline - rest_fill * height;
        let over_floor = |fill: f64| hull.at_height(rest.centre_of_buoyancy, floor + fill * height / 2.0);
        let cell = block / (along * f64::from(count / 2) + across * 2.0 + up.abs());
        let first = over_floor(1.0) - centre_of_mass - (block - cell) / 2.0;
        let centre = |index: u32| first + cell * (along * f64::from(index / 2) + across * f64::from(index % 2));

        let (mut area, mut blunt) = (DVec3::ZERO, DVec3::ZERO);
        for triangle in hull.triangles() {
            let [a, b, c] = triangle.map(|index| hull.vertices()[index as usize]);
            let panel = (b - a).cross(c - a) / 2.0;
            (area, blunt) = (area + panel.abs(), blunt + panel.abs() * bluntness(panel));
        }
        Self {
            centres: (0..count).map(centre).collect(),
            cell,
            block,
            volume: hull.volume() / f64::from(count),
            face: area / f64::from(2 * count),
            bluntness: blunt / area,
            up,
            rest_fill,
            offsets: [
                up * (keel - floor),
                rest.centre_of_buoyancy - over_floor(rest_fill),
                hull.centroid - over_floor(1.0),
            ],
        }
    }

    /// From the block's centre of buoyancy to the hull's, with this share of the volume under water.
    fn offset(&self, fill: f64, water: &Water) -> DVec3 {
        let [touching, resting, sunk] = self.offsets;
        let level = if fill < self.rest_fill {
            touching.lerp(resting, fill / self.rest_fill)
        } else {
            resting.lerp(sunk, (fill - self.rest_fill) / (1.0 - self.rest_fill).max(f64::EPSILON))
        };
        // Only under water does it hold however the hull lies.
        (sunk * fill).lerp(level, water.up.dot(self.up).max(0.0))
    }

    pub fn wet(&self, water: &Water) -> Wetted {
        let upright = water.up * water.up;
        let height = (self.cell * water.up).length();
        // From a cell's centre to the centre of the first water that enters it.
        let to_floor = self.cell * self.cell * water.up / (-2.0 * height);
        let own_square = self.cell * self.cell / 12.0;
        let (mut wetted, mut fullest, mut filled) = (Wetted::DRY, 0.0_f64, 0.0);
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
                wetted.add(self.face * sides, self.bluntness, at, at * at + own_square, flow);
                (fullest, filled) = (fullest.max(fill), filled + fill);
            }
        }
        wetted.torque += self.offset(filled / self.centres.len() as f64, water).cross(wetted.force);
        wetted.size = self.block * (1.0 - upright * (1.0 - fullest));
        wetted
    }
}
