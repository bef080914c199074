//! The set of bodies of water that both queries and drawing read.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::check::{SettingsError, Within};
use crate::layout::Layout;
use crate::{Body, BodyId, BodyKind, BodySettings, HeightField, Surface, WAVE_MODEL, WorldSettings};

/// Bodies of water under one seed. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct World {
    wave_model: u32,
    seed: u64,
    next_id: u32,
    bodies: Vec<Arc<Body>>,
    bed: Option<Arc<HeightField>>,
    /// Made when it is first needed, so that a run of edits pays for it once.
    layout: Arc<OnceLock<Arc<Layout>>>,
}

impl Default for World {
    fn default() -> Self {
        Self::new(0)
    }
}

impl World {
    /// A world with no water yet, under wave model 1.
    pub fn new(seed: u64) -> Self {
        Self { wave_model: 1, seed, next_id: 0, bodies: Vec::new(), bed: None, layout: Arc::default() }
    }

    /// The world that `settings` describes. Each body's id is its place in the list.
    pub fn from_settings(settings: &WorldSettings) -> Result<Self, SettingsError> {
        if !(1..=WAVE_MODEL).contains(&settings.wave_model) {
            let problem = format!("is {}, but the newest in this release is {WAVE_MODEL}", settings.wave_model);
            return Err(SettingsError::new("wave_model", problem));
        }
        let mut world = Self { wave_model: settings.wave_model, ..Self::new(settings.seed) };
        world.set_bed(settings.bed.clone())?;
        // Rivers come first, because a basin ends where a river leaves it.
        for rivers in [true, false] {
            for (index, body) in settings.water.iter().enumerate() {
                if (body.kind == BodyKind::River) == rivers {
                    world.put(BodyId(index as u32), body).within(format_args!("water.{index}"))?;
                }
            }
        }
        world.next_id = settings.water.len() as u32;
        Ok(world)
    }

    /// A description that gives the same surface anywhere. Ids are not part of it.
    pub fn settings(&self) -> WorldSettings {
        let water = self.bodies.iter().map(|body| body.settings().clone()).collect();
        WorldSettings { wave_model: self.wave_model, seed: self.seed, water, bed: self.bed().cloned() }
    }

    /// Adds a body.
    pub fn add(&mut self, settings: &BodySettings) -> Result<BodyId, SettingsError> {
        let id = BodyId(self.next_id);
        self.edit(id, settings)?;
        self.next_id += 1;
        Ok(id)
    }

    /// Replaces a body's settings at once; on an error the body stays as it was. For a smooth change of sea state,
    /// add to its `weather`.
    pub fn set(&mut self, id: BodyId, settings: &BodySettings) -> Result<(), SettingsError> {
        self.place(id).ok_or_else(|| SettingsError::new("id", "names no body in this world"))?;
        self.edit(id, settings)
    }

    /// Removes a body, and says whether it was there. If a basin would leak without it, every lake keeps its shore.
    pub fn remove(&mut self, id: BodyId) -> bool {
        let Some(place) = self.place(id) else { return false };
        self.layout = Arc::default();
        if self.bodies.remove(place).course().is_some()
            && let Ok(settled) = self.clone().settled()
        {
            *self = settled;
        }
        true
    }

    /// Replaces or removes the ground. Oceans then break on it, and lakes with a `fill` find their shores again. On an
    /// error the world stays as it was.
    pub fn set_bed(&mut self, bed: Option<HeightField>) -> Result<(), SettingsError> {
        bed.iter().try_for_each(HeightField::check).within("bed")?;
        *self = Self { bed: bed.map(Arc::new), layout: Arc::default(), ..self.clone() }.settled()?;
        Ok(())
    }

    /// The ground.
    pub fn bed(&self) -> Option<&HeightField> {
        self.bed.as_deref()
    }

    /// The body with this id.
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        self.place(id).map(|place| &*self.bodies[place])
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
    pub fn may_submerge(&self, min: DVec3, max: DVec3) -> bool {
        let mut over = self.layout().search(|bounds| bounds.meets(min.xz(), max.xz()));
        over.any(|it| min.y < it.bounds.max.y.max(it.body.settings().level + it.body.waves().most_reach()))
    }

    /// The y that the water at an x, z would have with no waves. It computes none.
    pub fn still_level(&self, point: DVec2) -> Option<f64> {
        self.layout().find(point).map(|(_, level)| level)
    }

    /// The least and the greatest y of all still water, if there is any.
    pub fn levels(&self) -> Option<[f64; 2]> {
        let of_each = self.layout().entries.iter().map(|it| match it.river {
            Some(_) => [it.bounds.min.y, it.bounds.max.y],
            None => [it.body.settings().level; 2],
        });
        of_each.reduce(|[low, high], [least, most]| [low.min(least), high.max(most)])
    }

    #[doc(hidden)]
    pub fn layout(&self) -> &Arc<Layout> {
        self.layout.get_or_init(|| Arc::new(Layout::new(&self.bodies)))
    }

    /// Adds or replaces a body, and then the lakes that depend on it.
    fn edit(&mut self, id: BodyId, settings: &BodySettings) -> Result<(), SettingsError> {
        if settings.kind != BodyKind::River && self.body(id).and_then(Body::course).is_none() {
            return self.put(id, settings);
        }
        let mut edited = self.clone();
        edited.put(id, settings)?;
        *self = edited.settled()?;
        Ok(())
    }

    fn put(&mut self, id: BodyId, settings: &BodySettings) -> Result<(), SettingsError> {
        let body = Arc::new(Body::new(id, settings, self.seed, self.bed.as_ref(), &self.bodies)?);
        match self.bodies.binary_search_by_key(&id, |body| body.id()) {
            Ok(place) => self.bodies[place] = body,
            Err(place) => self.bodies.insert(place, body),
        }
        self.layout = Arc::default();
        Ok(())
    }

    /// Makes again the bodies that depend on the bed or on the rivers.
    fn settled(mut self) -> Result<Self, SettingsError> {
        let before = self.bodies.clone();
        for (index, body) in before.iter().enumerate() {
            let settings = body.settings();
            if settings.kind == BodyKind::Ocean || settings.fill.is_some() {
                self.put(body.id(), settings).within(format_args!("water.{index}"))?;
            }
        }
        Ok(self)
    }

    fn place(&self, id: BodyId) -> Option<usize> {
        self.bodies.binary_search_by_key(&id, |body| body.id()).ok()
    }
}
