//! The user's own shader function.

use wasm_bindgen::prelude::*;

use super::texture::Texture;
use super::water::Water;
use super::{device::Gpu, water_error};
use crate::error::error;

/// `neaptide::Hook`.
#[wasm_bindgen]
pub struct Hook(neaptide::Hook);

/// It rejects with the compiler's message.
#[wasm_bindgen(js_name = compileHook, unchecked_return_type = "Promise<Hook>")]
pub fn compile_hook(gpu: &Gpu, wgsl: &str) -> js_sys::Promise {
    let compiled = neaptide::Hook::compile(&gpu.device, wgsl);
    wasm_bindgen_futures::future_to_promise(async move { Ok(Hook(compiled.await.map_err(water_error)?).into()) })
}

#[wasm_bindgen]
impl Water {
    /// For the body with this id.
    #[wasm_bindgen(js_name = setHook)]
    pub fn set_hook(&mut self, id: u32, hook: &Hook) -> Result<(), JsValue> {
        self.put_hook(id, Some(hook.0.clone()))
    }

    /// Brings back the body's own look.
    #[wasm_bindgen(js_name = removeHook)]
    pub fn remove_hook(&mut self, id: u32) -> Result<(), JsValue> {
        self.put_hook(id, None)
    }

    /// Four numbers to a uniform, from the first on. The rest are zeros.
    #[wasm_bindgen(js_name = setHookUniforms)]
    pub fn set_hook_uniforms(&mut self, id: u32, values: &[f32]) -> Result<(), JsValue> {
        let mut hook = self.hook(id)?;
        hook.uniforms = Default::default();
        let room = bytemuck::cast_slice_mut(&mut hook.uniforms).get_mut(..values.len());
        room.ok_or_else(|| error("a hook's uniforms are at most 64 numbers"))?.copy_from_slice(values);
        self.put_hook(id, Some(hook))
    }

    /// A texture in the role `hook`.
    #[wasm_bindgen(js_name = setHookTexture)]
    pub fn set_hook_texture(&mut self, id: u32, texture: &Texture) -> Result<(), JsValue> {
        let mut hook = self.hook(id)?;
        hook.texture = Some(texture.0.clone());
        self.put_hook(id, Some(hook))
    }

    fn hook(&self, id: u32) -> Result<neaptide::Hook, JsValue> {
        self.0.hook(neaptide::BodyId::from_index(id)).cloned().ok_or_else(|| error("that body has no hook"))
    }

    fn put_hook(&mut self, id: u32, hook: Option<neaptide::Hook>) -> Result<(), JsValue> {
        self.0.set_hook(neaptide::BodyId::from_index(id), hook).map_err(water_error)
    }
}
