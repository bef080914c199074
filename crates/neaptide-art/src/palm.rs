//! Coconut palms, and the broad-leaved bushes that grow under them.

use std::f32::consts::PI;

use glam::{Vec3, vec2, vec3};

use super::glb::{Finish, Glb, MeshId};
use super::mesh::{GOLDEN_ANGLE, Mesh, Vertex, fractions, heading};
use super::noise::{Random, mix, ramp};
use super::{foliage, surfaces};

/// How far each variant's crown stands from its foot, towards +X and up, in metres.
const UPRIGHT: [[f32; 2]; 3] = [[1.0, 13.5], [2.2, 11.0], [1.4, 8.0]];
const LEANING: [[f32; 2]; 3] = [[4.2, 12.0], [5.8, 9.5], [7.0, 7.5]];
const FRONDS: u32 = 20;
const FROND_SEGMENTS: u32 = 7;
const FROND_HALF_WIDTH_M: f32 = 1.0;

const TRUNK: Vec3 = vec3(0.24, 0.2, 0.155);
const COCONUT: Vec3 = vec3(0.14, 0.13, 0.03);
const YOUNG_FROND: Vec3 = vec3(0.085, 0.16, 0.025);
const OLD_FROND: Vec3 = vec3(0.05, 0.1, 0.02);
const DEAD_FROND: Vec3 = vec3(0.2, 0.135, 0.05);
const BUSHES: [Vec3; 5] = [
    vec3(0.045, 0.105, 0.02),
    vec3(0.075, 0.14, 0.025),
    vec3(0.03, 0.075, 0.022),
    vec3(0.095, 0.14, 0.03),
    vec3(0.045, 0.09, 0.018),
];

/// Palms that stand on the origin and lean towards +X.
pub(super) struct Palms {
    pub upright: [MeshId; 3],
    pub leaning: [MeshId; 3],
}

pub(super) fn palms(glb: &mut Glb) -> Option<Palms> {
    let bark = glb.material(&surfaces::palm_bark(), 0.9, Finish::Solid)?;
    let leaf = glb.material(&foliage::palm_frond(), 0.6, Finish::Leaf)?;
    let mut random = Random::new(51);
    let mut grow = |[lean_m, height_m]: [f32; 2]| {
        let top = vec3(lean_m, height_m, 0.0);
        glb.mesh(&[(&trunk(top, &mut random), bark), (&crown(top, &mut random), leaf)])
    };
    Some(Palms { upright: UPRIGHT.map(&mut grow), leaning: LEANING.map(grow) })
}

fn trunk(top: Vec3, random: &mut Random) -> Mesh {
    let sway_m = random.range(-0.5, 0.5);
    // The trunk leaves the ground at a slant and curves up towards the light.
    let ring = |t: f32| {
        let centre = vec3(top.x * t * (1.75 - 0.75 * t), mix(-0.5, top.y, t), sway_m * (t * PI).sin());
        (centre, mix(0.2, 0.125, t) + 0.15 * ramp(0.17, 0.0, t))
    };
    let rings: Vec<(Vec3, f32)> = fractions(11).map(ring).collect();
    let mut mesh = Mesh::default();
    mesh.tube(&rings, 7, 1.6, TRUNK);
    for index in 0..5_u32 {
        let centre = top + heading(index as f32 * GOLDEN_ANGLE) * 0.27 - Vec3::Y * random.range(0.25, 0.55);
        let profile: [(f32, f32); 4] = [(-0.18, 0.0), (-0.09, 0.14), (0.08, 0.14), (0.18, 0.0)];
        mesh.tube(&profile.map(|(y, radius)| (centre + Vec3::Y * y, radius)), 5, 8.0, COCONUT);
    }
    mesh
}

fn crown(top: Vec3, random: &mut Random) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, age) in fractions(FRONDS - 1).enumerate() {
        let outward = heading(index as f32 * GOLDEN_ANGLE + random.range(-0.2, 0.2));
        let level = Vec3::Y.cross(outward);
        let length_m = mix(3.7, 5.2, ramp(0.0, 0.35, age)) * random.range(0.88, 1.08);
        // Fronds open upright and sink as they age; each is an arc that turns down by `bend` radians.
        let launch = mix(1.35, -0.45, age) + random.range(-0.1, 0.1);
        let bend = mix(1.45, 0.95, age) * random.range(0.85, 1.15);
        let twist = random.range(-0.7, 0.7);
        let hang = mix(0.35, 0.95, age);
        let color = YOUNG_FROND.lerp(OLD_FROND, age).lerp(DEAD_FROND, ramp(0.86, 1.0, age)) * random.range(0.85, 1.15);
        mesh.sheet(2, FROND_SEGMENTS, |u, v| {
            let pitch = launch - bend * v;
            let arc = outward * (launch.sin() - pitch.sin()) + Vec3::Y * (pitch.cos() - launch.cos());
            let up = Vec3::Y * pitch.cos() - outward * pitch.sin();
            let side = 1.0 - 2.0 * u;
            let fold = hang + twist * v * side;
            let wing = (level * side * fold.cos() - up * side.abs() * fold.sin()) * FROND_HALF_WIDTH_M;
            Vertex::new(top + arc * (length_m / bend) + wing, vec2(u, v), color * mix(0.55, 1.1, ramp(0.0, 0.5, v)))
        });
    }
    mesh
}

/// Lumpy domes of leaves, of about unit radius, that stand on the origin.
pub(super) fn bushes(glb: &mut Glb) -> Option<[MeshId; 5]> {
    const LOBES: u32 = 6;
    const CARDS_PER_LOBE: u32 = 8;
    let leaf = glb.material(&foliage::leaves(), 0.7, Finish::Leaf)?;
    let mut random = Random::new(52);
    Some(BUSHES.map(|color| {
        let mut mesh = Mesh::default();
        for (index, rise) in fractions(LOBES - 1).enumerate() {
            let lobe =
                heading(index as f32 * GOLDEN_ANGLE) * mix(0.65, 0.15, rise * rise) + Vec3::Y * mix(0.2, 0.75, rise);
            let tint = color * random.range(0.8, 1.2);
            for _ in 0..CARDS_PER_LOBE {
                let outward = (random.direction() + lobe * 0.8).normalize_or(Vec3::Y);
                let facing = (outward + random.direction() * 0.5).normalize_or(Vec3::Y);
                let right = facing.cross(random.direction()).normalize_or(Vec3::X);
                let size = random.range(0.6, 0.9);
                mesh.grid(1, 1, |u, v| {
                    let position = lobe + outward * 0.33 + (right * (u - 0.5) + facing.cross(right) * (v - 0.5)) * size;
                    let exposure = ramp(0.3, 1.1, position.length()) * mix(0.5, 1.0, ramp(0.0, 0.7, position.y));
                    let normal = facing * 0.6 + position + Vec3::Y * 0.2;
                    Vertex { position, normal, uv: vec2(u, v), color: tint * mix(0.3, 1.15, exposure) }
                });
            }
        }
        glb.mesh(&[(&mesh, leaf)])
    }))
}
