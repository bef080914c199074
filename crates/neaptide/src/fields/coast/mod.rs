//! The GPU's copy of what the ground and the zones do to each body's waves.

mod atlas;
mod directory;
mod pages;
mod sheet;
mod tiles;

pub(crate) use pages::Shown;
pub use tiles::BedTileId;
pub(crate) use tiles::BedTiles;

use std::f64::consts::TAU;

use bytemuck::Zeroable;
use glam::{DVec2, UVec4, Vec3};
use neaptide_sim::BodyId;
use neaptide_sim::internal::{self, Circle, Page, sort_by};
use wgpu::CommandEncoder;

use super::Owner;
use super::waves::WaveTextures;
use crate::gpu::Context;
use crate::gpu::shaders::{CoastUniform, MOST_PARTS, NEAR_ZONES, Zone};
use crate::plan::{Body, Snapshot};
use pages::Pages;

/// Views that are within this many metres of each other, as two eyes are, share their pages.
const SAME_PLACE_M: f64 = 8.0;
/// A lake's pages are freed after so many updates in which it is not seen. An ocean's are kept.
const IDLE_UPDATES: u32 = 240;

const _: () = assert!(MOST_PARTS as usize == internal::MOST_PARTS);

#[derive(Default)]
pub(crate) struct Coasts {
    views: Vec<Kept>,
    /// Those of the probes since the last update.
    probed: Vec<Pages>,
}

struct Kept {
    key: (Owner, BodyId),
    pages: Pages,
    /// What this update has shown, and the updates since one did.
    shown: Option<Shown>,
    idle: u32,
}

impl Coasts {
    pub(super) fn age(&mut self, world: &Snapshot) {
        self.probed.clear();
        self.views.retain_mut(|Kept { key: (owner, id), pages, shown, idle }| {
            (*shown, *idle) = (None, idle.saturating_add(1));
            pages.atlas.age();
            let entry = world.place(*id).map(|place| &world.still.layout.entries[place]);
            owner.is_alive()
                && entry.is_some_and(|it| {
                    world.still.feels_ground(it) && (*idle < IDLE_UPDATES || it.body.outline().is_none())
                })
        });
    }

    /// Brings the pages round a view's focus up to date, as far as a frame allows.
    pub(super) fn get(
        &mut self,
        gpu: (&Context, &mut CommandEncoder),
        world: &Snapshot,
        (owner, focus): (Owner, DVec2),
        body: &Body,
    ) -> Option<Shown> {
        body.ground()?;
        let is_near = |it: &&Kept| it.key.1 == body.id() && it.pages.focus.distance(focus) < SAME_PLACE_M;
        if let Some(shown) = self.views.iter().filter(is_near).find_map(|it| it.shown.clone()) {
            return Some(shown);
        }
        let key = (owner, body.id());
        let place = self.views.iter().position(|it| it.key == key).unwrap_or_else(|| {
            self.views.push(Kept { key, pages: Pages::new(gpu.0), shown: None, idle: 0 });
            self.views.len() - 1
        });
        let kept = &mut self.views[place];
        if kept.shown.is_some() {
            // The view has been drawn elsewhere since the update, so that work has been submitted.
            kept.pages.atlas.age();
        }
        (kept.shown, kept.idle) = (kept.pages.advance(gpu, body, world, focus), 0);
        kept.shown.clone()
    }

    /// The finest pages round an x, z that are `wanted`, until the next update.
    pub fn for_probe(
        &mut self,
        gpu: (&Context, &mut CommandEncoder),
        (body, time): (&Body, f64),
        middle: DVec2,
        wanted: &dyn Fn(Page) -> bool,
    ) -> Option<Shown> {
        body.ground()?;
        let mut pages = Pages::new(gpu.0);
        let shown = pages.around(gpu, (body, time), middle, wanted);
        self.probed.push(pages);
        shown
    }
}

/// For positions measured from `origin`, with no fine tiles. It is all zeros if nothing shapes the body.
pub(crate) fn uniform(
    (body, time): (&Body, f64),
    waves: &WaveTextures,
    shown: Option<&Shown>,
    origin: DVec2,
) -> CoastUniform {
    let mut uniform = CoastUniform::zeroed();
    let Some(shaping) = &body.shaping else { return uniform };
    for ((own, part), layers) in
        uniform.parts.iter_mut().zip(shaping.parts.iter()).zip(waves.part_layers(&shaping.parts))
    {
        let cascade = &body.waves.cascades[usize::from(part.system.cascade)];
        (own.heading, own.quadrature, own.layers) = (part.heading, part.quadrature, layers);
        (own.portion, own.variance) = (part.portion, part.portion * cascade.variance);
        (own.per_deviation, own.most_sway) = (part.deviation.recip(), part.most_sway(cascade, body.waves.choppiness));
    }
    let first_part = |cascade: u8| shaping.parts.partition_point(|part| part.system.cascade < cascade) as u32;
    uniform.first_parts = UVec4::from([0, 1, 2, 3].map(first_part));
    uniform.open_variances = Vec3::from([0, 1, 2].map(|cascade| body.waves.cascades[cascade].variance));
    (uniform.is_shaped, uniform.level) = (1, shaping.level as f32);
    (uniform.chop_variance, uniform.has_crests) =
        (body.waves.chop_variance(), u8::from(body.waves.choppiness > 0.0).into());
    shown.inspect(|shown| shown.describe(&mut uniform, shaping, origin));

    // The nearest for their size, and of those the whirlpools first.
    let zones = body.entry.body.settings().zone.iter().filter(|zone| zone.wave_scale != 1.0 || zone.swirl != 0.0);
    let mut zones: Vec<_> = zones.map(|zone| (zone, zone.at(time))).collect();
    let remoteness = |circle: &Circle| circle.centre.distance(origin) / (circle.radius + circle.falloff);
    sort_by(&mut zones, |a, b| remoteness(&a.1).total_cmp(&remoteness(&b.1)));
    zones.truncate(NEAR_ZONES as usize);
    sort_by(&mut zones, |a, b| (a.0.swirl == 0.0).cmp(&(b.0.swirl == 0.0)));
    for (own, (zone, circle)) in uniform.zones.iter_mut().zip(&zones) {
        *own = Zone {
            centre: (circle.centre - origin).as_vec2(),
            radius: circle.radius as f32,
            falloff: circle.falloff as f32,
            scale: zone.wave_scale as f32,
            core: circle.core as f32,
            funnel: circle.funnel as f32,
            swirl: zone.swirl as f32,
            turned: (zone.swirl / circle.core * time % TAU) as f32,
            ..*own
        };
    }
    (uniform.zone_count, uniform.whirlpool_count) =
        (zones.len() as u32, zones.partition_point(|it| it.0.swirl != 0.0) as u32);
    uniform
}
