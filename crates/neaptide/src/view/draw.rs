//! Records what a view has planned.

use super::View;
use crate::map::MapInputs;
use crate::surface::{ViewInputs, uniforms::ViewUniform};
use crate::{Error, Frame, Layer, Lighting, Water, WaterMap, gpu};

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
        lighting.check(&water.device)?;
        let groups =
            if self.visible.is_empty() { Vec::new() } else { self.record_bodies(water, encoder, &camera, &[]) };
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

        let groups = self.record_bodies(water, encoder, &camera, frame.mirrors);
        let scene = self.copy.record(water, encoder, &camera, frame);
        self.scene_depth = Some(scene[1].clone());
        let focus =
            self.visible.first().map_or_else(Default::default, |it| (it.clipmap.focus, it.clipmap.least_distance));
        self.wakes.record(water, encoder, &camera, frame.wakes, focus);
        let corner = frame.viewport.unwrap_or_default();
        let mut uniform = ViewUniform::new(water, &camera, &self.settings, frame.lighting);
        let masks;
        (uniform.masks, masks) = self.masks.write(water, &camera, frame.masks);
        uniform.wake_levels = self.wakes.levels;
        uniform.corner = corner.as_vec2();
        if let Some(motion) = &frame.motion {
            uniform.set_motion(&camera, motion);
        }
        let inputs = ViewInputs {
            uniform,
            lighting: frame.lighting,
            scene,
            wakes: self.wakes.texture(),
            masks,
            tiles: &self.tiles,
            tile_cells: self.settings.quality.tile_cells(),
            flipped: camera.is_flipped(),
        };
        let shared = self.buffers.write(water, inputs);
        let bodies = self.ready(water, &groups);

        let mut pass = begin(water, encoder, "water surface", [frame.color, frame.depth]);
        gpu::confine(&mut pass, corner, camera.size);
        if !shows_scene {
            pass.set_pipeline(&water.surface.pipelines.blank);
            pass.draw(0..3, 0..1);
        }
        let indices = shared.set(&mut pass);
        self.draw_bodies(water, &mut pass, &bodies, indices);
        drop(pass);

        if let (Some(motion), Some(pipelines)) = (&frame.motion, &water.motion) {
            let mut pass = begin(water, encoder, "water motion", [motion.target, frame.depth]);
            gpu::confine(&mut pass, corner, camera.size);
            pipelines.draw(water, &mut pass, &shared, &bodies, self.stretch_buffer.get());
        }
        Ok(())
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
