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

/// How many points go through the rungs together.
const BATCH: usize = 64;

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

    /// [`Query::height`] for each point, with the same results in less time.
    pub fn heights(&self, points: &[DVec2]) -> impl ExactSizeIterator<Item = Option<f64>> {
        let (mut batch, mut held) = ([None; BATCH], None);
        (0..points.len()).map(move |index| {
            if held.replace(index / BATCH) != Some(index / BATCH) {
                batch = self.batch(&points[index - index % BATCH..]);
            }
            batch[index % BATCH]
        })
    }

    /// The heights of the first points, together if they are all on one body.
    fn batch(&self, points: &[DVec2]) -> [Option<f64>; BATCH] {
        let id_at = |point: &DVec2| self.surface.body_at(*point).map(|(body, _)| body.id());
        if let (Some(points), Some((body, sea))) = (points.first_chunk::<BATCH>(), self.surface.body_at(points[0]))
            && points.iter().all(|point| id_at(point) == Some(body.id()))
        {
            let heights = sea.heights(&sea.rest_positions(points, &self.gains), &self.gains);
            return heights.map(|height| Some(body.settings().level + f64::from(height)));
        }
        std::array::from_fn(|index| self.height(*points.get(index)?))
    }

    /// [`Query::sample`] for each point.
    pub fn samples(&self, points: &[DVec2]) -> impl ExactSizeIterator<Item = Option<Sample>> {
        points.iter().map(|point| self.sample(*point))
    }

    fn height_of(&self, body: &Body, sea: &Sea, point: DVec2) -> f64 {
        body.settings().level + f64::from(sea.heights(&sea.rest_positions(&[point], &self.gains), &self.gains)[0])
    }

    fn sample_of(&self, body: &Body, sea: &Sea, point: DVec2) -> Sample {
        let [rest] = sea.rest_positions(&[point], &self.gains);
        let (normal, velocity) = sea.normal_and_velocity(rest, &self.gains, self.depth);
        let height = body.settings().level + f64::from(sea.heights(&[rest], &self.gains)[0]);
        Sample { body: body.id(), height, normal, velocity }
    }
}
