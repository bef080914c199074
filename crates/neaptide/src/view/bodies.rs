//! Makes each visible body ready, and draws them in order.

use neaptide_sim::internal::Entry;
use wgpu::{BindGroup, RenderPass, RenderPipeline};

use super::tops::Tops;
use super::{View, Visible};
use crate::foam::{PUFF_VERTICES, SPRAY_WIND};
use crate::reflection::Method;
use crate::river::OWN_PART;
use crate::surface::{BodyInputs, Faces, Passes};
use crate::underwater::{LENS_VERTICES, Sides};
use crate::{Camera, Layer, Lighting, MirrorImage, Water};

/// A visible body's bind groups.
pub(super) struct Groups {
    body: BindGroup,
    /// By the part of a river. Any other body has only its own.
    shapes: [BindGroup; 3],
}

/// A body that is ready to draw.
pub(crate) struct Ready<'a> {
    pub visible: &'a Visible,
    pub entry: &'a Entry,
    groups: &'a Groups,
    pub passes: &'a Passes,
}

impl View {
    /// Returns the groups of each visible body, or `None` for one that has left the world since the plan.
    ///
    /// The map comes first, with no `images`. A second call records nothing more, and adds only the mirrors.
    pub(super) fn record_bodies(
        &mut self,
        water: &Water,
        encoder: &mut wgpu::CommandEncoder,
        camera: &Camera,
        lighting: &Lighting,
        images: &[MirrorImage],
    ) -> Vec<Option<Groups>> {
        water.evolve(encoder, "water inland waves", self.visible.iter().filter_map(|it| water.entry(it.id)));
        if !self.stretches.is_empty() {
            let usage = wgpu::BufferUsages::VERTEX;
            self.stretch_buffer.write(&water.device, &water.queue, "water stretches", &self.stretches, usage);
        }
        let plain = self.plain.bind(water, camera, None, None);
        let has_sun = lighting.sun.is_some_and(|sun| sun.irradiance.max_element() > 0.0);
        let mut caustics = self.caustics.iter_mut().filter(|_| self.settings.caustics && has_sun);
        let groups = self.visible.iter().map(|visible| {
            let entry = water.entry(visible.id)?;
            let mirror = match visible.method {
                Method::Mirror { index, .. } => self.mirrors.get(index).zip(images.get(index)),
                _ => None,
            };
            let inputs =
                BodyInputs { camera, quality: self.settings.quality, entry, body: &entry.body, visible, mirror };
            let buffers = self.bodies.entry(visible.id).or_default();
            let body = buffers.record(water, encoder, &inputs, caustics.next());
            let mut shapes = [(); 3].map(|()| plain.clone());
            if let Some(ribbon) = &visible.ribbon {
                let river = Some((entry, visible));
                shapes[OWN_PART] = buffers.shapes[OWN_PART].bind(water, camera, None, river);
                for (part, mouth) in ribbon.mouths.iter().enumerate() {
                    if let Some((joined, _)) = mouth {
                        shapes[part] = buffers.shapes[part].bind(water, camera, water.entry(*joined), river);
                    }
                }
            } else if entry.body.coast().is_some() {
                shapes[OWN_PART] = buffers.shapes[OWN_PART].bind(water, camera, Some(entry), None);
            }
            Some(Groups { body, shapes })
        });
        groups.collect()
    }

    pub(super) fn ready<'a>(&'a self, water: &'a Water, groups: &'a [Option<Groups>]) -> Vec<Ready<'a>> {
        let pipelines = &water.surface.pipelines;
        let bodies = self.visible.iter().zip(groups).filter_map(|(visible, groups)| {
            let entry = water.entry(visible.id)?;
            let passes = match (&visible.ribbon, entry.body.coast()) {
                (Some(_), _) => &pipelines.river.as_ref()?.passes,
                (None, Some(_)) => &pipelines.surf.as_ref()?.passes,
                (None, None) => &pipelines.level,
            };
            Some(Ready { visible, entry, groups: groups.as_ref()?, passes })
        });
        bodies.collect()
    }

    pub(super) fn draw_bodies(
        &self,
        water: &Water,
        pass: &mut RenderPass,
        bodies: &[Ready],
        tops: Option<&Tops>,
        indices: u32,
    ) {
        let pipelines = &water.surface.pipelines;
        let surf = |body: &Ready| pipelines.surf.as_ref().filter(|_| body.entry.body.coast().is_some());
        let shows_scene = self.settings.layer == Layer::Final;

        for body in bodies.iter().filter(|_| shows_scene) {
            if let Some(surf) = surf(body) {
                body.draw(pass, &surf.sand, 3);
            }
        }
        let lens = bodies.iter().find(|body| body.visible.wets_lens && shows_scene);
        if let Some(body) = lens {
            body.bind(pass);
            let vertices = LENS_VERTICES * water.format.sample_count;
            for (stage, pipeline) in (0..).zip(&body.passes.submerged) {
                pass.set_pipeline(pipeline);
                pass.draw(stage * vertices..(stage + 1) * vertices, 0..1);
            }
        }
        if let Some(tops) = tops {
            tops.composite(pass);
        }
        for body in bodies.iter().filter(|body| !body.visible.tiles.is_empty()) {
            let Sides { top, underside } = body.visible.sides;
            for pipeline in seen(&body.passes.faces, Sides { top: top && body.passes.shading.is_none(), underside }) {
                body.bind(pass);
                pass.set_pipeline(pipeline);
                pass.draw_indexed(0..indices, 0, body.visible.tiles.clone());
            }
        }
        self.draw_rivers(water, pass, bodies);
        if let Some(body) = lens {
            body.draw(pass, &body.passes.meniscus, LENS_VERTICES);
        }

        if bodies.is_empty() || !shows_scene || !self.settings.spray {
            return;
        }
        if let Some(nearest) = bodies.iter().find(|body| body.visible.ribbon.is_none())
            && water.field(nearest.entry).state.wind().speed > SPRAY_WIND
            && nearest.visible.sides.top
        {
            nearest.draw(pass, surf(nearest).map_or(&pipelines.puffs, |surf| &surf.puffs), PUFF_VERTICES);
        }
        for body in bodies.iter().filter(|body| body.visible.sides.top) {
            if let Some(surf) = surf(body).filter(|_| body.visible.is_near_bed) {
                body.draw(pass, &surf.plumes, PUFF_VERTICES);
            }
        }
        bodies[0].bind(pass);
        self.wakes.draw_spray(water, pass);
    }

    fn draw_rivers(&self, water: &Water, pass: &mut RenderPass, bodies: &[Ready]) {
        let (Some(pipelines), Some(stretches)) = (&water.surface.pipelines.river, self.stretch_buffer.get()) else {
            return;
        };
        pass.set_vertex_buffer(0, stretches.slice(..));
        for river in bodies {
            let Some(ribbon) = &river.visible.ribbon else { continue };
            for run in &ribbon.runs {
                let joined = ribbon.mouths.get(run.part).copied().flatten();
                let joined = joined.and_then(|(id, _)| bodies.iter().find(|body| body.visible.id == id));
                let underside = river.visible.sides.underside || joined.is_some_and(|body| body.visible.wets_lens);
                let layers = joined.map(|body| (body, &pipelines.mouth)).into_iter();
                pass.set_bind_group(2, &river.groups.shapes[run.part], &[]);
                for (material, faces) in layers.chain([(river, &river.passes.faces)]) {
                    pass.set_bind_group(1, &material.groups.body, &[]);
                    for pipeline in seen(faces, Sides { top: true, underside }) {
                        pass.set_pipeline(pipeline);
                        pass.draw(0..run.vertices, run.stretches.clone());
                    }
                }
            }
        }
    }
}

impl Ready<'_> {
    /// Of three things, the one for this kind of body.
    pub fn pick<'t, T>(&self, level: &'t T, surf: Option<&'t T>, river: Option<&'t T>) -> Option<&'t T> {
        match (&self.visible.ribbon, self.entry.body.coast()) {
            (Some(_), _) => river,
            (None, Some(_)) => surf,
            (None, None) => Some(level),
        }
    }

    /// Draws each stretch of a river once, with its vertices numbered from `first`.
    pub fn draw_ribbon(&self, pass: &mut RenderPass, first: u32) {
        for run in self.visible.ribbon.iter().flat_map(|ribbon| &ribbon.runs) {
            pass.set_bind_group(2, &self.groups.shapes[run.part], &[]);
            pass.draw(first..first + run.vertices, run.stretches.clone());
        }
    }

    /// The two that follow the view's.
    pub fn groups(&self) -> [&BindGroup; 2] {
        [&self.groups.body, &self.groups.shapes[OWN_PART]]
    }

    pub fn bind(&self, pass: &mut RenderPass) {
        for (index, group) in (1..).zip(self.groups()) {
            pass.set_bind_group(index, group, &[]);
        }
    }

    fn draw(&self, pass: &mut RenderPass, pipeline: &RenderPipeline, vertices: u32) {
        self.bind(pass);
        pass.set_pipeline(pipeline);
        pass.draw(0..vertices, 0..1);
    }
}

fn seen(faces: &Faces, sides: Sides) -> impl Iterator<Item = &RenderPipeline> {
    faces.iter().zip([sides.top, sides.underside]).filter_map(|(pipeline, is_seen)| is_seen.then_some(pipeline))
}
