//! The world at the time of the last update.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, Vec2};
use neaptide_sim::internal::{
    Area, Bounds, Effort, Entry, Finish, Ground, Layout, Outline, Part, RAPIDS_WAVE_GAIN, River, Shaping, Station,
    Still, WaveField, WaveState,
};
use neaptide_sim::{BodyId, World};

use crate::gpu::shaders::{BREAKER_INDEX, COAST_CASCADES, WHITENS_FROM};

/// Room for a wake on top of the waves, in metres.
pub(crate) const WAKE_BOUND_M: f64 = crate::gpu::shaders::WAKE_BOUND as f64;
/// An ocean is drawn under the land too, and its crests would show through a river that joins it. It is cut away under
/// the river until that is so many metres above it, for so many stations at most.
const CUT_HEIGHT_M: f64 = 4.0;
const CUT_STATIONS: usize = 48;
/// Waves that are about to break are at most this many times as high as in the open sea.
const MOST_GROWTH: f32 = 3.0;
/// A clock has jumped if it moves this many seconds at once, and is paused once it has stood still for so many updates.
const LONGEST_FRAME_S: f64 = 0.5;
/// What the weather and the level will need is made so many seconds ahead.
pub(crate) const LEAD_S: f64 = 3.0;
/// The [`Snapshot::load`] of what may come in every frame: an edit, or a sea state that has moved on and is uploaded again.
const STEADY_LOAD: f64 = 0.35;
const _: () = assert!(1.0 - STEADY_LOAD > Effort::ENOUGH);
/// A frame spends so many slices of effort on the draft of rivers that have changed.
const DRAFTING_SLICES: i64 = 3;
const MOST_DAMP_M: f64 = 1.5;
const PAUSED_UPDATES: u32 = 4;

#[derive(Default)]
pub(crate) struct Snapshot {
    pub still: Still,
    pub time: f64,
    /// Seconds between the last two updates, and zero until there have been two.
    pub elapsed: f64,
    /// The share that edits and the weather have taken of this update's time for work that can wait.
    pub load: f64,
    /// Whether the rivers are being drafted again, so that those in sight are not worth solving.
    pub is_drafting: bool,
    has_time: bool,
    /// Whether the bodies or the ground had changed.
    was_edited: bool,
    /// How many more updates the clock counts as running for, if it moves no more.
    running: u32,
    oceans: Vec<Ocean>,
}

struct Ocean {
    id: BodyId,
    /// The low ground that it cannot reach, and that together with its own holes.
    hollows: Option<Arc<Outline>>,
    holes: Option<Arc<Outline>>,
    /// It counts the changes of its hollows.
    revision: u32,
    cuts: Vec<Vec<DVec2>>,
    /// Its waves, and their parts.
    field: Arc<WaveField>,
    parts: Arc<[Part]>,
}

/// One body at that time.
pub(crate) struct Body<'a> {
    pub entry: &'a Entry,
    pub waves: WaveState,
    pub finish: Finish,
    /// The y of its mean level at its highest and at its lowest, which differ only for a river.
    pub levels: [f64; 2],
    /// What the ground and its zones do to its waves, if anything.
    pub shaping: Option<Shaping>,
    /// A lake's shore, or an ocean's holes and hollows.
    pub outline: Option<&'a Outline>,
    /// The corners of a polygon for each river's end that joins it, if it is an ocean.
    pub cuts: &'a [Vec<DVec2>],
    /// How far from its waterline a filled lake damps its banks, in metres. Zero for other bodies.
    pub damp_width: f64,
    bound: f64,
    bounds: Bounds,
}

impl Snapshot {
    /// Returns whether the world may need other pipelines.
    pub fn update(&mut self, world: &World, time: f64) -> bool {
        let (revision, had_ground) = (self.still.layout.revision, !self.still.ground.is_empty());
        self.elapsed = if self.has_time { time - self.time } else { 0.0 };
        let is_a_frame = self.elapsed.abs() < LONGEST_FRAME_S;
        self.running =
            if self.elapsed == 0.0 { self.running.saturating_sub(1) } else { PAUSED_UPDATES * u32::from(is_a_frame) };
        (self.time, self.has_time) = (time, true);
        let ground = self.still.ground.key;
        let budget = if self.is_running() { DRAFTING_SLICES * Effort::SLICE.0 } else { Effort::ANY.0 };
        let mut effort = Effort(budget);
        self.still.advance_drawn(world, time, &mut effort);
        self.is_drafting = effort.0 < budget;
        let has_changed = revision != self.still.layout.revision;
        // The first of a run of edits finds nothing ready, and takes the longest.
        let is_edited = has_changed || ground != self.still.ground.key;
        self.load = if self.was_edited { STEADY_LOAD } else { 1.0 } * f64::from(u8::from(is_edited));
        let is_spent = self.load == 1.0;
        self.was_edited = is_edited;
        let (still, mut before) = (&self.still, std::mem::take(&mut self.oceans));
        for entry @ Entry { body, .. } in still.layout.search(|_| false) {
            let old = before.iter().position(|it| it.id == body.id()).map(|place| before.swap_remove(place));
            let (hollows, field) = (still.hollows(entry).cloned(), body.waves().clone());
            let is_preparing = !is_spent && field.prepare(time, time + LEAD_S);
            let parts = still.shaping(entry, &field.state(time)).map(|it| it.parts).unwrap_or_default();
            // Another number of parts needs new textures.
            let load = match old.as_ref().map(|it| &it.parts) {
                Some(old) if is_preparing || old.len() != parts.len() => 1.0,
                Some(old) if !parts.is_empty() && !Arc::ptr_eq(old, &parts) => STEADY_LOAD,
                _ => 0.0,
            };
            self.load = self.load.max(load);
            let revision = old.as_ref().map_or(0, |it| it.revision.wrapping_add(1));
            self.oceans.push(match old.filter(|it| !has_changed && it.hollows == hollows) {
                Some(old) => Ocean { field, parts, ..old },
                None => {
                    let joined = |hollows: &Arc<Outline>| {
                        body.holes().map_or(hollows.clone(), |holes| Arc::new(holes.with_holes(hollows)))
                    };
                    let (holes, cuts) =
                        (hollows.as_ref().map(joined), cuts_in(&still.layout, body.id(), body.levels().range[1]));
                    Ocean { id: body.id(), hollows, holes, revision, cuts, field, parts }
                }
            });
        }
        has_changed || had_ground == self.still.ground.is_empty()
    }

    /// Whether the clock runs as a game's does. If not, nobody is waiting for the next frame, and this one should be whole.
    pub fn is_running(&self) -> bool {
        self.running > 0
    }

    /// Its place among the layout's entries.
    pub fn place(&self, id: BodyId) -> Option<usize> {
        self.still.layout.place(id.index())
    }

    pub fn find(&self, id: BodyId) -> Option<Body<'_>> {
        self.still.layout.entry(id.index()).map(|entry| self.body(entry))
    }

    pub fn body<'a>(&'a self, entry: &'a Entry) -> Body<'a> {
        let (still, body, ocean) = (&self.still, &entry.body, self.ocean(entry.body.id()));
        let waves = body.waves().state(self.time);
        let flow = still.flow().filter(|_| body.settings().spring.is_some());
        let bounds = flow.map_or(entry.bounds, |flow| flow.boxes.bounds());
        let (levels, bound) = match &entry.river {
            Some(river) => {
                let levels = river.course.stations.ends.map(|end| still.river_level(river, &end));
                (levels, f64::from(waves.reach()) * (1.0 + RAPIDS_WAVE_GAIN))
            }
            None if flow.is_some() => ([bounds.max.y, bounds.min.y], waves.reach().into()),
            None => ([body.level(self.time); 2], still.reach(entry, &waves)),
        };
        let outline = body.outline().or(ocean.and_then(|it| it.holes.as_deref())).or(body.holes());
        let cuts = ocean.map_or(&[][..], |it| &it.cuts);
        // The outline reaches a cell under the banks.
        let cell = still.ground.bed_cell().filter(|_| body.settings().fill.is_some() && !still.feels_ground(entry));
        let damp_width = cell.map_or(0.0, |cell| cell.min(MOST_DAMP_M));
        let (shaping, finish) = (still.shaping(entry, &waves), body.finish(self.time));
        Body { entry, shaping, finish, waves, levels, outline, cuts, damp_width, bound, bounds }
    }

    /// It changes with a body's outline and its cuts.
    pub fn revision(&self, id: BodyId) -> [u32; 2] {
        [self.still.layout.revision, self.ocean(id).map_or(0, |it| it.revision)]
    }

    /// The parts into which a coast splits these waves.
    pub fn parts(&self, field: &Arc<WaveField>) -> &[Part] {
        self.oceans.iter().find(|it| Arc::ptr_eq(&it.field, field) && !it.parts.is_empty()).map_or(&[], |it| &it.parts)
    }

    /// Whether the ground or a zone shapes a body.
    pub fn is_shaped(&self, entry: &Entry) -> bool {
        self.still.feels_ground(entry) || !entry.body.settings().zone.is_empty()
    }

    fn ocean(&self, id: BodyId) -> Option<&Ocean> {
        self.oceans.iter().find(|it| it.id == id)
    }
}

impl Body<'_> {
    pub fn id(&self) -> BodyId {
        self.entry.body.id()
    }

    /// The y of the mean level of a lake or an ocean.
    pub fn level(&self) -> f64 {
        self.levels[0]
    }

    /// The ground, if its waves feel it.
    pub fn ground(&self) -> Option<&Ground> {
        self.shaping.as_ref()?.ground.as_deref()
    }

    /// Whether its waves may break in an area.
    pub fn breaks_within(&self, area: Area) -> bool {
        let deepest = f64::from(MOST_GROWTH * self.significant_height() / (BREAKER_INDEX * WHITENS_FROM));
        let heights = self.ground().map(|ground| ground.range(area, true));
        heights.is_some_and(|[low, high]| low < self.level() && high > self.level() - deepest)
    }

    /// The Iribarren number of its long waves, over the bed's slope: the root of their length in deep water over their height.
    pub fn iribarren_rate(&self) -> f32 {
        /// A spectrum's peak wavelength over the mean of its cascades'.
        const PEAK_OVER_MEAN: f32 = 1.3;
        let long = self.waves.cascades[..COAST_CASCADES as usize].iter();
        let sums: Vec2 = long.map(|it| Vec2::new(1.0, TAU / it.skew(1.0).wavenumber.max(1e-6)) * it.variance).sum();
        (PEAK_OVER_MEAN * sums.y / (4.0 * sums.x.powf(1.5) + 1e-20)).sqrt().max(1.0)
    }

    /// Whether it gives light enough to show on its banks.
    pub fn lights_banks(&self) -> bool {
        self.finish.emission.max_element() > 0.0 && self.entry.body.outline().is_some()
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
        self.bound
    }

    /// A distance along x or z, in metres, that they move no water beyond. Orbits flatten in shallow water.
    pub fn horizontal_bound(&self) -> f64 {
        let is_shallow = self.ground().is_none() && self.entry.body.waves().depth().is_finite();
        self.bound
            * f64::from(self.waves.choppiness.hypot(self.waves.lean.length()))
            * if is_shallow { 2.0 } else { 1.0 }
    }

    /// A box in the world that holds its surface, which is within `rise` of its level.
    pub fn room(&self, rise: f64) -> Bounds {
        let (Bounds { min, max }, [highest, lowest]) = (self.bounds, self.levels);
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
