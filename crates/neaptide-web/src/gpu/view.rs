//! A camera, and the state of its view.

use neaptide::glam::{DVec2, UVec2, Vec2};
use neaptide::{Emission, MirrorImage, PlacedMask, RenderSettings, WaterMap};
use wasm_bindgen::prelude::*;

use super::ships::HullMask;
use super::texture::{Texture, handle};
use super::{matrix, numbers, vector};
use crate::error::settings_error;
use crate::json::from_json;

/// `neaptide::Camera`. The call that it is given to frees it.
#[wasm_bindgen]
pub struct Camera(pub(super) neaptide::Camera);

#[wasm_bindgen]
impl Camera {
    /// Matrices are column by column.
    #[wasm_bindgen(constructor)]
    pub fn new(
        world_from_view: &[f64],
        clip_from_view: &[f64],
        width: u32,
        height: u32,
        origin: &[f64],
        jitter: &[f64],
    ) -> Result<Self, JsValue> {
        let mut camera = neaptide::Camera::new(
            matrix("worldFromView", world_from_view)?,
            matrix("clipFromView", clip_from_view)?,
            UVec2::new(width, height),
        );
        camera.origin = vector("origin", origin)?;
        camera.jitter = DVec2::from_array(numbers("jitter", jitter)?);
        Ok(Self(camera))
    }
}

/// What the host has given since `plan`, for the next `draw`.
#[derive(Default)]
pub(super) struct Given {
    pub mirrors: Vec<MirrorImage>,
    pub emission: Option<Emission>,
    pub masks: Vec<PlacedMask>,
    pub viewport: Option<UVec2>,
    pub scissor: Option<[u32; 4]>,
    pub is_prepass: bool,
    pub allows_8_bits: bool,
    pub resolved: Option<wgpu::TextureView>,
    pub normals: Option<wgpu::TextureView>,
    /// The target, the previous camera and the scale.
    pub motion: Option<(wgpu::TextureView, neaptide::Camera, Vec2)>,
}

/// `neaptide::View`, with the frame in hand. Its parts are given between `plan` and `draw`.
#[wasm_bindgen]
#[derive(Default)]
pub struct View {
    pub(super) view: neaptide::View,
    pub(super) given: Given,
    pub(super) map: Option<WaterMap>,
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

    /// Keeps the water out of a hull in this frame.
    #[wasm_bindgen(js_name = pushMask)]
    pub fn push_mask(&mut self, mask: &HullMask, world_from_hull: &[f64]) -> Result<(), JsValue> {
        self.given.masks.push(mask.0.at(matrix("worldFromHull", world_from_hull)?));
        Ok(())
    }

    /// Gives the next mirror's colour.
    #[wasm_bindgen(js_name = pushMirror)]
    pub fn push_mirror(&mut self, color: &Texture) {
        self.given.mirrors.push(MirrorImage::new(color.0.clone(), None));
    }

    /// Gives the next mirror's colour and depth.
    #[wasm_bindgen(js_name = pushMirrorWithDepth)]
    pub fn push_mirror_with_depth(&mut self, color: &Texture, depth: &Texture) {
        self.given.mirrors.push(MirrorImage::new(color.0.clone(), Some(depth.0.clone())));
    }

    /// Gives the colour and the depth of what glows.
    #[wasm_bindgen(js_name = setEmission)]
    pub fn set_emission(&mut self, color: &Texture, depth: &Texture) {
        self.given.emission = Some(Emission::new(color.0.clone(), depth.0.clone()));
    }

    /// Gives the view's top-left pixel in a larger target.
    #[wasm_bindgen(js_name = setViewport)]
    pub fn set_viewport(&mut self, x: u32, y: u32) {
        self.given.viewport = Some(UVec2::new(x, y));
    }

    /// Gives the only pixels to write.
    #[wasm_bindgen(js_name = setScissor)]
    pub fn set_scissor(&mut self, x: u32, y: u32, width: u32, height: u32) {
        self.given.scissor = Some([x, y, width, height]);
    }

    /// As in `neaptide::Frame`.
    #[wasm_bindgen(js_name = setKind)]
    pub fn set_kind(&mut self, is_prepass: bool, allows_8_bits: bool) {
        (self.given.is_prepass, self.given.allows_8_bits) = (is_prepass, allows_8_bits);
    }

    /// Gives a resolve of the multisampled colour.
    #[wasm_bindgen(js_name = setResolved)]
    pub fn set_resolved(&mut self, resolved: &Texture) {
        self.given.resolved = Some(resolved.0.clone());
    }

    /// Gives a target for normals.
    #[wasm_bindgen(js_name = setNormals)]
    pub fn set_normals(&mut self, target: &Texture) {
        self.given.normals = Some(target.0.clone());
    }

    /// Asks for motion vectors.
    #[wasm_bindgen(js_name = setMotion)]
    pub fn set_motion(&mut self, target: &Texture, previous: Camera, scale: &[f64]) -> Result<(), JsValue> {
        let scale = DVec2::from_array(numbers("motion.scale", scale)?).as_vec2();
        self.given.motion = Some((target.0.clone(), previous.0, scale));
        Ok(())
    }

    /// The opaque scene's depth in metres, as the last `draw` copied it.
    #[wasm_bindgen(js_name = sceneDepth, unchecked_return_type = "GPUTexture | undefined")]
    pub fn scene_depth(&self) -> JsValue {
        self.view.scene_depth().map_or(JsValue::UNDEFINED, |depth| handle(depth.texture()))
    }
}

/// `WaterMap::WGSL`.
#[wasm_bindgen(js_name = mapWgsl)]
pub fn map_wgsl() -> String {
    WaterMap::WGSL.into()
}

/// `WaterMap::SIZE`.
#[wasm_bindgen(js_name = mapSize)]
pub fn map_size() -> Vec<u32> {
    WaterMap::SIZE.to_array().into()
}
