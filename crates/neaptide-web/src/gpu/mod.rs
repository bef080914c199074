//! Drawing. A browser's encoder cannot cross into wgpu, so each call here records and submits its own.

mod bed;
mod contact;
mod device;
mod governor;
mod hook;
mod levels;
mod lighting;
mod ships;
mod sky;
mod texture;
mod view;
mod water;

use neaptide::Error;
use neaptide::glam::DMat4;
use wasm_bindgen::JsValue;

use crate::error::{error, settings_error};
use crate::numbers::{numbers, vector};

fn water_error(cause: Error) -> JsValue {
    match cause {
        Error::Settings(cause) => settings_error(cause),
        other => error(other),
    }
}

/// Whether it is finite is left to the water, which lets a canvas of no size have a projection of NaNs.
fn matrix(name: &str, values: &[f64]) -> Result<DMat4, JsValue> {
    values.try_into().map(DMat4::from_cols_array).map_err(|_| error(format!("`{name}` must be 16 numbers")))
}
