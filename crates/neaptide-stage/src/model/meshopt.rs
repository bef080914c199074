//! Buffer views compressed with `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use meshoptimizer_rs::{Error, Workspace, codec};

use super::extensions::Meshopt;

/// Calls the codecs directly: `codec::decode_buffer_view` refuses the vertex format and colour filter that KHR adds.
pub(super) fn decode(view: &Meshopt, source: &[u8]) -> Result<Vec<u8>, Error> {
    let (count, stride) = (view.count, view.byte_stride);
    let workspace = &mut Workspace::default();
    let mut bytes = match codec::Mode::parse(&view.mode)? {
        codec::Mode::Attributes => codec::decode_vertex_buffer(count, stride, source, workspace)?,
        codec::Mode::Triangles => codec::decode_index_buffer(count, stride, source, workspace)?,
        codec::Mode::Indices => codec::decode_index_sequence(count, stride, source, workspace)?,
    };
    match view.filter.as_deref() {
        None | Some("NONE") => {}
        Some("OCTAHEDRAL") => codec::decode_filter_oct(&mut bytes, count, stride, workspace)?,
        Some("QUATERNION") => codec::decode_filter_quat(&mut bytes, count, stride, workspace)?,
        Some("EXPONENTIAL") => codec::decode_filter_exp(&mut bytes, count, stride, workspace)?,
        Some("COLOR") => codec::decode_filter_color(&mut bytes, count, stride, workspace)?,
        Some(_) => return Err(Error::InvalidParameter),
    }
    Ok(bytes)
}
