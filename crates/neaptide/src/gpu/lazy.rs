//! Pipelines that are compiled when they are first used, or else all together.

use std::sync::{Arc, LazyLock};

use wgpu::{Device, WasmNotSendSync};

pub trait Make<T>: FnOnce() -> T + WasmNotSendSync {}
impl<T, F: FnOnce() -> T + WasmNotSendSync> Make<T> for F {}

/// It is compiled when it is first dereferenced.
pub type Lazy<T> = Arc<LazyLock<T, Box<dyn Make<T>>>>;

trait Force: WasmNotSendSync {
    fn force(&self);
}

impl<T: WasmNotSendSync> Force for LazyLock<T, Box<dyn Make<T>>> {
    fn force(&self) {
        Self::force(self);
    }
}

/// Makes [`Lazy`] pipelines, and keeps a list of them.
pub struct Compiler {
    pub device: Device,
    made: Vec<Arc<dyn Force>>,
}

impl Compiler {
    pub fn new(device: &Device) -> Self {
        Self { device: device.clone(), made: Vec::new() }
    }

    // In a browser, nothing of wgpu's can cross threads.
    #[cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync))]
    pub fn later<T: WasmNotSendSync + 'static>(
        &mut self,
        make: impl FnOnce(&Device) -> T + WasmNotSendSync + 'static,
    ) -> Lazy<T> {
        let device = self.device.clone();
        let lazy: Lazy<T> = Arc::new(LazyLock::new(Box::new(move || make(&device))));
        self.made.push(lazy.clone());
        lazy
    }

    /// Compiles every pipeline that has not been used yet.
    pub fn finish(&self) {
        self.made.iter().for_each(|pipeline| pipeline.force());
    }
}
