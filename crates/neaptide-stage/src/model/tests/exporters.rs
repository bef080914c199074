//! What common exporters write beyond the core of glTF.

use glam::Vec4;
use image::ImageFormat;
use serde_json::{Value, json};

use super::{TRIANGLE, add_floats, data_uri, file_with, load, load_bytes, primitive, textured};
use crate::Model;

/// Both are 8 by 6 pixels, encoded by Basis Universal 2.10 from blocks of [`COLORS`]. The second has Zstandard.
pub(super) const KTX2: [&[u8]; 2] = [include_bytes!("etc1s.ktx2"), include_bytes!("uastc.ktx2")];
const COLORS: [[u8; 4]; 4] = [[200, 40, 40, 255], [40, 200, 40, 255], [40, 40, 200, 128], [128, 128, 128, 0]];

pub(super) fn with_ktx2(bytes: &[u8]) -> Value {
    let mut file = textured(1, ImageFormat::Png);
    file["extensionsRequired"] = json!(["KHR_texture_basisu"]);
    file["textures"] = json!([{"extensions": {"KHR_texture_basisu": {"source": 0}}}]);
    file["images"] = json!([{"uri": data_uri(bytes)}]);
    file
}

#[test]
fn ktx2_images_give_the_colours_that_were_encoded() {
    for bytes in KTX2 {
        let model = load(&with_ktx2(bytes));
        assert_eq!(model.images[0].dimensions(), (8, 6));
        for (x, y, pixel) in model.images[0].enumerate_pixels() {
            let expected = COLORS[(x / 4 + y / 4 * 2) as usize];
            assert!(pixel.0.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 4), "{pixel:?} at {x}, {y}");
        }
    }
}

#[test]
fn specular_glossiness_becomes_paint_or_metal() {
    let mut file = textured(1, ImageFormat::Png);
    file["extensionsRequired"] = json!(["KHR_materials_pbrSpecularGlossiness", "KHR_lights_punctual"]);
    let mut convert = |source: Value| {
        file["materials"] = json!([{"extensions": {"KHR_materials_pbrSpecularGlossiness": source}}]);
        load(&file).materials.remove(0)
    };
    let paint = convert(json!({"diffuseTexture": {"index": 0}, "glossinessFactor": 0.25}));
    assert_eq!((paint.metallic, paint.roughness, paint.textures[0].is_some()), (0.0, 0.75, true));
    let gold = convert(json!({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25]}));
    assert_eq!((gold.metallic, gold.base_color), (1.0, Vec4::new(1.0, 0.75, 0.25, 1.0)));
    // The image's alpha, and so its gloss, is zero.
    assert_eq!(convert(json!({"specularGlossinessTexture": {"index": 0}})).roughness, 1.0);
}

#[test]
fn a_material_may_use_any_two_uv_sets() {
    let mut file = textured(1, ImageFormat::Png);
    let (first, fourth) = (add_floats(&mut file, "VEC2", 3, &[1.0; 6]), add_floats(&mut file, "VEC2", 3, &[4.0; 6]));
    primitive(&mut file)["attributes"] = json!({"POSITION": 0, "TEXCOORD_0": first, "TEXCOORD_3": fourth});
    file["materials"][0]["occlusionTexture"] = json!({"index": 0, "texCoord": 3});
    let model = load(&file);
    let uv = |map: usize| model.meshes[0].vertices[0].uv[model.materials[0].textures[map].unwrap().uv_set as usize];
    assert_eq!((uv(3), uv(4)), ([4.0; 2], [1.0; 2]));
    file["materials"][0]["normalTexture"] = json!({"index": 0, "texCoord": 2});
    assert!(load_bytes(file.to_string().as_bytes()).unwrap_err().to_string().contains("three UV sets"));
}

#[test]
fn odd_file_names_reach_the_reader_as_relative_paths() {
    for (uri, expected) in [("parts\\a.bin", "parts/a.bin"), ("a%3Ab.bin", "./a:b.bin"), ("9% #ø.bin", "9% #ø.bin")] {
        let mut file = file_with(&TRIANGLE);
        file["buffers"][0]["uri"] = json!(uri);
        let model = Model::from_gltf(file.to_string().as_bytes(), &|path| {
            assert_eq!(path, expected);
            Ok(bytemuck::cast_slice::<f32, u8>(&TRIANGLE).to_vec())
        });
        assert_eq!(model.unwrap().triangles(), 1);
    }
}

#[test]
fn a_fault_in_a_part_that_is_not_shown_stops_no_model() {
    let mut file = textured(1, ImageFormat::Png);
    file["asset"]["generator"] = json!(3);
    file["animations"] = json!([{"channels": 7}]);
    file["cameras"] = json!([{"type": "fisheye"}]);
    file["extensionsUsed"] = json!("VENDOR_thing");
    file["scenes"] = json!([{"nodes": [0], "extras": "text"}, {"name": 1}]);
    file["nodes"][0] = json!({"mesh": 0, "camera": -1, "skin": null, "name": "NAME", "extensions": []});
    file["skins"] = json!([{"skeleton": -1, "extensions": "none"}, []]);
    file["meshes"][0]["primitives"].as_array_mut().unwrap().push(json!({"mode": null}));
    file["meshes"].as_array_mut().unwrap().push(json!({}));
    file["buffers"][0]["byteLength"] = json!(36.0);
    file["bufferViews"][0]["target"] = json!(-1);
    file["accessors"][0]["max"] = json!("HUGE");
    file["samplers"] = json!([{"minFilter": -1, "magFilter": 9987, "wrapS": null}]);
    file["textures"][0]["sampler"] = json!(0);
    file["materials"][0]["pbrMetallicRoughness"] = json!({"baseColorFactor": null, "extras": [1]});
    file["materials"][0]["extensions"] = json!({"VENDOR_thing": "DEEP", "KHR_materials_ior": {"ior": "glass"}});
    let deep = "[".repeat(1000) + &"]".repeat(1000);
    let text = file.to_string().replace("\"HUGE\"", "[1e9999]").replace("\"DEEP\"", &deep);
    let (before, after) = text.split_once("NAME").unwrap();
    // Half of a surrogate pair, a letter in Latin-1, and the zeros that some writers pad with.
    let model = load_bytes(&[before.as_bytes(), b"\\ud83d b\xe5t", after.as_bytes(), b"\0\0"].concat()).unwrap();
    assert_eq!((model.triangles(), model.images.len(), model.materials[0].base_color), (1, 1, Vec4::ONE));
}
