//! Bakes morph weights and the rest pose of a skin into vertices.

use glam::{Mat3, Mat4, Vec3};
use gltf_json::mesh::{MorphTarget, Semantic};

use super::Vertex;
use super::document::Document;
use super::error::{Result, invalid, lookup};
use super::limits::{MAX_JOINTS, at_most, filled};
use super::primitive::Geometry;

pub(super) fn morph(
    document: &Document<'_>,
    targets: &[MorphTarget],
    weights: &[f32],
    vertices: &mut [Vertex],
) -> Result<()> {
    if targets.is_empty() {
        return Ok(());
    }
    let count = vertices.len();
    let active = targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0);
    document.deformations.spend(active.clone().count().saturating_mul(count))?;
    for (target, &weight) in active {
        let add = |base: [f32; 3], offset: [f32; 3]| (Vec3::from(base) + Vec3::from(offset) * weight).to_array();
        if let Some(accessor) = target.positions {
            for (vertex, offset) in vertices.iter_mut().zip(document.floats::<3>(accessor.value(), count)?) {
                vertex.position = add(vertex.position, offset);
            }
        }
        if let Some(accessor) = target.normals {
            for (vertex, offset) in vertices.iter_mut().zip(document.floats::<3>(accessor.value(), count)?) {
                vertex.normal = add(vertex.normal, offset);
            }
        }
    }
    for vertex in vertices {
        vertex.normal = Vec3::from(vertex.normal).normalize_or_zero().to_array();
    }
    Ok(())
}

/// For each joint of a skin, the transform from the mesh's space to the scene's.
pub(super) fn joint_matrices(document: &Document<'_>, index: usize, world: &[Mat4]) -> Result<Vec<Mat4>> {
    let skin = lookup(&document.root.skins, index, "skin")?;
    at_most(skin.joints.len() as u64, MAX_JOINTS, "joints in a skin")?;
    document.deformations.spend(skin.joints.len())?;
    let mut joints =
        skin.joints.iter().map(|node| lookup(world, node.value(), "node").copied()).collect::<Result<Vec<Mat4>>>()?;
    if let Some(accessor) = skin.inverse_bind_matrices.map(|index| index.value()) {
        let count = document.count(accessor)?;
        at_most(count as u64, MAX_JOINTS, "joints in a skin")?;
        document.deformations.spend(count)?;
        if count < joints.len() {
            return Err(invalid(format!("skin {index} has fewer inverse bind matrices than joints")));
        }
        for (joint, inverse_bind) in joints.iter_mut().zip(document.floats::<16>(accessor, count)?) {
            *joint *= Mat4::from_cols_array(&inverse_bind);
        }
    }
    Ok(joints)
}

pub(super) fn pose(
    document: &Document<'_>,
    geometry: &Geometry<'_>,
    joints: &[Mat4],
    vertices: &mut [Vertex],
    indices: &mut [u32],
) -> Result<()> {
    let mut blends = filled((Mat4::ZERO, 0.0_f32), vertices.len())?;
    let mut set = 0;
    while let Some(ids) = geometry.attribute::<4>(Semantic::Joints(set))? {
        document.deformations.spend(ids.len())?;
        let weights = geometry
            .attribute::<4>(Semantic::Weights(set))?
            .ok_or_else(|| invalid(format!("a primitive has JOINTS_{set} but no WEIGHTS_{set}")))?;
        for ((sum, total), (ids, weights)) in blends.iter_mut().zip(ids.into_iter().zip(weights)) {
            for (id, weight) in ids.into_iter().zip(weights).filter(|(_, weight)| *weight > 0.0) {
                let joint = joints.get(id as usize).ok_or_else(|| {
                    invalid(format!("joint {id} is out of range: the skin has {} joints", joints.len()))
                })?;
                *sum += *joint * weight;
                *total += weight;
            }
        }
        set += 1;
    }
    for (vertex, &(sum, total)) in vertices.iter_mut().zip(&blends).filter(|(_, blend)| blend.1 > 0.0) {
        // Quantised weights rarely add up to exactly one.
        let matrix = sum * total.recip();
        vertex.position = (matrix * Vec3::from(vertex.position).extend(1.0)).truncate().to_array();
        let normal = Mat3::from_mat4(matrix).inverse_or_zero().transpose() * Vec3::from(vertex.normal);
        vertex.normal = normal.normalize_or_zero().to_array();
    }
    // A mirroring joint leaves no trace in the instance matrix, so the renderer cannot correct the winding.
    for triangle in indices.as_chunks_mut::<3>().0 {
        if Mat3::from_mat4(blends[triangle[0] as usize].0).determinant() < 0.0 {
            triangle.swap(1, 2);
        }
    }
    Ok(())
}
