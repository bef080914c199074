//! Settings as JSON text, with errors that name the field at fault. The text is read and written by JavaScript's own
//! `JSON`, which costs no download.

use js_sys::JSON;
use neaptide_sim::SettingsError;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use serde_path_to_error::Segment;
use wasm_bindgen::prelude::*;

use crate::error::settings_error;

pub fn from_json<T: DeserializeOwned + Serialize>(json: &str) -> Result<T, JsValue> {
    let given: Value = serde_wasm_bindgen::from_value(JSON::parse(json)?)?;
    let settings = serde_path_to_error::deserialize(&given).map_err(|cause| {
        let step = |segment: &Segment| match segment {
            Segment::Seq { index } => index.to_string(),
            named => named.to_string(),
        };
        let message = cause.inner().to_string();
        let message = match message.rsplit_once(", expected ") {
            Some((found, "u32" | "u64" | "usize")) => format!("{found}, expected a whole number from 0 to 2^53"),
            Some((found, "f32" | "f64")) => format!("{found}, expected a number"),
            _ => message,
        };
        refusal(cause.path().iter().map(step).collect(), &message)
    })?;
    match array_for_object(&given, &serde_wasm_bindgen::from_value(to_js(&settings)?)?) {
        Some(path) => Err(refusal(path, "expected an object, found an array")),
        None => Ok(settings),
    }
}

pub fn to_json(value: &impl Serialize) -> Result<String, JsValue> {
    Ok(JSON::stringify(&to_js(value)?)?.into())
}

pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn refusal(path: Vec<String>, cause: &str) -> JsValue {
    let field = if path.is_empty() { "settings".into() } else { path.join(".") };
    settings_error(SettingsError::new(field, format!("is not valid: {cause}")))
}

/// The path of an array that serde has taken for a struct's fields in their order, which no user means.
fn array_for_object(given: &Value, read: &Value) -> Option<Vec<String>> {
    let within =
        |key: &dyn ToString, given, read| Some([vec![key.to_string()], array_for_object(given, read)?].concat());
    match given {
        Value::Array(_) if read.is_object() => Some(Vec::new()),
        Value::Array(items) => items.iter().enumerate().find_map(|(index, item)| within(&index, item, &read[index])),
        Value::Object(members) => members.iter().find_map(|(key, item)| within(key, item, &read[key])),
        _ => None,
    }
}
