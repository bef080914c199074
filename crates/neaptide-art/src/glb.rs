//! Writes binary glTF 2.0.

use std::mem::offset_of;

use glam::{Quat, Vec3};
use serde_json::{Value, json};

use super::mesh::{Mesh, Vertex};
use super::texture::Texture;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;
const VERSION: u32 = 2;
/// The file's header and those of its two chunks.
const HEADER_BYTES: usize = 28;
const ALPHA_CUTOFF: f32 = 0.45;

#[derive(Clone, Copy)]
pub(super) enum Finish {
    /// Opaque, with a repeating texture.
    Solid,
    /// As `Solid`, but seen from both sides.
    Cloth,
    /// Cut out, and seen from the front only.
    Cutout,
    /// Cut out, and seen from both sides.
    Leaf,
}

#[derive(Clone, Copy)]
pub(super) struct Material {
    index: usize,
    /// Vertex colours are divided by this, so that they give the surface's mean albedo whatever the texture.
    texture_mean: Vec3,
}

#[derive(Clone, Copy)]
pub(super) struct MeshId(usize);

#[derive(Default)]
pub(super) struct Glb {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    images: Vec<Value>,
    textures: Vec<Value>,
    materials: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
}

fn push(list: &mut Vec<Value>, item: Value) -> usize {
    list.push(item);
    list.len() - 1
}

impl Glb {
    fn view(&mut self, bytes: &[u8], mut view: Value) -> usize {
        view["buffer"] = json!(0);
        view["byteOffset"] = json!(self.binary.len());
        view["byteLength"] = json!(bytes.len());
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        push(&mut self.views, view)
    }

    fn texture(&mut self, png: &[u8], clamped: bool) -> Value {
        let view = self.view(png, json!({}));
        let source = push(&mut self.images, json!({ "bufferView": view, "mimeType": "image/png" }));
        let index = push(&mut self.textures, json!({ "source": source, "sampler": usize::from(clamped) }));
        json!({ "index": index })
    }

    pub fn material(&mut self, texture: &Texture, roughness: f32, finish: Finish) -> Option<Material> {
        let cut_out = matches!(finish, Finish::Cutout | Finish::Leaf);
        let double_sided = matches!(finish, Finish::Cloth | Finish::Leaf);
        let color = self.texture(&texture.color_png()?, cut_out);
        let mut material = json!({
            "pbrMetallicRoughness": { "baseColorTexture": color, "metallicFactor": 0.0, "roughnessFactor": roughness },
            "doubleSided": double_sided,
        });
        if cut_out {
            material["alphaMode"] = json!("MASK");
            material["alphaCutoff"] = json!(ALPHA_CUTOFF);
        }
        if !texture.normals.is_empty() {
            material["normalTexture"] = self.texture(&texture.normal_png()?, cut_out);
        }
        Some(Material { index: push(&mut self.materials, material), texture_mean: texture.mean() })
    }

    fn primitive(&mut self, mesh: &Mesh, material: Material) -> Value {
        let finished = |vertex: &Vertex| Vertex {
            normal: vertex.normal.normalize_or(Vec3::Y),
            color: (vertex.color / material.texture_mean).clamp(Vec3::ZERO, Vec3::ONE),
            ..*vertex
        };
        let vertices: Vec<Vertex> = mesh.vertices.iter().map(finished).collect();
        let layout = json!({ "byteStride": size_of::<Vertex>(), "target": ARRAY_BUFFER });
        let view = self.view(bytemuck::cast_slice(&vertices), layout);
        let attribute = |offset: usize, kind: &str| {
            let count = vertices.len();
            json!({ "bufferView": view, "byteOffset": offset, "componentType": FLOAT, "count": count, "type": kind })
        };

        let mut position = attribute(offset_of!(Vertex, position), "VEC3");
        let positions = || vertices.iter().map(|vertex| vertex.position);
        position["min"] = json!(positions().fold(Vec3::INFINITY, Vec3::min).to_array());
        position["max"] = json!(positions().fold(Vec3::NEG_INFINITY, Vec3::max).to_array());
        let position = push(&mut self.accessors, position);
        let normal = push(&mut self.accessors, attribute(offset_of!(Vertex, normal), "VEC3"));
        let uv = push(&mut self.accessors, attribute(offset_of!(Vertex, uv), "VEC2"));
        let color = push(&mut self.accessors, attribute(offset_of!(Vertex, color), "VEC3"));

        let corners = mesh.triangles.as_flattened();
        let index_view = self.view(bytemuck::cast_slice(corners), json!({ "target": ELEMENT_ARRAY_BUFFER }));
        let count = corners.len();
        let indices =
            json!({ "bufferView": index_view, "componentType": UNSIGNED_INT, "count": count, "type": "SCALAR" });
        let indices = push(&mut self.accessors, indices);
        json!({
            "attributes": { "POSITION": position, "NORMAL": normal, "TEXCOORD_0": uv, "COLOR_0": color },
            "indices": indices,
            "material": material.index,
        })
    }

    /// Stores a mesh for [`Self::place`] to show.
    pub fn mesh(&mut self, parts: &[(&Mesh, Material)]) -> MeshId {
        let primitives: Vec<Value> = parts
            .iter()
            .filter(|(mesh, _)| !mesh.triangles.is_empty())
            .map(|&(mesh, material)| self.primitive(mesh, material))
            .collect();
        MeshId(push(&mut self.meshes, json!({ "primitives": primitives })))
    }

    pub fn place(&mut self, mesh: MeshId, position: Vec3, rotation: Quat, scale: f32) {
        let (translation, rotation, scale) = (position.to_array(), rotation.normalize().to_array(), [scale; 3]);
        self.nodes.push(json!({ "mesh": mesh.0, "translation": translation, "rotation": rotation, "scale": scale }));
    }

    /// Stores a mesh and shows it once, where it is.
    pub fn add(&mut self, parts: &[(&Mesh, Material)]) {
        let mesh = self.mesh(parts);
        self.place(mesh, Vec3::ZERO, Quat::IDENTITY, 1.0);
    }

    pub fn finish(self) -> Option<Vec<u8>> {
        let samplers = [REPEAT, CLAMP_TO_EDGE].map(
            |wrap| json!({ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": wrap, "wrapT": wrap }),
        );
        let roots: Vec<usize> = (0..self.nodes.len()).collect();
        let document = json!({
            "asset": { "version": "2.0", "generator": "neaptide" },
            "scene": 0,
            "scenes": [{ "nodes": roots }],
            "nodes": self.nodes,
            "meshes": self.meshes,
            "materials": self.materials,
            "textures": self.textures,
            "samplers": samplers,
            "images": self.images,
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{ "byteLength": self.binary.len() }],
        });
        let mut text = serde_json::to_vec(&document).ok()?;
        text.resize(text.len().next_multiple_of(4), b' ');

        let total_bytes = HEADER_BYTES + text.len() + self.binary.len();
        let mut file = Vec::with_capacity(total_bytes);
        file.extend_from_slice(b"glTF");
        file.extend(VERSION.to_le_bytes());
        file.extend(u32::try_from(total_bytes).ok()?.to_le_bytes());
        for (kind, chunk) in [(b"JSON", &text), (b"BIN\0", &self.binary)] {
            file.extend((chunk.len() as u32).to_le_bytes());
            file.extend_from_slice(kind);
            file.extend_from_slice(chunk);
        }
        Some(file)
    }
}
