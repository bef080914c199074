//! The set of bodies of water that both queries and drawing read.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::bed::survey::{Area, Survey};
use crate::bed::{ground::Ground, terrain::Terrain};
use crate::body::courses;
use crate::check::{SettingsError, Within, check_range};
use crate::flow::{Flow, Flows, HAS_SPRINGS, no_springs};
use crate::layout::Layout;
use crate::memo::Effort;
use crate::space::boxes::Bounds;
use crate::still::Still;
use crate::timeline::Levels;
use crate::{
    Basin, Body, BodyId, BodyKind, BodySettings, Drape, HeightField, Surface, Tile, WAVE_MODEL, WorldSettings, zones,
};

const MAX_ID: u32 = 1_000_000_000;

/// Bodies of water and their ground, under one seed. Cloning is cheap.
///
/// An edit takes effect, whole, in every surface that is made or advanced after it. To have it wait for a time on the
/// clock, use a change of weather or a [`Tile`] with a `start`.
#[derive(Clone, Debug)]
pub struct World {
    seed: u64,
    next_id: u32,
    bodies: Vec<Arc<Body>>,
    terrain: Terrain,
    changed_lakes: Vec<BodyId>,
    pub(crate) flows: Arc<Flows>,
    /// Made when it is first needed, so that a run of edits pays for it once.
    layout: Arc<OnceLock<Arc<Layout>>>,
}

impl Default for World {
    fn default() -> Self {
        Self::new(0)
    }
}

impl World {
    /// A world with no water yet.
    pub fn new(seed: u64) -> Self {
        let (bodies, terrain, changed_lakes, flows, layout) = Default::default();
        Self { seed, next_id: 0, bodies, terrain, changed_lakes, flows, layout }
    }

    /// The world that `settings` describes. Each body's id is its place in the list, unless it or one before it has an `id`.
    ///
    /// Settings of an older wave model open with this one: see [`WorldSettings::notice`].
    pub fn from_settings(settings: &WorldSettings) -> Result<Self, SettingsError> {
        if !(1..=WAVE_MODEL).contains(&settings.wave_model) {
            let problem = format!("is {}, but the newest in this release is {WAVE_MODEL}", settings.wave_model);
            return Err(SettingsError::new("wave_model", problem));
        }
        let mut world = Self::new(settings.seed);
        world.set_bed(settings.bed.clone())?;
        for (index, tile) in settings.tiles.iter().enumerate() {
            let is_twin = |other: &Tile| other.name == tile.name && other.start >= tile.start;
            if world.terrain.has(&tile.name) && settings.tiles[..index].iter().any(is_twin) {
                let problem = "is that of an earlier tile, so this one needs a later `start`";
                return Err(SettingsError::new(format!("tiles.{index}.name"), problem));
            }
            world.terrain.put(tile.clone()).within(format_args!("tiles.{index}"))?;
        }
        let mut ids = Vec::new();
        for (index, body) in settings.water.iter().enumerate() {
            let id = body.id.unwrap_or(world.next_id);
            check_range("id", [id.into()], world.next_id.into()..=MAX_ID.into(), "(ids rise down the list)")
                .within(format_args!("water.{index}"))?;
            ids.push(BodyId(id));
            world.next_id = id + 1;
        }
        // Rivers come first, because a basin ends where a river leaves it.
        for rivers in [true, false] {
            for (index, body) in settings.water.iter().enumerate() {
                if (body.kind == BodyKind::River) == rivers {
                    world.put(ids[index], body).within(format_args!("water.{index}"))?;
                }
            }
        }
        Ok(world)
    }

    /// A description that gives the same surface anywhere. A body has an `id` where one before it has been removed.
    pub fn settings(&self) -> WorldSettings {
        let (mut water, mut next) = (Vec::new(), 0);
        for body in &self.bodies {
            let id = body.id().index();
            water.push(BodySettings { id: (id != next).then_some(id), ..body.settings().clone() });
            next = id + 1;
        }
        WorldSettings {
            wave_model: WAVE_MODEL,
            seed: self.seed,
            water,
            bed: self.bed().cloned(),
            tiles: self.terrain.tiles(),
        }
    }

    /// Adds a body. It gets the `id` in its settings if that is free, and otherwise one that has never been used. A lake
    /// whose `fill` finds no water is refused, unless it has an `id`, as one that is being put back does.
    pub fn add(&mut self, settings: &BodySettings) -> Result<BodyId, SettingsError> {
        check_range("id", settings.id.map(f64::from), 0.0..=MAX_ID.into(), "")?;
        let id = settings.id.map(BodyId).filter(|id| self.place(*id).is_none()).unwrap_or(BodyId(self.next_id));
        self.edit(id, settings)?;
        self.next_id = self.next_id.max(id.0 + 1);
        Ok(id)
    }

    /// Replaces a body's settings at once; on an error the body stays as it was. For a smooth change of sea state,
    /// add to its `weather`.
    pub fn set(&mut self, id: BodyId, settings: &BodySettings) -> Result<(), SettingsError> {
        self.place(id).ok_or_else(|| SettingsError::new("id", "names no body in this world"))?;
        self.edit(id, settings)
    }

    /// Removes a body, and says whether it was there.
    pub fn remove(&mut self, id: BodyId) -> bool {
        let Some(place) = self.place(id) else { return false };
        self.layout = Arc::default();
        self.changed_lakes.retain(|lake| *lake != id);
        if self.bodies.remove(place).course().is_some() {
            self.settle(&|_| true);
        }
        true
    }

    /// Replaces or removes the bed, which is the ground wherever there is no tile. Only what the new heights change is
    /// worked out again: the coast near them, and the lakes with a `fill`, which never refuse it. On an error the world
    /// stays as it was.
    pub fn set_bed(&mut self, bed: Option<HeightField>) -> Result<(), SettingsError> {
        self.reshape(|terrain| terrain.set_bed(bed))
    }

    /// Gives each sample of the bed and of the tiles that `patch` covers its height there. On an error the world stays
    /// as it was.
    pub fn edit_ground(&mut self, patch: HeightField) -> Result<(), SettingsError> {
        self.reshape(|terrain| terrain.edit(patch).within("patch"))
    }

    /// Adds a tile, or replaces the one of its name. With a `start` it does so from that time on, and the tile's
    /// versions that had given way 10 s before then are forgotten. On an error the world stays as it was.
    pub fn set_tile(&mut self, tile: Tile) -> Result<(), SettingsError> {
        let name = tile.name.clone();
        self.terrain.put(tile).within("tile")?;
        self.terrain.forget_old(&name);
        Ok(())
    }

    /// Removes the tile of this name, and says whether it was there.
    pub fn remove_tile(&mut self, name: &str) -> bool {
        self.terrain.remove(name)
    }

    /// The bed, without the tiles.
    pub fn bed(&self) -> Option<&HeightField> {
        self.terrain.bed.as_ref().map(|bed| &bed.field)
    }

    /// The y of the ground at this x, z and time, where a tile or the bed gives it.
    pub fn ground_height(&self, point: DVec2, time: f64) -> Option<f64> {
        self.ground_at(time).0.height(point)
    }

    /// The ground at `time`, and when it next changes.
    #[doc(hidden)]
    pub fn ground_at(&self, time: f64) -> (Arc<Ground>, f64) {
        self.terrain.at(time)
    }

    /// Solves a little more of the coast and the rivers that queries at `time` will need within `radius` metres of an x, z, and says
    /// whether all of it is ready. A call works for about a millisecond, after drafting the rivers
    /// if they have changed. It changes no answer: a query solves whatever
    /// it finds missing. Clones of a world share what is solved, so another thread may do this.
    pub fn prepare(&self, point: DVec2, radius: f64, time: f64) -> bool {
        /// More would not stay in memory.
        const MOST_COAST_M: f64 = 512.0;
        let (still, mut effort, radius) = (self.still_at(time).exact(), Effort::SLICE, radius.max(0.0));
        let mut flows = still.flow().into_iter();
        flows.all(|flow| flow.prepare([point - radius, point + radius], &mut effort))
            && crate::coast::prepare(&still, point, radius.min(MOST_COAST_M), effort)
    }

    /// The body with this id.
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        self.place(id).map(|place| &*self.bodies[place])
    }

    /// The first body with this `name`.
    pub fn named(&self, name: &str) -> Option<&Body> {
        self.bodies.iter().map(|body| &**body).find(|body| body.settings().name.as_deref() == Some(name))
    }

    /// The water that a lake with this `fill` and no `level` would have, if any.
    pub fn basin_at(&self, point: DVec2) -> Option<Basin> {
        Basin::find(self.bed()?, point, f64::INFINITY, &[])
    }

    /// A river `width` metres wide along a path of x, z, however shaky, and the channel to carve for it. It changes nothing,
    /// and reads the newest version of each tile.
    #[inline]
    pub fn drape(&self, path: &[DVec2], width: f64) -> Result<Drape, SettingsError> {
        if HAS_SPRINGS { Drape::new(self, path, width) } else { Err(no_springs("path")) }
    }

    /// A lake's level, shoreline, area and outlet, with what a river through it adds. A dry lake has none, nor has an ocean or a river.
    pub fn basin_of(&self, id: BodyId) -> Option<Basin> {
        let lake = self.body(id).filter(|body| body.outline().is_some() && !body.is_dry())?;
        if HAS_SPRINGS && lake.is_brimming() {
            let still = self.still_at(0.0).exact();
            if let Some(raised) = &still.layout.entry(id.0)?.body.filling.as_ref()?.raised {
                return Some(raised.clone());
            }
        }
        let (settings, highest) = (lake.settings(), Levels::highest(lake.settings()));
        match settings.fill {
            Some(seed) => Basin::find(self.bed()?, seed.into(), highest, &courses(&self.bodies)),
            None => Some(Basin::within(highest, settings)),
        }
    }

    /// The lakes whose level or [`Body::notice`] an edit of the ground or of a river has changed, since the last call.
    pub fn take_changed_lakes(&mut self) -> Vec<BodyId> {
        std::mem::take(&mut self.changed_lakes)
    }

    /// Every body, in order of id.
    pub fn bodies(&self) -> impl Iterator<Item = &Arc<Body>> {
        self.bodies.iter()
    }

    /// The surface at `time`, in seconds on the caller's clock. [`Surface::advance`] reuses its memory.
    pub fn surface_at(&self, time: f64) -> Surface {
        let mut surface = Surface::default();
        surface.advance(self, time);
        surface
    }

    /// Whether any of a box may be under water in any weather. It computes no waves, and may say yes near a shore.
    /// Rivers with springs count as they run at time 0, here and in [`World::levels`].
    pub fn may_submerge(&self, min: DVec3, max: DVec3) -> bool {
        let is_under = |bounds: &Bounds| bounds.meets(min.xz(), max.xz()) && min.y < bounds.max.y;
        self.with_flow(|flow| flow.boxes.search(is_under).next().is_some()) == Some(true)
            || self.layout().search(|bounds| bounds.meets(min.xz(), max.xz())).any(|it| {
                let (settings, waves) = (it.body.settings(), it.body.waves().most_reach());
                let top = it.body.levels().range[1] + zones::most_reach(&settings.zone, waves);
                min.y < it.bounds.max.y.max(top) && settings.bottom.is_none_or(|bottom| max.y >= bottom)
            })
    }

    /// The y that the water at an x, z would have with no waves, at time 0. It computes none.
    pub fn still_level(&self, point: DVec2) -> Option<f64> {
        self.still_at(0.0).exact().find(point, f64::INFINITY).map(|column| column.level)
    }

    #[doc(hidden)]
    pub fn still_at(&self, time: f64) -> Still {
        let mut still = Still::default();
        still.advance(self, time);
        still
    }

    /// The least and the greatest y of all still water at any time, if there is any.
    pub fn levels(&self) -> Option<[f64; 2]> {
        let of_each =
            self.layout().entries.iter().filter(|it| it.body.settings().spring.is_none()).map(|it| match it.river {
                Some(_) => [it.bounds.min.y, it.bounds.max.y],
                None => it.body.levels().range,
            });
        let of_flow =
            self.with_flow(|flow| flow.boxes.bounds()).map(|it| [it.min.y, it.max.y]).filter(|it| it[0] <= it[1]);
        of_each.chain(of_flow).reduce(|[low, high], [least, most]| [low.min(least), high.max(most)])
    }

    #[doc(hidden)]
    pub fn layout(&self) -> &Arc<Layout> {
        self.layout.get_or_init(|| Arc::new(Layout::new(&self.bodies)))
    }

    fn with_flow<T>(&self, read: impl FnOnce(&Flow) -> T) -> Option<T> {
        let mut effort = if self.flows.is_drawn() { Effort(0) } else { Effort::ANY };
        self.flows.of(self.layout(), &self.ground_at(0.0).0, &mut effort).map(|rivers| read(&rivers.flow))
    }

    /// Adds or replaces a body, and then the lakes that depend on it.
    fn edit(&mut self, id: BodyId, settings: &BodySettings) -> Result<(), SettingsError> {
        let (before, body) = (self.body(id), Body::new(id, settings, self.seed, self.bed(), &self.bodies)?);
        // A lake that the ground has drained may still be given another colour, or be put back.
        let was_drained = before.map_or(settings.id.is_some(), |it| it.is_dry() && it.settings().fill == settings.fill);
        if let Some(notice) = body.notice().filter(|_| body.is_dry() && !was_drained) {
            return Err(notice.clone());
        }
        let is_river = body.course().or(before.and_then(Body::course)).is_some();
        self.insert(body);
        if is_river {
            self.settle(&|_| true);
        }
        Ok(())
    }

    fn put(&mut self, id: BodyId, settings: &BodySettings) -> Result<(), SettingsError> {
        Body::new(id, settings, self.seed, self.bed(), &self.bodies).map(|body| self.insert(body))
    }

    fn insert(&mut self, body: Body) {
        match self.bodies.binary_search_by_key(&body.id(), |body| body.id()) {
            Ok(place) => self.bodies[place] = Arc::new(body),
            Err(place) => self.bodies.insert(place, Arc::new(body)),
        }
        self.layout = Arc::default();
    }

    /// Changes the ground, and then the lakes whose basins have changed.
    fn reshape(&mut self, change: impl FnOnce(&mut Terrain) -> Result<(), SettingsError>) -> Result<(), SettingsError> {
        let mut terrain = self.terrain.clone();
        change(&mut terrain)?;
        let beds = [terrain.bed.clone(), std::mem::replace(&mut self.terrain, terrain).bed];
        self.settle(&|area| {
            let stamp = |bed: &Arc<Survey>| bed.stamp(area);
            beds[0].as_ref().map(stamp) != beds[1].as_ref().map(stamp)
        });
        Ok(())
    }

    /// Makes again the lakes with a `fill` whose part of the bed is stale. They depend on it and on the rivers.
    fn settle(&mut self, is_stale: &dyn Fn(Area) -> bool) {
        for place in 0..self.bodies.len() {
            let before = self.bodies[place].clone();
            if before.filling.as_ref().is_some_and(|it| is_stale(it.read)) {
                // Settings that were taken once are taken over any ground.
                _ = self.put(before.id(), before.settings());
                let after = &self.bodies[place];
                let has_moved = after.levels() != before.levels() && !after.is_dry();
                if (has_moved || after.notice() != before.notice()) && !self.changed_lakes.contains(&before.id()) {
                    self.changed_lakes.push(before.id());
                }
            }
        }
    }

    fn place(&self, id: BodyId) -> Option<usize> {
        self.bodies.binary_search_by_key(&id, |body| body.id()).ok()
    }
}
