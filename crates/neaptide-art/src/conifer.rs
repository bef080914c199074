//! Spruces at three levels of detail.

use glam::{Vec3, vec2, vec3};

use super::foliage;
use super::glb::{Finish, Glb, Material, MeshId};
use super::mesh::{GOLDEN_ANGLE, Mesh, Vertex, fractions, heading};
use super::noise::{Random, mix, ramp};

/// The height of every mesh here.
pub(super) const HEIGHT_M: f32 = 20.0;
/// Each variant's needle colour and the length of its lowest boughs in metres.
const VARIANTS: [(Vec3, f32); 4] = [
    (vec3(0.024, 0.052, 0.02), 3.9),
    (vec3(0.034, 0.062, 0.02), 3.4),
    (vec3(0.02, 0.046, 0.026), 3.1),
    (vec3(0.042, 0.066, 0.022), 4.2),
];
const BARK: Vec3 = vec3(0.075, 0.055, 0.04);
/// The outline card's width at the tip over that at the ground.
const OUTLINE_TAPER: f32 = 0.14;

struct Detail {
    boughs: u32,
    /// Along each bough.
    segments: u32,
    /// A bough's width over its length: the fewer there are, the broader they must be.
    breadth: f32,
    /// The width of the outline cards that fill the crown, over that of the crown.
    core: f32,
    trunk_sides: u32,
    trunk_segments: u32,
}

const NEAR: Detail = Detail { boughs: 170, segments: 3, breadth: 0.62, core: 0.55, trunk_sides: 8, trunk_segments: 7 };
const MIDDLE: Detail = Detail { boughs: 40, segments: 1, breadth: 0.8, core: 1.0, trunk_sides: 4, trunk_segments: 1 };

pub(super) struct Spruces {
    pub near: Vec<MeshId>,
    pub middle: Vec<MeshId>,
    pub far: Vec<MeshId>,
}

pub(super) fn spruces(glb: &mut Glb, bark: Material) -> Option<Spruces> {
    let bough = glb.material(&foliage::spruce_bough(), 0.95, Finish::Leaf)?;
    let side_view = glb.material(&foliage::spruce_outline(), 1.0, Finish::Cutout)?;
    let mut random = Random::new(31);
    let mut spruces = Spruces { near: Vec::new(), middle: Vec::new(), far: Vec::new() };
    for (color, spread_m) in VARIANTS {
        for (detail, list) in [(&NEAR, &mut spruces.near), (&MIDDLE, &mut spruces.middle)] {
            let crown = crown(detail, spread_m, color, &mut random);
            let core = outline(spread_m * detail.core, color * detail.core);
            list.push(glb.mesh(&[(&trunk(detail), bark), (&crown, bough), (&core, side_view)]));
        }
        spruces.far.push(glb.mesh(&[(&outline(spread_m * 1.2, color), side_view)]));
    }
    Some(spruces)
}

fn trunk(detail: &Detail) -> Mesh {
    let ring = |t: f32| {
        let rise = t * t;
        (Vec3::Y * mix(-0.6, HEIGHT_M * 0.97, rise), mix(0.27, 0.015, rise) + 0.1 * ramp(0.07, 0.0, rise))
    };
    let rings: Vec<(Vec3, f32)> = fractions(detail.trunk_segments).map(ring).collect();
    let mut mesh = Mesh::default();
    mesh.tube(&rings, detail.trunk_sides, 1.6, BARK);
    mesh
}

fn outline(spread_m: f32, color: Vec3) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.crossed_cards(vec2(spread_m * 2.5, HEIGHT_M), OUTLINE_TAPER, [color * 0.55, color * 1.25]);
    mesh
}

fn crown(detail: &Detail, spread_m: f32, color: Vec3, random: &mut Random) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, t) in fractions(detail.boughs).enumerate() {
        // Boughs shorten towards the tip, so it takes more of them to clothe it.
        let depth = (1.0 - t).powf(1.2);
        let root = Vec3::Y * HEIGHT_M * mix(0.955, 0.17, depth);
        let outward = heading(index as f32 * GOLDEN_ANGLE + random.range(-0.5, 0.5));
        let across = Vec3::Y.cross(outward) + Vec3::Y * random.range(-0.25, 0.25);
        let length_m = mix(0.45, spread_m, depth.powf(0.85)) * random.range(0.68, 1.12);
        let droop = mix(-0.45, 0.62, depth.sqrt()) + random.range(-0.12, 0.12);
        let tint = color * mix(1.25, 0.8, depth) * random.range(0.8, 1.2);
        mesh.grid(2, detail.segments, |u, v| {
            let side = 1.0 - 2.0 * u;
            // A bough sags under its weight and turns up at the tip, with its twigs hanging to both sides.
            let spine = outward * v + Vec3::Y * (0.34 * v * v * v - droop * v - 0.12 * v);
            let wing = (across * side * 0.78 - Vec3::Y * side.abs() * 0.62) * detail.breadth * 0.5;
            Vertex {
                position: root + (spine + wing) * length_m,
                normal: Vec3::Y * 0.8 + outward * 0.55 + across * side * 0.5,
                uv: vec2(u, v),
                color: tint * mix(0.4, 1.3, v),
            }
        });
    }
    mesh
}
