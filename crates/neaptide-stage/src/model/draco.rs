//! Primitives compressed with `KHR_draco_mesh_compression`.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf_json::Accessor;

use super::accessor::{component, normalize};
use super::document::Document;
use super::error::{Result, invalid};
use super::extensions::Draco;

pub(super) fn decode(document: &Document<'_>, draco: &Draco) -> Result<Mesh> {
    let view = draco.buffer_view;
    let limits =
        DecodeLimits::default().with_max_points(document.vertices.left()).with_max_faces(document.triangles.left());
    let mut source = DecoderBuffer::new(document.view(view)?).with_limits(limits);
    let mut mesh = Mesh::new();
    MeshDecoder::new()
        .decode(&mut source, &mut mesh)
        .map_err(|error| invalid(format!("cannot decode the Draco data of buffer view {view}: {error}")))?;
    Ok(mesh)
}

pub(super) fn indices(mesh: &Mesh) -> Vec<u32> {
    mesh.faces().iter().flatten().map(|point| point.0).collect()
}

pub(super) fn attribute<const N: usize>(mesh: &Mesh, id: usize, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
    let attribute = u32::try_from(id)
        .ok()
        .and_then(|id| mesh.attribute_by_unique_id(id))
        .filter(|attribute| usize::from(attribute.num_components()) == N)
        .ok_or_else(|| invalid(format!("the Draco data has no attribute {id} with {N} components")))?;
    let mut values = attribute.read_f32s(mesh.num_points(), N);
    if accessor.normalized && attribute.data_type().is_integral() {
        let component = component(accessor)?;
        for value in &mut values {
            *value = normalize(component, *value);
        }
    }
    Ok(values.as_chunks::<N>().0.to_vec())
}
