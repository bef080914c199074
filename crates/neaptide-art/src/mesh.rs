//! Triangle meshes, and the few shapes from which every model is built.

use std::f32::consts::TAU;

use glam::{Mat4, Vec2, Vec3, vec2, vec3};

/// Parts that turn by this angle from one to the next, as leaves do round a stem, never line up.
pub(super) const GOLDEN_ANGLE: f32 = 2.399_963;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Vertex {
    pub position: Vec3,
    /// Of any length: the file writer normalises it.
    pub normal: Vec3,
    pub uv: Vec2,
    /// The mean albedo, which the material's texture only varies.
    pub color: Vec3,
}

impl Vertex {
    /// A vertex for [`Mesh::sheet`], which works out the normal.
    pub fn new(position: Vec3, uv: Vec2, color: Vec3) -> Self {
        Self { position, normal: Vec3::ZERO, uv, color }
    }
}

#[derive(Default)]
pub(super) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

/// The horizontal unit vector at an angle from +X towards +Z.
pub(super) fn heading(radians: f32) -> Vec3 {
    vec3(radians.cos(), 0.0, radians.sin())
}

/// `steps + 1` evenly spaced values from 0 to 1.
pub(super) fn fractions(steps: u32) -> impl Iterator<Item = f32> {
    (0..=steps).map(move |step| step as f32 / steps as f32)
}

impl Mesh {
    /// Joins the vertices from `first` on, which lie in rows of `columns + 1`.
    fn stitch(&mut self, first: usize, columns: u32) {
        let stride = columns + 1;
        let rows = (self.vertices.len() - first) as u32 / stride;
        for row in 1..rows {
            for column in 0..columns {
                let a = first as u32 + (row - 1) * stride + column;
                self.triangles.extend([[a, a + 1, a + stride + 1], [a, a + stride + 1, a + stride]]);
            }
        }
    }

    /// A surface over the unit square. Its front is the side from which u runs right and v up.
    pub fn grid(&mut self, columns: u32, rows: u32, mut vertex: impl FnMut(f32, f32) -> Vertex) {
        let first = self.vertices.len();
        for v in fractions(rows) {
            self.vertices.extend(fractions(columns).map(|u| vertex(u, v)));
        }
        self.stitch(first, columns);
    }

    /// A [`Self::grid`] with smooth normals taken from its triangles.
    pub fn sheet(&mut self, columns: u32, rows: u32, vertex: impl FnMut(f32, f32) -> Vertex) {
        let first = self.triangles.len();
        self.grid(columns, rows, vertex);
        for triangle in &self.triangles[first..] {
            let [a, b, c] = triangle.map(|index| self.vertices[index as usize].position);
            for &index in triangle {
                self.vertices[index as usize].normal += (b - a).cross(c - a);
            }
        }
    }

    /// An open tube through `(centre, radius)` rings. The texture's u runs along it and repeats every `tile_m`.
    pub fn tube(&mut self, rings: &[(Vec3, f32)], sides: u32, tile_m: f32, color: Vec3) {
        let first = self.vertices.len();
        let (mut across, mut length_m) = (Vec3::ZERO, 0.0_f32);
        for (index, &(centre, radius)) in rings.iter().enumerate() {
            let before = rings[index.saturating_sub(1)].0;
            let after = rings.get(index + 1).map_or(centre, |ring| ring.0);
            let along = (after - before).normalize_or(Vec3::Y);
            // Carrying the frame from ring to ring keeps the tube from twisting.
            across = (across - along * across.dot(along)).normalize_or(along.any_orthonormal_vector());
            length_m += centre.distance(before);
            for turn in fractions(sides) {
                let normal = across * (turn * TAU).cos() + along.cross(across) * (turn * TAU).sin();
                let uv = vec2(length_m / tile_m, turn);
                self.vertices.push(Vertex { position: centre + normal * radius, normal, uv, color });
            }
        }
        self.stitch(first, sides);
    }

    /// Upright cut-out cards crossing on the Y axis, narrowed at the top to `taper` of their width.
    ///
    /// Each card has two fronts with normals that lean up and out, so that the whole is lit as one rounded plant.
    pub fn crossed_cards(&mut self, size_m: Vec2, taper: f32, [foot, top]: [Vec3; 2]) {
        const FACES: u32 = 6;
        for face in 0..FACES {
            let right = heading(face as f32 / FACES as f32 * TAU);
            let mirror = if face < FACES / 2 { 1.0_f32 } else { -1.0 };
            self.grid(1, 1, |u, v| {
                let offset = (u - 0.5) * (1.0 + (taper - 1.0) * v);
                Vertex {
                    position: right * offset * size_m.x + Vec3::Y * v * size_m.y,
                    normal: right * (u - 0.5) * 2.0 + right.cross(Vec3::Y) * 0.5 + Vec3::Y * 0.8,
                    uv: vec2(0.5 + offset * mirror, 1.0 - v),
                    color: foot.lerp(top, v),
                }
            });
        }
    }

    /// Adds a copy of `other`. The transform may mirror it.
    pub fn append(&mut self, other: &Self, transform: Mat4) {
        let first = self.vertices.len() as u32;
        let for_normals = transform.inverse().transpose();
        self.vertices.extend(other.vertices.iter().map(|vertex| Vertex {
            position: transform.transform_point3(vertex.position),
            normal: for_normals.transform_vector3(vertex.normal).normalize_or(Vec3::Y),
            ..*vertex
        }));
        let mirrored = transform.determinant() < 0.0;
        for &[a, b, c] in &other.triangles {
            let corners = if mirrored { [a, c, b] } else { [a, b, c] };
            self.triangles.push(corners.map(|index| first + index));
        }
    }

    /// The triangles whose centres pass the test.
    pub fn filter(&self, keep: impl Fn(Vec3) -> bool) -> Self {
        self.select(|corners| {
            let [a, b, c] = corners.map(|index| self.vertices[index as usize].position);
            keep((a + b + c) / 3.0)
        })
    }

    /// The triangles that pass a test of their indices.
    pub fn select(&self, keep: impl Fn([u32; 3]) -> bool) -> Self {
        let mut part = Self::default();
        let mut new_indices: Vec<Option<u32>> = vec![None; self.vertices.len()];
        for triangle in &self.triangles {
            if keep(*triangle) {
                let corners = triangle.map(|index| {
                    *new_indices[index as usize].get_or_insert_with(|| {
                        part.vertices.push(self.vertices[index as usize]);
                        part.vertices.len() as u32 - 1
                    })
                });
                part.triangles.push(corners);
            }
        }
        part
    }
}
