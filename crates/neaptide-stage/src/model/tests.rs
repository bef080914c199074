//! Small glTF files built in code, and what they must load as.

mod exporters;
mod properties;
mod refusals;
mod samples;

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};
use std::io::{self, Cursor};

use base64::Engine;
use glam::{Vec2, Vec3};
use image::{ImageFormat, RgbaImage};
use meshoptimizer_rs::{Workspace, codec};
use serde_json::{Value, json};

use super::{Material, Mesh, Model, ModelError};

const TRIANGLE: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0];

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

fn push(file: &mut Value, list: &str, item: Value) -> usize {
    let list = file[list].as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

/// Adds an accessor with a buffer and a view of its own.
fn add(file: &mut Value, kind: &str, component: u32, count: usize, bytes: &[u8]) -> Value {
    let buffer = push(file, "buffers", json!({"uri": data_uri(bytes), "byteLength": bytes.len()}));
    let view = push(file, "bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}));
    let accessor = json!({"bufferView": view, "type": kind, "componentType": component, "count": count});
    Value::from(push(file, "accessors", accessor))
}

fn add_floats(file: &mut Value, kind: &str, count: usize, values: &[f32]) -> Value {
    add(file, kind, 5126, count, bytemuck::cast_slice(values))
}

fn primitive(file: &mut Value) -> &mut Value {
    &mut file["meshes"][0]["primitives"][0]
}

fn file_with(positions: &[f32]) -> Value {
    let mut file = json!({
        "asset": {"version": "2.0"}, "buffers": [], "bufferViews": [], "accessors": [],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}],
    });
    add_floats(&mut file, "VEC3", positions.len() / 3, positions);
    file
}

fn textured(width: u32, format: ImageFormat) -> Value {
    let mut encoded = Cursor::new(Vec::new());
    RgbaImage::new(width, 1).write_to(&mut encoded, format).unwrap();
    let mut file = file_with(&TRIANGLE);
    primitive(&mut file)["material"] = json!(0);
    file["materials"] = json!([{"emissiveTexture": {"index": 0}}]);
    file["textures"] = json!([{"source": 1}]);
    file["images"] = json!([{"uri": "missing.png"}, {"uri": data_uri(encoded.get_ref())}]);
    file
}

fn load_bytes(bytes: &[u8]) -> Result<Model, ModelError> {
    Model::from_gltf(bytes, &|_| Err(io::ErrorKind::NotFound.into()))
}

fn load(file: &Value) -> Model {
    load_bytes(file.to_string().as_bytes()).unwrap()
}

#[track_caller]
fn assert_bounds(model: &Model, min: [f32; 3], max: [f32; 3]) {
    let (low, high) = model.bounds().unwrap();
    assert!(low.abs_diff_eq(min.into(), 1e-5) && high.abs_diff_eq(max.into(), 1e-5), "{low} to {high}");
}

fn face_normal(mesh: &Mesh, triangle: &[u32]) -> Vec3 {
    let corner = |i: usize| Vec3::from(mesh.vertices[triangle[i] as usize].position);
    (corner(1) - corner(0)).cross(corner(2) - corner(0)).normalize()
}

#[test]
fn children_are_scaled_then_turned_then_moved_by_their_parents() {
    let quarter_turn = [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];
    let mut file = file_with(&TRIANGLE);
    file["nodes"] = json!([
        {"children": [1], "translation": [10, 0, 0], "rotation": quarter_turn, "scale": [-2, 1, 1]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 3, 1]},
    ]);
    assert_bounds(&load(&file), [8.0, -4.0, 3.0], [10.0, -2.0, 3.0]);
}

#[test]
fn only_the_default_scene_is_shown_or_else_the_first() {
    let mut file = file_with(&TRIANGLE);
    file["nodes"] = json!([{"mesh": 0}, {"mesh": 0}]);
    file["scenes"] = json!([{"nodes": [1]}, {}]);
    assert_eq!(load(&file).triangles(), 1);
    file["scene"] = json!(1);
    assert_eq!(load(&file).bounds(), None);
}

#[test]
fn nodes_and_gpu_instances_share_one_mesh() {
    let mut file = file_with(&TRIANGLE);
    let offsets = add_floats(&mut file, "VEC3", 2, &[0.0, 0.0, 1.0, 0.0, 0.0, 2.0]);
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": offsets}}});
    push(&mut file, "nodes", json!({"mesh": 0, "scale": [1, 1, 3], "extensions": instancing}));
    let model = load(&file);
    assert_eq!((model.meshes.len(), model.triangles()), (1, 3));
    assert_bounds(&model, [0.0; 3], [1.0, 2.0, 6.0]);
}

#[test]
fn a_deep_hierarchy_does_not_overflow_the_stack() {
    let mut file = file_with(&TRIANGLE);
    for child in 0..50_000 {
        push(&mut file, "nodes", json!({"children": [child], "translation": [0, 0, 1]}));
    }
    assert_bounds(&load(&file), [0.0, 0.0, 50_000.0], [1.0, 2.0, 50_000.0]);
}

#[test]
fn bounds_leave_out_vertices_that_no_triangle_uses() {
    let mut file = file_with(&[TRIANGLE, [99.0; 9]].concat());
    let indices = add(&mut file, "SCALAR", 5121, 3, &[0, 1, 2]);
    primitive(&mut file)["indices"] = indices;
    assert_bounds(&load(&file), [0.0; 3], [1.0, 2.0, 0.0]);
}

#[test]
fn strips_and_fans_keep_their_winding_and_lines_are_skipped() {
    for (mode, order, triangles) in [(5, [0, 1, 2, 3], 2), (6, [0, 1, 3, 2], 2), (1, [0, 1, 2, 3], 0)] {
        let mut file = file_with(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0]);
        let indices = add(&mut file, "SCALAR", 5121, 4, &order);
        primitive(&mut file)["indices"] = indices;
        primitive(&mut file)["mode"] = json!(mode);
        let model = load(&file);
        assert_eq!(model.triangles(), triangles);
        for mesh in &model.meshes {
            assert!(mesh.indices.chunks(3).all(|triangle| face_normal(mesh, triangle).z > 0.99));
        }
    }
}

#[test]
fn quantised_colours_and_the_second_uv_set_are_normalised() {
    let mut file = file_with(&TRIANGLE);
    let colors = add(&mut file, "VEC3", 5121, 3, &[51; 9]);
    let uvs = add(&mut file, "VEC2", 5120, 3, &[128, 127, 0, 0, 0, 0]);
    file["accessors"][1]["normalized"] = json!(true);
    file["accessors"][2]["normalized"] = json!(true);
    primitive(&mut file)["attributes"] = json!({"POSITION": 0, "COLOR_0": colors, "TEXCOORD_1": uvs});
    let vertex = load(&file).meshes[0].vertices[0];
    assert_eq!((vertex.color, vertex.uv[1], vertex.normal), ([0.2, 0.2, 0.2, 1.0], [-1.0, 1.0], [0.0; 3]));
}

#[test]
fn meshopt_views_load_without_their_fallback_buffer() {
    let raw: &[u8] = bytemuck::cast_slice(&TRIANGLE);
    let packed =
        codec::encode_vertex_buffer(raw, 3, 12, codec::VertexEncoding::default(), &mut Workspace::default()).unwrap();
    let mut file = file_with(&TRIANGLE);
    file["buffers"] = json!([{"uri": "missing.bin"}, {"uri": data_uri(&packed)}]);
    let view = json!({"buffer": 1, "byteLength": packed.len(), "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"});
    file["bufferViews"][0]["extensions"] = json!({"KHR_meshopt_compression": view});
    assert_bounds(&load(&file), [0.0; 3], [1.0, 2.0, 0.0]);
}

#[test]
fn morph_weights_come_from_the_node_or_else_the_mesh() {
    let mut file = file_with(&TRIANGLE);
    let offsets = add_floats(&mut file, "VEC3", 3, &[0.0, 0.0, 4.0].repeat(3));
    primitive(&mut file)["targets"] = json!([{"POSITION": offsets}]);
    file["meshes"][0]["weights"] = json!([0.5]);
    push(&mut file, "nodes", json!({"mesh": 0, "weights": [0.25]}));
    assert_bounds(&load(&file), [0.0, 0.0, 1.0], [1.0, 2.0, 2.0]);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut file = file_with(&TRIANGLE);
    let joints = add(&mut file, "VEC4", 5121, 3, &[0; 12]);
    let weights = add_floats(&mut file, "VEC4", 3, &[1.0, 0.0, 0.0, 0.0].repeat(3));
    let binds = add_floats(&mut file, "MAT4", 1, &glam::Mat4::from_translation(Vec3::Z).to_cols_array());
    primitive(&mut file)["attributes"] = json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
    file["skins"] = json!([{"joints": [1], "inverseBindMatrices": binds}]);
    file["nodes"] = json!([{"mesh": 0, "skin": 0, "translation": [99, 0, 0]}, {"scale": [2, 2, 2]}]);
    assert_bounds(&load(&file), [0.0, 0.0, 2.0], [2.0, 4.0, 2.0]);
}

#[test]
fn every_texture_slot_is_transformed_and_a_shared_image_is_decoded_once() {
    let mut file = textured(2, ImageFormat::WebP);
    file["textures"] = json!([{"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}}]);
    let transform = json!({"offset": [5, 7], "rotation": FRAC_PI_2, "scale": [2, 3], "texCoord": 1});
    let info = json!({"index": 0, "extensions": {"KHR_texture_transform": transform}});
    file["materials"] = json!([{
        "pbrMetallicRoughness": {"baseColorTexture": info, "metallicRoughnessTexture": info},
        "normalTexture": info, "occlusionTexture": info, "emissiveTexture": info, "emissiveFactor": [1, 0, 0],
        "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}},
    }]);
    let model = load(&file);
    let material = &model.materials[0];
    assert_eq!((model.images.len(), material.unlit, material.emissive), (1, true, Vec3::X * 4.0));
    for texture in material.textures.map(Option::unwrap) {
        assert_eq!((texture.image, texture.uv_set), (0, 1));
        assert!(texture.transform.transform_point2(Vec2::ONE).abs_diff_eq(Vec2::new(8.0, 5.0), 1e-5));
    }
}

#[test]
fn paths_are_percent_decoded_and_a_byte_order_mark_is_skipped() {
    let mut file = file_with(&TRIANGLE);
    file["buffers"][0]["uri"] = json!("parts/a%20b.bin");
    let model = Model::from_gltf(format!("\u{feff}{file}").as_bytes(), &|path| {
        assert_eq!(path, "parts/a b.bin");
        Ok(bytemuck::cast_slice::<f32, u8>(&TRIANGLE).to_vec())
    });
    assert_eq!(model.unwrap().triangles(), 1);
}

#[test]
fn shapes_fill_their_size_and_face_outwards() {
    let size = Vec3::new(2.0, 4.0, 6.0);
    for model in [Model::cuboid(size, Material::default()), Model::ellipsoid(size, Material::default())] {
        assert_bounds(&model, [-1.0, -2.0, -3.0], [1.0, 2.0, 3.0]);
        let mesh = &model.meshes[0];
        for triangle in mesh.indices.chunks(3) {
            let (facing, vertex) = (face_normal(mesh, triangle), mesh.vertices[triangle[0] as usize]);
            assert!(facing.dot(vertex.position.into()) > 0.0 && facing.dot(vertex.normal.into()) > 0.9);
        }
    }
}
