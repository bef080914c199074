//! Rust's errors as JavaScript's.

use neaptide_sim::SettingsError;
use wasm_bindgen::prelude::*;

pub fn error(message: impl ToString) -> JsValue {
    JsError::new(&message.to_string()).into()
}

pub fn settings_error(cause: SettingsError) -> JsValue {
    let error = error(&cause);
    // A new Error is never frozen, so the property can always be set.
    let _ = js_sys::Reflect::set(&error, &"field".into(), &cause.field.into());
    error
}
