//! Keeps hulls out of each other, for hosts with no physics engine.

use glam::{DVec3, Vec3Swizzles};

use super::{FloatingBody, Motion};

/// The share of their closing speed with which two hulls part.
const BOUNCE: f64 = 0.1;
/// Hulls are tried for a gap along so many level directions of each.
const BEARINGS: u32 = 6;

impl FloatingBody {
    /// Parts two bodies that overlap, as the convex shapes of their hulls, and gives them the blow. It says whether they did.
    /// Call it for each pair after a step. A physics engine does this better, for stacks above all.
    pub fn collide(&self, motion: &mut Motion, other: &Self, other_motion: &mut Motion) -> bool {
        let reach = |body: &Self| body.hull().bounds().0.abs().max(body.hull().bounds().1.abs()).length();
        if motion.position.distance(other_motion.position) > reach(self) + reach(other) {
            return false;
        }
        let pair = [(self, &*motion), (other, &*other_motion)];
        let shapes = pair.map(|(body, it)| {
            Vec::from_iter(
                body.hull().vertices().iter().map(|vertex| it.position - motion.position + it.rotation * *vertex),
            )
        });
        let mut least = (f64::MAX, DVec3::Y);
        let ahead = pair.map(|(body, it)| (it.rotation * body.hull().long_axis()).xz().normalize_or(glam::DVec2::X));
        let level = (0..2 * BEARINGS).map(|turn| {
            let (sin, cos) = libm::sincos(std::f64::consts::PI * f64::from(turn / 2) / f64::from(BEARINGS));
            let ahead = ahead[turn as usize % 2];
            (ahead * cos + ahead.perp() * sin).extend(0.0).xzy()
        });
        for way in level.chain([DVec3::Y]) {
            let [own, others] = shapes.each_ref().map(|shape| span(shape.iter(), way));
            for (overlap, way) in [(own[1] - others[0], way), (others[1] - own[0], -way)] {
                if overlap <= 0.0 {
                    return false;
                }
                least = if overlap < least.0 { (overlap, way) } else { least };
            }
        }

        // They touch in the middle of what the parts that overlap have in common.
        let (overlap, normal) = least;
        let front = span(shapes[0].iter(), normal)[1];
        let slack = overlap + 0.02 * reach(self).min(reach(other));
        let (first, second) = if normal.y == 0.0 { (DVec3::Y, DVec3::Y.cross(normal)) } else { (DVec3::X, DVec3::Z) };
        let middle = |way: DVec3| {
            let own = span(shapes[0].iter().filter(|it| it.dot(normal) >= front - slack), way);
            let others = span(shapes[1].iter().filter(|it| it.dot(normal) <= front - overlap + slack), way);
            way * ((own[0].max(others[0]) + own[1].min(others[1])) / 2.0)
        };
        let point = motion.position + normal * (front - overlap / 2.0) + middle(first) + middle(second);
        let [arm, other_arm] = pair.map(|(body, it)| point - it.position - it.rotation * body.centre_of_mass());
        let closing = (motion.velocity_at(arm) - other_motion.velocity_at(other_arm)).dot(normal).max(0.0);
        let yielding = self.yielding(motion, arm, normal) + other.yielding(other_motion, other_arm, normal);
        let (blow, share) =
            (normal * ((1.0 + BOUNCE) * closing / yielding), other.mass() / (self.mass() + other.mass()));
        self.strike(motion, arm, -blow);
        other.strike(other_motion, other_arm, blow);
        motion.position -= normal * (overlap * share);
        other_motion.position += normal * (overlap * (1.0 - share));
        true
    }

    /// Gives it an impulse at `arm` from its centre of mass.
    pub(super) fn strike(&self, motion: &mut Motion, arm: DVec3, impulse: DVec3) {
        motion.velocity += impulse / self.mass();
        motion.angular_velocity +=
            motion.rotation * (motion.rotation.conjugate() * arm.cross(impulse) / self.inertia());
    }

    /// The speed that a unit impulse along `way` gives to that point.
    pub(super) fn yielding(&self, motion: &Motion, arm: DVec3, way: DVec3) -> f64 {
        let turning = motion.rotation.conjugate() * arm.cross(way);
        1.0 / self.mass() + turning.dot(turning / self.inertia())
    }
}

/// The least and the greatest distance of some points along a direction.
fn span<'a>(points: impl Iterator<Item = &'a DVec3>, way: DVec3) -> [f64; 2] {
    points.map(|point| point.dot(way)).fold([f64::MAX, f64::MIN], |[least, most], it| [least.min(it), most.max(it)])
}
