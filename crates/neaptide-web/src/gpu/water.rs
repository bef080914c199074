//! The water.

use neaptide::{DepthConvention, Frame, Motion, TargetFormat, WakeSource, Wakes, WaterMap};
use wasm_bindgen::prelude::*;

use super::contact::{balls, of_contact};
use super::ships::Swimmer;
use super::texture::{Texture, format, handle};
use super::view::{Camera, Given, View};
use super::{device::Gpu, lighting::Lighting, numbers, vector, water_error};
use crate::buoyancy::FloatingBody;
use crate::error::settings_error;
use crate::surface::Surface;
use crate::world::World;

const HEADROOM_BYTES: usize = 8 << 20;

/// `neaptide::Water`, with its wakes, and the commands of an update. A submission is dear, so they go with the next.
#[wasm_bindgen]
pub struct Water(pub(super) neaptide::Water, Wakes, Option<wgpu::CommandEncoder>);

#[wasm_bindgen]
impl Water {
    /// For targets of these WebGPU formats. `motion` and `normals` are empty if there is no such target.
    #[wasm_bindgen(constructor)]
    pub fn new(
        gpu: &Gpu,
        color: &str,
        depth: &str,
        reversed_depth: bool,
        sample_count: u32,
        motion: &str,
        normals: &str,
    ) -> Result<Self, JsValue> {
        let convention = if reversed_depth { DepthConvention::Reversed } else { DepthConvention::Forward };
        let mut target = TargetFormat::new(format(color)?, format(depth)?, convention);
        target.sample_count = sample_count;
        let optional = |name: &str| (!name.is_empty()).then(|| format(name)).transpose();
        (target.motion, target.normals) = (optional(motion)?, optional(normals)?);
        neaptide::Water::new(&gpu.device, &gpu.queue, target)
            .map(|water| Self(water, Wakes::default(), None))
            .map_err(water_error)
    }

    /// Records the waves of `world` at `time`.
    pub fn update(&mut self, gpu: &Gpu, world: &World, time: f64) -> Result<(), JsValue> {
        // Growing the memory takes most of a millisecond, and the allocator would do it for each piece of coast.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(HEADROOM_BYTES)));
        // This update writes the buffers that the last one reads.
        if let Some(last) = self.2.take() {
            gpu.queue.submit([last.finish()]);
        }
        self.0.update(self.2.insert(gpu.encoder()), &world.0, time).map_err(water_error)
    }

    /// Asks the device for the pipelines that are still to come, and returns whether there were any.
    #[wasm_bindgen(js_name = keepCompiling)]
    pub fn keep_compiling(&self) -> bool {
        self.0.keep_compiling()
    }

    /// Says where a wake's source is: x, y, z, velocity along x and z, length, beam and draft.
    pub fn track(&mut self, id: u32, time: f64, source: &[f64]) -> Result<(), JsValue> {
        let [x, y, z, along_x, along_z, length, beam, draft] = numbers("source", source)?;
        let mut source = WakeSource::new([x, y, z].into(), [along_x, along_z].into(), length, beam);
        source.draft = draft;
        self.1.track(id.into(), time, &source).map_err(settings_error)
    }

    /// The same for a floating body, as of its last step. It splashes by itself when it drops in.
    #[wasm_bindgen(js_name = trackBody)]
    pub fn track_body(&mut self, id: u32, time: f64, body: &FloatingBody) -> Result<(), JsValue> {
        self.1.track_parts(id.into(), time, body.wakes.iter().copied()).map_err(settings_error)
    }

    /// The same for something that the application moves, at the surface's time.
    #[wasm_bindgen(js_name = trackSwimmer)]
    pub fn track_swimmer(
        &mut self,
        id: u32,
        swimmer: &mut Swimmer,
        surface: &Surface,
        at: &[f64],
    ) -> Result<(), JsValue> {
        let source = swimmer.0.source(&surface.surface, vector("position", at)?, swimmer.1);
        self.1.track_parts(id.into(), surface.surface.time(), [source]).map_err(settings_error)
    }

    /// Says where an object's balls are at the surface's time, and returns its contact.
    pub fn disturb(&mut self, id: u32, surface: &Surface, numbers: &[f64]) -> Result<Vec<f64>, JsValue> {
        self.1.disturb(id.into(), &surface.surface, &balls(numbers)).map(|it| of_contact(&it)).map_err(settings_error)
    }

    /// Rings, foam and spray from something of this radius that hits the water at `speed`.
    pub fn splash(&mut self, time: f64, position: &[f64], radius: f64, speed: f64) -> Result<(), JsValue> {
        self.1.splash(time, vector("position", position)?, radius, speed).map_err(settings_error)
    }

    /// For each mirror the result has 39 numbers: its level, width and height, its `world_from_view` and
    /// `clip_from_view`, column by column, and its scissor.
    pub fn plan(&self, view: &mut View, camera: Camera) -> Result<Vec<f64>, JsValue> {
        view.given = Given::default();
        let mut numbers = Vec::new();
        for mirror in self.0.plan(&mut view.view, &camera.0).map_err(water_error)? {
            numbers.extend([mirror.level, mirror.camera.size.x.into(), mirror.camera.size.y.into()]);
            numbers.extend(
                [mirror.camera.world_from_view, mirror.camera.clip_from_view].iter().flat_map(|it| it.to_cols_array()),
            );
            numbers.extend(mirror.scissor.map(f64::from));
        }
        Ok(numbers)
    }

    /// Submits a planned view's map, and returns the texture that holds it.
    #[wasm_bindgen(js_name = recordMap, unchecked_return_type = "GPUTexture")]
    pub fn record_map(&mut self, gpu: &Gpu, view: &mut View, lighting: &Lighting) -> Result<JsValue, JsValue> {
        let View { view, map, .. } = view;
        let map = map.get_or_insert_with(|| WaterMap::new(&self.0));
        gpu.submit(self.2.take(), |encoder| self.0.record_map(encoder, view, map, &lighting.0)).map_err(water_error)?;
        Ok(handle(map.texture()))
    }

    /// Submits the water, drawn into two textures in the role `target`.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        view: &mut View,
        color: &Texture,
        depth: &Texture,
        lighting: &Lighting,
    ) -> Result<(), JsValue> {
        let given = std::mem::take(&mut view.given);
        let mut frame = Frame::new(&color.0, &depth.0, &lighting.0, &given.mirrors);
        (frame.wakes, frame.masks, frame.emission) = (Some(&self.1), &given.masks, given.emission.as_ref());
        (frame.viewport, frame.resolved, frame.normals) =
            (given.viewport, given.resolved.as_ref(), given.normals.as_ref());
        (frame.scissor, frame.is_prepass, frame.allows_8_bits) = (given.scissor, given.is_prepass, given.allows_8_bits);
        if let Some((target, previous, scale)) = &given.motion {
            frame.motion.insert(Motion::new(target, *previous)).scale = *scale;
        }
        gpu.submit(self.2.take(), |encoder| self.0.draw(encoder, &mut view.view, &frame)).map_err(water_error)
    }
}
