//! Thrust, the rudder, and an autopilot.

use std::f64::consts::TAU;

use glam::DVec3;

use super::wetted::Resistance;
use super::{Hull, Motion};
use crate::spectrum::GRAVITY;

/// The radius of a turn at full rudder, in hull lengths. Ships turn in circles 3 to 5 lengths across.
const TURNING_RADIUS: f64 = 2.0;
/// The flow that the propeller sends over the rudder, as a share of the speed asked for. It steers a ship at rest.
const PROPELLER_WASH: f64 = 0.3;
/// The engine closes the gap to the speed asked for in about this many seconds, at no more than a tenth of g.
const RESPONSE_S: f64 = 3.0;
const MAX_ACCELERATION: f64 = 0.1 * GRAVITY;
/// Waves hold a boat back, and lift its screw out. The engine makes that up in about this many seconds, with at most
/// this many times the thrust that it would give in calm water.
const MAKE_UP_S: f64 = 6.0;
const MAX_MAKE_UP: f64 = 3.0;
/// Rudder per radian off course, and per radian turned in a hull length. With the turning radius above, they damp
/// the heading at about 0.7 of critical.
const HEADING_GAIN: f64 = 4.0;
const TURN_GAIN: f64 = 2.0;
/// The Froude number at which a hull's own wave is as long as it is.
const HULL_SPEED_FROUDE: f64 = 0.4;

/// A vessel's controls. They act only while its keel is in the water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Helm {
    /// From -1, full astern, to 1, full ahead.
    pub throttle: f64,
    /// From -1, hard to port, to 1, hard to starboard.
    pub rudder: f64,
    /// The speed through calm water at full throttle, in m/s. It starts as the hull speed, 0.4 √(g × length).
    pub top_speed: f64,
    /// Ahead, in the hull's frame: one of its level axes. It starts as the hull's long axis.
    pub bow: DVec3,
    length: f64,
}

impl Helm {
    pub(super) fn new(hull: &Hull) -> Self {
        let (length, _) = hull.length_and_beam();
        let top_speed = HULL_SPEED_FROUDE * (GRAVITY * length).sqrt();
        Self { throttle: 0.0, rudder: 0.0, top_speed, bow: hull.long_axis(), length }
    }

    /// The compass bearing of the bow, in degrees from -180 to 180.
    pub fn bearing_deg(&self, motion: &Motion) -> f64 {
        let ahead = motion.rotation * self.bow;
        libm::atan2(ahead.x, -ahead.z).to_degrees()
    }

    /// Sets the rudder to bring the bow to a compass bearing. Call it every step.
    pub fn steer_to(&mut self, bearing_deg: f64, motion: &Motion) {
        let error = libm::remainder((bearing_deg - self.bearing_deg(motion)).to_radians(), TAU);
        let speed = motion.velocity.length().max(PROPELLER_WASH * self.top_speed).max(f64::EPSILON);
        let turn = -motion.angular_velocity.y * self.length / speed;
        self.rudder = control(HEADING_GAIN * error - TURN_GAIN * turn);
    }

    pub(super) fn is_idle(&self) -> bool {
        self.wanted_speed() == 0.0 && control(self.rudder) == 0.0
    }

    /// The force that holds the speed asked for, given the velocity through the water. `make_up` is the share of the
    /// drag in calm water that the engine has learnt to add.
    pub(super) fn thrust(
        &self,
        velocity: DVec3,
        mass: f64,
        resistance: &Resistance,
        density: f64,
        make_up: f64,
    ) -> DVec3 {
        let wanted = self.wanted_speed();
        if wanted == 0.0 {
            return DVec3::ZERO;
        }
        let gain = ((wanted - velocity.dot(self.bow)) / RESPONSE_S).clamp(-MAX_ACCELERATION, MAX_ACCELERATION);
        self.bow * (resistance.damping(self.bow * wanted) * (density * wanted * (1.0 + make_up)) + mass * gain)
    }

    /// What the engine adds after `dt` more seconds at this velocity through the water.
    pub(super) fn made_up(&self, make_up: f64, velocity: DVec3, dt: f64) -> f64 {
        /// A greater shortfall is a boat that is still gathering way.
        const MAX_SHORTFALL: f64 = 0.2;
        let wanted = self.wanted_speed();
        if wanted == 0.0 {
            return 0.0;
        }
        let shortfall = (1.0 - velocity.dot(self.bow) / wanted).clamp(-MAX_SHORTFALL, MAX_SHORTFALL);
        (make_up + 2.0 * (1.0 + make_up) * shortfall * dt / MAKE_UP_S).clamp(-0.5, MAX_MAKE_UP)
    }

    /// The rate of turn about the hull's `up` that the rudder asks for.
    pub(super) fn turn_rate(&self, velocity: DVec3) -> f64 {
        let flow = velocity.dot(self.bow) * (1.0 - PROPELLER_WASH) + self.wanted_speed() * PROPELLER_WASH;
        -control(self.rudder) * flow / (TURNING_RADIUS * self.length)
    }

    fn wanted_speed(&self) -> f64 {
        if self.top_speed.is_finite() { control(self.throttle) * self.top_speed } else { 0.0 }
    }
}

fn control(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) }
}
