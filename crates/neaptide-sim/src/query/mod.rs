//! Questions about the surface at one time.

mod flow;
mod point;
mod ray;
mod sea;
mod sounds;
mod stream;
mod surf;
mod surface;

pub use point::Immersion;
pub use ray::RayHit;
pub use sounds::{Sound, SoundKind};
pub use surface::Surface;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};

use crate::coast::table::Page;
use crate::layout::Entry;
use crate::still::{Column, Still};
use crate::waves::cascades::{CASCADES, longest_wavelength, shortest_wavelength};
use crate::zones::Zones;
use crate::{Body, BodyId, BodyKind};
use sea::{Gains, Rests};
use surf::Surf;

/// How many points go through the cascades together.
pub(crate) const BATCH: usize = 64;
/// A hull floats on a river and another body at once where their levels are this close, in metres.
const SAME_WATER_M: f64 = 0.5;
/// Something this far under a bottom, in metres, may yet be in the water: ground is seldom known more exactly.
pub const BOTTOM_SLACK_M: f64 = 0.5;
/// Zones are looked for this many metres round a point, which is further than waves move any water.
const SWAY_M: f64 = 64.0;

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
    /// The velocity of the water, in m/s, at the query's depth. It includes the currents of rivers and zones.
    pub velocity: DVec3,
    /// How white the water is from surf or rapids, from 0 to 1. Whitecaps and wakes are not part of it.
    pub breaking: f64,
    /// From the surface down to the bed or the body's `bottom`, in metres. It is 0 where a wave has left the sand bare,
    /// and infinite where no depth is known.
    pub depth: f64,
}

/// A way of asking a [`Surface`]. No method but `sounds` allocates or blocks, with two exceptions. The first query near a piece of
/// ground solves the coast or the river there, unless [`World::prepare`](crate::World::prepare) has. And in a world with more than
/// eight distinct sea states, or rivers of more than 50,000 widths in all, the first query of a body finds its waves or
/// course.
///
/// A point where there is no water, or that is not finite, gives `None`.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    surface: &'a Surface,
    still: &'a Still,
    gains: Gains,
    depth: f64,
    /// Bodies whose bottoms are above this y are passed over.
    from: f64,
    /// Of the pages of coast that it reads.
    tier: u32,
    /// Without them, a sample takes under half as long.
    has_normals: bool,
}

impl<'a> Query<'a> {
    fn new(surface: &'a Surface, still: &'a Still) -> Self {
        Self { surface, still, gains: [1.0; CASCADES], depth: 0.0, from: f64::INFINITY, tier: 0, has_normals: true }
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

    /// Asks as something at this y would: a lake or a river whose bottom is above it, as an aqueduct's is, does not answer.
    #[must_use]
    pub fn from_height(self, y: f64) -> Self {
        Self { from: y + BOTTOM_SLACK_M, ..self }
    }

    /// For points so many metres apart: the coast is read coarsely, so that little of it has to be solved.
    fn spaced(self, cell: f64) -> Self {
        Self { tier: (0..8).find(|tier| cell < 3.0 * Page::cell(*tier)).unwrap_or(8), ..self }
    }

    /// The waves' normals are then all straight up.
    pub(crate) fn without_normals(self) -> Self {
        Self { has_normals: false, ..self }
    }

    /// The y of the surface at this x, z.
    pub fn height(&self, point: DVec2) -> Option<f64> {
        Some(self.height_of(&self.find(point)?, point))
    }

    /// The body, height, normal, velocity and depth at this x, z.
    pub fn sample(&self, point: DVec2) -> Option<Sample> {
        self.sample_of(&self.find(point)?, point)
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

    /// The heights of the first points.
    fn batch(&self, points: &[DVec2]) -> [Option<f64>; BATCH] {
        match self.together(points) {
            Some((points, Column { entry, level, .. })) => {
                self.surface.sea(entry).heights(points, &self.gains).map(|height| Some(level + f64::from(height)))
            }
            None => std::array::from_fn(|index| self.height(*points.get(index)?)),
        }
    }

    /// A batch of the first points, and the water at the first, if they are all on one level body and out of the surf.
    fn together<'p>(&self, points: &'p [DVec2]) -> Option<(&'p [DVec2; BATCH], Column<'a>)> {
        let points = points.first_chunk::<BATCH>()?;
        let column @ Column { entry, .. } = self.find(points[0]).filter(|it| !it.is_river())?;
        let is_on = |point: &DVec2| self.find(*point).is_some_and(|found| std::ptr::eq(found.entry, entry));
        let is_open =
            || self.surface.shaped(entry).is_none() || points.iter().all(|it| self.surf(entry, *it).is_none());
        (points.iter().all(is_on) && is_open()).then_some((points, column))
    }

    /// Where the water at each of a batch of the first points rests, if that can be found for them together.
    fn rests(&self, points: &[DVec2]) -> Option<Rests<BATCH>> {
        self.together(points).map(|(points, column)| self.surface.sea(column.entry).rests(points, &self.gains))
    }

    /// [`Query::sample`] for each point, with the same results in less time.
    pub fn samples(&self, points: &[DVec2]) -> impl ExactSizeIterator<Item = Option<Sample>> {
        let (mut rests, mut held) = (None, None);
        points.iter().enumerate().map(move |(index, point)| {
            if held.replace(index / BATCH) != Some(index / BATCH) {
                rests = self.rests(&points[index - index % BATCH..]);
            }
            let column = self.find(*point)?;
            match &rests {
                Some(rests) => Some(self.level_sample_at(&column, *point, Some(rests.get(index % BATCH)))),
                None => self.sample_of(&column, *point),
            }
        })
    }

    /// The body of water that something at this point floats in or over, and its mean level there. What was in a body
    /// `before` stays in it, even if it has plunged through the bottom.
    pub(crate) fn water_at(&self, point: DVec3, before: Option<BodyId>) -> Option<(&'a Body, f64)> {
        let (still, place) = (self.still, point.xz());
        let found = still.find(place, point.y + BOTTOM_SLACK_M);
        let is_same = |column: &Column| Some(column.entry.body.id()) == before;
        let kept = if found.as_ref().is_some_and(is_same) { None } else { still.columns(place).find(is_same) };
        let column = kept.filter(|kept| found.is_none_or(|found| kept.level > found.level)).or(found)?;
        Some((&column.entry.body, column.level))
    }

    /// Whether the water at this x, z is one sheet with `body`, whose mean level nearby is `level`.
    pub(crate) fn is_beside(&self, body: &Body, level: f64, point: DVec2) -> bool {
        self.find(point).is_some_and(|column| {
            let has_river = column.is_river() || body.settings().kind == BodyKind::River;
            column.entry.body.id() == body.id() || (has_river && (column.level - level).abs() < SAME_WATER_M)
        })
    }

    #[inline(always)]
    fn find(&self, point: DVec2) -> Option<Column<'a>> {
        self.still.find(point, self.from)
    }

    #[inline(always)]
    fn height_of(&self, column: &Column, point: DVec2) -> f64 {
        if column.is_river() {
            self.sample_of(column, point).map_or(column.level, |sample| sample.height)
        } else {
            column.level + self.rise(column.entry, point)
        }
    }

    fn sample_of(&self, column: &Column, point: DVec2) -> Option<Sample> {
        Some(match &column.entry.river {
            Some(river) => self.river_sample(column.entry, river, &river.course.locate(point)?, point),
            None if column.has_spring() => self.flow_sample(column, point)?,
            None => self.level_sample(column, point),
        })
    }

    fn zones(&self, entry: &'a Entry) -> Zones<'a> {
        Zones { all: &entry.body.settings().zone, time: self.surface.time() }
    }

    #[inline]
    fn surf(&self, entry: &'a Entry, point: DVec2) -> Option<Surf<'_>> {
        let (shaped, zones) = (self.surface.shaped(entry)?, self.zones(entry));
        let patch = shaped.shaping.patch(self.tier, point);
        let is_shaped = patch.as_ref().is_some_and(|patch| !patch.is_open) || zones.shape(point, SWAY_M);
        is_shaped.then(|| Surf {
            sea: self.surface.sea(entry),
            shaped,
            zones,
            gains: &self.gains,
            tier: self.tier,
            patch: patch.into(),
        })
    }

    /// How far the waves raise a lake or an ocean, even beyond its shore.
    fn rise(&self, entry: &Entry, point: DVec2) -> f64 {
        f64::from(match self.surf(entry, point) {
            Some(surf) => surf.height(point),
            None => self.surface.sea(entry).heights(&[point], &self.gains)[0],
        })
    }

    /// Of a lake or an ocean.
    fn level_sample(&self, column: &Column, point: DVec2) -> Sample {
        self.level_sample_at(column, point, None)
    }

    /// The same, given where the water rests if it is out of the surf and that is known.
    fn level_sample_at(&self, column: &Column, point: DVec2, rest: Option<Rests<1>>) -> Sample {
        let (body, bed) = (&column.entry.body, column.bed(column.entry.body.levels().own));
        let depths = [self.depth, column.level - bed];
        let sea = self.surface.sea(column.entry);
        let wave = match rest.is_none().then(|| self.surf(column.entry, point)).flatten() {
            Some(surf) => surf.wave(point, depths, self.has_normals),
            None => {
                let rest = rest.unwrap_or_else(|| sea.rests(&[point], &self.gains));
                sea.wave(&rest, &self.gains, depths, self.has_normals)
            }
        };
        let mouths = self.still.layout.mouths(body, point);
        let current = mouths.fold(self.zones(column.entry).current(point), |sum, it| sum + it.0.current(it.1, point));
        let rising = body.levels().rate(self.surface.time()) * (1.0 - self.depth / depths[1]).max(0.0);
        let height = column.level + f64::from(wave.height);
        let (inflow, foam) = if self.still.flow().is_some() { self.inflow(column, point) } else { (DVec3::ZERO, 0.0) };
        Sample {
            body: body.id(),
            height,
            normal: wave.normal,
            velocity: wave.velocity + dvec3(current.x + inflow.x, rising, current.y + inflow.z),
            breaking: foam.max(wave.breaking.into()),
            depth: (height - bed).max(0.0),
        }
    }

    /// Of a lake or an ocean, even beyond its shore.
    fn sample_anywhere(&self, entry: &Entry, point: DVec2) -> Sample {
        let still = self.still;
        self.level_sample(&still.column(entry, point).unwrap_or_else(|| still.plain_column(entry)), point)
    }
}
