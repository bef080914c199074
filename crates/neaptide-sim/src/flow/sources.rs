//! Where rivers begin and end.

use std::sync::Arc;

use glam::DVec2;

use crate::bed::ground::Ground;
use crate::layout::{Entry, Layout};
use crate::outline::Outline;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spring {
    /// The id of its body.
    pub river: u32,
    pub position: DVec2,
    pub discharge: f64,
}

/// A lake that is full to its rim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Brimming {
    pub id: u32,
    pub deepest: DVec2,
}

impl Brimming {
    pub fn all(layout: &Layout) -> Vec<Self> {
        let of = |it: &Entry| Some(Self { id: it.body.id().index(), deepest: it.body.filling.as_ref()?.brimming? });
        layout.entries.iter().filter_map(of).collect()
    }
}

/// The seas and the lakes that take any amount of water, as they are at low water. A river runs on through a lake that
/// is full to its rim.
#[derive(Clone, Debug)]
pub(super) struct Sinks {
    layout: Arc<Layout>,
    /// For each of the layout's oceans.
    hollows: Vec<Option<Arc<Outline>>>,
}

impl Sinks {
    pub fn new(layout: &Arc<Layout>, ground: &Ground) -> Self {
        let hollows = |ocean: &usize| ground.hollows(layout.entries[*ocean].body.levels().range[0]);
        Self { layout: layout.clone(), hollows: layout.oceans.iter().map(hollows).collect() }
    }

    /// The y of the highest one over this ground.
    pub fn level(&self, point: DVec2, ground: f32) -> Option<f32> {
        let mut highest = None;
        for (place, entry) in self.layout.search_at(point).enumerate() {
            let (body, level) = (&entry.body, entry.body.levels().range[0] as f32);
            let is_sink = level > highest.unwrap_or(ground)
                && entry.river.is_none()
                && !body.is_brimming()
                && body.settings().bottom.is_none_or(|bottom| bottom as f32 <= ground + 1.0)
                && body.contains(point)
                && self.hollows.get(place).and_then(Option::as_ref).is_none_or(|dry| dry.winding(point) == 0);
            highest = if is_sink { Some(level) } else { highest };
        }
        highest
    }
}
