//! A glTF file's container, and the bytes that its JSON refers to.

use std::cell::OnceCell;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf_json::validation::USize64;
use percent_encoding::percent_decode_str;

use super::error::{ModelError, Result, invalid, lookup};
use super::extensions::{Meshopt, extension};
use super::limits::{self, Budget, size};
use super::{json, meshopt};

type Reader<'a> = &'a dyn Fn(&str) -> std::io::Result<Vec<u8>>;

pub(super) struct Document<'a> {
    pub root: gltf_json::Root,
    pub triangles: Budget,
    pub vertices: Budget,
    pub placed_triangles: Budget,
    pub placed_vertices: Budget,
    pub unstored: Budget,
    pub deformations: Budget,
    pub instances: Budget,
    pub pixels: Budget,
    bytes: Budget,
    binary_chunk: Option<&'a [u8]>,
    read: Reader<'a>,
    /// Loaded on first use, because the fallback buffer of a compressed file need not exist.
    buffers: Vec<OnceCell<Vec<u8>>>,
    decompressed_views: Vec<OnceCell<Vec<u8>>>,
}

impl<'a> Document<'a> {
    pub fn open(bytes: &'a [u8], read: Reader<'a>) -> Result<Self> {
        let (json, binary_chunk) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
        let root = json::read(json)?;
        Ok(Self {
            triangles: Budget::new(limits::MAX_TRIANGLES, "stored triangles"),
            vertices: Budget::new(limits::MAX_VERTICES, "vertices"),
            placed_triangles: Budget::new(limits::MAX_PLACED, "triangles over all instances"),
            placed_vertices: Budget::new(limits::MAX_PLACED, "vertices over all instances"),
            unstored: Budget::new(limits::MAX_UNSTORED, "positions and indices without a buffer view"),
            deformations: Budget::new(limits::MAX_DEFORMATIONS, "morph offsets and joint weights"),
            instances: Budget::new(limits::MAX_INSTANCES, "instances"),
            pixels: Budget::new(limits::MAX_PIXELS, "pixels"),
            bytes: Budget::new(limits::MAX_BUFFER_BYTES, "bytes of buffers"),
            binary_chunk,
            read,
            buffers: vec![OnceCell::new(); root.buffers.len()],
            decompressed_views: vec![OnceCell::new(); root.buffer_views.len()],
            root,
        })
    }

    /// The bytes of a buffer view, decompressed if need be.
    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let view = lookup(&self.root.buffer_views, index, "buffer view")?;
        let extensions = view.extensions.as_ref().map(|it| &it.others);
        let packed = extension::<Meshopt>(extensions, &["EXT_meshopt_compression", "KHR_meshopt_compression"])?;
        let Some(packed) = packed else {
            return self.range(view.buffer.value(), view.byte_offset.unwrap_or_default(), view.byte_length);
        };
        cached(&self.decompressed_views[index], || {
            self.bytes.spend(packed.count.saturating_mul(packed.byte_stride))?;
            meshopt::decode(&packed, self.range(packed.buffer, packed.byte_offset.into(), packed.byte_length.into())?)
                .map_err(|error| invalid(format!("cannot decode the meshopt data of buffer view {index}: {error}")))
        })
    }

    pub fn resolve(&self, uri: &str) -> Result<Vec<u8>> {
        if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            return decode_data_uri(uri);
        }
        let path = relative_path(uri)?;
        (self.read)(&path).map_err(|error| ModelError::Read { path, error })
    }

    fn range(&self, buffer: usize, offset: USize64, length: USize64) -> Result<&[u8]> {
        let (offset, length) = (size(offset), size(length));
        let bytes = match (&lookup(&self.root.buffers, buffer, "buffer")?.uri, self.binary_chunk) {
            (Some(uri), _) => cached(&self.buffers[buffer], || {
                let bytes = self.resolve(uri)?;
                self.bytes.spend(bytes.len())?;
                Ok(bytes)
            })?,
            (None, Some(chunk)) if buffer == 0 => chunk,
            (None, _) => return Err(invalid(format!("buffer {buffer} has neither a URI nor a binary chunk"))),
        };
        bytes.get(offset..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
            let size = bytes.len();
            invalid(format!("buffer {buffer} has {size} bytes, too few for a view of {length} at offset {offset}"))
        })
    }
}

fn relative_path(uri: &str) -> Result<String> {
    let path = percent_decode_str(uri)
        .decode_utf8()
        .map_err(|_| invalid(format!("the URI `{uri}` does not decode to UTF-8")))?
        // Some exporters on Windows write its separator.
        .replace('\\', "/");
    let has_scheme = uri.split(['/', '\\']).next().is_some_and(|first| first.contains(':'));
    // Taken after decoding, so that escapes cannot hide a host or a root.
    let first = path.split('/').next().unwrap_or_default();
    if has_scheme || first.chars().all(|c| c <= ' ') {
        return Err(ModelError::ExternalUri(uri.to_owned()));
    }
    // An escaped colon is part of a name, and no reader may take it for a scheme or a drive.
    Ok(if first.contains(':') { format!("./{path}") } else { path })
}

fn cached(cell: &OnceCell<Vec<u8>>, load: impl FnOnce() -> Result<Vec<u8>>) -> Result<&[u8]> {
    if let Some(bytes) = cell.get() {
        return Ok(bytes.as_slice());
    }
    let bytes = load()?;
    Ok(cell.get_or_init(|| bytes).as_slice())
}

fn decode_data_uri(uri: &str) -> Result<Vec<u8>> {
    let (header, payload) = uri.split_once(',').ok_or_else(|| invalid("a data: URI has no comma"))?;
    if !header.to_ascii_lowercase().ends_with(";base64") {
        return Ok(percent_decode_str(payload).collect());
    }
    STANDARD_NO_PAD
        .decode(percent_decode_str(payload).decode_utf8_lossy().trim_end_matches('='))
        .map_err(|error| invalid(format!("a data: URI holds bad base64: {error}")))
}

/// The JSON chunk and the binary chunk. Later chunks belong to extensions and are ignored.
fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let version = word(bytes, 4)?;
    if version != 2 {
        return Err(ModelError::Unsupported(format!("GLB version {version}")));
    }
    let body = bytes.get(12..word(bytes, 8)?).ok_or_else(truncated)?;
    let json = first_chunk(body, b"JSON")?.ok_or_else(|| invalid("the GLB file does not start with a JSON chunk"))?;
    let rest = &body[8 + json.len()..];
    Ok((json, if rest.is_empty() { None } else { first_chunk(rest, b"BIN\0")? }))
}

fn first_chunk<'a>(bytes: &'a [u8], kind: &[u8]) -> Result<Option<&'a [u8]>> {
    let length = word(bytes, 0)?;
    let content = bytes.get(8..).and_then(|rest| rest.get(..length)).ok_or_else(truncated)?;
    Ok(bytes[4..].starts_with(kind).then_some(content))
}

fn word(bytes: &[u8], offset: usize) -> Result<usize> {
    let word = bytes.get(offset..).and_then(|rest| rest.first_chunk::<4>()).ok_or_else(truncated)?;
    Ok(u32::from_le_bytes(*word) as usize)
}

fn truncated() -> ModelError {
    invalid("the GLB file is truncated or declares a wrong length")
}
