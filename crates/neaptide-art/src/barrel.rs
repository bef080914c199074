//! An oak barrel that lies along X, with the origin at its centre.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::glb::{Finish, Glb};
use super::mesh::{Mesh, Vertex};
use super::noise::mix;
use super::surfaces;
use super::texture::Texture;

const HALF_LENGTH_M: f32 = 0.48;
const BILGE_RADIUS_M: f32 = 0.36;
const HEAD_RADIUS_M: f32 = 0.29;
const SIDES: u32 = 24;
/// The length of one repeat of the planking. Its breadth goes once round the barrel.
const PLANK_LENGTH_M: f32 = 6.0;
/// The x of the middle of each hoop.
const HOOPS_M: [f32; 4] = [-0.44, -0.2, 0.2, 0.44];
const HOOP_WIDTH_M: f32 = 0.06;
const HOOP_THICKNESS_M: f32 = 0.006;

const OAK: Vec3 = vec3(0.34, 0.17, 0.06);
const IRON: Vec3 = vec3(0.035, 0.033, 0.032);

pub(super) fn build(glb: &mut Glb) -> Option<()> {
    let planked = glb.material(&surfaces::planks(), 0.6, Finish::Solid)?;
    let plain = glb.material(&Texture::tiling(4, |_| (Vec3::ONE, 0.0)), 0.5, Finish::Solid)?;

    let mut wood = Mesh::default();
    lathe(&mut wood, 1, OAK * 0.8, |t| vec2(-HALF_LENGTH_M, t * HEAD_RADIUS_M));
    lathe(&mut wood, 1, OAK * 0.8, |t| vec2(HALF_LENGTH_M, (1.0 - t) * HEAD_RADIUS_M));
    // The boards of the heads lie side by side, where the staves go round.
    for vertex in &mut wood.vertices {
        vertex.uv = vec2(vertex.position.y / PLANK_LENGTH_M, vertex.position.z / (TAU * BILGE_RADIUS_M));
    }
    lathe(&mut wood, 12, OAK, |t| stave(mix(-HALF_LENGTH_M, HALF_LENGTH_M, t)));

    let mut hoops = Mesh::default();
    for x in HOOPS_M {
        lathe(&mut hoops, 1, IRON, |t| stave(x + (t - 0.5) * HOOP_WIDTH_M) + Vec2::Y * HOOP_THICKNESS_M);
    }
    glb.add(&[(&wood, planked), (&hoops, plain)]);
    Some(())
}

/// The x and the radius of a point on the side.
fn stave(x: f32) -> Vec2 {
    vec2(x, mix(BILGE_RADIUS_M, HEAD_RADIUS_M, (x / HALF_LENGTH_M).powi(2)))
}

/// Turns a profile, which gives x and radius over 0..1, about the X axis.
fn lathe(mesh: &mut Mesh, steps: u32, color: Vec3, profile: impl Fn(f32) -> Vec2) {
    mesh.sheet(SIDES, steps, |turn, t| {
        let point = profile(t);
        let around = Vec2::from_angle(turn.fract() * TAU) * point.y;
        Vertex::new(vec3(point.x, around.x, around.y), vec2(point.x / PLANK_LENGTH_M, turn), color)
    });
}
