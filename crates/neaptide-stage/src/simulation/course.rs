//! Sails an object along the course that the scene gives it.

use glam::{DQuat, DVec2, Vec3Swizzles};
use neaptide::sim::buoyancy::{FloatingBody, Motion};

use crate::CourseSettings;

/// A waypoint is reached within this many hull lengths. It is more than the radius of the tightest turn, or a ship
/// could circle one for ever.
const ARRIVAL_LENGTHS: f64 = 2.5;

pub(super) struct Course {
    throttle: f64,
    bearing_deg: f64,
    waypoints: Vec<DVec2>,
    next: usize,
}

impl Course {
    /// Turns the body to its course and puts it under way.
    pub fn begin(settings: &CourseSettings, body: &mut FloatingBody, motion: &mut Motion) -> Self {
        let helm = &mut body.helm;
        helm.top_speed = helm.top_speed.max(settings.speed);
        let waypoints: Vec<_> = settings.waypoints.iter().copied().map(DVec2::from).collect();
        let heading_deg = helm.bearing_deg(motion);
        let to_first = waypoints.first().map(|point| bearing_deg(*point - motion.position.xz()));
        let bearing_deg = settings.bearing_deg.or(to_first).unwrap_or(heading_deg);
        motion.rotation = DQuat::from_rotation_y((heading_deg - bearing_deg).to_radians()) * motion.rotation;
        motion.velocity = (motion.rotation * helm.bow).with_y(0.0).normalize_or_zero() * settings.speed;
        Self { throttle: settings.speed / helm.top_speed, bearing_deg, waypoints, next: 0 }
    }

    pub fn steer(&mut self, body: &mut FloatingBody, motion: &Motion) {
        if let Some(point) = self.waypoints.get(self.next) {
            let offset = *point - motion.position.xz();
            if offset.length() < ARRIVAL_LENGTHS * body.hull().size().dot(body.hull().long_axis()) {
                self.next = (self.next + 1) % self.waypoints.len();
            } else {
                self.bearing_deg = bearing_deg(offset);
            }
        }
        body.helm.throttle = self.throttle;
        body.helm.steer_to(self.bearing_deg, motion);
    }
}

fn bearing_deg(offset: DVec2) -> f64 {
    offset.x.atan2(-offset.y).to_degrees()
}
