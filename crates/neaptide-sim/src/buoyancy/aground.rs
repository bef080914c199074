//! Keeps a hull out of the ground, for hosts with no physics engine.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};

use super::{FloatingBody, Motion};
use crate::bed::ground::Ground;
use crate::spectrum::GRAVITY;

/// Of wet things on sand and stones.
const FRICTION: f64 = 0.5;
/// Soft ground takes this share of the spin of what it bears, for each m/s that it takes from its fall.
const ROLLING_LOSS: f64 = 0.4;
/// Each point that touches is pushed so many times in a step, as each push changes what the others need.
const ROUNDS: usize = 10;
/// Ground that is over a hull by more than this many metres, and its own least size, is a roof or a bridge.
const ROOF_M: f64 = 0.5;

/// Takes a body that has moved into the ground out of it, and stops it going further in. It has just moved for `dt` seconds.
pub(super) fn rest(ground: &Ground, body: &FloatingBody, motion: &mut Motion, dt: f64) {
    let (centre, size) = (motion.position + motion.rotation * body.centre_of_mass(), body.hull().size());
    let reach = size.length();
    if ground.is_empty() || ground.range([centre.xz() - reach, centre.xz() + reach], true)[1] < centre.y - reach {
        return;
    }
    // Points that are all but touching count, or a hull at rest would rattle from one to another.
    let (span, mut touches, free) = (size.min_element() / 4.0, Vec::new(), *motion);
    for vertex in body.hull().vertices() {
        let point = motion.position + motion.rotation * *vertex;
        let Some(height) = ground.height(point.xz()).filter(|height| point.y < height + 0.04 * span) else { continue };
        let rise = |step: DVec2| {
            ground.nearest_height(point.xz() + step * span) - ground.nearest_height(point.xz() - step * span)
        };
        let normal = dvec3(-rise(DVec2::X), 2.0 * span, -rise(DVec2::Y)).normalize();
        let depth = (height - point.y) * normal.y;
        if depth < ROOF_M + size.min_element() {
            touches.push((point - centre, normal, depth));
        }
    }
    // Each point keeps the sum of its pushes, and may take back what the others have made needless.
    let mut sums = vec![(0.0, DVec3::ZERO); touches.len()];
    for _ in 0..ROUNDS {
        for (&(arm, normal, _), (pressed, rubbed)) in touches.iter().zip(&mut sums) {
            let pressing =
                f64::max(*pressed - motion.velocity_at(arm).dot(normal) / body.yielding(motion, arm, normal), 0.0);
            body.strike(motion, arm, normal * (pressing - std::mem::replace(pressed, pressing)));
            let sliding = motion.velocity_at(arm).reject_from_normalized(normal);
            let rubbing = *rubbed - sliding / body.yielding(motion, arm, sliding.normalize_or(DVec3::X));
            let rubbing = rubbing.clamp_length_max(FRICTION * pressing);
            body.strike(motion, arm, rubbing - std::mem::replace(rubbed, rubbing));
        }
    }
    let borne = (motion.velocity - free.velocity).length().min(GRAVITY * dt);
    motion.angular_velocity /= 1.0 + ROLLING_LOSS * borne;
    // The ground would have acted before the move, so what it has stopped is taken back. Otherwise a hull at rest would creep.
    let mut change = free.moving(motion.velocity - free.velocity, motion.angular_velocity - free.angular_velocity);
    change.coast(body.centre_of_mass(), dt);
    let left = touches.iter().map(|&(arm, normal, depth)| (depth - change.velocity_at(arm).dot(normal) * dt, normal));
    let (depth, normal) = left.fold((0.0, DVec3::Y), |deepest, it| if it.0 > deepest.0 { it } else { deepest });
    (motion.position, motion.rotation) = (change.position + normal * depth, change.rotation);
}
