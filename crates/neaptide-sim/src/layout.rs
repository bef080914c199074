//! A world's bodies as they lie among each other: which are where, and what each river joins.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::DVec2;

use crate::flow::{HAS_SPRINGS, sources::Spring};
use crate::river::mouth::{JOINS, Mouth, River};
use crate::river::{Course, Station};
use crate::space::boxes::{Bounds, BoxTree};
use crate::waves::field::WaveField;
use crate::{Body, BodyKind, zones};

/// Far enough to be endless, and near enough to keep the arithmetic finite.
const ENDLESS_M: f64 = 1e12;
/// So many stations of rivers, 45 MB of them, are made at once, and the rest where they are first asked about.
const READY_STATIONS: usize = 200_000;

/// Shoaling and peaked crests take a surface at most this many times as far from its level.
pub(crate) const SURF_GAIN: f64 = 3.0;
/// A lake's waves feel the ground if they can be this high, in metres. Lower ones would break only at its very edge.
const LAKE_SURF_M: f64 = 0.5;

static NEXT_REVISION: AtomicU32 = AtomicU32::new(1);

/// What follows from all of a world's bodies together.
#[derive(Debug, Default)]
pub struct Layout {
    /// It changes with every edit of a body, and only clones of a world share it.
    pub revision: u32,
    /// In order of id.
    pub entries: Vec<Entry>,
    /// Each distinct sea state, in order of first use.
    pub fields: Vec<Arc<WaveField>>,
    /// The entries that are oceans, which no box holds.
    pub(crate) oceans: Vec<usize>,
    /// The entries that the ground or a zone may shape.
    pub(crate) shaped: Vec<usize>,
    /// The greatest first.
    pub(crate) springs: Vec<Spring>,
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
    /// Its place among those that the ground or a zone may shape.
    pub(crate) shaped: Option<usize>,
    /// Whether its waves are of a kind and a height to feel the ground.
    pub may_feel_ground: bool,
    /// A lake's or a river's box holds its surface in any of its weather. An ocean's has no height, and that of a
    /// river with a spring is empty: the ground decides where it is.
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
            let level = body.levels().own;
            let may_feel_ground = match body.settings().kind {
                BodyKind::Ocean => true,
                BodyKind::Lake => body.waves().most_height() >= LAKE_SURF_M,
                BodyKind::River => false,
            };
            let shaped = (may_feel_ground || !body.settings().zone.is_empty()).then_some(layout.shaped.len());
            layout.shaped.extend(shaped.map(|_| index));
            let bounds = match (&river, body.outline()) {
                (Some(river), _) => river.course.stations.bounds(),
                (None, Some(outline)) => {
                    let waves = body.waves().most_reach() * if may_feel_ground { SURF_GAIN } else { 1.0 };
                    let reach = zones::most_reach(&body.settings().zone, waves) + body.levels().most_change();
                    Bounds::around(outline.min, outline.max, level, reach)
                }
                (None, None) if body.settings().spring.is_some() => Bounds::EMPTY,
                (None, None) => Bounds::around(DVec2::splat(-ENDLESS_M), DVec2::splat(ENDLESS_M), level, 0.0),
            };
            if body.settings().kind == BodyKind::Ocean {
                layout.oceans.push(index);
            } else if let Some((position, discharge)) =
                body.settings().spring.zip(body.settings().discharge).filter(|_| HAS_SPRINGS)
            {
                let place = layout.springs.partition_point(|other| other.discharge >= discharge);
                layout.springs.insert(place, Spring { river: body.id().index(), position: position.into(), discharge });
            } else {
                inland.push((index, bounds));
            }
            for (end, mouth) in river.iter().flat_map(|river| &river.mouths).enumerate() {
                if let Some(Mouth { focus, radius, .. }) = *mouth {
                    let around = Bounds::around(focus - radius, focus + radius, level, 0.0);
                    currents.push((2 * index + end, bounds.union(around)));
                }
            }
            layout.entries.push(Entry { body: body.clone(), field, shaped, may_feel_ground, bounds, river });
        }
        Self { inland: BoxTree::new(inland), currents: BoxTree::new(currents), ..layout }
    }

    /// Every ocean, and the other bodies whose boxes pass `test`. A box that holds one that passes must pass too.
    pub fn search(&self, test: impl FnMut(&Bounds) -> bool) -> impl Iterator<Item = &Entry> {
        self.oceans.iter().copied().chain(self.inland.search(test).map(|found| found.0)).map(|it| &self.entries[it])
    }

    /// Every ocean, and the other bodies whose boxes hold this x, z.
    pub(crate) fn search_at(&self, point: DVec2) -> impl Iterator<Item = &Entry> {
        self.search(move |bounds| bounds.meets(point, point))
    }

    /// The place among the entries of the body with this id.
    pub fn place(&self, id: u32) -> Option<usize> {
        self.entries.binary_search_by_key(&id, |entry| entry.body.id().index()).ok()
    }

    /// The entry at that place.
    pub fn entry(&self, id: u32) -> Option<&Entry> {
        self.entries.get(self.place(id)?)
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

/// The lake or ocean that a river's end lies in, and its place among the bodies.
fn joined<'a>(bodies: &'a [Arc<Body>], end: &Station) -> Option<(usize, &'a Body)> {
    let rank = |body: &Body| (body.levels().own, body.outline().is_some());
    let mut best: Option<(usize, &Body)> = None;
    for (index, body) in bodies.iter().map(|body| &**body).enumerate() {
        let is_level = body.settings().kind != BodyKind::River && JOINS.contains(&(end.level - body.levels().own));
        if is_level && body.contains(end.centre) && best.is_none_or(|other| rank(body) > rank(other.1)) {
            best = Some((index, body));
        }
    }
    best
}
