//! The desktop's entry point.

use eframe::egui::ViewportBuilder;
use neaptide_stage::{Error, Files};

use crate::app::App;
use crate::gpu;
use crate::loader::{Loader, Source};

/// Shows a built-in scene, a scene file or a model, with `PATH=VALUE` overrides, until its window is closed.
pub fn run(scene: &str, overrides: &[String]) -> Result<(), Error> {
    let source = Source { overrides: overrides.to_vec(), ..Source::new(Files::default(), scene) };
    // Followed from before it is read, so that a save in between is not missed.
    let loader = Loader::following(source.clone());
    let stage = source.open()?;

    let viewport = ViewportBuilder::default().with_inner_size([1280.0, 720.0]).with_drag_and_drop(true);
    let mut options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    options.wgpu_options.wgpu_setup = gpu::setup();
    let create: eframe::AppCreator<'_> = Box::new(move |creation| {
        let mut app = App::new(creation)?;
        app.loader = loader;
        app.controls.open = true;
        app.show(source.name, stage);
        Ok(Box::new(app))
    });
    eframe::run_native("neaptide", options, create).map_err(|error| Error::Gpu(explain(&error)))
}

fn explain(error: &eframe::Error) -> String {
    match error {
        eframe::Error::Wgpu(cause) => format!(
            "no GPU adapter can draw to the window with Vulkan, Metal or Direct3D 12: install your GPU's driver, or a \
             software Vulkan driver such as Debian's mesa-vulkan-drivers ({cause})"
        ),
        eframe::Error::AppCreation(cause) => format!("the viewer cannot start: {cause}"),
        _ if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) => {
            "there is no display for a window: DISPLAY is not set. `neaptide render` draws a picture without one".into()
        }
        _ => format!("a window cannot be opened on the display: {error}"),
    }
}
