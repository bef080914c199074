//! Transparent objects on either side of the surface.

use std::f32::consts::PI;
use std::fs;
use std::path::{Path, PathBuf};

use glam::Vec3;

use crate::{BLACK_MIRROR, Shot, mean, unlit_box};

/// Writes a red, half transparent ball of radius 1. Only a model can be transparent.
fn write_ball() -> PathBuf {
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
        "materials": [{ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 0.5] } }],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": corners.len(), "type": "VEC3",
            "min": [-1, -1, -1], "max": [1, 1, 1],
        }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": "glass.bin", "byteLength": bytes.len() }],
    });
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("glass.bin"), bytes).unwrap();
    fs::write(folder.join("glass.gltf"), gltf.to_string()).unwrap();
    folder.join("glass.gltf")
}

#[test]
fn a_glass_ball_shows_under_in_and_over_the_surface_from_both_sides() {
    let ball = format!("[[object]]\nmodel = {:?}\nunlit = true\n", write_ball());
    // Glass writes no depth, so the water takes its path from the bed behind it.
    let bed = unlit_box([100.0, 1.0, 100.0], [0.0, -9.0, 0.0], [0.0; 3]);
    let clear = Shot::new(&format!("{BLACK_MIRROR}{ball}{bed}"))
        .set("water.0.reflection=sky")
        .set("water.0.optics.absorption=[0.01, 0.01, 0.01]")
        .sized(96, 96);
    // All but the ball is grey.
    let red = |shot: &Shot| mean(shot.radiance().pixels().map(|(_, color)| f64::from(color.x - color.y)));
    let mut shares = Vec::new();
    for (eye, height) in [-7.0, 7.0].into_iter().flat_map(|eye| [-2.0, 0.0, 2.0].map(|height| (eye, height))) {
        let shot = clear.set(&format!("object.0.position=[0, {height}, 0]"));
        let shot = shot.seen_from([0.0, eye, 2.0], [0.0, height, 0.0], 40.0);
        let share = red(&shot) / red(&shot.set("water=[]"));
        println!("a ball at {height} m, from {eye} m: {share:.2} of its light with no water");
        shares.push(share);
    }
    // The water takes up to a fifth, and the view from below multiplies radiance by at most n².
    assert!(shares.iter().all(|share| (0.6..2.0).contains(share)), "{shares:?}");
}
