//! The device that the water shares with egui: how to ask for it, how busy it is and whether it has failed.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use eframe::egui::Context;
use eframe::egui_wgpu::{RenderState, WgpuSetup, WgpuSetupCreateNew};

/// Asks for WebGPU's default limits, as a phone would give. OpenGL and WebGL lack the compute shaders.
pub fn setup() -> WgpuSetup {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.instance_descriptor.backends &= wgpu::Backends::PRIMARY;
    setup.device_descriptor = Arc::new(|adapter: &wgpu::Adapter| wgpu::DeviceDescriptor {
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        ..Default::default()
    });
    WgpuSetup::CreateNew(setup)
}

/// eframe's device, watched.
pub struct Gpu {
    pub state: RenderState,
    ctx: Context,
    unfinished: Arc<AtomicU32>,
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    pub fn new(state: RenderState, ctx: &Context) -> Self {
        let failure = Arc::new(OnceLock::new());
        let (failed, lost) = (failure.clone(), failure.clone());
        state.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            failed.get_or_init(|| format!("the GPU failed: {error}"));
        }));
        state.device.set_device_lost_callback(move |_, cause| {
            lost.get_or_init(|| format!("the GPU was lost: {cause}"));
        });
        Self { state, ctx: ctx.clone(), unfinished: Arc::default(), failure }
    }

    /// Counts the work submitted so far as unfinished, until `then` has run.
    pub fn track(&self, then: impl FnOnce() + Send + 'static) {
        let (unfinished, ctx) = (self.unfinished.clone(), self.ctx.clone());
        unfinished.fetch_add(1, Ordering::Relaxed);
        self.state.queue.on_submitted_work_done(move || {
            then();
            unfinished.fetch_sub(1, Ordering::Relaxed);
            ctx.request_repaint();
        });
    }

    /// Runs the callbacks of finished work. A browser does so by itself.
    pub fn poll(&self) {
        if cfg!(not(target_arch = "wasm32")) {
            // A poll that does not wait cannot time out. It panics on a lost driver, which has its own callback.
            let _ =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.state.device.poll(wgpu::PollType::Poll)));
        }
    }

    /// How many tracked submissions have yet to finish.
    pub fn unfinished(&self) -> u32 {
        self.unfinished.load(Ordering::Relaxed)
    }

    /// The device's first error.
    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }
}
