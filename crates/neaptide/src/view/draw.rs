//! Records what a view has planned.

use super::View;
use crate::surface::{ViewInputs, uniforms::ViewUniform};
use crate::{Error, Frame, Layer, Water, gpu};

impl View {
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
            return Ok(());
        }
        frame.check(&water.device, &water.format, camera.size)?;
        self.camera = None;

        let groups = self.record_bodies(water, encoder, &camera, frame);
        let scene = self.copy.record(water, encoder, &camera, frame);
        let focus =
            self.visible.first().map_or_else(Default::default, |it| (it.clipmap.focus, it.clipmap.least_distance));
        self.wakes.record(water, encoder, &camera, frame.wakes, focus);
        let mut uniform = ViewUniform::new(water, &camera, &self.settings, frame.lighting);
        let masks;
        (uniform.masks, masks) = self.masks.write(water, &camera, frame.masks);
        uniform.wake_levels = self.wakes.levels;
        let load = if shows_scene { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("water surface"),
            color_attachments: &[gpu::attachment(frame.color, load)],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: frame.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store }),
                stencil_ops: None,
            }),
            timestamp_writes: water.timer.render_pass("water surface"),
            ..Default::default()
        });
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
        let indices = self.buffers.bind(water, &mut pass, inputs);
        self.draw_bodies(water, &mut pass, &groups, indices);
        Ok(())
    }
}
