//! An island with a lighthouse, as a list of triangles.

use std::f32::consts::{PI, TAU};

use neaptide::glam::{Vec2, Vec3, vec2, vec3};

/// A position, a normal and a colour. The position's w is 0 for the sky, which is then infinitely far away.
pub type Vertex = [f32; 10];

pub fn island() -> Vec<Vertex> {
    let (sand, grass, white, red) =
        (vec3(0.62, 0.54, 0.39), vec3(0.1, 0.17, 0.04), Vec3::splat(0.8), vec3(0.5, 0.03, 0.02));
    let mut mesh =
        sheet(1.0, 256, |uv| ground((uv - 0.5) * 400.0), |at| sand.lerp(grass, (at.y - 1.3).clamp(0.0, 1.0)));

    let foot = ground(Vec2::ZERO) - Vec3::Y;
    for (band, color) in [white, red, white, red, white].into_iter().enumerate() {
        let height = |v: f32| 2.4 * (band as f32 + v);
        mesh.extend(sheet(1.0, 24, |uv| foot + ring(uv.x, 2.2 - 0.07 * height(uv.y), height(uv.y)), |_| color));
    }
    mesh.extend(sheet(1.0, 24, |uv| foot + ring(uv.x, 1.0, 12.0 + 1.4 * uv.y), |_| Vec3::splat(0.04)));
    mesh.extend(sheet(1.0, 24, |uv| foot + ring(uv.x, 1.7 * (1.0 - uv.y), 13.4 + 1.5 * uv.y), |_| red));

    // Bushes on the hill, then rocks on the beach and in the shallows, along a sunflower's spiral.
    for index in (2..150).map(|index| index as f32) {
        let (distance, size) = (5.0 * index.sqrt(), 0.5 + 1.6 * (0.37 * index).fract().powi(2));
        let centre = ground(Vec2::from_angle(2.4 * index) * distance);
        let color = if centre.y > 2.0 { vec3(0.04, 0.1, 0.025) } else { vec3(0.25, 0.22, 0.19) };
        let lumpy = |at: Vec3| at * (1.0 + 0.5 * (3.0 * at + index).map(f32::sin).element_product());
        mesh.extend(sheet(1.0, 16, |uv| centre + lumpy(ball(uv)) * vec3(1.2, 0.8, 1.0) * size, |_| color));
    }
    mesh.extend(sheet(0.0, 32, ball, |_| Vec3::ZERO));
    mesh
}

fn ground(at: Vec2) -> Vec3 {
    let distance = (at + 4.0 * vec2(0.11 * at.y, 0.13 * at.x).map(f32::sin)).length();
    let dunes = 0.25 * (0.45 * at.x + (0.3 * at.y).sin()).sin() * (0.37 * at.y).cos();
    vec3(at.x, 6.0 * (-(distance / 20.0).powi(2)).exp() + 2.4 - 0.075 * distance + dunes, at.y)
}

fn ring(turn: f32, radius: f32, y: f32) -> Vec3 {
    vec3(radius * (TAU * turn).cos(), y, radius * (TAU * turn).sin())
}

fn ball(uv: Vec2) -> Vec3 {
    ring(uv.x, (PI * uv.y).sin(), -(PI * uv.y).cos())
}

/// The surface that `point` traces over the unit square.
fn sheet(w: f32, cells: u32, point: impl Fn(Vec2) -> Vec3, color: impl Fn(Vec3) -> Vec3) -> Vec<Vertex> {
    let vertex = |index: u32| {
        let (cell, corner) = (index / 6, [0, 1, 2, 2, 1, 3][index as usize % 6]);
        let uv = vec2((cell % cells + corner % 2) as f32, (cell / cells + corner / 2) as f32) / cells as f32;
        let (at, [along_u, along_v]) = (point(uv), Vec2::AXES.map(|axis| point(uv + 1e-3 * axis)));
        let (normal, color) = ((along_v - at).cross(along_u - at).normalize_or(Vec3::Y), color(at));
        [at.x, at.y, at.z, w, normal.x, normal.y, normal.z, color.x, color.y, color.z]
    };
    (0..6 * cells * cells).map(vertex).collect()
}
