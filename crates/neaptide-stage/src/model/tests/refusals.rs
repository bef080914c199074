//! Bad files must give an error that names the cause.

use image::ImageFormat;
use serde_json::{Value, json};

use super::exporters::{KTX2, with_ktx2};
use super::{TRIANGLE, add, data_uri, file_with, load_bytes, primitive, textured};

#[track_caller]
fn assert_refused(file: &Value, cause: &str) {
    let message = load_bytes(file.to_string().as_bytes()).unwrap_err().to_string();
    assert!(message.contains(cause), "expected `{cause}` in `{message}`");
}

/// A good file with one property of the object at `pointer` set to `value`.
fn edited(pointer: &str, key: &str, value: Value) -> Value {
    let mut file = file_with(&TRIANGLE);
    file.pointer_mut(pointer).unwrap()[key] = value;
    file
}

#[test]
fn unsupported_versions_and_required_extensions_are_named() {
    assert_refused(&edited("", "extensionsRequired", json!(["EXT_texture_avif"])), "EXT_texture_avif");
    assert_refused(&edited("/asset", "version", json!("1.0")), "version 1.0");
}

#[test]
fn a_value_of_the_wrong_kind_is_named() {
    assert_refused(&edited("/nodes/0", "scale", json!("big")), "nodes[0].scale: invalid type");
    assert_refused(&edited("/accessors/0", "componentType", json!(5124)), "component type");
    assert_refused(&edited("/meshes/0/primitives/0", "mode", json!(9)), "mode");
    let draco = json!({"KHR_draco_mesh_compression": {}});
    assert_refused(&edited("/meshes/0/primitives/0", "extensions", draco), "KHR_draco_mesh_compression: missing field");
}

#[test]
fn only_relative_paths_reach_the_reader() {
    for uri in ["https://example.invalid/a.bin", "file:a.bin", "%2Fa", "//example.invalid/a", "/a", "C:\\a"] {
        assert_refused(&edited("/buffers/0", "uri", json!(uri)), "only relative paths");
    }
    assert_refused(&edited("/buffers/0", "uri", json!("gone.bin")), "cannot read `gone.bin`");
}

#[test]
fn dangling_references_are_named() {
    assert_refused(&edited("", "scene", json!(7)), "scene 7 does not exist");
    assert_refused(&edited("/nodes/0", "mesh", json!(7)), "mesh 7 does not exist");
    assert_refused(&edited("/nodes/0", "children", json!([7])), "node 7 does not exist");
    assert_refused(&edited("/meshes/0/primitives/0", "indices", json!(7)), "accessor 7 does not exist");
    assert_refused(&edited("/meshes/0/primitives/0", "material", json!(7)), "material 7 does not exist");
    assert_refused(&edited("/accessors/0", "bufferView", json!(7)), "buffer view 7 does not exist");
    assert_refused(&edited("/bufferViews/0", "buffer", json!(7)), "buffer 7 does not exist");
}

#[test]
fn accessors_cannot_read_outside_their_data() {
    assert_refused(&edited("/accessors/0", "count", json!(4)), "past the end");
    assert_refused(&edited("/accessors/0", "byteOffset", json!(usize::MAX)), "past the end");
    assert_refused(&edited("/accessors/0", "type", json!("VEC2")), "VEC3 is needed");
    assert_refused(&edited("/bufferViews/0", "byteStride", json!(usize::MAX)), "past the end");
    assert_refused(&edited("/bufferViews/0", "byteStride", json!(0)), "stride of 0");
    assert_refused(&edited("/bufferViews/0", "byteLength", json!(37)), "has 36 bytes");
}

#[test]
fn indices_past_the_last_vertex_are_refused() {
    let mut file = file_with(&TRIANGLE);
    let indices = add(&mut file, "SCALAR", 5121, 3, &[0, 1, 3]);
    primitive(&mut file)["indices"] = indices;
    assert_refused(&file, "index 3 is out of range");
    primitive(&mut file).as_object_mut().unwrap().remove("indices");
    file["accessors"][0]["sparse"] =
        json!({"count": 3, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}});
    assert_refused(&file, "sparse index 3 is out of range");
}

#[test]
fn positions_and_transforms_must_be_finite() {
    assert_refused(&file_with(&[f32::NAN; 9]), "position that is not finite");
    assert_refused(&edited("/nodes/0", "scale", json!([1, 3e38, 1])), "position that is not finite");
    let nodes = json!([{"children": [1], "scale": [1e30, 1, 1]}, {"mesh": 0, "scale": [1e30, 1, 1]}]);
    assert_refused(&edited("", "nodes", nodes), "transform of node 1 is not finite");
}

#[test]
fn node_cycles_are_refused() {
    assert_refused(&edited("/nodes/0", "children", json!([0])), "cycle");
    assert_refused(&edited("", "nodes", json!([{"children": [1]}, {"children": [2]}, {"children": [1]}])), "cycle");
}

#[test]
fn gigantic_counts_and_images_are_refused() {
    assert_refused(&edited("/accessors/0", "count", json!(4_000_000_000_u32)), "stored triangles");
    let mut file = edited("/accessors/0", "count", json!(1_000_001));
    file["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}});
    assert_refused(&file, "1000001 instances");
    assert_refused(&textured(16_385, ImageFormat::Png), "16385 pixels");
}

#[test]
fn a_small_file_cannot_ask_for_much_memory_or_time() {
    let zeros = |count: usize| json!({"type": "VEC3", "componentType": 5126, "count": count});
    assert_refused(&edited("", "accessors", json!([zeros(15_000_000)])), "without a buffer view");
    assert_refused(&edited("/accessors/0", "count", json!(45_000_000)), "past the end");
    assert_refused(&edited("", "materials", json!(vec![json!({}); 100_001])), "100001 materials");

    let mut file = edited("", "accessors", json!([zeros(30_000), zeros(100_000)]));
    file["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}});
    assert_refused(&file, "1000000000 triangles over all instances");

    let mut file = file_with(&[0.0; 90_000]);
    primitive(&mut file)["targets"] = json!(vec![json!({"POSITION": 0}); 10_000]);
    file["meshes"][0]["weights"] = json!(vec![1; 10_000]);
    assert_refused(&file, "300000000 morph offsets");
}

#[test]
fn an_image_cannot_declare_more_than_its_bytes_could_hold() {
    let patched = |at: usize, words: [u32; 2]| {
        let mut bytes = KTX2[1].to_vec();
        bytes[at..at + 8].copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
        with_ktx2(&bytes)
    };
    assert_refused(&patched(20, [16_384, 16_384]), "declares 16384x16384 pixels in 233 bytes");
    assert_refused(&patched(32, [u32::MAX, 6]), "an array or a cube map");
    // The offset, the length and the unpacked length of the largest mip.
    for at in [80, 88, 96] {
        assert_refused(&patched(at, [u32::MAX; 2]), "as KTX2: it is truncated or damaged");
    }
    for bytes in KTX2 {
        for length in 0..bytes.len() {
            assert_refused(&with_ktx2(&bytes[..length]), "cannot decode image 0");
        }
    }
}

#[test]
fn corrupt_images_and_compressed_data_are_named() {
    let mut file = textured(1, ImageFormat::Png);
    file["images"][1]["uri"] = json!(data_uri(b"not an image"));
    assert_refused(&file, "cannot decode image 1");
    let draco = json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    assert_refused(&edited("/meshes/0/primitives/0", "extensions", draco), "Draco");
    let view = json!({"buffer": 0, "byteLength": 36, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"});
    assert_refused(&edited("/bufferViews/0", "extensions", json!({"EXT_meshopt_compression": view})), "meshopt");
}

#[test]
fn a_truncated_glb_is_refused_and_a_damaged_one_never_panics() {
    let mut text = edited("", "buffers", json!([{"byteLength": 36}])).to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let mut glb = [*b"glTF", word(2), word(28 + text.len() + 36), word(text.len()), *b"JSON"].concat();
    glb.extend(text);
    glb.extend([word(36), *b"BIN\0"].concat());
    glb.extend_from_slice(bytemuck::cast_slice::<f32, u8>(&TRIANGLE));
    assert_eq!(load_bytes(&glb).unwrap().triangles(), 1);
    for at in 0..glb.len() {
        assert!(load_bytes(&glb[..at]).is_err());
        for byte in [0, b'9', 0xff] {
            let mut damaged = glb.clone();
            damaged[at] = byte;
            let _ = load_bytes(&damaged);
        }
    }
}
