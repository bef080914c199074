//! The water and its views.

use super::ships::{FloatingBody, HullMask};
use neaptide::glam::UVec2;
use neaptide::{
    Camera, DepthConvention, Frame, MirrorImage, PlacedMask, RenderSettings, TargetFormat, WakeSource, Wakes,
};
use wasm_bindgen::prelude::*;

use super::texture::{Texture, format};
use super::{device::Gpu, lighting::Lighting, matrix, numbers, vector, water_error};
use crate::error::settings_error;
use crate::json::from_json;
use crate::world::World;

/// `neaptide::Water`, with its wakes.
#[wasm_bindgen]
pub struct Water(pub(super) neaptide::Water, Wakes);

/// `neaptide::View`, with the mirror images of the frame in hand.
#[wasm_bindgen]
#[derive(Default)]
pub struct View {
    view: neaptide::View,
    mirrors: Vec<MirrorImage>,
    masks: Vec<PlacedMask>,
}

#[wasm_bindgen]
impl Water {
    /// Compiles the pipelines for targets of these WebGPU formats.
    #[wasm_bindgen(constructor)]
    pub fn new(gpu: &Gpu, color: &str, depth: &str, reversed_depth: bool, sample_count: u32) -> Result<Self, JsValue> {
        let convention = if reversed_depth { DepthConvention::Reversed } else { DepthConvention::Forward };
        let mut target = TargetFormat::new(format(color)?, format(depth)?, convention);
        target.sample_count = sample_count;
        neaptide::Water::new(&gpu.device, &gpu.queue, target)
            .map(|water| Self(water, Wakes::default()))
            .map_err(water_error)
    }

    /// Submits the waves of `world` at `time`.
    pub fn update(&mut self, gpu: &Gpu, world: &World, time: f64) -> Result<(), JsValue> {
        gpu.submit(|encoder| self.0.update(encoder, &world.0, time)).map_err(water_error)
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
        body.wake.iter().try_for_each(|source| self.1.track(id.into(), time, source)).map_err(settings_error)
    }

    /// Rings, foam and spray from something of this radius that hits the water at `speed`.
    pub fn splash(&mut self, time: f64, position: &[f64], radius: f64, speed: f64) -> Result<(), JsValue> {
        self.1.splash(time, vector("position", position)?, radius, speed).map_err(settings_error)
    }

    /// Matrices are column by column. For each mirror the result has 35 numbers: its level, width and height, then
    /// its `world_from_view` and `clip_from_view`.
    pub fn plan(
        &self,
        view: &mut View,
        world_from_view: &[f64],
        clip_from_view: &[f64],
        width: u32,
        height: u32,
        origin: &[f64],
    ) -> Result<Vec<f64>, JsValue> {
        let size = UVec2::new(width, height);
        let mut camera =
            Camera::new(matrix("worldFromView", world_from_view)?, matrix("clipFromView", clip_from_view)?, size);
        camera.origin = vector("origin", origin)?;
        view.mirrors.clear();
        view.masks.clear();
        let mut numbers = Vec::new();
        for mirror in self.0.plan(&mut view.view, &camera).map_err(water_error)? {
            numbers.extend([mirror.level, mirror.camera.size.x.into(), mirror.camera.size.y.into()]);
            numbers.extend(
                [mirror.camera.world_from_view, mirror.camera.clip_from_view].iter().flat_map(|it| it.to_cols_array()),
            );
        }
        Ok(numbers)
    }

    /// Submits the water, drawn into two textures in the role `target`.
    pub fn draw(
        &self,
        gpu: &Gpu,
        view: &mut View,
        color: &Texture,
        depth: &Texture,
        lighting: &Lighting,
    ) -> Result<(), JsValue> {
        let mirrors = std::mem::take(&mut view.mirrors);
        let mut frame = Frame::new(&color.0, &depth.0, &lighting.0, &mirrors);
        (frame.wakes, frame.masks) = (Some(&self.1), &view.masks);
        gpu.submit(|encoder| self.0.draw(encoder, &mut view.view, &frame)).map_err(water_error)
    }
}

#[wasm_bindgen]
impl View {
    /// A view with the default settings. It holds no GPU memory until it draws.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces its `RenderSettings`.
    pub fn configure(&mut self, json: &str) -> Result<(), JsValue> {
        let settings: RenderSettings = from_json(json)?;
        settings.check().map_err(settings_error)?;
        self.view.settings = settings;
        Ok(())
    }

    /// Keeps the water out of a hull in this frame; call it between `plan` and `draw`.
    #[wasm_bindgen(js_name = pushMask)]
    pub fn push_mask(&mut self, mask: &HullMask, world_from_hull: &[f64]) -> Result<(), JsValue> {
        self.masks.push(mask.0.at(matrix("worldFromHull", world_from_hull)?));
        Ok(())
    }

    /// Gives the next mirror's colour, between `plan` and `draw`.
    #[wasm_bindgen(js_name = pushMirror)]
    pub fn push_mirror(&mut self, color: &Texture) {
        self.mirrors.push(MirrorImage::new(color.0.clone(), None));
    }

    /// Gives the next mirror's colour and depth.
    #[wasm_bindgen(js_name = pushMirrorWithDepth)]
    pub fn push_mirror_with_depth(&mut self, color: &Texture, depth: &Texture) {
        self.mirrors.push(MirrorImage::new(color.0.clone(), Some(depth.0.clone())));
    }
}
