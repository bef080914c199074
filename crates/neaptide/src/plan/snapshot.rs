//! The world at the time of the last update.

use std::sync::Arc;

use glam::DVec2;
use neaptide_sim::internal::{Bounds, Entry, Layout, RAPIDS_WAVE_GAIN, River, Station, WaveState};
use neaptide_sim::{BodyId, World};

use super::surf::Coast;

/// Room for a wake on top of the waves, in metres.
pub(crate) const WAKE_BOUND_M: f64 = crate::gpu::shaders::WAKE_BOUND as f64;
/// An ocean lies under the land too, and its crests would show through a river that joins it. It is cut away under
/// the river until that is so many metres above it, for so many stations at most.
const CUT_HEIGHT_M: f64 = 4.0;
const CUT_STATIONS: usize = 48;

#[derive(Default)]
pub(crate) struct Snapshot {
    pub layout: Arc<Layout>,
    pub time: f64,
    /// Seconds between the last two updates, and zero until there have been two.
    pub elapsed: f64,
    has_time: bool,
    oceans: Vec<Ocean>,
}

struct Ocean {
    id: BodyId,
    coast: Option<Coast>,
    cuts: Vec<Vec<DVec2>>,
}

/// One body at that time.
pub(crate) struct Body<'a> {
    pub entry: &'a Entry,
    pub waves: WaveState,
    pub coast: Option<&'a Coast>,
    /// The corners of a polygon for each river's end that joins it, if it is an ocean.
    pub cuts: &'a [Vec<DVec2>],
}

impl Snapshot {
    /// Returns whether the world has changed. A coast is solved when its sea state begins.
    pub fn update(&mut self, world: &World, time: f64) -> bool {
        let has_changed = !Arc::ptr_eq(&self.layout, world.layout());
        self.elapsed = if self.has_time { time - self.time } else { 0.0 };
        (self.layout, self.time, self.has_time) = (world.layout().clone(), time, true);
        let mut before = std::mem::take(&mut self.oceans);
        for Entry { body, .. } in self.layout.search(|_| false) {
            let old = before.iter().position(|it| it.id == body.id()).map(|place| before.swap_remove(place));
            let (old_coast, old_cuts) = old.map_or((None, None), |it| (it.coast, Some(it.cuts)));
            let coast = body.coast().map(|coast| Coast::new(coast.state(time), old_coast));
            let cuts = old_cuts.filter(|_| !has_changed);
            let cuts = cuts.unwrap_or_else(|| cuts_in(&self.layout, body.id(), body.settings().level));
            self.oceans.push(Ocean { id: body.id(), coast, cuts });
        }
        has_changed
    }

    /// Its place among the layout's entries.
    pub fn place(&self, id: BodyId) -> Option<usize> {
        self.layout.entries.binary_search_by_key(&id, |entry| entry.body.id()).ok()
    }

    pub fn find(&self, id: BodyId) -> Option<Body<'_>> {
        self.place(id).map(|place| self.body(&self.layout.entries[place]))
    }

    pub fn body<'a>(&'a self, entry: &'a Entry) -> Body<'a> {
        let ocean = self.oceans.iter().find(|it| it.id == entry.body.id());
        let (coast, cuts) = ocean.map_or((None, &[][..]), |it| (it.coast.as_ref(), &it.cuts));
        Body { entry, waves: entry.body.waves().state(self.time), coast, cuts }
    }

    pub fn coasts(&self) -> impl Iterator<Item = &Coast> {
        self.oceans.iter().filter_map(|it| it.coast.as_ref())
    }
}

impl Body<'_> {
    pub fn id(&self) -> BodyId {
        self.entry.body.id()
    }

    /// In metres.
    pub fn significant_height(&self) -> f32 {
        4.0 * self.waves.cascades.iter().map(|it| it.variance).sum::<f32>().sqrt()
    }

    pub fn slope_variance(&self) -> f32 {
        self.waves.cascades.iter().map(|it| it.slope_variance).sum()
    }

    /// A distance from its level, in metres, that its waves and its surf stay within.
    pub fn bound(&self) -> f64 {
        let gain = if self.entry.river.is_some() { 1.0 + RAPIDS_WAVE_GAIN } else { 1.0 };
        f64::from(self.coast.map_or(0.0, |it| it.state.reach)).max(f64::from(self.waves.reach()) * gain)
    }

    /// A distance along x or z, in metres, that they move no water beyond. Orbits flatten over a bed.
    pub fn horizontal_bound(&self) -> f64 {
        let is_shallow = self.coast.is_some() || self.entry.body.waves().depth().is_finite();
        self.bound() * f64::from(self.waves.choppiness) * if is_shallow { 2.0 } else { 1.0 }
    }

    /// A box in the world that holds its surface, which is within `rise` of its level.
    pub fn room(&self, rise: f64) -> Bounds {
        let (Bounds { min, max }, level) = (self.entry.bounds, self.entry.body.settings().level);
        let ends = self.entry.river.as_ref().map(|river| river.course.stations.ends.map(|end| end.level));
        let [highest, lowest] = ends.unwrap_or([level; 2]);
        Bounds { min: min.with_y(lowest - rise), max: max.with_y(highest + rise) }
    }
}

fn cuts_in(layout: &Layout, ocean: BodyId, level: f64) -> Vec<Vec<DVec2>> {
    let ends =
        layout.entries.iter().filter_map(|entry| entry.river.as_ref()).flat_map(|river| [(river, 0), (river, 1)]);
    let joining = ends.filter(|(river, end)| river.mouths[*end].is_some_and(|mouth| mouth.body == ocean));
    joining.map(|(river, end)| cut(river, end, level)).filter(|corners| corners.len() >= 4).collect()
}

/// It starts a station past the gate, so that the two surfaces overlap where they meet.
fn cut(river: &River, end: usize, level: f64) -> Vec<DVec2> {
    let stations = &river.course.stations;
    // Counted from this end.
    let gate = river.mouths[end].map_or(0.0, |mouth| (mouth.gate - mouth.end).abs()) as usize;
    let inward =
        (gate..=stations.last()).map(|count| &stations[if end == 0 { count } else { stations.last() - count }]);
    let low = inward.skip_while(|it| it.joined[end] == 1.0).take_while(|it| it.level < level + CUT_HEIGHT_M);
    let low: Vec<&Station> = low.take(CUT_STATIONS).collect();
    let bank = |station: &Station, side: f64| station.centre + station.direction.perp() * (side * station.half_width);
    low.iter().map(|it| bank(it, -1.0)).chain(low.iter().rev().map(|it| bank(it, 1.0))).collect()
}
