//! Assembles a model from the parts of a glTF file.

use glam::Vec3;

use super::document::Document;
use super::error::{Result, invalid};
use super::limits::ensure_room;
use super::material::Palette;
use super::primitive::{Geometry, admit};
use super::{Mesh, Model, deform, measure, scene};

impl Model {
    /// Loads the default scene of a `.glb` or `.gltf` file; the content tells which it is.
    ///
    /// Without a default scene the first one is used, and without any scene, all root nodes. Skins are baked in
    /// their rest pose and morph targets at their default weights. Points, lines and animations are skipped.
    ///
    /// `read` is called for each buffer and image that the scene needs, with its percent-decoded path relative
    /// to the model. The path may contain `..`, so confine `read` if the model is not trusted. Absolute paths
    /// and URIs with a scheme other than `data:` are refused without calling it.
    ///
    /// # Errors
    ///
    /// If the file is malformed, requires an unsupported extension, refers to something that cannot be read, or
    /// is too large. The main limits are 50 million stored triangles, as many vertices, 1 million instances and
    /// 16384 pixels along the side of an image.
    pub fn from_gltf(bytes: &[u8], read: &dyn Fn(&str) -> std::io::Result<Vec<u8>>) -> Result<Model> {
        let document = Document::open(bytes, read)?;
        let scene = scene::flatten(&document)?;
        let shapes = scene.instances.iter().filter(|(_, instances)| !instances.is_empty());
        let mut needed = 0;
        for (shape, instances) in shapes.clone() {
            for primitive in &document.root.meshes[shape.mesh].primitives {
                needed += admit(&document, primitive, instances.len())?;
            }
        }
        ensure_room(needed)?;

        let mut palette = Palette::default();
        let mut meshes = Vec::new();
        for (shape, instances) in shapes {
            let source = &document.root.meshes[shape.mesh];
            let node_weights: Vec<f32> = shape.weights.iter().copied().map(f32::from_bits).collect();
            let weights = source.weights.as_ref().filter(|_| node_weights.is_empty()).unwrap_or(&node_weights);
            let joints = shape.skin.map(|skin| deform::joint_matrices(&document, skin, &scene.world)).transpose()?;
            for primitive in &source.primitives {
                let Some(geometry) = Geometry::open(&document, primitive, instances.len())? else { continue };
                let mut indices = geometry.indices()?;
                if indices.is_empty() {
                    continue;
                }
                let (material, uv_sets) = palette.material(&document, primitive.material.map(|it| it.value()))?;
                let mut vertices = geometry.vertices(uv_sets)?;
                deform::morph(&document, primitive.targets.as_deref().unwrap_or_default(), weights, &mut vertices)?;
                if let Some(joints) = &joints {
                    deform::pose(&document, &geometry, joints, &mut vertices, &mut indices)?;
                }
                let mesh = Mesh { vertices, indices, material, instances: instances.clone() };
                if !is_finite(&mesh) {
                    return Err(invalid(format!("mesh {} has a position that is not finite", shape.mesh)));
                }
                meshes.push(mesh);
            }
        }
        Ok(Model { meshes, materials: palette.materials, images: palette.images })
    }
}

/// Finite positions can still overflow once they are placed, so both are checked.
fn is_finite(mesh: &Mesh) -> bool {
    let positions = || mesh.vertices.iter().map(|vertex| Vec3::from(vertex.position));
    let corners = measure::box_corners(positions());
    positions().all(|position| position.is_finite())
        && mesh.instances.iter().all(|matrix| corners.iter().all(|&corner| matrix.transform_point3(corner).is_finite()))
}
