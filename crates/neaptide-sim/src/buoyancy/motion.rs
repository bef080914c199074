//! Where a rigid body is and how it moves.

use glam::{DQuat, DVec3};

/// A position and a rotation.
pub type Pose = (DVec3, DQuat);

/// A rigid body's state, in the world's axes. The default is at rest at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The origin of the hull's frame.
    pub position: DVec3,
    /// Turns the hull's axes into the world's. It has unit length.
    pub rotation: DQuat,
    /// The velocity of the centre of mass, in m/s.
    pub velocity: DVec3,
    /// In radians a second.
    pub angular_velocity: DVec3,
}

impl Motion {
    /// At rest in this place.
    pub fn at(position: DVec3, rotation: DQuat) -> Self {
        Self { position, rotation, ..Self::default() }
    }

    /// The same place with these velocities.
    #[must_use]
    pub fn moving(self, velocity: DVec3, angular_velocity: DVec3) -> Self {
        Self { velocity, angular_velocity, ..self }
    }

    /// Its position and rotation.
    pub fn pose(&self) -> Pose {
        (self.position, self.rotation)
    }

    /// That of a point at `arm` from the centre of mass.
    pub(super) fn velocity_at(&self, arm: DVec3) -> DVec3 {
        self.velocity + self.angular_velocity.cross(arm)
    }

    /// Moves on at constant velocities, turning about `pivot` in the hull's frame.
    pub(super) fn coast(&mut self, pivot: DVec3, dt: f64) {
        let centre = self.position + self.rotation * pivot + self.velocity * dt;
        let (sin, cos) = libm::sincos(self.angular_velocity.length() * dt / 2.0);
        let axis = self.angular_velocity.normalize_or_zero() * sin;
        self.rotation = (DQuat::from_xyzw(axis.x, axis.y, axis.z, cos) * self.rotation).normalize();
        self.position = centre - self.rotation * pivot;
    }
}
