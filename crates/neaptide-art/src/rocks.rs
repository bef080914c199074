//! Boulders and stones: lumps cut by random planes, with the edges worn round.

use glam::{Mat4, Quat, Vec3, vec2, vec3};

use super::glb::{Glb, Material, MeshId};
use super::mesh::{Mesh, Vertex};
use super::noise::{Random, mix, ramp, solid};

const FACETS: usize = 18;
/// Height over width: stones come to rest on their broad sides.
const SQUASH: Vec3 = vec3(1.0, 0.7, 0.84);
/// What water and algae do to the colour of stone.
const WET: Vec3 = vec3(0.42, 0.42, 0.33);

/// A rock of about unit radius and `12 * detail²` triangles.
fn rock(seed: u32, detail: u32, color: Vec3) -> Mesh {
    let mut random = Random::new(seed);
    let facets: [Vec3; FACETS] = std::array::from_fn(|_| random.direction() / random.range(0.72, 1.0));
    // A coarse mesh cannot follow sharp edges or fine noise.
    let sharpness = (4 * detail as i32).min(32);
    let octaves = (detail / 3).max(1);
    let surface = |toward: Vec3| {
        let direction = toward.normalize();
        let bound = 0.85_f32.powi(sharpness);
        let cut: f32 = facets.iter().map(|facet| facet.dot(direction).max(0.0).powi(sharpness)).sum();
        let radius = (bound + cut).powf(-1.0 / sharpness as f32);
        direction * SQUASH * radius * (1.0 + 0.055 * solid(direction * 1.8, octaves, seed))
    };

    let mut mesh = Mesh::default();
    let step = 0.5 / detail as f32;
    for face in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
        let right = vec3(face.y, face.z, face.x);
        let up = face.cross(right);
        mesh.grid(detail, detail, |u, v| {
            let direction = (face + right * (2.0 * u - 1.0) + up * (2.0 * v - 1.0)).normalize();
            let position = surface(direction);
            // Taken from the shape rather than the triangles, so that the six faces meet without a crease.
            let first = direction.any_orthonormal_vector();
            let slope = |axis: Vec3| surface(direction + axis * step) - surface(direction - axis * step);
            let normal = slope(first).cross(slope(direction.cross(first)));
            let occlusion = mix(0.4, 1.0, ramp(-0.45, 0.3, position.y));
            let stain = Vec3::ONE + vec3(0.3, 0.24, 0.16) * solid(position * 1.4, 2, seed + 40);
            let uv = vec2(u, v) * 0.8 + vec2(face.x + 0.3 * face.z, face.y + 0.6 * face.z) * 0.37;
            Vertex { position, normal, uv, color: color * stain * occlusion }
        });
    }
    mesh
}

/// One rock of about unit radius in each colour, to be placed many times.
pub(super) fn variants(glb: &mut Glb, material: Material, detail: u32, colors: &[Vec3]) -> Vec<MeshId> {
    let seeds = 100 * detail..;
    colors.iter().zip(seeds).map(|(&color, seed)| glb.mesh(&[(&rock(seed, detail, color), material)])).collect()
}

/// Any heading and a slight tilt.
pub(super) fn resting(random: &mut Random) -> Quat {
    Quat::from_rotation_y(random.angle()) * Quat::from_rotation_x(random.range(-0.25, 0.25))
}

/// Rocks that each have a shape of their own and a wet band at the waterline, from `(centre, radius)` pairs.
pub(super) fn boulders(places: &[(Vec3, f32)], detail: u32, color: Vec3, splash_m: f32) -> Mesh {
    let mut mesh = Mesh::default();
    let mut random = Random::new(21);
    for (&(centre, radius_m), seed) in places.iter().zip(1_u32..) {
        let transform = Mat4::from_scale_rotation_translation(Vec3::splat(radius_m), resting(&mut random), centre);
        mesh.append(&rock(seed, detail, color * random.range(0.8, 1.15)), transform);
    }
    for vertex in &mut mesh.vertices {
        vertex.color *= WET.lerp(Vec3::ONE, ramp(splash_m * 0.2, splash_m, vertex.position.y));
    }
    mesh
}
