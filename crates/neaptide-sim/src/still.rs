//! A world's water at one time, without its waves: which body is where, at what level, and over what bottom.

use std::cmp::Reverse;
use std::sync::Arc;

use glam::DVec2;

use crate::bed::ground::Ground;
use crate::bed::is_hole;
use crate::coast::Shaping;
use crate::flow::{Flow, Flows, HAS_SPRINGS, sheet::Spot};
use crate::layout::{Entry, Layout, SURF_GAIN};
use crate::memo::Effort;
use crate::outline::Outline;
use crate::river::{Station, mouth::River};
use crate::space::lattice::Lattice;
use crate::waves::field::WaveState;
use crate::{BodyKind, World, zones};

/// No swash covers ground this many metres above the level.
const SWASH_REACH_M: f64 = 0.4;
/// A lake is looked for above the ground at so many points each way.
const CAVE_SAMPLES: usize = 32;
/// Ground may be too coarse to show a river's channel, which is then this share of its width deep, and at least so many
/// metres.
const CHANNEL_SHARE: f64 = 0.25;
const LEAST_CHANNEL_M: f64 = 1.0;

/// A river with a spring gives way to a lake or an ocean that it is no more than this many metres over.
pub(crate) const DROWNED_M: f64 = 0.05;

/// The bodies and the ground at one time.
#[derive(Clone, Debug, Default)]
pub struct Still {
    /// The bodies, with the lakes that rivers run through raised.
    pub layout: Arc<Layout>,
    /// The ground.
    pub ground: Arc<Ground>,
    flow: Option<Arc<Flow>>,
    /// If rivers that are not yet solved will do, as may those from before an edit: the world's own bodies, and its flows.
    hasty: Option<(Arc<Layout>, Arc<Flows>)>,
    /// In seconds.
    pub time: f64,
    /// For each of the layout's oceans, the low ground that it cannot reach.
    hollows: Vec<Option<Arc<Outline>>>,
}

/// One body's water at one x, z.
#[derive(Clone, Copy, Debug)]
pub struct Column<'a> {
    /// The body.
    pub entry: &'a Entry,
    /// The y of its mean level.
    pub level: f64,
    /// The y under which there is none of it, or minus infinity.
    pub bottom: f64,
    /// The least that the bottom can be, given how coarse the ground is.
    pub lowest: f64,
    /// Among bodies at one level: a river, a lake, an ocean, and last a river that has become the body that it joins.
    pub precedence: u8,
}

impl Column<'_> {
    /// Whether it is a river's, of either kind.
    pub fn is_river(&self) -> bool {
        self.entry.body.settings().kind == BodyKind::River
    }

    pub(crate) fn has_spring(&self) -> bool {
        HAS_SPRINGS && self.entry.body.settings().spring.is_some()
    }

    /// The y of the bottom, or where there is none, of the depth that the waves feel under `level`.
    pub(crate) fn bed(&self, level: f64) -> f64 {
        if self.bottom.is_finite() { self.bottom } else { level - self.entry.body.waves().depth() }
    }
}

impl Still {
    /// Becomes that of `world` at `time`, as far as its rivers have been worked out, if it has been drawn. At a time that is
    /// not finite there is no water.
    pub fn advance(&mut self, world: &World, time: f64) {
        let is_hasty = HAS_SPRINGS && world.flows.is_drawn();
        // A little, so that a draft ends even if the pictures stop.
        self.become_that(world, time, is_hasty, &mut if is_hasty { Effort(Effort::SLICE.0 / 10) } else { Effort::ANY });
    }

    /// The same for a picture, which spends up to `effort` on the draft of rivers that have changed.
    pub fn advance_drawn(&mut self, world: &World, time: f64, effort: &mut Effort) {
        world.flows.set_drawn();
        self.become_that(world, time, true, effort);
    }

    fn become_that(&mut self, world: &World, time: f64, is_hasty: bool, effort: &mut Effort) {
        let mut hollows = std::mem::take(&mut self.hollows);
        hollows.clear();
        if !time.is_finite() {
            *self = Self { time, ..Self::default() };
            return;
        }
        let (layout, ground) = (world.layout().clone(), world.ground_at(time).0);
        // What the tide reaches stays the sea's at low water.
        let levels = layout.oceans.iter().map(|ocean| layout.entries[*ocean].body.levels().high_water(time));
        hollows.extend(levels.map(|level| if ground.is_empty() { None } else { ground.hollows(level) }));
        let hasty = (is_hasty && !layout.springs.is_empty()).then(|| (layout.clone(), world.flows.clone()));
        *self = Self { layout, ground, flow: None, hasty, time, hollows }.with_rivers(&world.flows, effort);
    }

    fn with_rivers(self, flows: &Flows, effort: &mut Effort) -> Self {
        match flows.of(&self.layout, &self.ground, effort).filter(|_| HAS_SPRINGS) {
            Some(rivers) => Self { layout: rivers.layout, flow: Some(rivers.flow), ..self },
            None => self,
        }
    }

    /// Whether its rivers may be a draft, or from before an edit.
    #[inline(always)]
    pub fn is_hasty(&self) -> bool {
        HAS_SPRINGS && self.hasty.is_some()
    }

    /// The same with the rivers that every machine has, however long they take.
    #[must_use]
    pub fn exact(mut self) -> Self {
        let Some((layout, flows)) = self.hasty.take().filter(|_| HAS_SPRINGS) else { return self };
        Self { layout, flow: None, ..self }.with_rivers(&flows, &mut { Effort::ANY })
    }

    /// The rivers with springs, if there are any and there is ground.
    #[inline(always)]
    pub fn flow(&self) -> Option<&Arc<Flow>> {
        self.flow.as_ref().filter(|_| HAS_SPRINGS)
    }

    /// The low ground that an ocean cannot reach, as holes.
    pub fn hollows(&self, entry: &Entry) -> Option<&Arc<Outline>> {
        let place = self.layout.oceans.iter().position(|ocean| std::ptr::eq(&self.layout.entries[*ocean], entry))?;
        self.hollows[place].as_ref()
    }

    /// Each body that has water at this x, z.
    pub fn columns(&self, point: DVec2) -> impl Iterator<Item = Column<'_>> {
        self.layout.search_at(point).filter_map(move |entry| self.column(entry, point)).chain(self.flow_column(point))
    }

    /// The surface of whichever river with a spring is at this x, z, even where it is under the ground.
    pub fn spot(&self, point: DVec2) -> Option<Spot> {
        self.flow()?.spot(point, self.is_hasty())
    }

    /// That of whichever river with a spring is at this x, z.
    pub(crate) fn flow_column(&self, point: DVec2) -> Option<Column<'_>> {
        let (spot, [bottom, lowest]) = (self.spot(point)?, self.ground.heights(point)?);
        let (entry, level) = (self.layout.entry(spot.river)?, f64::from(spot.level));
        // On the brink of a hole, the ground between the samples is kilometres down.
        let [bottom, lowest] = if is_hole(lowest) { [level - f64::from(spot.depth); 2] } else { [bottom, lowest] };
        (level > lowest && spot.is_shown()).then_some(Column { entry, level, bottom, lowest, precedence: 3 })
    }

    /// The body that answers for this x, z, of those that reach down to `y`: the highest, then the one with the
    /// highest precedence, and then the oldest.
    #[inline]
    pub fn find(&self, point: DVec2, y: f64) -> Option<Column<'_>> {
        match &self.layout.entries[..] {
            [only] if self.flow().is_none() => self.column(only, point).filter(|column| column.lowest <= y),
            _ => self.highest(point, y),
        }
    }

    fn highest(&self, point: DVec2, y: f64) -> Option<Column<'_>> {
        let rank = |it: &Column| {
            (it.level - if it.has_spring() { DROWNED_M } else { 0.0 }, it.precedence, Reverse(it.entry.body.id()))
        };
        self.columns(point)
            .filter(|it| it.lowest <= y)
            .reduce(|best, it| if rank(&it) > rank(&best) { it } else { best })
    }

    /// One body's water at this x, z, unless it is a river with a spring.
    #[inline(always)]
    pub fn column<'a>(&self, entry: &'a Entry, point: DVec2) -> Option<Column<'a>> {
        if let Some(river) = &entry.river {
            return Some(self.river_column(entry, river, &river.course.locate(point)?.station, point));
        }
        if !entry.body.contains(point) {
            return None;
        }
        let column = self.plain_column(entry);
        if self.ground.is_empty() { Some(column) } else { self.over_ground(column, point) }
    }

    /// That of a lake or an ocean where no ground is known.
    #[inline(always)]
    pub fn plain_column<'a>(&self, entry: &'a Entry) -> Column<'a> {
        let (settings, is_lake) = (entry.body.settings(), entry.body.outline().is_some());
        let felt = settings.waves.depth.filter(|_| is_lake).map(|depth| entry.body.levels().own - depth);
        let bottom = settings.bottom.or(felt).unwrap_or(f64::NEG_INFINITY);
        let level = entry.body.levels().at(self.time);
        Column { entry, level, bottom, lowest: bottom, precedence: 1 + u8::from(is_lake) }
    }

    fn over_ground<'a>(&self, column: Column<'a>, point: DVec2) -> Option<Column<'a>> {
        let Some([height, lowest]) = self.ground.heights(point) else { return Some(column) };
        let (entry, settings) = (column.entry, column.entry.body.settings());
        let is_covered = lowest > column.level + SWASH_REACH_M;
        if settings.kind == BodyKind::Ocean {
            if is_covered || self.hollows(entry).is_some_and(|hollows| hollows.winding(point) != 0) {
                return None;
            }
        } else if is_covered {
            return (settings.bottom.is_some() || self.is_underground(entry)).then_some(column);
        }
        let given = settings.bottom.unwrap_or(f64::NEG_INFINITY);
        Some(Column { bottom: height.max(given), lowest: lowest.max(given), ..column })
    }

    pub(crate) fn river_column<'a>(
        &self,
        entry: &'a Entry,
        river: &River,
        station: &Station,
        point: DVec2,
    ) -> Column<'a> {
        let (settings, level) = (entry.body.settings(), self.river_level(river, station));
        let channel =
            level - settings.waves.depth.unwrap_or((2.0 * CHANNEL_SHARE * station.half_width).max(LEAST_CHANNEL_M));
        let [bottom, lowest] = match self.ground.heights(point) {
            Some([height, lowest]) if height < level => [height, lowest.min(channel)],
            None if settings.waves.depth.is_none() => [f64::NEG_INFINITY; 2],
            _ if settings.bottom.is_some() => [f64::NEG_INFINITY; 2],
            _ => [channel; 2],
        }
        .map(|y| settings.bottom.map_or(y, |given| y.max(given)));
        Column { entry, level, bottom, lowest, precedence: if station.joined.contains(&1.0) { 0 } else { 3 } }
    }

    /// The steady current of a column along x and z, in m/s.
    pub fn current(&self, column: &Column, point: DVec2) -> DVec2 {
        let Entry { body, river, .. } = column.entry;
        if let Some(river) = river {
            return river.course.locate(point).map_or(DVec2::ZERO, |place| place.current());
        }
        let flowing = self.spot(point).map_or(DVec2::ZERO, |spot| (spot.velocity * spot.current_share()).as_dvec2());
        let own = flowing + zones::Zones { all: &body.settings().zone, time: self.time }.current(point);
        self.layout.mouths(body, point).fold(own, |sum, it| sum + it.0.current(it.1, point))
    }

    /// The y of a river's mean level at one of its stations. Its ends rise and fall with the bodies that they join, and
    /// the one that it flows into backs up along it.
    pub fn river_level(&self, river: &River, station: &Station) -> f64 {
        let mut level = station.level;
        for (end, (mouth, weight)) in river.mouths.iter().zip(station.joined).enumerate() {
            let Some(mouth) = mouth else { continue };
            let now = self.layout.entries[mouth.entry].body.levels().at(self.time);
            if weight == 1.0 {
                return now;
            }
            level += (now - mouth.level) * weight;
            if end == 1 && now > mouth.level {
                level = level.max(now.min(station.level + now - mouth.level));
            }
        }
        level
    }

    /// Whether a lake lies wholly under the ground, in a cave.
    fn is_underground(&self, entry: &Entry) -> bool {
        let Some(outline) = entry.body.outline().filter(|_| entry.body.settings().fill.is_none()) else { return false };
        let (level, memo) = (entry.body.levels().range[1], &self.ground.memos.results);
        let key = self.ground.key.with(self.layout.revision.into()).with(entry.body.id().index().into());
        *memo.get(key).unwrap_or_else(|| {
            let (size, side) = (outline.max - outline.min, CAVE_SAMPLES as f64);
            let shares = Lattice {
                origin: DVec2::splat(0.5 / side),
                cell: 1.0 / side,
                columns: CAVE_SAMPLES,
                rows: CAVE_SAMPLES,
            };
            let mut inside =
                shares.points().map(|share| outline.min + share * size).filter(|at| entry.body.contains(*at));
            memo.put(key, inside.all(|at| self.ground.heights(at).is_some_and(|[_, lowest]| lowest > level)), 0)
        })
    }

    /// Whether a body's waves feel the ground.
    pub fn feels_ground(&self, entry: &Entry) -> bool {
        let is_lake = entry.body.outline().is_some();
        !self.ground.is_empty()
            && entry.may_feel_ground
            && !(is_lake && (entry.body.settings().bottom.is_some() || self.is_underground(entry)))
    }

    /// A distance from its level, in metres, that a lake's or an ocean's `waves` stay within, in surf and zones too.
    pub fn reach(&self, entry: &Entry, waves: &WaveState) -> f64 {
        let gain = if self.feels_ground(entry) { SURF_GAIN } else { 1.0 };
        zones::most_reach(&entry.body.settings().zone, gain * f64::from(waves.reach()))
    }

    /// What shapes a body's `waves`, if anything does.
    pub fn shaping(&self, entry: &Entry, waves: &WaveState) -> Option<Shaping> {
        let (body, ground) = (&entry.body, self.feels_ground(entry).then(|| self.ground.clone()));
        let is_solved = ground.is_some() && body.outline().is_none();
        (ground.is_some() || !body.settings().zone.is_empty()).then(|| {
            let parts = body.waves().parts(waves, is_solved);
            Shaping::new(ground, is_solved, body.levels().at(self.time), body.waves().depth(), parts)
        })
    }
}
