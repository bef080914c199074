//! The wet part of a body, and the added mass and drag that follow from it.
//!
//! Seen along each of the body's axes, the wet part counts as a flat plate. All vectors are in those axes, and
//! positions are from the centre of mass.

use std::f64::consts::PI;

use glam::{DMat3, DVec3, Vec3Swizzles};

use crate::spectrum::GRAVITY;
use crate::{Body, Query, Sample};

/// In potential flow, a plate that turns about its middle carries along 3/8 of the water that its parts would if
/// each moved with the whole plate: π/256 against π/96 of ρ B⁴.
const TURNING_SPAN: f64 = 3.0 / 8.0;
/// The mean of |r|³ over that of r², along a span of 1.
const DRAG_ARM: f64 = 3.0 / 8.0;
/// Linear damping per area, over ρ times the speed √(g × carried depth). It gives a box barge the damping ratio in
/// heave of a panel method, 0.12. In roll it stands in for the eddies at the bilges too.
const RADIATION: f64 = 0.3;
/// Half the drag coefficient of a bluff body, about 1, halved again because its front and its back are both counted.
const FORM_DRAG: f64 = 0.25;
/// Half the friction coefficient of a painted hull, about 0.003 (ITTC 1957).
const SKIN_FRICTION: f64 = 0.0015;

/// The share of a flat plate's drag that a panel has along each axis: the squared cosine of Newton's law of impact. It
/// gives a box a drag coefficient of 1 and a ball 0.5, which measure 1.05 and 0.47.
pub(super) fn bluntness(area: DVec3) -> DVec3 {
    ratio(area * area, DVec3::splat(area.length_squared()))
}

/// The water as a body sees it.
pub(super) struct Water<'a> {
    /// It asks from the height of `level`.
    pub query: Query<'a>,
    /// The body of water under the centre of mass, and its mean level there.
    pub body: &'a Body,
    pub level: f64,
    pub centre: DVec3,
    pub to_world: DMat3,
    pub to_body: DMat3,
    pub up: DVec3,
}

impl Water<'_> {
    /// The depth of a point, the flow over it, and the push on a displaced volume there, over ρ g.
    pub fn at(&self, point: DVec3) -> (f64, DVec3, DVec3) {
        let point = self.in_world(point);
        self.seen(point, self.query.sample(point.xz()))
    }

    #[inline]
    pub fn in_world(&self, point: DVec3) -> DVec3 {
        self.centre + self.to_world * point
    }

    /// The same for a point of the world, given its sample.
    pub fn seen(&self, point: DVec3, sample: Option<Sample>) -> (f64, DVec3, DVec3) {
        let is_own = |it: &Sample| it.body == self.body.id() || self.query.is_beside(self.body, self.level, point.xz());
        match sample.filter(is_own) {
            Some(it) => (it.height - point.y, self.to_body * it.velocity, self.to_body * it.normal.with_y(1.0)),
            // Without water beyond the shore, the pressure on the other end would push the hull onto the land.
            None => (self.level - point.y, DVec3::ZERO, self.up),
        }
    }
}

/// Sums over the wet surface.
pub(super) struct Wetted {
    /// From pressure, over ρ g.
    pub force: DVec3,
    pub torque: DVec3,
    /// The extent of the wet part.
    pub size: DVec3,
    /// The depths of the body's highest and lowest points.
    pub least_depth: f64,
    pub greatest_depth: f64,
    /// The area that faces along each axis, either way, and its first and second moments.
    area: DVec3,
    first: [DVec3; 3],
    second: [DVec3; 3],
    /// That area, weighed by its bluntness.
    blunt_area: DVec3,
    /// The flow through that area, and its moment.
    flux: DVec3,
    swirl: DVec3,
}

/// How the water resists motion along three axes, or about them, for a density of 1.
pub(super) struct Resistance {
    /// The water's own velocity.
    pub flow: DVec3,
    /// The area, or its second moment.
    pub area: DVec3,
    pub added: DVec3,
    /// Drag is (linear + quadratic × speed) × velocity.
    pub linear: DVec3,
    pub quadratic: DVec3,
}

impl Resistance {
    pub fn damping(&self, velocity: DVec3) -> DVec3 {
        self.linear + self.quadratic * velocity.abs()
    }
}

impl Wetted {
    pub const DRY: Self = Self {
        force: DVec3::ZERO,
        torque: DVec3::ZERO,
        size: DVec3::ZERO,
        least_depth: f64::INFINITY,
        greatest_depth: f64::NEG_INFINITY,
        area: DVec3::ZERO,
        first: [DVec3::ZERO; 3],
        second: [DVec3::ZERO; 3],
        blunt_area: DVec3::ZERO,
        flux: DVec3::ZERO,
        swirl: DVec3::ZERO,
    };

    pub fn reach(&mut self, least_depth: f64, greatest_depth: f64) {
        self.least_depth = self.least_depth.min(least_depth);
        self.greatest_depth = self.greatest_depth.max(greatest_depth);
    }

    /// Adds a patch, given the means of its position and of its position squared.
    #[inline]
    pub fn add(&mut self, area: DVec3, bluntness: DVec3, at: DVec3, square: DVec3, flow: DVec3) {
        self.blunt_area += area * bluntness;
        self.area += area;
        for (axis, area) in area.to_array().into_iter().enumerate() {
            self.first[axis] += at * area;
            self.second[axis] += square * area;
        }
        self.flux += area * flow;
        self.swirl += at.cross(area * flow);
    }

    /// The resistance to moving and to turning. `surfaced` falls from 1 as the body sinks too deep to make waves.
    pub fn resistance(&self, surfaced: f64) -> [Resistance; 2] {
        let radiation = |carried: DVec3| root(carried * GRAVITY) * (RADIATION * surfaced);
        let (next, last) = (self.size.yzx(), self.size.zxy());
        let flow = ratio(self.flux, self.area);
        let carried = carried_depth(next, last);
        let moving = Resistance {
            flow,
            area: self.area,
            added: self.area * carried,
            linear: self.area * radiation(carried),
            quadratic: self.blunt_area * FORM_DRAG + (self.area.yzx() + self.area.zxy()) * SKIN_FRICTION,
        };

        // Two plates resist a turn about an axis: each faces along one of the other axes and reaches along the third.
        let [x, y, z] = self.second;
        let (along_next, along_last) = (DVec3::new(z.y, x.z, y.x), DVec3::new(y.z, z.x, x.y));
        let [by_next, by_last] = [next, last].map(|span| carried_depth(span * TURNING_SPAN, self.size));
        let [x, y, z] = self.first;
        let even_swirl = x.cross(DVec3::X) * flow.x + y.cross(DVec3::Y) * flow.y + z.cross(DVec3::Z) * flow.z;
        let turning = Resistance {
            flow: ratio(self.swirl - even_swirl, along_next + along_last),
            area: along_next + along_last,
            added: along_next * by_next + along_last * by_last,
            linear: along_next * radiation(by_next) + along_last * radiation(by_last),
            quadratic: (along_next * next + along_last * last) * (DRAG_ARM * FORM_DRAG),
        };
        [moving, turning]
    }
}

/// The thickness of the water that moves with one face of a plate of these sides: π/8 of the width of a long strip,
/// with Pabst's correction for a finite length.
fn carried_depth(a: DVec3, b: DVec3) -> DVec3 {
    ratio(a * b, root(a * a + b * b)) * (PI / 8.0)
}

fn root(vector: DVec3) -> DVec3 {
    DVec3::new(vector.x.sqrt(), vector.y.sqrt(), vector.z.sqrt())
}

/// Zero where nothing is wet. The floor is far below any real area, and high enough that the result cannot overflow.
fn ratio(sum: DVec3, weight: DVec3) -> DVec3 {
    sum / weight.max(DVec3::splat(1e-30))
}
