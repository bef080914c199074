//! A brig under sail. The bow is towards +X, and the origin is amidships at the waterline.

mod hull;
mod rig;

use glam::{Vec3, vec2, vec3};

use super::glb::{Finish, Glb};
use super::mesh::{Mesh, Vertex};
use super::surfaces;
use super::texture::Texture;

/// The length and breadth of one repeat of the planking.
const PLANK_LENGTH_M: f32 = 6.0;
const PLANKING_WIDTH_M: f32 = 0.22 * surfaces::PLANKS_PER_TILE;

const OAK: Vec3 = vec3(0.15, 0.075, 0.032);
const TAR: Vec3 = vec3(0.022, 0.019, 0.017);
const OCHRE: Vec3 = vec3(0.52, 0.31, 0.06);

/// The ship's triangles, by material.
#[derive(Default)]
struct Parts {
    planked: Mesh,
    plain: Mesh,
    glass: Mesh,
    cloth: Mesh,
}

pub(super) fn build(glb: &mut Glb) -> Option<()> {
    let blank = Texture::tiling(4, |_| (Vec3::ONE, 0.0));
    let planked = glb.material(&surfaces::planks(), 0.65, Finish::Solid)?;
    let plain = glb.material(&blank, 0.7, Finish::Solid)?;
    let glass = glb.material(&blank, 0.12, Finish::Solid)?;
    let cloth = glb.material(&surfaces::sailcloth(), 0.95, Finish::Cloth)?;
    let mut parts = Parts::default();
    hull::build(&mut parts);
    rig::build(&mut parts);
    glb.add(&[(&parts.planked, planked), (&parts.plain, plain), (&parts.glass, glass), (&parts.cloth, cloth)]);
    Some(())
}

/// A box along the axes, darker towards its foot.
fn block(mesh: &mut Mesh, centre: Vec3, size_m: Vec3, color: Vec3) {
    for face in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
        let right = if face.x == 0.0 { Vec3::X } else { Vec3::Z };
        let up = face.cross(right);
        mesh.sheet(1, 1, |u, v| {
            let corner = face * 0.5 + right * (u - 0.5) + up * (v - 0.5);
            let offset = corner * size_m;
            let uv = vec2(offset.dot(right) / PLANK_LENGTH_M, offset.dot(up) / PLANKING_WIDTH_M);
            Vertex::new(centre + offset, uv, color * (0.85 + 0.3 * corner.y))
        });
    }
}

/// A straight round timber with closed ends.
fn spar(mesh: &mut Mesh, from: Vec3, to: Vec3, radii_m: [f32; 2], color: Vec3) {
    let cap = (to - from).normalize_or_zero() * 0.02;
    mesh.tube(&[(from - cap, 0.0), (from, radii_m[0]), (to, radii_m[1]), (to + cap, 0.0)], 8, PLANK_LENGTH_M, color);
}
