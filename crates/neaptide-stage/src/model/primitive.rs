//! The vertices and triangles of one primitive.

use glam::Vec3;

use super::document::Document;
use super::error::{Result, invalid};
use super::limits::{ensure_room, filled};
use super::schema::Primitive;
use super::{Vertex, draco};

#[derive(Clone, Copy)]
enum Topology {
    List,
    Strip,
    Fan,
}

/// A primitive's topology and the accessor of its positions. `None` for points, lines and no positions.
fn layout(primitive: &Primitive) -> Result<Option<(Topology, usize)>> {
    let topology = match primitive.mode {
        Some(0..=3) => return Ok(None),
        Some(4) | None => Topology::List,
        Some(5) => Topology::Strip,
        Some(6) => Topology::Fan,
        Some(mode) => return Err(invalid(format!("{mode} is not a primitive mode"))),
    };
    Ok(primitive.attributes.get("POSITION").map(|&positions| (topology, positions)))
}

/// Checks a primitive's declared counts against the limits, and gives the bytes that loading it takes.
///
/// Draco data counts when it is opened: encoders split and merge vertices, so its accessors cannot be relied on.
pub(super) fn admit(document: &Document<'_>, primitive: &Primitive, instances: usize) -> Result<u64> {
    let Some((topology, positions)) = layout(primitive)? else { return Ok(0) };
    if primitive.extensions.draco.is_some() {
        return Ok(0);
    }
    let corners = document.accessor(primitive.indices.unwrap_or(positions))?.count;
    let triangles = match topology {
        Topology::List => corners / 3,
        Topology::Strip | Topology::Fan => corners.saturating_sub(2),
    };
    let bytes = spend(document, document.accessor(positions)?.count, triangles, instances)?;
    [positions].into_iter().chain(primitive.indices).try_for_each(|accessor| document.check_stored(accessor))?;
    Ok(bytes)
}

fn spend(document: &Document<'_>, vertices: usize, triangles: usize, instances: usize) -> Result<u64> {
    document.triangles.spend(triangles)?;
    document.vertices.spend(vertices)?;
    document.placed_triangles.spend(triangles.saturating_mul(instances))?;
    document.placed_vertices.spend(vertices.saturating_mul(instances))?;
    // Half as much again covers the attributes on their way into the vertices.
    Ok((vertices as u64 * size_of::<Vertex>() as u64 + triangles as u64 * size_of::<[u32; 3]>() as u64) * 3 / 2)
}

/// A primitive's geometry, whether it is kept in accessors or in Draco data.
pub(super) struct Geometry<'a> {
    document: &'a Document<'a>,
    primitive: &'a Primitive,
    topology: Topology,
    draco: Option<draco_core::Mesh>,
    vertex_count: usize,
}

impl<'a> Geometry<'a> {
    /// The primitive must have passed [`admit`]. `None` if it is not made of triangles.
    pub fn open(document: &'a Document<'a>, primitive: &'a Primitive, instances: usize) -> Result<Option<Self>> {
        let Some((topology, positions)) = layout(primitive)? else { return Ok(None) };
        if let Some(extension) = &primitive.extensions.draco {
            let mesh = draco::decode(document, extension)?;
            let vertex_count = mesh.num_points();
            ensure_room(spend(document, vertex_count, mesh.num_faces(), instances)?)?;
            return Ok(Some(Self { document, primitive, topology, draco: Some(mesh), vertex_count }));
        }
        let vertex_count = document.accessor(positions)?.count;
        Ok(Some(Self { document, primitive, topology, draco: None, vertex_count }))
    }

    /// One value for each vertex.
    pub fn attribute<const N: usize>(&self, name: &str) -> Result<Option<Vec<[f32; N]>>> {
        let Some(&accessor) = self.primitive.attributes.get(name) else { return Ok(None) };
        let id = self.primitive.extensions.draco.as_ref().and_then(|extension| extension.attributes.get(name));
        match (&self.draco, id) {
            (Some(mesh), Some(&id)) => draco::attribute::<N>(mesh, id, self.document.accessor(accessor)?).map(Some),
            _ => self.document.floats::<N>(accessor, self.vertex_count).map(Some),
        }
    }

    /// Only positions may come back non-finite. Exporters leave NaNs in the other attributes of degenerate
    /// triangles often enough that those are replaced rather than refused.
    pub fn vertices(&self, uv_sets: [u32; 2]) -> Result<Vec<Vertex>> {
        let positions = self.attribute::<3>("POSITION")?.unwrap_or_default();
        let blank = Vertex { position: [0.0; 3], normal: [0.0; 3], uv: [[0.0; 2]; 2], color: [1.0; 4] };
        let mut vertices = filled(blank, positions.len())?;
        for (vertex, position) in vertices.iter_mut().zip(positions) {
            vertex.position = position;
        }
        for (vertex, normal) in vertices.iter_mut().zip(self.attribute::<3>("NORMAL")?.unwrap_or_default()) {
            vertex.normal = Vec3::from(normal).normalize_or_zero().to_array();
        }
        for (slot, set) in uv_sets.into_iter().enumerate() {
            let uvs = self.attribute::<2>(&format!("TEXCOORD_{set}"))?.unwrap_or_default();
            for (vertex, uv) in vertices.iter_mut().zip(uvs) {
                vertex.uv[slot] = uv.map(finite_or_zero);
            }
        }
        for (vertex, color) in vertices.iter_mut().zip(self.colors()?) {
            vertex.color = color.map(finite_or_zero);
        }
        Ok(vertices)
    }

    fn colors(&self) -> Result<Vec<[f32; 4]>> {
        let Some(&accessor) = self.primitive.attributes.get("COLOR_0") else { return Ok(Vec::new()) };
        if self.document.accessor(accessor)?.kind == "VEC3" {
            let colors = self.attribute::<3>("COLOR_0")?.unwrap_or_default();
            return Ok(colors.into_iter().map(|[r, g, b]| [r, g, b, 1.0]).collect());
        }
        Ok(self.attribute::<4>("COLOR_0")?.unwrap_or_default())
    }

    /// A triangle list, every index of which names a vertex.
    pub fn indices(&self) -> Result<Vec<u32>> {
        let count = self.vertex_count;
        let (mut corners, topology) = match (&self.draco, self.primitive.indices) {
            (Some(mesh), _) => (draco::indices(mesh), Topology::List),
            (None, Some(accessor)) => (self.document.indices(accessor)?, self.topology),
            (None, None) => ((0..count as u32).collect::<Vec<u32>>(), self.topology),
        };
        if let Some(index) = corners.iter().find(|&&index| index as usize >= count) {
            return Err(invalid(format!("index {index} is out of range: the primitive has {count} vertices")));
        }
        Ok(match topology {
            Topology::List => {
                corners.truncate(corners.len() / 3 * 3);
                corners
            }
            // Every second triangle of a strip is turned over, so that they all face the same way.
            Topology::Strip => {
                corners.windows(3).enumerate().flat_map(|(i, c)| [c[0], c[1 + i % 2], c[2 - i % 2]]).collect()
            }
            Topology::Fan => corners.windows(2).skip(1).flat_map(|c| [c[0], c[1], corners[0]]).collect(),
        })
    }
}

fn finite_or_zero(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}
