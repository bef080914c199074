//! The vertices and triangles of one primitive.

use glam::Vec3;
use gltf_json::accessor::Type;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;

use super::document::Document;
use super::error::{Result, invalid, known};
use super::extensions::{Draco, extension};
use super::limits::{ensure_room, filled};
use super::{Vertex, draco};

#[derive(Clone, Copy)]
enum Topology {
    List,
    Strip,
    Fan,
}

/// A primitive's topology and the accessor of its positions. `None` for points, lines and no positions.
fn layout(primitive: &Primitive) -> Result<Option<(Topology, usize)>> {
    let topology = match known(primitive.mode, "a primitive's mode")? {
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => return Ok(None),
        Mode::Triangles => Topology::List,
        Mode::TriangleStrip => Topology::Strip,
        Mode::TriangleFan => Topology::Fan,
    };
    Ok(accessor_of(primitive, Semantic::Positions).map(|positions| (topology, positions)))
}

pub(super) fn accessor_of(primitive: &Primitive, attribute: Semantic) -> Option<usize> {
    primitive.attributes.get(&Valid(attribute)).map(|index| index.value())
}

fn draco_of(primitive: &Primitive) -> Result<Option<Draco>> {
    extension(primitive.extensions.as_ref().map(|it| &it.others), &["KHR_draco_mesh_compression"])
}

/// Checks a primitive's declared counts against the limits, and gives the bytes that loading it takes.
///
/// Draco data counts when it is opened: encoders split and merge vertices, so its accessors cannot be relied on.
pub(super) fn admit(document: &Document<'_>, primitive: &Primitive, instances: usize) -> Result<u64> {
    let Some((topology, positions)) = layout(primitive)? else { return Ok(0) };
    if draco_of(primitive)?.is_some() {
        return Ok(0);
    }
    let indices = primitive.indices.map(|index| index.value());
    let corners = document.count(indices.unwrap_or(positions))?;
    let triangles = match topology {
        Topology::List => corners / 3,
        Topology::Strip | Topology::Fan => corners.saturating_sub(2),
    };
    let bytes = spend(document, document.count(positions)?, triangles, instances)?;
    [positions].into_iter().chain(indices).try_for_each(|accessor| document.check_stored(accessor))?;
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
    draco: Option<(draco_core::Mesh, Draco)>,
    vertex_count: usize,
}

impl<'a> Geometry<'a> {
    /// The primitive must have passed [`admit`]. `None` if it is not made of triangles.
    pub fn open(document: &'a Document<'a>, primitive: &'a Primitive, instances: usize) -> Result<Option<Self>> {
        let Some((topology, positions)) = layout(primitive)? else { return Ok(None) };
        if let Some(extension) = draco_of(primitive)? {
            let mesh = draco::decode(document, &extension)?;
            let vertex_count = mesh.num_points();
            ensure_room(spend(document, vertex_count, mesh.num_faces(), instances)?)?;
            return Ok(Some(Self { document, primitive, topology, draco: Some((mesh, extension)), vertex_count }));
        }
        let vertex_count = document.count(positions)?;
        Ok(Some(Self { document, primitive, topology, draco: None, vertex_count }))
    }

    /// One value for each vertex.
    pub fn attribute<const N: usize>(&self, name: Semantic) -> Result<Option<Vec<[f32; N]>>> {
        let packed = self.draco.as_ref().and_then(|(mesh, ids)| Some((mesh, *ids.attributes.get(&name.to_string())?)));
        let Some(accessor) = accessor_of(self.primitive, name) else { return Ok(None) };
        match packed {
            Some((mesh, id)) => draco::attribute::<N>(mesh, id, self.document.accessor(accessor)?).map(Some),
            None => self.document.floats::<N>(accessor, self.vertex_count).map(Some),
        }
    }

    /// Only positions may come back non-finite. Exporters leave NaNs in the other attributes of degenerate
    /// triangles often enough that those are replaced rather than refused.
    pub fn vertices(&self, uv_sets: [u32; 2]) -> Result<Vec<Vertex>> {
        let positions = self.attribute::<3>(Semantic::Positions)?.unwrap_or_default();
        let blank = Vertex { position: [0.0; 3], normal: [0.0; 3], uv: [[0.0; 2]; 2], color: [1.0; 4] };
        let mut vertices = filled(blank, positions.len())?;
        for (vertex, position) in vertices.iter_mut().zip(positions) {
            vertex.position = position;
        }
        for (vertex, normal) in vertices.iter_mut().zip(self.attribute::<3>(Semantic::Normals)?.unwrap_or_default()) {
            vertex.normal = Vec3::from(normal).normalize_or_zero().to_array();
        }
        for (slot, set) in uv_sets.into_iter().enumerate() {
            let uvs = self.attribute::<2>(Semantic::TexCoords(set))?.unwrap_or_default();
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
        let Some(accessor) = accessor_of(self.primitive, Semantic::Colors(0)) else { return Ok(Vec::new()) };
        if self.document.accessor(accessor)?.type_ == Valid(Type::Vec3) {
            let colors = self.attribute::<3>(Semantic::Colors(0))?.unwrap_or_default();
            return Ok(colors.into_iter().map(|[r, g, b]| [r, g, b, 1.0]).collect());
        }
        Ok(self.attribute::<4>(Semantic::Colors(0))?.unwrap_or_default())
    }

    /// A triangle list, every index of which names a vertex.
    pub fn indices(&self) -> Result<Vec<u32>> {
        let count = self.vertex_count;
        let (mut corners, topology) = match (&self.draco, self.primitive.indices) {
            (Some((mesh, _)), _) => (draco::indices(mesh), Topology::List),
            (None, Some(accessor)) => (self.document.indices(accessor.value())?, self.topology),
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
