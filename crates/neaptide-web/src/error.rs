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

pub fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, JsValue> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|cause| {
        let field = cause.path().to_string().replace('[', ".").replace(']', "");
        // The caller wrote an object, not this text, so a line and column would mislead.
        let message = cause.inner().to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        settings_error(SettingsError::new(field, format!("is not valid: {message}")))
    })
}
