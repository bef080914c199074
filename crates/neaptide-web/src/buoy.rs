//! Buoy files.

use neaptide_sim::buoy;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// The records of the NDBC file `name`, as a list of `[time, MeasuredSpectrum or null]`. `names` and `texts`
/// hold it and any direction files that lie beside it.
#[wasm_bindgen(js_name = parseBuoy)]
pub fn parse_buoy(name: &str, names: Vec<String>, texts: Vec<String>) -> Result<JsValue, JsError> {
    let read = |wanted: &str| {
        let found = names.iter().zip(&texts).find(|(name, _)| *name == wanted);
        found.map(|(_, text)| text.clone()).ok_or(std::io::ErrorKind::NotFound.into())
    };
    let text = read(name).map_err(|_| JsError::new(&format!("{name} is not among the files given")))?;
    let records = buoy::parse_with_directions(name, &text, &read).map_err(|cause| JsError::new(&cause.to_string()))?;
    let pairs = Vec::from_iter(records.iter().map(|it| (&it.time, &it.spectrum)));
    Ok(pairs.serialize(&Serializer::json_compatible())?)
}
