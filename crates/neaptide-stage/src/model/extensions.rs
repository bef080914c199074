//! The extensions that the loader knows, and the JSON of those that `gltf_json` leaves unread.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::error::{Result, invalid};

pub(super) const SUPPORTED: [&str; 12] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];

/// An object's extensions by name, if it has any.
pub(super) type Extensions<'a> = Option<&'a Map<String, Value>>;

/// The first of the named extensions that an object has.
pub(super) fn extension<T: DeserializeOwned>(extensions: Extensions, names: &[&str]) -> Result<Option<T>> {
    let found = names.iter().find_map(|name| extensions?.get_key_value(*name));
    found.map(|(name, json)| T::deserialize(json).map_err(|error| invalid(format!("bad {name}: {error}")))).transpose()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meshopt {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    pub byte_stride: usize,
    pub count: usize,
    pub mode: String,
    pub filter: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Draco {
    pub buffer_view: usize,
    /// The id of each attribute in the Draco data.
    pub attributes: BTreeMap<String, usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Instancing {
    /// The accessor of each attribute.
    pub attributes: BTreeMap<String, usize>,
}

/// A texture's WebP or KTX2 image.
#[derive(Deserialize)]
pub(super) struct Source {
    pub source: Option<usize>,
}

/// `gltf_json` has one, but not for normal and occlusion maps.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TextureTransform {
    pub offset: [f32; 2],
    pub rotation: f32,
    pub scale: Option<[f32; 2]>,
    pub tex_coord: Option<u32>,
}
