//! Records the spray of gales, breakers and bows.

use glam::UVec2;
use wgpu::{CommandEncoder, RenderPass};

use super::{GROUP_THREADS, Ready, View};
use crate::foam::{PUFF_SIDE, PUFF_VERTICES, SPRAY_WIND};
use crate::surface::Shared;
use crate::{Layer, Water, gpu};

impl View {
    fn shows_spray(&self) -> bool {
        self.settings.spray && self.settings.layer == Layer::Final
    }

    pub(super) fn place_plumes(&self, water: &Water, encoder: &mut CommandEncoder, shared: &Shared, bodies: &[Ready]) {
        for body in bodies.iter().filter(|_| self.shows_spray()) {
            let Some((surf, groups)) = body.plumes() else { continue };
            let mut pass = gpu::compute_pass(encoder, "water plumes", &water.timer);
            pass.set_bind_group(0, &shared.group, &[]);
            pass.set_bind_group(3, &groups.placing, &[]);
            body.dispatch(&mut pass, &surf.plumes.placing, UVec2::splat(PUFF_SIDE / GROUP_THREADS));
        }
    }

    pub(super) fn draw_spray(&self, water: &Water, pass: &mut RenderPass, bodies: &[Ready]) {
        if bodies.is_empty() || !self.shows_spray() {
            return;
        }
        if let Some(nearest) = bodies.iter().find(|body| body.visible.ribbon.is_none())
            && water.field(nearest.entry).state.wind().speed > SPRAY_WIND
            && nearest.visible.sides.top
        {
            let puffs = nearest.surf.map_or(&water.surface.pipelines.puffs, |surf| &surf.puffs);
            nearest.draw(pass, puffs, PUFF_VERTICES);
        }
        for body in bodies {
            let Some((surf, groups)) = body.plumes() else { continue };
            pass.set_bind_group(3, &groups.drawing, &[]);
            body.draw(pass, &surf.plumes.drawing, PUFF_VERTICES);
        }
        bodies[0].bind(pass);
        self.wakes.draw_spray(water, pass);
    }
}
