//! The governor.

use neaptide::RenderSettings;
use wasm_bindgen::prelude::*;

use crate::error::settings_error;
use crate::json::{from_json, to_js};

/// `neaptide::Governor`, with the settings that are wanted.
#[wasm_bindgen]
pub struct Governor(neaptide::Governor, RenderSettings);

#[wasm_bindgen]
impl Governor {
    /// It starts by wanting the default settings.
    #[wasm_bindgen(constructor)]
    pub fn new(frame_budget_ms: f64) -> Result<Self, JsValue> {
        Ok(Self(neaptide::Governor::new(frame_budget_ms).map_err(settings_error)?, RenderSettings::default()))
    }

    /// Replaces the wanted `RenderSettings`.
    pub fn configure(&mut self, json: &str) -> Result<(), JsValue> {
        let settings: RenderSettings = from_json(json)?;
        settings.check().map_err(settings_error)?;
        self.1 = settings;
        Ok(())
    }

    /// Returns whether the limits or the pixels' scale have changed.
    pub fn update(&mut self, frame_ms: f64) -> bool {
        let before = (self.0.limit(self.1), self.0.pixel_scale());
        (self.0.update(frame_ms, self.1), self.0.pixel_scale()) != before
    }

    /// As in `neaptide::Governor`.
    pub fn pixel_scale(&self) -> f64 {
        self.0.pixel_scale()
    }

    /// The quality and the mirrors' scale to draw with, as an array.
    pub fn limits(&self) -> Result<JsValue, JsValue> {
        let settings = self.0.limit(self.1);
        to_js(&(settings.quality, settings.mirror_scale))
    }
}
