//! Where the node hierarchy places each mesh.

use std::collections::BTreeMap;

use glam::{Mat4, Quat, Vec3, Vec4};
use gltf_json::{Index, Node, Root, mesh::Semantic};

use super::document::Document;
use super::error::{Result, invalid, lookup};
use super::extensions::{Instancing, extension};
use super::primitive::accessor_of;

/// What nodes must have in common to share vertices.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    pub mesh: usize,
    pub skin: Option<usize>,
    /// The bits of the node's morph weights; empty where the mesh's own weights apply.
    pub weights: Vec<u32>,
}

pub(super) struct Scene {
    /// The transform of every node in the file, since a joint may lie outside the scene.
    pub world: Vec<Mat4>,
    pub instances: BTreeMap<Shape, Vec<Mat4>>,
}

pub(super) fn flatten(document: &Document<'_>) -> Result<Scene> {
    let root = &document.root;
    let roots = root_nodes(root)?;
    let world = world_transforms(&root.nodes, &roots)?;
    let mut pending = match root.scene {
        None if root.scenes.is_empty() => roots,
        scene => {
            lookup(&root.scenes, scene.map_or(0, |it| it.value()), "scene")?.nodes.iter().map(Index::value).collect()
        }
    };
    pending.reverse();
    let mut seen = vec![false; root.nodes.len()];
    let mut instances = BTreeMap::<Shape, Vec<Mat4>>::new();
    while let Some(index) = pending.pop() {
        let node = lookup(&root.nodes, index, "node")?;
        if std::mem::replace(&mut seen[index], true) {
            continue;
        }
        pending.extend(children(node).rev());
        let Some(mesh) = node.mesh.map(|it| it.value()) else { continue };
        let primitives = &lookup(&root.meshes, mesh, "mesh")?.primitives;
        let skin = node.skin.map(|it| it.value());
        let skin = skin.filter(|_| primitives.iter().all(|it| accessor_of(it, Semantic::Joints(0)).is_some()));
        // Joints alone place a skinned mesh: the specification says to ignore its node's transform.
        let base = if skin.is_some() { Mat4::IDENTITY } else { world[index] };
        let shape =
            Shape { mesh, skin, weights: node.weights.iter().flatten().map(|weight| weight.to_bits()).collect() };
        let placed = instances.entry(shape).or_default();
        let instancing = extension(node.extensions.as_ref().map(|it| &it.others), &["EXT_mesh_gpu_instancing"])?;
        for local in copies(document, &instancing.unwrap_or_default(), primitives.len())? {
            let matrix = base * local;
            if !matrix.is_finite() {
                return Err(invalid(format!("the transform of node {index} is not finite")));
            }
            if !matrix.row(3).abs_diff_eq(Vec4::W, 1e-4) {
                return Err(invalid(format!("the transform of node {index} is not affine")));
            }
            placed.push(matrix);
        }
    }
    Ok(Scene { world, instances })
}

fn children(node: &Node) -> impl DoubleEndedIterator<Item = usize> {
    node.children.iter().flatten().map(Index::value)
}

/// Also proves that every child exists and has one parent, so a walk from these nodes ends.
fn root_nodes(root: &Root) -> Result<Vec<usize>> {
    let mut is_child = vec![false; root.nodes.len()];
    for child in root.nodes.iter().flat_map(children) {
        if *lookup(&is_child, child, "node")? {
            return Err(invalid(format!("node {child} has two parents or is part of a cycle")));
        }
        is_child[child] = true;
    }
    Ok((0..is_child.len()).filter(|&node| !is_child[node]).collect())
}

fn world_transforms(nodes: &[Node], roots: &[usize]) -> Result<Vec<Mat4>> {
    let mut world: Vec<Option<Mat4>> = vec![None; nodes.len()];
    let mut pending: Vec<(usize, Mat4)> = roots.iter().map(|&node| (node, Mat4::IDENTITY)).collect();
    while let Some((index, parent)) = pending.pop() {
        let node = &nodes[index];
        let local = match &node.matrix {
            Some(columns) => Mat4::from_cols_array(columns),
            None => compose(node.translation, node.rotation.map(|it| it.0), node.scale),
        };
        let matrix = parent * local;
        world[index] = Some(matrix);
        pending.extend(children(node).map(|child| (child, matrix)));
    }
    world
        .into_iter()
        .enumerate()
        .map(|(index, matrix)| matrix.ok_or_else(|| invalid(format!("the ancestors of node {index} form a cycle"))))
        .collect()
}

/// The transforms of `EXT_mesh_gpu_instancing` relative to their node, or one identity without the extension.
fn copies(document: &Document<'_>, Instancing { attributes }: &Instancing, primitives: usize) -> Result<Vec<Mat4>> {
    let count = match attributes.values().next() {
        Some(&accessor) => document.count(accessor)?,
        None => 1,
    };
    document.instances.spend(count.saturating_mul(primitives.max(1)))?;
    let accessor = |name: &str| attributes.get(name).copied();
    let translations = accessor("TRANSLATION").map(|index| document.floats::<3>(index, count)).transpose()?;
    let rotations = accessor("ROTATION").map(|index| document.floats::<4>(index, count)).transpose()?;
    let scales = accessor("SCALE").map(|index| document.floats::<3>(index, count)).transpose()?;
    Ok((0..count)
        .map(|i| {
            compose(
                translations.as_ref().map(|list| list[i]),
                rotations.as_ref().map(|list| list[i]),
                scales.as_ref().map(|list| list[i]),
            )
        })
        .collect())
}

fn compose(translation: Option<[f32; 3]>, rotation: Option<[f32; 4]>, scale: Option<[f32; 3]>) -> Mat4 {
    // Rounded or quantised quaternions are not of unit length, and would scale the mesh.
    let rotation = rotation.map(Vec4::from).filter(|q| *q != Vec4::ZERO).map_or(Vec4::W, |q| q / q.length());
    Mat4::from_scale_rotation_translation(
        scale.map_or(Vec3::ONE, Vec3::from),
        Quat::from_vec4(rotation),
        translation.map_or(Vec3::ZERO, Vec3::from),
    )
}
