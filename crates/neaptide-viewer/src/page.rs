//! The browser's entry point.

use std::cell::{RefCell, RefMut};

use eframe::WebRunner;
use neaptide_stage::Stage;
use wasm_bindgen::prelude::*;

use crate::app::App;
use crate::loader::{Loader, Source};
use crate::{gpu, ui};

/// The viewer, running in a canvas.
#[wasm_bindgen]
pub struct Viewer {
    runner: WebRunner,
    /// The last scene named, without its overrides. Showing it with others then builds no model again.
    opened: RefCell<Option<(String, Stage)>>,
}

#[wasm_bindgen]
impl Viewer {
    /// Opens the GPU and takes over the canvas. Nothing is drawn until `show`.
    pub async fn start(canvas: web_sys::HtmlCanvasElement) -> Result<Viewer, JsValue> {
        let mut options = eframe::WebOptions { dithering: false, ..Default::default() };
        options.wgpu_options.wgpu_setup = gpu::setup();
        let runner = WebRunner::new();
        runner.start(canvas, options, Box::new(|creation| Ok(Box::new(App::new(creation)?)))).await?;
        Ok(Self { runner, opened: RefCell::default() })
    }

    /// Shows a built-in scene with `PATH=VALUE` overrides. The camera stays if the scene's name is unchanged.
    pub fn show(&self, scene: &str, overrides: Vec<String>) -> Result<(), JsError> {
        let mut app = self.app().ok_or_else(|| JsError::new("the viewer has stopped"))?;
        let source = Source::new(app.platform.files(), scene);
        let plain = match self.opened.take() {
            Some((name, stage)) if name == scene => stage,
            _ => source.open()?,
        };
        self.opened.replace(Some((scene.to_owned(), plain.clone())));
        let mut settings = plain.scene().clone();
        overrides.iter().try_for_each(|assignment| settings.set(assignment))?;
        app.show(scene.to_owned(), plain.with_scene(settings)?);
        app.loader = Loader::following(source);
        Ok(())
    }

    /// Stops the clock at `time` seconds, so that the picture is drawn only when it changes; or lets the clock run.
    pub fn freeze(&self, time: Option<f64>) {
        self.change(|app| {
            app.clock.playing = time.is_none();
            app.clock.time = time.unwrap_or(app.clock.time);
        });
    }

    /// How many frames the GPU has finished since the scene was shown.
    pub fn frames(&self) -> u32 {
        self.app().map_or(0, |app| app.screen.frames())
    }

    /// Why there is no picture, if there cannot be one.
    pub fn error(&self) -> Option<String> {
        if let Some(panic) = self.runner.panic_summary() {
            return Some(panic.message());
        }
        let app = self.app()?;
        let first_frame = app.screen.error.as_deref().filter(|_| app.screen.frames() == 0);
        app.gpu.failure().or(first_frame).map(str::to_owned)
    }

    /// The problem that the viewer itself is showing, such as a refused setting or file.
    pub fn problem(&self) -> Option<String> {
        self.app()?.problem().map(str::to_owned)
    }

    /// Whether a scene is being loaded or a frame drawn.
    pub fn busy(&self) -> bool {
        self.app()
            .is_some_and(|app| app.gpu.unfinished() > 0 || app.platform.is_reading() || app.loader.loading().is_some())
    }

    /// Leaves only the picture in the canvas.
    #[wasm_bindgen(js_name = hideControls)]
    pub fn hide_controls(&self) {
        self.change(|app| app.controls.hidden = true);
    }

    /// Opens the panel of settings. It has its own button to close it.
    #[wasm_bindgen(js_name = openPanel)]
    pub fn open_panel(&self) {
        self.change(|app| app.controls.open = true);
    }

    /// How many CSS pixels the panel takes from the left of the canvas.
    #[wasm_bindgen(js_name = panelWidth)]
    pub fn panel_width(&self) -> f32 {
        self.control_rect("picture").map_or(0.0, |rect| rect[0])
    }

    /// Where a control was last drawn, as left, top, width and height in CSS pixels. Settings go by their paths.
    #[wasm_bindgen(js_name = controlRect)]
    pub fn control_rect(&self, name: &str) -> Option<Vec<f32>> {
        let app = self.app()?;
        let rect = ui::names::find(&app.ctx, name)? * app.ctx.zoom_factor();
        Some(vec![rect.left(), rect.top(), rect.width(), rect.height()])
    }
}

impl Viewer {
    fn app(&self) -> Option<RefMut<'_, App>> {
        self.runner.app_mut()
    }

    fn change(&self, change: impl FnOnce(&mut App)) {
        if let Some(mut app) = self.app() {
            change(&mut app);
            app.ctx.request_repaint();
        }
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        self.runner.destroy();
    }
}
