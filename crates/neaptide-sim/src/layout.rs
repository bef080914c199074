//! A world's bodies as they lie among each other: which are where, and what each river joins.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::DVec2;

use crate::river::mouth::{JOINS, Mouth, River};
use crate::river::{Course, Station};
use crate::space::boxes::{Bounds, BoxTree};
use crate::waves::field::WaveField;
use crate::{Body, BodyId, BodyKind};

/// Far enough to be endless, and near enough to keep the arithmetic finite.
const ENDLESS_M: f64 = 1e12;
/// So many stations of rivers, 45 MB of them, are made at once, and the rest where they are first asked about.
const READY_STATIONS: usize = 200_000;

/// The highest level answers, then the highest precedence, and then the oldest.
type Rank = (f64, u8, Reverse<BodyId>);

static NEXT_REVISION: AtomicU32 = AtomicU32::new(1);

/// What follows from all of a world's bodies together.
#[derive(Debug, Default)]
pub struct Layout {
    /// It changes with every edit of a world, and only clones of a world share it.
    pub revision: u32,
    /// In order of id.
    pub entries: Vec<Entry>,
    /// Each distinct sea state, in order of first use.
    pub fields: Vec<Arc<WaveField>>,
    /// The entries that are oceans, which no box holds.
    pub(crate) oceans: Vec<usize>,
    inland: BoxTree,
    /// Where each mouth moves the water. A box's number is twice its river's entry, plus the end.
    currents: BoxTree,
}

/// One body in a [`Layout`].
#[derive(Debug)]
pub struct Entry {
    /// The body.
    pub body: Arc<Body>,
    /// Its place in [`Layout::fields`].
    pub field: usize,
    /// A lake's or a river's box holds its surface in any of its weather. An ocean's has no height.
    pub bounds: Bounds,
    /// A river's stations and mouths.
    pub river: Option<River>,
}

impl Layout {
    pub(crate) fn new(bodies: &[Arc<Body>]) -> Self {
        let mut layout = Self { revision: NEXT_REVISION.fetch_add(1, Ordering::Relaxed), ..Self::default() };
        let (mut inland, mut currents, mut ready_stations) = (Vec::new(), Vec::new(), READY_STATIONS);
        for (index, body) in bodies.iter().enumerate() {
            let shared = layout.fields.iter().position(|field| Arc::ptr_eq(field, body.waves()));
            let field = shared.unwrap_or(layout.fields.len());
            if shared.is_none() {
                layout.fields.push(body.waves().clone());
            }
            let river = body.course().map(|course| {
                let ends = course.stations.ends.map(|end| joined(bodies, &end));
                let river = River::new(course, body.waves().most_reach(), ends);
                if let Some(left) = ready_stations.checked_sub(course.stations.last()) {
                    river.course.stations.make_all();
                    ready_stations = left;
                }
                river
            });
            let level = body.settings().level;
            let bounds = match (&river, body.outline()) {
                (Some(river), _) => river.course.stations.bounds(),
                (None, Some(outline)) => Bounds::around(outline.min, outline.max, level, body.waves().most_reach()),
                (None, None) => Bounds::around(DVec2::splat(-ENDLESS_M), DVec2::splat(ENDLESS_M), level, 0.0),
            };
            if body.settings().kind == BodyKind::Ocean {
                layout.oceans.push(index);
            } else {
                inland.push((index, bounds));
            }
            for (end, mouth) in river.iter().flat_map(|river| &river.mouths).enumerate() {
                if let Some(Mouth { focus, radius, .. }) = *mouth {
                    let around = Bounds::around(focus - radius, focus + radius, level, 0.0);
                    currents.push((2 * index + end, bounds.union(around)));
                }
            }
            layout.entries.push(Entry { body: body.clone(), field, bounds, river });
        }
        Self { inland: BoxTree::new(inland), currents: BoxTree::new(currents), ..layout }
    }

    /// Every ocean, and the other bodies whose boxes pass `test`. A box that holds one that passes must pass too.
    pub fn search(&self, test: impl FnMut(&Bounds) -> bool) -> impl Iterator<Item = &Entry> {
        self.oceans.iter().copied().chain(self.inland.search(test).map(|found| found.0)).map(|it| &self.entries[it])
    }

    /// The body that answers for this x, z, and its mean level there.
    #[inline]
    pub(crate) fn find(&self, point: DVec2) -> Option<(&Entry, f64)> {
        match &self.entries[..] {
            [only] if only.river.is_none() => only.body.contains(point).then_some((only, only.body.settings().level)),
            _ => self.highest(point),
        }
    }

    fn highest(&self, point: DVec2) -> Option<(&Entry, f64)> {
        let mut best: Option<(&Entry, Rank)> = None;
        for entry in self.search(|bounds| bounds.meets(point, point)) {
            let Some((level, precedence)) = entry.claim(point) else { continue };
            let rank = (level, precedence, Reverse(entry.body.id()));
            if best.is_none_or(|(_, other)| rank > other) {
                best = Some((entry, rank));
            }
        }
        best.map(|(entry, (level, _, _))| (entry, level))
    }

    /// The mouths that may move a body's water at this x, z, each with its river's course.
    pub(crate) fn mouths(&self, body: &Body, point: DVec2) -> impl Iterator<Item = (&Mouth, &Course)> {
        let id = body.id();
        self.currents.search(move |bounds| bounds.meets(point, point)).filter_map(move |(number, _)| {
            let river = self.entries[number / 2].river.as_ref()?;
            Some((river.mouths[number % 2].as_ref().filter(|mouth| mouth.body == id)?, &river.course))
        })
    }
}

impl Entry {
    /// Its mean level at this x, z, and its precedence among bodies at that level: a river, a lake, an ocean, and last
    /// a river that has become the body that it joins.
    fn claim(&self, point: DVec2) -> Option<(f64, u8)> {
        let Some(river) = &self.river else {
            let precedence = 1 + u8::from(self.body.outline().is_some());
            return self.body.contains(point).then_some((self.body.settings().level, precedence));
        };
        let station = river.course.locate(point)?.station;
        Some((station.level, if station.joined.contains(&1.0) { 0 } else { 3 }))
    }
}

/// The lake or ocean that a river's end lies in, and its place among the bodies.
fn joined<'a>(bodies: &'a [Arc<Body>], end: &Station) -> Option<(usize, &'a Body)> {
    let rank = |body: &Body| (body.settings().level, body.outline().is_some());
    let mut best: Option<(usize, &Body)> = None;
    for (index, body) in bodies.iter().map(|body| &**body).enumerate() {
        let is_level = body.course().is_none() && JOINS.contains(&(end.level - body.settings().level));
        if is_level && body.contains(end.centre) && best.is_none_or(|other| rank(body) > rank(other.1)) {
            best = Some((index, body));
        }
    }
    best
}
