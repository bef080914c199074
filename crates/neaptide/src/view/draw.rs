//! Records what a view has planned.

use super::View;
use crate::foam::{PUFF_VERTICES, SPRAY_WIND};
use crate::reflection::Method;
use crate::surface::{BodyInputs, ViewInputs, uniforms::ViewUniform};
use crate::underwater::LENS_VERTICES;
use crate::{Camera, Error, Frame, Layer, Water, gpu};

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

    /// Returns a bind group for each visible body, or `None` for one that has left the world since the plan.
    fn record_bodies(
        &mut self,
        water: &Water,
        encoder: &mut wgpu::CommandEncoder,
        camera: &Camera,
        frame: &Frame,
    ) -> Vec<Option<wgpu::BindGroup>> {
        let mut caustics = self.caustics.iter_mut().filter(|_| self.settings.caustics);
        let groups = self.visible.iter().map(|visible| {
            let body = water.world.body(visible.id)?;
            let mirror = match visible.method {
                Method::Mirror(index) => Some((&self.mirrors[index], &frame.mirrors[index])),
                _ => None,
            };
            let inputs = BodyInputs { camera, quality: self.settings.quality, body, visible, mirror };
            Some(self.bodies.entry(visible.id).or_default().record(water, encoder, &inputs, caustics.next()))
        });
        groups.collect()
    }

    fn draw_bodies(
        &self,
        water: &Water,
        pass: &mut wgpu::RenderPass,
        groups: &[Option<wgpu::BindGroup>],
        indices: u32,
    ) {
        let pipelines = &water.surface.pipelines;
        let bodies = || self.visible.iter().zip(groups).filter_map(|(visible, group)| Some((visible, group.as_ref()?)));
        let draw = |pass: &mut wgpu::RenderPass, pipeline, group: &wgpu::BindGroup, vertices: u32| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, group, &[]);
            pass.draw(0..vertices, 0..1);
        };
        let shows_scene = self.settings.layer == Layer::Final;
        let lens = bodies().find(|(visible, _)| visible.wets_lens && shows_scene);
        if let Some((_, group)) = lens {
            draw(pass, &pipelines.submerged, group, LENS_VERTICES);
        }
        for (visible, group) in bodies() {
            pass.set_bind_group(1, group, &[]);
            for (seen, pipeline) in
                [(visible.sides.top, &pipelines.top), (visible.sides.underside, &pipelines.underside)]
            {
                if seen {
                    pass.set_pipeline(pipeline);
                    pass.draw_indexed(0..indices, 0, visible.tiles.clone());
                }
            }
        }
        if let Some((_, group)) = lens {
            draw(pass, &pipelines.meniscus, group, LENS_VERTICES);
        }
        let Some((nearest, group)) = bodies().next().filter(|_| shows_scene && self.settings.spray) else { return };
        let wind = water.world.body(nearest.id).map_or(0.0, |body| water.textures(body).state.wind().speed);
        if wind > SPRAY_WIND && nearest.sides.top {
            draw(pass, &pipelines.puffs, group, PUFF_VERTICES);
        }
        self.wakes.draw_spray(water, pass);
    }
}
