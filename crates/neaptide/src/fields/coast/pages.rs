//! The pages of coast and ground round one camera, in tiers that are each four times as wide as the one before.
//!
//! The picture shows the last round that was finished, while the next is worked on a little in each frame. It then
//! fades from the one to the other. So it may lag an edit, but it never waits for one and never jumps.

use glam::{DVec2, UVec2};
use neaptide_sim::internal::{Effort, Page, Shaping, stages};
use wgpu::{CommandEncoder, TextureView};

use super::atlas::Atlas;
use super::round::{Contents, MOST_COLUMNS, QUARTERS, Round, SPAN};
use crate::gpu::Context;
use crate::gpu::shaders::{CoastTier, CoastUniform, FULL_SHARE, TIERS};
use crate::plan::{Body, Snapshot};

/// The effort for each second of the clock: about a ninth of the time.
const EFFORT_PER_S: f64 = 110_000.0;
const FADE_S: f64 = 0.25;
/// Pages are made for the weather and the level of so many seconds ahead.
const LEAD_S: f64 = 2.0;
/// A tier is drawn out to this many pages from the focus, which leaves a quarter of a page in which to make the next.
const RADIUS_PAGES: f64 = 1.75;
/// A tier that has fallen behind catches up by so many pages a second.
const GROWTH_PAGES: f64 = 2.0;

pub(super) struct Pages {
    pub atlas: Atlas,
    shown: Option<Round>,
    next: Option<Round>,
    /// The weight of the round before the one that is shown.
    fade: f64,
    pub focus: DVec2,
    /// For each tier, in metres.
    radii: [f64; TIERS as usize],
}

/// What a shader needs of [`Pages`].
#[derive(Clone)]
pub(crate) struct Shown {
    pub view: TextureView,
    contents: Contents,
    fade: f32,
    focus: DVec2,
    radii: [f64; TIERS as usize],
}

/// Those that a body needs now and soon.
fn contents(body: &Body, shaping: &Shaping, time: f64, focus: DVec2, tiers: u32) -> Option<Contents> {
    let (ground, body) = (shaping.ground.clone()?, &body.entry.body);
    let [now, soon] = [time, time + LEAD_S].map(|time| stages(body.level(time)).0);
    let mut stages = vec![now[0], now[1], soon[0].clamp(now[0] - 1, now[1] + 1), soon[1].clamp(now[0] - 1, now[1] + 1)];
    stages.sort_unstable();
    stages.dedup();
    let mut systems: Vec<_> = shaping.parts.iter().map(|part| part.system).collect();
    for coming in body.waves().systems(time, time + LEAD_S) {
        if !systems.contains(&coming) {
            systems.push(coming);
        }
    }
    systems.retain(|_| shaping.is_solved);
    let columns =
        systems.iter().flat_map(|system| stages.iter().map(|stage| (*system, *stage))).take(MOST_COLUMNS).collect();
    let corners = (0..tiers.min(ground.whole_tier() + 2)).map(|tier| Contents::corner(tier, focus)).collect();
    Some(Contents { ground, open_depth: shaping.open_depth, columns, corners })
}

impl Pages {
    pub fn new(context: &Context) -> Self {
        let (shown, next, fade, focus, radii) = Default::default();
        Self { atlas: Atlas::new(context), shown, next, fade, focus, radii }
    }

    /// Moves on by one frame, or all the way if the clock is not running.
    pub fn advance(
        &mut self,
        (context, encoder): (&Context, &mut CommandEncoder),
        body: &Body,
        world: &Snapshot,
        focus: DVec2,
    ) -> Option<Shown> {
        let wanted = contents(body, body.shaping.as_ref()?, world.time, focus, TIERS)?;
        let is_at_once = self.shown.is_none() || !world.is_running();
        let elapsed = if is_at_once { f64::INFINITY } else { world.elapsed.abs() };
        (self.focus, self.fade) = (focus, (self.fade - elapsed / FADE_S).max(0.0));
        if is_at_once || self.next.is_none() {
            self.next = self.shown.as_ref().is_none_or(|shown| shown.contents != wanted).then(|| Round::new(wanted));
        }
        if let Some(next) = &mut self.next
            && next
                .work(
                    (context, encoder),
                    &mut self.atlas,
                    &|_| true,
                    &mut Effort((EFFORT_PER_S * elapsed).ceil() as i64),
                )
                .is_some()
            && self.fade == 0.0
        {
            self.publish(context, is_at_once);
        }

        let contents = self.shown.as_ref()?.contents.clone();
        let mut room = f64::MAX;
        for (tier, corner) in contents.corners.iter().enumerate().rev() {
            let (side, within) = (Page::side(tier as u32), focus / Page::side(tier as u32) - corner.as_dvec2());
            let held = within.min(SPAN as f64 - within).min_element().clamp(0.0, RADIUS_PAGES);
            self.radii[tier] = (held * side).min(self.radii[tier] + GROWTH_PAGES * side * elapsed).min(room);
            room = f64::from(FULL_SHARE) * self.radii[tier];
        }
        Some(Shown { view: self.atlas.view.clone(), contents, fade: self.fade as f32, focus, radii: self.radii })
    }

    /// Makes at once the finest pages round an x, z that are `wanted`.
    pub fn around(
        &mut self,
        (context, encoder): (&Context, &mut CommandEncoder),
        (body, time): (&Body, f64),
        focus: DVec2,
        wanted: &dyn Fn(Page) -> bool,
    ) -> Option<Shown> {
        let contents = contents(body, body.shaping.as_ref()?, time, focus, 1)?;
        self.next
            .insert(Round::new(contents.clone()))
            .work((context, encoder), &mut self.atlas, wanted, &mut { Effort::ANY });
        self.publish(context, true);
        Some(Shown { view: self.atlas.view.clone(), contents, fade: 0.0, focus, radii: [1e9; TIERS as usize] })
    }

    /// Shows the next round. Each word of the directory has its entry, and above that the one that was shown before.
    fn publish(&mut self, context: &Context, is_at_once: bool) {
        let (Some(next), before) = (self.next.take(), self.shown.take().filter(|_| !is_at_once)) else { return };
        let (new, mut words) = (&next.contents, Vec::with_capacity(next.entries.len()));
        let sources: Vec<_> = new.columns.iter().map(|column| before.as_ref()?.contents.nearest(*column)).collect();
        for (number, entries) in next.entries.chunks(new.stride()).enumerate() {
            let old = before
                .as_ref()
                .and_then(|it| Some(&it.entries[it.contents.number(new.page(number))? * it.contents.stride()..]));
            for (entry, source) in entries.iter().zip((0..QUARTERS).map(Some).chain(sources.iter().copied())) {
                let was = old.map_or(*entry, |old| source.map_or(0, |source| old[source]));
                self.fade = if was == *entry { self.fade } else { 1.0 };
                words.push(entry | was << 16);
            }
        }
        self.atlas.publish(context, words);
        self.shown = Some(next);
    }
}

impl Shown {
    /// Fills in the tiers, for positions measured from `origin`, and the columns of the parts.
    pub(super) fn describe(&self, uniform: &mut CoastUniform, shaping: &Shaping, origin: DVec2) {
        let (Contents { corners, .. }, (stages, weight)) = (&self.contents, stages(shaping.level));
        for (tier, (place, corner)) in uniform.tiers.iter_mut().zip(corners).enumerate() {
            let side = Page::side(tier as u32);
            *place = CoastTier {
                corner: (corner.as_dvec2() * side - origin).as_vec2(),
                first_page: corner.as_uvec2(),
                pages_per_m: side.recip() as f32,
                radius: self.radii[tier] as f32,
                ..*place
            };
        }
        for (own, part) in uniform.parts.iter_mut().zip(shaping.parts.iter()) {
            own.entries =
                UVec2::from(stages.map(|stage| self.contents.nearest((part.system, stage)).unwrap_or(0) as u32));
        }
        (uniform.tier_count, uniform.stride) = (corners.len() as u32, self.contents.stride() as u32);
        (uniform.focus, uniform.stage_weight) = ((self.focus - origin).as_vec2(), weight);
        uniform.fade = self.fade * self.fade * (3.0 - 2.0 * self.fade);
    }
}
