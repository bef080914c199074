//! Makes each visible body ready, and draws them in order.

use glam::UVec2;
use neaptide_sim::internal::Entry;
use wgpu::{BindGroup, ComputePass, ComputePipeline, RenderPass, RenderPipeline};

use super::deferred::DeferredFrame;
use super::{View, Visible};
use crate::reflection::Method;
use crate::river::OWN_PART;
use crate::surface::{BodyInputs, Faces, Overlay, Passes, PlumeGroups, Sheet, SurfPipelines};
use crate::underwater::{LENS_VERTICES, Sides};
use crate::{Camera, Layer, Lighting, MirrorImage, Water};

/// A visible body's bind groups.
pub(super) struct Groups {
    body: BindGroup,
    /// By the part of a river. Any other body has only its own.
    shapes: [BindGroup; 3],
    plumes: Option<PlumeGroups>,
}

/// A body that is ready to draw.
pub(crate) struct Ready<'a> {
    pub visible: &'a Visible,
    pub entry: &'a Entry,
    groups: &'a Groups,
    pub passes: &'a Passes,
    /// For an ocean over a bed.
    pub surf: Option<&'a SurfPipelines>,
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
            let surf = water.surface.pipelines.surf.as_ref().filter(|_| entry.body.coast().is_some());
            let plumes = surf.map(|surf| buffers.plumes.groups(&water.device, &surf.plumes));
            Some(Groups { body, shapes, plumes })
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
            let surf = pipelines.surf.as_ref().filter(|_| entry.body.coast().is_some());
            Some(Ready { visible, entry, groups: groups.as_ref()?, passes, surf })
        });
        bodies.collect()
    }

    pub(super) fn draw_bodies(
        &self,
        water: &Water,
        pass: &mut RenderPass,
        bodies: &[Ready],
        deferred: Option<&DeferredFrame>,
        indices: u32,
    ) {
        let shows_scene = self.settings.layer == Layer::Final;
        for body in bodies.iter().filter(|_| shows_scene) {
            if let Some(surf) = body.surf {
                body.blend(pass, &surf.sand, 3);
            }
        }
        let lens = bodies.iter().find(|body| body.visible.wets_lens && shows_scene);
        if let Some(body) = lens {
            body.blend(pass, &body.passes.submerged, LENS_VERTICES * water.format.sample_count);
        }
        if let Some(deferred) = deferred {
            deferred.composite(pass);
        }
        for body in bodies.iter().filter(|body| !body.visible.tiles.is_empty()) {
            let Sheet::Forward(faces) = &body.passes.sheet else { continue };
            body.bind(pass);
            for pipeline in seen(faces, body.visible.sides) {
                pass.set_pipeline(pipeline);
                pass.draw_indexed(0..indices, 0, body.visible.tiles.clone());
            }
        }
        self.draw_rivers(water, pass, bodies);
        if let Some(body) = lens {
            body.draw(pass, &body.passes.meniscus, LENS_VERTICES);
        }
    }

    fn draw_rivers(&self, water: &Water, pass: &mut RenderPass, bodies: &[Ready]) {
        let (Some(pipelines), Some(stretches)) = (&water.surface.pipelines.river, self.stretch_buffer.get()) else {
            return;
        };
        pass.set_vertex_buffer(0, stretches.slice(..));
        for river in bodies {
            let (Some(ribbon), Sheet::Forward(own)) = (&river.visible.ribbon, &river.passes.sheet) else { continue };
            for run in &ribbon.runs {
                let joined = ribbon.mouths.get(run.part).copied().flatten();
                let joined = joined.and_then(|(id, _)| bodies.iter().find(|body| body.visible.id == id));
                let underside = river.visible.sides.underside || joined.is_some_and(|body| body.visible.wets_lens);
                let layers = joined.map(|body| (body, &pipelines.mouth)).into_iter();
                pass.set_bind_group(2, &river.groups.shapes[run.part], &[]);
                for (material, faces) in layers.chain([(river, own)]) {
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
    fn groups(&self) -> [&BindGroup; 2] {
        [&self.groups.body, &self.groups.shapes[OWN_PART]]
    }

    pub fn bind(&self, pass: &mut RenderPass) {
        for (index, group) in (1..).zip(self.groups()) {
            pass.set_bind_group(index, group, &[]);
        }
    }

    /// If its surf may throw spray that can be seen.
    pub(super) fn plumes(&self) -> Option<(&SurfPipelines, &PlumeGroups)> {
        self.surf.zip(self.groups.plumes.as_ref()).filter(|_| self.visible.has_plumes)
    }

    pub(super) fn dispatch(&self, pass: &mut ComputePass, kernel: &ComputePipeline, workgroups: UVec2) {
        for (index, group) in (1..).zip(self.groups()) {
            pass.set_bind_group(index, group, &[]);
        }
        pass.set_pipeline(kernel);
        pass.dispatch_workgroups(workgroups.x, workgroups.y, 1);
    }

    /// Draws nothing if it is computed. Each stage's vertices follow those of the one before.
    fn blend(&self, pass: &mut RenderPass, overlay: &Overlay, vertices: u32) {
        let Overlay::Blended(stages) = overlay else { return };
        self.bind(pass);
        for (stage, pipeline) in (0..).zip(stages) {
            pass.set_pipeline(pipeline);
            pass.draw(stage * vertices..(stage + 1) * vertices, 0..1);
        }
    }

    pub(super) fn draw(&self, pass: &mut RenderPass, pipeline: &RenderPipeline, vertices: u32) {
        self.bind(pass);
        pass.set_pipeline(pipeline);
        pass.draw(0..vertices, 0..1);
    }
}

fn seen(faces: &Faces, sides: Sides) -> impl Iterator<Item = &RenderPipeline> {
    sides.seen().map(move |side| &**faces[side])
}
