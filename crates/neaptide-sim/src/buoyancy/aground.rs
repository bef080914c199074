//! Keeps what a shallow river carries from sinking through its bed.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};

use super::Motion;
use crate::bed::ground::Ground;
use crate::spectrum::GRAVITY;

/// Of wet things on wet stones.
const FRICTION: f64 = 0.15;

/// Holds a ball of this radius round the centre of mass over the ground, after a step of `dt` seconds.
pub(super) fn rest(ground: &Ground, centre_of_mass: DVec3, radius: f64, motion: &mut Motion, dt: f64) {
    let centre = motion.position + motion.rotation * centre_of_mass;
    let Some(height) = ground.height(centre.xz()).filter(|height| centre.y - radius < *height) else { return };
    let rise = |step: DVec2| {
        ground.nearest_height(centre.xz() + step * radius) - ground.nearest_height(centre.xz() - step * radius)
    };
    let normal = dvec3(-rise(DVec2::X), 2.0 * radius, -rise(DVec2::Y));
    let normal = normal / normal.length_squared().sqrt();
    motion.position += normal * ((height + radius - centre.y) * normal.y);
    let pressing = (-motion.velocity.dot(normal)).max(0.0);
    let sliding = motion.velocity + normal * pressing;
    motion.velocity = sliding * (1.0 - FRICTION * pressing / (sliding.length_squared().sqrt() + 1e-9)).max(0.0);
    motion.angular_velocity /= 1.0 + pressing.min(GRAVITY * dt);
}
