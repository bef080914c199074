//! Measures and places things on the ground, and meshes it on a polar grid that is finest where the camera looks.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::mesh::{Mesh, Vertex};
use super::noise::Random;
use crate::FLOOR_SAND;

/// The colour that a skirt must have where it meets a scene's floor.
pub(super) const SEA_SAND: Vec3 = vec3(FLOOR_SAND[0] as f32, FLOOR_SAND[1] as f32, FLOOR_SAND[2] as f32);

/// A point's place on the map: its x and z.
pub(super) fn on_map(position: Vec3) -> Vec2 {
    vec2(position.x, position.z)
}

pub(super) fn at_height(p: Vec2, height_m: f32) -> Vec3 {
    vec3(p.x, height_m, p.y)
}

/// The upward normal of a height field, measured `step_m` to each side.
pub(super) fn normal(height_m: impl Fn(Vec2) -> f32, p: Vec2, step_m: f32) -> Vec3 {
    let fall = |axis: Vec2| height_m(p - axis * step_m) - height_m(p + axis * step_m);
    vec3(fall(Vec2::X), 2.0 * step_m, fall(Vec2::Y)).normalize_or(Vec3::Y)
}

/// How far along a segment its nearest point to `p` lies, from 0 to 1.
pub(super) fn share_along([from, to]: [Vec2; 2], p: Vec2) -> f32 {
    ((p - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)
}

pub(super) fn distance_to_segment([from, to]: [Vec2; 2], p: Vec2) -> f32 {
    p.distance(from.lerp(to, share_along([from, to], p)))
}

/// How far a point lies outside an ellipse, along the line from its centre.
pub(super) fn outside_ellipse_m(offset: Vec2, half_size_m: Vec2) -> f32 {
    let scaled = offset / half_size_m;
    (scaled.length() - 1.0) * (scaled.normalize_or(Vec2::X) * half_size_m).length()
}

/// Up to `count` points within `reach_m` of the origin that pass the test and lie `spacing_m` apart.
pub(super) fn scatter(
    random: &mut Random,
    count: usize,
    reach_m: f32,
    spacing_m: f32,
    suits: impl Fn(Vec2) -> bool,
) -> Vec<Vec2> {
    const ATTEMPTS: u32 = 20_000;
    let mut points: Vec<Vec2> = Vec::new();
    for _ in 0..ATTEMPTS {
        if points.len() == count {
            break;
        }
        let p = random.in_disc() * reach_m;
        if suits(p) && points.iter().all(|other| other.distance_squared(p) > spacing_m * spacing_m) {
            points.push(p);
        }
    }
    points
}

pub(super) struct PolarGrid {
    pub centre: Vec2,
    /// The unit direction in which the columns are closest together.
    pub focus: Vec2,
    /// 0 spaces the columns evenly; towards 1 they crowd round `focus`.
    pub crowding: f32,
    pub columns: u32,
}

impl PolarGrid {
    /// The point `turn` of the way through the columns, which begin and end opposite the focus.
    pub fn point(&self, turn: f32, radius_m: f32) -> Vec2 {
        let even = (turn.fract() - 0.5) * TAU;
        self.centre + Vec2::from_angle(even - self.crowding * even.sin()).rotate(self.focus) * radius_m
    }

    /// A height field in `rows` rings, at the radii that `radius_m` gives over 0..1.
    ///
    /// `paint` has the position, the normal and the place in the grid, and gives texture coordinates and colour.
    pub fn mesh(
        &self,
        rows: u32,
        radius_m: impl Fn(f32) -> f32,
        height_m: impl Fn(Vec2) -> f32,
        paint: impl Fn(Vec3, Vec3, Vec2) -> (Vec2, Vec3),
    ) -> Mesh {
        let mut mesh = Mesh::default();
        mesh.grid(self.columns, rows, |u, v| {
            let p = self.point(u, radius_m(v));
            let position = at_height(p, height_m(p));
            let cell_m = radius_m(v + 1.0 / rows as f32) - radius_m(v);
            let normal = normal(&height_m, p, cell_m * 0.6);
            let (uv, color) = paint(position, normal, vec2(u, v));
            Vertex { position, normal, uv, color }
        });
        mesh
    }
}
