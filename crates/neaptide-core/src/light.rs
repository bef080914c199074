//! The host's point and spot lights.

use std::f32::consts::PI;

use glam::{DVec3, Vec3};

/// A light that glints on the water, lights its foam and its body, and does not dim with depth as daylight does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// In the host's coordinates.
    pub position: DVec3,
    /// Its irradiance at 1 m, in the sun's units.
    pub intensity: Vec3,
    /// It fades to nothing at this many metres, by the factor 1 - (distance / range)^4 of glTF. Infinite by default.
    pub range: f32,
    /// Of the lamp itself, in metres: 0.1 by default. A larger one has wider glints.
    pub radius: f32,
    /// `None` shines all round.
    pub spot: Option<Spot>,
}

/// The cone of a spot light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// The way that it shines, of any length.
    pub direction: Vec3,
    /// The angle from that direction at which it begins to fade.
    pub inner_rad: f32,
    /// The angle at which it is dark.
    pub outer_rad: f32,
}

impl Spot {
    /// A cone along `direction`. Both angles are measured from that.
    pub fn new(direction: Vec3, inner_rad: f32, outer_rad: f32) -> Self {
        Self { direction, inner_rad, outer_rad }
    }
}

impl Light {
    /// A light that shines all round.
    pub fn point(position: DVec3, intensity: Vec3) -> Self {
        Self { position, intensity, range: f32::INFINITY, radius: 0.1, spot: None }
    }

    /// A light that shines along `direction`. Both angles are measured from that.
    pub fn spot(position: DVec3, intensity: Vec3, direction: Vec3, inner_rad: f32, outer_rad: f32) -> Self {
        Self { spot: Some(Spot::new(direction, inner_rad, outer_rad)), ..Self::point(position, intensity) }
    }

    /// What is wrong with it, to follow its name.
    #[doc(hidden)]
    pub fn problem(&self) -> Option<&'static str> {
        let is_cone = |it: Spot| (0.0..=PI).contains(&it.outer_rad) && (0.0..=it.outer_rad).contains(&it.inner_rad);
        let rules = [
            (self.position.is_finite(), "needs a finite position"),
            (
                self.intensity.is_finite() && self.intensity.min_element() >= 0.0,
                "needs a finite intensity of 0 or more",
            ),
            (self.range >= 0.0, "needs a range of 0 or more, which may be infinite"),
            (self.radius.is_finite() && self.radius >= 0.0, "needs a finite radius of 0 or more"),
            (self.spot.is_none_or(|it| it.direction.try_normalize().is_some()), "needs a finite, non-zero direction"),
            (self.spot.is_none_or(is_cone), "needs angles with 0 <= inner_rad <= outer_rad <= pi"),
        ];
        rules.into_iter().find(|(holds, _)| !holds).map(|(_, problem)| problem)
    }
}
