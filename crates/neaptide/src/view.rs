//! One camera's share of the work, and the buffers that it owns.

use std::collections::BTreeMap;
use std::ops::Range;

use neaptide_sim::{BodyId, Reflection};

use crate::mask::MaskBuffers;
use crate::reflection::{self, Method};
use crate::refraction::SceneCopy;
use crate::surface::{BodyBuffers, Clipmap, Tile, ViewBuffers, ViewInputs, uniforms::ViewUniform};
use crate::wake::WakeField;
use crate::{Camera, Error, Frame, Layer, Mirror, RenderSettings, Water, gpu};

/// The state of one camera. Keep it from frame to frame; it follows resizes by itself.
#[derive(Default)]
pub struct View {
    /// Read by each [`Water::plan`].
    pub settings: RenderSettings,
    camera: Option<Camera>,
    visible: Vec<Visible>,
    tiles: Vec<Tile>,
    mirrors: Vec<Mirror>,
    copy: SceneCopy,
    pub(crate) wakes: WakeField,
    masks: MaskBuffers,
    buffers: ViewBuffers,
    bodies: BTreeMap<BodyId, BodyBuffers>,
}

/// A body that the camera may see.
pub(crate) struct Visible {
    pub id: BodyId,
    pub clipmap: Clipmap,
    pub tiles: Range<u32>,
    pub method: Method,
}

impl View {
    /// A view that holds no GPU memory until it draws.
    pub fn new(settings: RenderSettings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub(crate) fn plan(&mut self, water: &Water, camera: &Camera) -> Result<&[Mirror], Error> {
        self.camera = None;
        self.settings.check()?;
        self.visible.clear();
        self.tiles.clear();
        self.mirrors.clear();
        self.bodies.retain(|id, _| water.world.body(*id).is_some());
        // A hidden canvas has no pixels, and often a projection of NaNs to go with that.
        if camera.size.min_element() > 0 {
            camera.check(water.format.convention)?;
            self.find_visible(water, camera);
        }
        self.camera = Some(*camera);
        Ok(&self.mirrors)
    }

    fn find_visible(&mut self, water: &Water, camera: &Camera) {
        let mut bodies: Vec<_> =
            water.world.bodies().map(|body| (Clipmap::new(camera, body, self.settings.quality), body)).collect();
        bodies.sort_by(|(a, _), (b, _)| a.distance.total_cmp(&b.distance));
        for (clipmap, body) in bodies {
            let state = &water.textures(body).state;
            let first = self.tiles.len() as u32;
            clipmap.visible_tiles(camera, state, &mut self.tiles);
            let tiles = first..self.tiles.len() as u32;
            if tiles.is_empty() {
                continue;
            }
            let settings = body.settings();
            let method = match settings.reflection {
                Reflection::Sky => Method::Sky,
                Reflection::Planar => self.mirror(water, camera, body, usize::MAX).unwrap_or(Method::Sky),
                Reflection::Auto if body.outline().is_some() && reflection::is_calm(state) => {
                    self.mirror(water, camera, body, self.settings.auto_mirrors as usize).unwrap_or(Method::Ssr)
                }
                _ => Method::Ssr,
            };
            self.visible.push(Visible { id: body.id(), clipmap, tiles, method });
        }
    }

    /// Bodies at one level share a mirror.
    fn mirror(&mut self, water: &Water, camera: &Camera, body: &neaptide_sim::Body, budget: usize) -> Option<Method> {
        let level = body.settings().level - camera.origin.y;
        if let Some(shared) = self.mirrors.iter().position(|mirror| mirror.level == level) {
            return Some(Method::Mirror(shared));
        }
        if self.mirrors.len() >= budget {
            return None;
        }
        let reach = water.textures(body).state.reach().into();
        self.mirrors.push(Mirror::new(camera, level, reach, self.settings.mirror_scale, water.format.convention)?);
        Some(Method::Mirror(self.mirrors.len() - 1))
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
            return Ok(());
        }
        frame.check(&water.device, &water.format, camera.size)?;
        self.camera = None;

        let scene = self.copy.record(water, encoder, &camera, frame);
        let focus =
            self.visible.first().map_or_else(Default::default, |it| (it.clipmap.focus, it.clipmap.least_distance));
        self.wakes.record(water, encoder, &camera, frame.wakes, focus);
        let mut uniform = ViewUniform::new(&camera, &self.settings, frame.lighting, water.format.convention);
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
        let (lighting, wakes, tile_cells) = (frame.lighting, self.wakes.texture(), self.settings.quality.tile_cells());
        let inputs = ViewInputs { uniform, lighting, scene, wakes, masks, tiles: &self.tiles, tile_cells };
        let (indices, uniform, environment) = self.buffers.bind(water, &mut pass, inputs);
        for visible in &self.visible {
            let Some(body) = water.world.body(visible.id) else { continue };
            let mirror = match visible.method {
                Method::Mirror(index) => Some((&self.mirrors[index], &frame.mirrors[index])),
                _ => None,
            };
            self.bodies.entry(visible.id).or_default().bind(water, &mut pass, &camera, body, visible, mirror);
            pass.draw_indexed(0..indices, 0, visible.tiles.clone());
        }
        if shows_scene {
            self.wakes.draw_spray(water, &mut pass, (uniform, &environment));
        }
        Ok(())
    }
}
