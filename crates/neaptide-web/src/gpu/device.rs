//! The device that the host and the water share.

use wasm_bindgen::prelude::*;

use crate::error::error;

/// A device and its queue.
#[wasm_bindgen]
pub struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
}

#[wasm_bindgen]
impl Gpu {
    /// wgpu has no call that takes a device, so this asks for one, and the caller answers with its own. wgpu asks
    /// `navigator.gpu` for an adapter before this returns, and takes whatever that gives.
    #[wasm_bindgen(unchecked_return_type = "Promise<Gpu>")]
    pub fn request() -> js_sys::Promise {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = instance.request_adapter(&Default::default());
        wasm_bindgen_futures::future_to_promise(async move {
            let (device, queue) =
                adapter.await.map_err(error)?.request_device(&Default::default()).await.map_err(error)?;
            Ok(Self { device, queue }.into())
        })
    }
}

impl Gpu {
    pub(super) fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Records, after any commands that are `begun`, and submits.
    pub(super) fn submit<T>(
        &self,
        begun: Option<wgpu::CommandEncoder>,
        record: impl FnOnce(&mut wgpu::CommandEncoder) -> T,
    ) -> T {
        let mut encoder = begun.unwrap_or_else(|| self.encoder());
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        result
    }
}
