//! Clumps of sedge.

use glam::{Quat, Vec2, Vec3, vec2};

use super::foliage;
use super::glb::{Finish, Glb};
use super::mesh::Mesh;
use super::noise::Random;
use super::terrain::at_height;

/// Plants a few tufts round each of `clumps`, in one of `colors`.
pub(super) fn plant(
    glb: &mut Glb,
    random: &mut Random,
    colors: [Vec3; 3],
    clumps: &[Vec2],
    height_m: impl Fn(Vec2) -> f32,
) -> Option<()> {
    let material = glb.material(&foliage::sedge(), 1.0, Finish::Cutout)?;
    let tufts = colors.map(|color| {
        let mut mesh = Mesh::default();
        mesh.crossed_cards(vec2(1.4, 0.9), 1.0, [color * 0.6, color * 1.2]);
        glb.mesh(&[(&mesh, material)])
    });
    for &clump in clumps {
        let tuft = random.pick(&tufts)?;
        for _ in 0..3 {
            let p = clump + random.in_disc() * 1.2;
            let rotation = Quat::from_rotation_y(random.angle());
            glb.place(tuft, at_height(p, height_m(p) - 0.05), rotation, random.range(0.6, 1.3));
        }
    }
    Some(())
}
