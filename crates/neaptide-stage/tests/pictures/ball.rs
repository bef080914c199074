//! A model for the materials that a shape cannot have.

use std::f32::consts::PI;
use std::fs;
use std::path::{Path, PathBuf};

use glam::Vec3;

/// Writes a ball of radius 1 in a glTF material. No two tests may use one name.
pub fn write_ball(name: &str, material: serde_json::Value) -> PathBuf {
    const RINGS: u8 = 12;
    let corner = |ring: u8, segment: u8| {
        let [down, round] = [ring, segment].map(|step| f32::from(step) * PI / f32::from(RINGS));
        Vec3::new(down.sin() * round.sin(), down.cos(), down.sin() * round.cos())
    };
    let quads = (0..RINGS).flat_map(|ring| (0..2 * RINGS).map(move |segment| (ring, segment)));
    let corners: Vec<Vec3> = quads
        .flat_map(|(ring, segment)| {
            [(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)].map(|(down, round)| corner(ring + down, segment + round))
        })
        .collect();
    let bytes: &[u8] = bytemuck::cast_slice(&corners);
    let gltf = serde_json::json!({
        "asset": { "version": "2.0" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [material],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": corners.len(), "type": "VEC3",
            "min": [-1, -1, -1], "max": [1, 1, 1],
        }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": format!("{name}.bin"), "byteLength": bytes.len() }],
    });
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(format!("{name}.bin")), bytes).unwrap();
    fs::write(folder.join(format!("{name}.gltf")), gltf.to_string()).unwrap();
    folder.join(format!("{name}.gltf"))
}
