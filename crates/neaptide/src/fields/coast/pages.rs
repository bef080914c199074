//! The pages of coast and ground round one camera, in tiers that are each four times as wide as the one before.
//!
//! Sheets that are out of date are made again a little in each frame, the most visible first, and the picture fades to
//! those that are ready. So it may lag an edit, but it never waits for one and never jumps.

use std::sync::Arc;

use glam::{DVec2, UVec2};
use neaptide_sim::internal::{Effort, Page, Shaping, System, stages};
use wgpu::{CommandEncoder, TextureView};

use super::atlas::Atlas;
use super::directory::{Directory, MOST_COLUMNS};
use super::sheet::{Column, Order, Sheet, corner_round};
use crate::gpu::Context;
use crate::gpu::shaders::{CoastTier, CoastUniform, FULL_SHARE, TIERS};
use crate::plan::{Body, LEAD_S, Snapshot};

/// So many slices of effort are earned in each second of the clock. A slow frame may spend more than one.
const SLICES_PER_S: f64 = 60.0;
const FADE_S: f64 = 0.15;
/// A tier is drawn out to this many pages from the focus, which leaves a quarter of a page in which to make the next.
const RADIUS_PAGES: f64 = 1.75;
/// A tier that has fallen behind catches up by so many pages a second.
const GROWTH_PAGES: f64 = 2.0;
/// How fast the claims of the ground, and of a table that has none of the waves, grow beside that of one that has them all.
const GROUND_URGENCY: f64 = 20.0;
const LEAST_URGENCY: f64 = 0.1;

pub(super) struct Pages {
    pub atlas: Atlas,
    pub focus: DVec2,
    sheets: Vec<Sheet>,
    /// The one that is being made, and the others that are wanted, each with its claim to be next.
    making: Option<Sheet>,
    waiting: Vec<(Order, f64)>,
    /// What has been earned and not spent, since frames may be too short to pay for a step.
    saved: f64,
    shown: Option<Arc<Directory>>,
    /// Whether a sheet has been made since that.
    has_news: bool,
    /// The weight of the directory before the one that is shown.
    fade: f64,
    /// For each tier, in metres.
    radii: [f64; TIERS as usize],
}

/// What a shader needs of [`Pages`].
#[derive(Clone)]
pub(crate) struct Shown {
    pub view: TextureView,
    directory: Arc<Directory>,
    fade: f32,
    focus: DVec2,
    radii: [f64; TIERS as usize],
}

/// Those that a body needs now and soon.
fn columns(body: &Body, shaping: &Shaping, time: f64) -> Vec<Column> {
    let [now, soon] = [time, time + LEAD_S].map(|time| stages(body.entry.body.level(time)).0);
    let stages = now[0].min(soon[0]).max(now[0] - 1)..=now[1].max(soon[1]).min(now[1] + 1);
    let mut systems: Vec<System> = Vec::new();
    for system in
        shaping.parts.iter().map(|part| part.system).chain(body.entry.body.waves().systems(time, time + LEAD_S))
    {
        if shaping.is_solved && systems.iter().all(|other| other.periods_from(system) != Some(0)) {
            systems.push(system);
        }
    }
    systems.into_iter().flat_map(|system| stages.clone().map(move |stage| (system, stage))).take(MOST_COLUMNS).collect()
}

/// How much it matters to the picture that a sheet is up to date.
fn urgency(body: &Body, shaping: &Shaping, order: &Order) -> f64 {
    let Some((system, stage)) = order.column else { return GROUND_URGENCY };
    let own = shaping.parts.iter().filter(|part| part.system.periods_from(system) == Some(0));
    let variance: f32 =
        own.map(|part| part.portion * body.waves.cascades[usize::from(part.system.cascade)].variance).sum();
    let ([under, over], weight) = stages(shaping.level);
    let weight = f32::from(u8::from(stage == under)) * (1.0 - weight) + f32::from(u8::from(stage == over)) * weight;
    let share = (16.0 * variance * weight).sqrt() / body.significant_height().max(1e-6);
    (LEAST_URGENCY + f64::from(share)) / f64::from(1 + 4 * order.corner.tier)
}

impl Pages {
    pub fn new(context: &Context) -> Self {
        let (focus, sheets, making, waiting, saved, shown, has_news, fade, radii) = Default::default();
        Self { atlas: Atlas::new(context), focus, sheets, making, waiting, saved, shown, has_news, fade, radii }
    }

    /// Moves on by one frame, or all the way if the clock is not running.
    pub fn advance(
        &mut self,
        gpu: (&Context, &mut CommandEncoder),
        body: &Body,
        world: &Snapshot,
        focus: DVec2,
    ) -> Option<Shown> {
        let elapsed = if self.shown.is_some() && world.is_running() { world.elapsed.abs() } else { f64::INFINITY };
        let corners =
            (0..TIERS.min(body.ground()?.whole_tier().max(2) + 2)).map(|tier| corner_round(tier, focus)).collect();
        let shown = self.step(gpu, (body, [world.time, elapsed, world.load]), corners, &|_| true)?;
        let mut room = f64::MAX;
        for (tier, [first, end]) in shown.directory.held.iter().enumerate().rev() {
            let side = Page::side(tier as u32);
            let held = (focus / side - first.as_dvec2()).min(end.as_dvec2() - focus / side).min_element();
            let grown = self.radii[tier] + GROWTH_PAGES * side * elapsed;
            self.radii[tier] = (held.clamp(0.0, RADIUS_PAGES) * side).min(grown).min(room);
            room = f64::from(FULL_SHARE) * self.radii[tier];
        }
        self.focus = focus;
        Some(Shown { focus, radii: self.radii, ..shown })
    }

    /// Makes at once the finest pages round an x, z that are `wanted`.
    pub fn around(
        &mut self,
        gpu: (&Context, &mut CommandEncoder),
        (body, time): (&Body, f64),
        focus: DVec2,
        wanted: &dyn Fn(Page) -> bool,
    ) -> Option<Shown> {
        let shown = self.step(gpu, (body, [time, f64::INFINITY, 0.0]), vec![corner_round(0, focus)], wanted)?;
        Some(Shown { focus, radii: [1e9; TIERS as usize], ..shown })
    }

    /// Does the work of so many seconds, which may be infinite, less a load. The result has no focus yet.
    fn step(
        &mut self,
        (context, encoder): (&Context, &mut CommandEncoder),
        (body, [time, elapsed, load]): (&Body, [f64; 3]),
        corners: Vec<Page>,
        wanted: &dyn Fn(Page) -> bool,
    ) -> Option<Shown> {
        let shaping = body.shaping.as_ref()?;
        let (ground, columns) = (shaping.ground.as_ref()?, columns(body, shaping, time));
        let order =
            |corner: Page, column| Order { corner, column, ground: ground.clone(), open_depth: shaping.open_depth };
        let of_tier = |corner: &Page| {
            columns.iter().copied().map(Some).chain([None]).map(|it| order(*corner, it)).collect::<Vec<_>>()
        };
        let orders: Vec<Order> = corners.iter().flat_map(of_tier).collect();

        self.making.take_if(|_| elapsed.is_infinite());
        let before = std::mem::take(&mut self.waiting);
        for order in orders.iter().filter(|order| self.sheets.iter().chain(&self.making).all(|it| it.order != **order))
        {
            let so_far = before.iter().find(|it| it.0.is_for_same(order)).map_or(0.0, |it| it.1);
            self.waiting.push((order.clone(), so_far + urgency(body, shaping, order) * elapsed.min(1.0)));
        }
        let [slice, earned] = [1.0, SLICES_PER_S * elapsed].map(|slices| slices * Effort::SLICE.0 as f64);
        let mut effort = Effort((self.saved + earned).min(slice.max(earned)) as i64 - (load * slice) as i64);
        self.work((context, encoder), wanted, &mut effort);
        self.saved = effort.0.clamp(0, Effort::SLICE.0) as f64;
        // A sheet that is no longer wanted stands in for others until they have been made.
        if orders.iter().all(|order| self.sheets.iter().any(|it| it.order.is_for_same(order))) {
            self.sheets.retain(|it| orders.iter().any(|order| it.order.is_for_same(order)));
        }

        self.fade = (self.fade - elapsed / FADE_S).max(0.0);
        let has_moved = self.shown.as_ref().is_none_or(|shown| shown.corners != corners || shown.columns != columns);
        if self.fade == 0.0 && (self.has_news || has_moved) {
            let directory = Directory::new(corners, columns, &self.sheets);
            let words = directory.words(self.shown.as_deref().filter(|_| elapsed.is_finite()));
            self.fade = u8::from(words.iter().any(|word| word >> 16 != word & 0xffff)).into();
            self.atlas.publish(context, words, self.sheets.iter().chain(&self.making).flat_map(|sheet| &sheet.entries));
            (self.shown, self.has_news) = (Some(Arc::new(directory)), false);
        }
        let (view, directory) = (self.atlas.view.clone(), self.shown.clone()?);
        Some(Shown { view, directory, fade: self.fade as f32, focus: DVec2::ZERO, radii: self.radii })
    }

    fn work(
        &mut self,
        (context, encoder): (&Context, &mut CommandEncoder),
        wanted: &dyn Fn(Page) -> bool,
        effort: &mut Effort,
    ) -> Option<()> {
        loop {
            if self.making.is_none() {
                let next = (0..self.waiting.len()).max_by(|a, b| self.waiting[*a].1.total_cmp(&self.waiting[*b].1))?;
                self.making = Some(Sheet { order: self.waiting.swap_remove(next).0, entries: Vec::new() });
            }
            self.making.as_mut()?.work((context, encoder), &mut self.atlas, wanted, effort)?;
            let sheet = self.making.take()?;
            self.sheets.retain(|old| !old.order.is_for_same(&sheet.order));
            self.sheets.push(sheet);
            self.has_news = true;
        }
    }
}

impl Shown {
    /// Fills in the tiers, for positions measured from `origin`, and the entries of the parts.
    pub(super) fn describe(&self, uniform: &mut CoastUniform, shaping: &Shaping, origin: DVec2) {
        let (directory, (stages, weight)) = (&self.directory, stages(shaping.level));
        for ((place, corner), radius) in uniform.tiers.iter_mut().zip(&directory.corners).zip(self.radii) {
            *place = CoastTier {
                corner: (corner.area()[0] - origin).as_vec2(),
                first_page: corner.place.as_uvec2(),
                pages_per_m: Page::side(corner.tier).recip() as f32,
                radius: radius as f32,
                ..*place
            };
        }
        for (own, part) in uniform.parts.iter_mut().zip(shaping.parts.iter()) {
            own.entries = UVec2::from(stages.map(|stage| directory.nearest((part.system, stage)).unwrap_or(0) as u32));
        }
        (uniform.tier_count, uniform.stride) = (directory.corners.len() as u32, directory.stride() as u32);
        (uniform.focus, uniform.stage_weight) = ((self.focus - origin).as_vec2(), weight);
        uniform.fade = self.fade * self.fade * (3.0 - 2.0 * self.fade);
    }
}
