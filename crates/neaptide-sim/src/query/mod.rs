//! Questions about the surface at one time.

mod ray;
mod sea;
mod surface;

pub use ray::RayHit;
pub use surface::Surface;

use glam::{DVec2, DVec3};

use crate::waves::ladder::{RUNGS, longest_wavelength, shortest_wavelength};
use crate::{Body, BodyId};
use sea::{Gains, Sea};

/// The water at one x, z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// Which body it is. Where bodies overlap, the one with the highest level answers.
    pub body: BodyId,
    /// The y of the surface, in metres.
    pub height: f64,
    /// The surface's upward unit normal.
    pub normal: DVec3,
    /// The velocity of the water, in m/s, at the query's depth.
    pub velocity: DVec3,
}

/// A way of asking a [`Surface`]. No method allocates or blocks.
///
/// A point where there is no water, or that is not finite, gives `None`.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    surface: &'a Surface,
    gains: Gains,
    depth: f64,
}

impl<'a> Query<'a> {
    fn new(surface: &'a Surface) -> Self {
        Self { surface, gains: [1.0; RUNGS], depth: 0.0 }
    }

    /// Leaves out waves shorter than about this many metres, as a large hull does. The waves are held in bands two
    /// octaves wide, and the band that holds this length is faded as a whole.
    #[must_use]
    pub fn shortest_wavelength(self, metres: f64) -> Self {
        let gains = std::array::from_fn(|rung| {
            let (short, long) = (shortest_wavelength(rung), longest_wavelength(rung));
            if metres > short { (libm::log(long / metres) / libm::log(long / short)).max(0.0) as f32 } else { 1.0 }
        });
        Self { gains, ..self }
    }

    /// Gives velocities this many metres below the surface. Each band of waves is damped as a whole, to the mean
    /// square speed of linear theory.
    #[must_use]
    pub fn depth(self, metres: f64) -> Self {
        Self { depth: metres.max(0.0), ..self }
    }

    /// The y of the surface at this x, z.
    pub fn height(&self, point: DVec2) -> Option<f64> {
        let (body, sea) = self.surface.body_at(point)?;
        Some(self.height_of(body, sea, point))
    }

    /// The body, height, normal and velocity at this x, z.
    pub fn sample(&self, point: DVec2) -> Option<Sample> {
        let (body, sea) = self.surface.body_at(point)?;
        Some(self.sample_of(body, sea, point))
    }

    /// [`Query::height`] for each point.
    pub fn heights(&self, points: &[DVec2]) -> impl ExactSizeIterator<Item = Option<f64>> {
        points.iter().map(|point| self.height(*point))
    }

    /// [`Query::sample`] for each point.
    pub fn samples(&self, points: &[DVec2]) -> impl ExactSizeIterator<Item = Option<Sample>> {
        points.iter().map(|point| self.sample(*point))
    }

    fn height_of(&self, body: &Body, sea: &Sea, point: DVec2) -> f64 {
        body.settings().level + f64::from(sea.height(sea.rest_position(point, &self.gains), &self.gains))
    }

    fn sample_of(&self, body: &Body, sea: &Sea, point: DVec2) -> Sample {
        let rest = sea.rest_position(point, &self.gains);
        let (normal, velocity) = sea.normal_and_velocity(rest, &self.gains, self.depth);
        let height = body.settings().level + f64::from(sea.height(rest, &self.gains));
        Sample { body: body.id(), height, normal, velocity }
    }
}
