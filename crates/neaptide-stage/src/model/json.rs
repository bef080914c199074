//! Reads a glTF file's JSON, as leniently as exporters need.
//!
//! `gltf_json` refuses a whole file for a fault in any part, so it is shown only the parts that the loader reads. Nothing
//! is validated: references are checked where they are followed.

use std::collections::BTreeMap;

use gltf_json::Root;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::{RawValue, to_raw_value};

use super::error::{ModelError, Result, invalid};
use super::extensions::SUPPORTED;
use super::limits::{self, at_most};

/// Keys that the loader has no use for, wherever they stand.
const UNREAD: [&str; 16] = [
    "TANGENT",
    "animations",
    "camera",
    "cameras",
    "copyright",
    "extensionsUsed",
    "extras",
    "generator",
    "max",
    "mimeType",
    "min",
    "minFilter",
    "minVersion",
    "name",
    "skeleton",
    "target",
];
/// For the items of a list, a key that `gltf_json` demands and exporters leave out when it is empty.
const DEMANDED: [(&str, &str, &str); 4] = [
    ("meshes", "primitives", "[]"),
    ("primitives", "attributes", "{}"),
    ("scenes", "nodes", "[]"),
    ("skins", "joints", "[]"),
];
/// Nothing that is read lies deeper.
const MAX_DEPTH: u32 = 12;
/// Whole numbers below this are exact in an f64.
const MAX_EXACT: f64 = (1_u64 << 53) as f64;

/// What decides whether the rest of the file can be understood.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    asset: Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
    /// Only counted, which takes no memory.
    #[serde(default)]
    nodes: Vec<IgnoredAny>,
    #[serde(default)]
    materials: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
struct Asset {
    version: String,
}

pub(super) fn read(json: &[u8]) -> Result<Root> {
    // Some exporters write names in their system's encoding.
    let json = String::from_utf8_lossy(json);
    let json = json.trim_start_matches('\u{feff}').trim_ascii_start();
    if !json.starts_with('{') {
        return Err(invalid("the file is neither a GLB container nor a JSON object"));
    }
    let header: Header =
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(bad_json)?;
    if header.asset.version.split('.').next() != Some("2") {
        return Err(ModelError::Unsupported(format!("glTF version {}", header.asset.version)));
    }
    if let Some(name) = header.extensions_required.iter().find(|name| !SUPPORTED.contains(&name.as_str())) {
        return Err(ModelError::Unsupported(format!("the required extension {name}")));
    }
    at_most(header.nodes.len() as u64, limits::MAX_NODES, "nodes")?;
    at_most(header.materials.len() as u64, limits::MAX_MATERIALS, "materials")?;
    let json = parse_raw(json).and_then(|root| pruned("", root, 0)).map_err(bad_json)?;
    serde_path_to_error::deserialize(&*json).map_err(|error| {
        // The line and column are those of the pruned text.
        let message = error.to_string();
        bad_json(message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause))
    })
}

/// `value`, which stands under the key `parent`, with only the members that are read and are not empty.
fn pruned(parent: &str, value: &RawValue, depth: u32) -> serde_json::Result<Box<RawValue>> {
    // Only an item of a list can be `[]` here, and glTF has no lists of lists: it is how PHP and Lua write `{}`.
    let text = if value.get() == "[]" { "{}" } else { value.get() };
    if depth > MAX_DEPTH {
        Ok(Box::default())
    } else if text.starts_with('[') {
        let items = serde_json::from_str::<Vec<&RawValue>>(text)?.into_iter();
        to_raw_value(&items.map(|item| pruned(parent, item, depth + 1)).collect::<serde_json::Result<Vec<_>>>()?)
    } else if text.starts_with('{') {
        let mut members = BTreeMap::new();
        for (key, member) in serde_json::from_str::<BTreeMap<String, &RawValue>>(text)? {
            if is_read(parent, &key, member.get()) {
                members.insert(key.clone(), pruned(&key, member, depth + 1)?);
            }
        }
        if let Some((_, key, empty)) = DEMANDED.into_iter().find(|(list, ..)| *list == parent) {
            members.entry(key.into()).or_insert(parse_raw(empty)?.to_owned());
        }
        to_raw_value(&members)
    } else if let Some(whole) = text.parse().ok().filter(|it: &f64| it.fract() == 0.0 && it.abs() < MAX_EXACT) {
        // The format lets an integer be written as 36.0 or 3.6e1.
        to_raw_value(&(whole as i64))
    } else {
        Ok(value.to_owned())
    }
}

fn is_read(parent: &str, key: &str, json: &str) -> bool {
    match parent {
        _ if matches!(json, "null" | "[]") || key == "extensions" && !json.starts_with('{') => false,
        "extensions" => SUPPORTED.contains(&key),
        "buffers" => key == "uri",
        _ => !UNREAD.contains(&key),
    }
}

fn parse_raw(json: &str) -> serde_json::Result<&RawValue> {
    Deserialize::deserialize(&mut serde_json::Deserializer::from_str(json))
}

fn bad_json(error: impl std::fmt::Display) -> ModelError {
    invalid(format!("bad JSON: {error}"))
}
