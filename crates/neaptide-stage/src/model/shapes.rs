//! Simple shapes, centred on the origin, with faces that are anticlockwise from outside.

use std::f32::consts::{PI, TAU};

use glam::{Mat4, Vec3};

use super::{Material, Mesh, Model, Vertex};

/// An even number of rings and a multiple of four segments put a vertex at both ends of each axis.
const RINGS: u32 = 32;
const SEGMENTS: u32 = 64;

impl Model {
    /// A box whose full extents are `size`.
    pub(crate) fn cuboid(size: Vec3, material: Material) -> Model {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for (axis, across) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
            for normal in [axis, -axis] {
                let up = normal.cross(across);
                let first = vertices.len() as u32;
                indices.extend([0, 1, 2, 0, 2, 3].map(|corner: u32| first + corner));
                for [u, v] in [[0.0_f32, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]] {
                    let position = normal * 0.5 + across * (u - 0.5) + up * (0.5 - v);
                    vertices.push(vertex(position * size, normal, [u, v]));
                }
            }
        }
        single(vertices, indices, material)
    }

    /// An ellipsoid whose full extents are `size`.
    pub(crate) fn ellipsoid(size: Vec3, material: Material) -> Model {
        // Proportional to 1 / size, but still finite for a flattened ellipsoid.
        let normal_scale = Vec3::new(size.y * size.z, size.z * size.x, size.x * size.y);
        let mut vertices = Vec::new();
        for ring in 0..=RINGS {
            let v = ring as f32 / RINGS as f32;
            // Rounding must not open a crack at the south pole or along the seam.
            let (radius, y) = if ring == RINGS { (0.0, -1.0) } else { (v * PI).sin_cos() };
            for segment in 0..=SEGMENTS {
                let (sin, cos) = ((segment % SEGMENTS) as f32 / SEGMENTS as f32 * TAU).sin_cos();
                let direction = Vec3::new(radius * sin, y, radius * cos);
                let normal = (direction * normal_scale).normalize_or_zero();
                vertices.push(vertex(direction * size * 0.5, normal, [segment as f32 / SEGMENTS as f32, v]));
            }
        }
        let mut indices = Vec::new();
        for ring in 0..RINGS {
            for segment in 0..SEGMENTS {
                let above = ring * (SEGMENTS + 1) + segment;
                let below = above + SEGMENTS + 1;
                // At a pole, one triangle of each quad has no area.
                if ring > 0 {
                    indices.extend([above, below, above + 1]);
                }
                if ring < RINGS - 1 {
                    indices.extend([above + 1, below, below + 1]);
                }
            }
        }
        single(vertices, indices, material)
    }

    /// A level disc of unit radius that faces up. Its triangles shrink towards the centre, so that depth stays exact
    /// under the camera however far the disc is stretched.
    pub(crate) fn disc(material: Material) -> Model {
        const BANDS: u32 = 8;
        const SECTORS: u32 = 16;
        const GROWTH: f32 = 4.0;
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for ring in 0..=BANDS {
            let radius = if ring == 0 { 0.0 } else { GROWTH.powi(ring as i32 - BANDS as i32) };
            for sector in 0..SECTORS {
                let (sin, cos) = (sector as f32 / SECTORS as f32 * TAU).sin_cos();
                vertices.push(vertex(Vec3::new(sin, 0.0, cos) * radius, Vec3::Y, [0.0; 2]));
                if ring < BANDS {
                    let [inner, next] = [sector, (sector + 1) % SECTORS].map(|corner| ring * SECTORS + corner);
                    indices.extend([inner, inner + SECTORS, next + SECTORS, inner, next + SECTORS, next]);
                }
            }
        }
        single(vertices, indices, material)
    }
}

fn vertex(position: Vec3, normal: Vec3, uv: [f32; 2]) -> Vertex {
    Vertex { position: position.to_array(), normal: normal.to_array(), uv: [uv; 2], color: [1.0; 4] }
}

fn single(vertices: Vec<Vertex>, indices: Vec<u32>, material: Material) -> Model {
    let mesh = Mesh { vertices, indices, material: 0, instances: vec![Mat4::IDENTITY] };
    Model { meshes: vec![mesh], materials: vec![material], images: Vec::new() }
}
