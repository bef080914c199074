//! Questions about the surface at one time.

mod ray;
mod sea;
mod stream;
mod surf;
mod surface;

pub use ray::RayHit;
pub use surface::Surface;

use glam::{DVec2, DVec3, dvec3};

use crate::layout::Entry;
use crate::waves::cascades::{CASCADES, longest_wavelength, shortest_wavelength};
use crate::{Body, BodyId};
use sea::Gains;
use surf::Surf;

/// How many points go through the cascades together.
const BATCH: usize = 64;
/// A hull floats on a river and another body at once where their levels are this close, in metres.
const SAME_WATER_M: f64 = 0.5;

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
    /// The velocity of the water, in m/s, at the query's depth. It includes the current of a river.
    pub velocity: DVec3,
    /// How white the water is from surf or rapids, from 0 to 1. Whitecaps and wakes are not part of it.
    pub breaking: f64,
}

/// A way of asking a [`Surface`]. No method allocates or blocks, unless the world has more than eight distinct sea
/// states, or rivers of more than 50,000 widths in all: then the first query there finds that body's waves or course.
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
        Self { surface, gains: [1.0; CASCADES], depth: 0.0 }
    }

    /// Leaves out waves shorter than about this many metres, as a large hull does. The waves are held in bands two
    /// octaves wide, and the band that holds this length is faded as a whole.
    #[must_use]
    pub fn shortest_wavelength(self, metres: f64) -> Self {
        let gains = std::array::from_fn(|cascade| {
            let (short, long) = (shortest_wavelength(cascade), longest_wavelength(cascade));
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
        let (entry, _) = self.surface.layout.find(point)?;
        match entry.river {
            Some(_) => self.sample_of(entry, point).map(|sample| sample.height),
            None => Some(self.level_height(entry, point)),
        }
    }

    /// The body, height, normal and velocity at this x, z.
    pub fn sample(&self, point: DVec2) -> Option<Sample> {
        self.sample_of(self.surface.layout.find(point)?.0, point)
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

    /// The heights of the first points, together if they are all on one level body and out of the surf.
    fn batch(&self, points: &[DVec2]) -> [Option<f64>; BATCH] {
        let layout = &*self.surface.layout;
        let is_on = |entry: &Entry, point: DVec2| layout.find(point).is_some_and(|found| std::ptr::eq(found.0, entry));
        if let (Some(points), Some((entry, level))) = (points.first_chunk::<BATCH>(), layout.find(points[0]))
            && entry.river.is_none()
            && points.iter().all(|point| is_on(entry, *point))
            && self.surface.coast(entry).is_none_or(|coast| !points.iter().any(|point| coast.reaches(*point)))
        {
            let sea = self.surface.sea(entry);
            let heights = sea.heights(&sea.rest_positions(points, &self.gains), &self.gains);
            return heights.map(|height| Some(level + f64::from(height)));
        }
        std::array::from_fn(|index| self.height(*points.get(index)?))
    }

    /// [`Query::sample`] for each point.
    pub fn samples(&self, points: &[DVec2]) -> impl ExactSizeIterator<Item = Option<Sample>> {
        points.iter().map(|point| self.sample(*point))
    }

    /// The water at this x, z, if it is one sheet with `body`, whose mean level nearby is `level`.
    pub(crate) fn sample_beside(&self, body: &Body, level: f64, point: DVec2) -> Option<Sample> {
        let (entry, found) = self.surface.layout.find(point)?;
        let has_river = entry.river.is_some() || body.course().is_some();
        let is_one_sheet = entry.body.id() == body.id() || (has_river && (found - level).abs() < SAME_WATER_M);
        if is_one_sheet { self.sample_of(entry, point) } else { None }
    }

    fn sample_of(&self, entry: &Entry, point: DVec2) -> Option<Sample> {
        Some(match &entry.river {
            Some(river) => self.river_sample(entry, river, &river.course.locate(point)?, point),
            None => self.level_sample(entry, point),
        })
    }

    fn surf(&self, entry: &Entry, point: DVec2) -> Option<Surf<'_>> {
        let coast = self.surface.coast(entry).filter(|coast| coast.reaches(point))?;
        Some(Surf { sea: self.surface.sea(entry), coast, gains: &self.gains })
    }

    /// Of a lake or an ocean, even beyond its shore.
    fn level_height(&self, entry: &Entry, point: DVec2) -> f64 {
        let sea = self.surface.sea(entry);
        let height = match self.surf(entry, point) {
            Some(surf) => surf.height(point),
            None => sea.heights(&sea.rest_positions(&[point], &self.gains), &self.gains)[0],
        };
        entry.body.settings().level + f64::from(height)
    }

    /// Of a lake or an ocean, even beyond its shore.
    fn level_sample(&self, entry: &Entry, point: DVec2) -> Sample {
        let mut wave = match self.surf(entry, point) {
            Some(surf) => surf.wave(point, self.depth),
            None => self.surface.sea(entry).wave(point, &self.gains, self.depth),
        };
        for (mouth, course) in self.surface.layout.mouths(&entry.body, point) {
            let current = mouth.current(course, point);
            wave.velocity += dvec3(current.x, 0.0, current.y);
        }
        Sample {
            body: entry.body.id(),
            height: entry.body.settings().level + f64::from(wave.height),
            normal: wave.normal,
            velocity: wave.velocity,
            breaking: wave.breaking.into(),
        }
    }
}
