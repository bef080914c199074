//! Records what a view has planned.

use glam::DVec2;

use super::View;
use super::deferred::DeferredFrame;
use crate::map::MapInputs;
use crate::refraction::Needs;
use crate::surface::{ViewInputs, uniforms::ViewUniform};
use crate::{Camera, Error, Frame, Layer, Lighting, Water, WaterMap, gpu};

/// `check` in `ssr.wesl` lets a ray hit what is up to this far on the wrong side of the water, in metres.
const HIT_TOLERANCE_M: f64 = 0.5;

impl View {
    pub(crate) fn record_map(
        &mut self,
        water: &Water,
        encoder: &mut wgpu::CommandEncoder,
        map: &mut WaterMap,
        lighting: &Lighting,
    ) -> Result<(), Error> {
        let unplanned = "call `Water::record_map` after `Water::plan` and before `Water::draw`";
        let camera = self.camera.ok_or_else(|| Error::Usage(unplanned.into()))?;
        crate::host::check_lighting(lighting, &water.device)?;
        let groups = if self.visible.is_empty() {
            Vec::new()
        } else {
            self.record_bodies(water, encoder, &camera, lighting, &[])
        };
        let (bodies, stretches) = (self.ready(water, &groups), self.stretch_buffer.get());
        let inputs = MapInputs { camera: &camera, settings: &self.settings, lighting, bodies: &bodies, stretches };
        map.record(water, encoder, &inputs);
        Ok(())
    }

    pub(crate) fn draw(
        &mut self,
        water: &Water,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
    ) -> Result<(), Error> {
        let camera = self.camera.ok_or_else(|| Error::Usage("call `Water::plan` before each `Water::draw`".into()))?;
        if frame.mirrors.len() != self.mirrors.len() {
            let (given, wanted) = (frame.mirrors.len(), self.mirrors.len());
            return Err(Error::Usage(format!("the frame has {given} mirror images, but `plan` asked for {wanted}")));
        }
        let shows_scene = self.settings.layer == Layer::Final;
        if camera.size.min_element() == 0 || self.visible.is_empty() && shows_scene {
            self.scene_depth = None;
            return Ok(());
        }
        frame.check(&water.device, &water.format, camera.size)?;
        self.camera = None;

        let groups = self.record_bodies(water, encoder, &camera, frame.lighting, frame.mirrors);
        let needs = self.needs(water, &camera);
        let scene = self.copy.record(water, encoder, &camera, frame, &needs);
        self.scene_depth = Some(scene.depth.clone());
        let numbers = self.visible.iter().filter_map(|it| Some(it.patch?.number + u32::from(it.sides.underside)));
        let last_number = numbers.max();
        let has_lens = shows_scene && self.visible.iter().any(|it| it.wets_lens);
        let deferred = water.surface.pipelines.deferred().filter(|_| last_number.is_some() || has_lens);
        let targets = deferred.map(|it| (it, self.faces.targets(&water.device, it, frame.depth, camera.size)));
        let focus =
            self.visible.first().map_or_else(Default::default, |it| (it.clipmap.focus, it.clipmap.least_distance));
        self.wakes.record(water, encoder, &camera, frame.wakes, focus);
        let corner = frame.viewport.unwrap_or_default();
        let mut uniform = ViewUniform::new(water, &camera, &self.settings, frame.lighting);
        let masks;
        (uniform.masks, masks) = self.masks.write(water, &camera, frame.masks);
        uniform.wake_levels = self.wakes.levels;
        uniform.corner = corner.as_vec2();
        uniform.body_mask = (last_number.unwrap_or(0) + 1).next_power_of_two() - 1;
        if let Some(motion) = &frame.motion {
            uniform.set_motion(&camera, motion);
        }
        let inputs = ViewInputs {
            uniform,
            lighting: frame.lighting,
            scene,
            host_color: deferred.map(|_| frame.color),
            wakes: self.wakes.texture(),
            masks,
            tiles: &self.tiles,
            tile_cells: self.settings.quality.tile_cells(),
            flipped: camera.is_flipped(),
        };
        let shared = self.buffers.write(water, inputs);
        let bodies = self.ready(water, &groups);
        let block = self.settings.quality.shading_block(camera.size.min_element());
        let deferred = targets.map(|(deferred, targets)| DeferredFrame {
            deferred,
            targets,
            bodies: &bodies,
            corner,
            size: camera.size,
            block,
            shows_scene,
        });
        if let Some(deferred) = &deferred {
            deferred.record(water, encoder, frame, &shared);
        }
        self.place_plumes(water, encoder, &shared, &bodies);

        let mut pass = begin(water, encoder, "water surface", [frame.color, frame.depth]);
        gpu::confine(&mut pass, corner, camera.size);
        if !shows_scene {
            pass.set_pipeline(&water.surface.pipelines.blank);
            pass.draw(0..3, 0..1);
        }
        let indices = shared.set(&mut pass);
        self.draw_bodies(water, &mut pass, &bodies, deferred.as_ref(), indices);
        self.draw_spray(water, &mut pass, &bodies);
        drop(pass);

        if let (Some(motion), Some(pipelines)) = (&frame.motion, &water.motion) {
            let mut pass = begin(water, encoder, "water motion", [motion.target, frame.depth]);
            gpu::confine(&mut pass, corner, camera.size);
            pipelines.draw(water, &mut pass, &shared, &bodies, self.stretch_buffer.get());
        }
        Ok(())
    }

    /// Only what is shaded while it draws into the host's colour needs a copy of that.
    fn needs(&self, water: &Water, camera: &Camera) -> Needs {
        let has_river = self.visible.iter().any(|it| it.ribbon.is_some());
        let rooms = self.visible.iter().filter_map(|it| water.entry(it.id)).map(|entry| water.room(entry));
        let room = rooms.reduce(|all, room| all.union(room));
        let heights = room.map_or(DVec2::ZERO, |room| DVec2::new(room.min.y, room.max.y) - camera.eye().y);
        Needs {
            color: has_river || water.surface.pipelines.deferred().is_none(),
            heights: (heights + DVec2::new(-HIT_TOLERANCE_M, HIT_TOLERANCE_M)).as_vec2(),
        }
    }
}

/// A pass that keeps what the host has drawn.
fn begin<'a>(
    water: &Water,
    encoder: &'a mut wgpu::CommandEncoder,
    label: &'static str,
    [color, depth]: [&wgpu::TextureView; 2],
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[gpu::attachment(color, wgpu::LoadOp::Load)],
        depth_stencil_attachment: gpu::depth_attachment(depth),
        timestamp_writes: water.timer.render_pass(label),
        ..Default::default()
    })
}
