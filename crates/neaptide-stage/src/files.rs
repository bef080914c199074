//! Reading and writing users' files.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Error, Model};

/// A buoy's whole year is about 5 MB. The limit stops a small gzip file from filling the memory.
const MAX_BUOY_BYTES: u64 = 256 << 20;
/// The most that a GLB container can hold.
const MAX_FILE_BYTES: u64 = 1 << 32;

/// Where a scene's files come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Files {
    /// Paths are relative to this folder.
    Folder(PathBuf),
    /// Files that were dropped on a page, which knows their names but not their folders.
    Memory(BTreeMap<String, Arc<[u8]>>),
}

impl Default for Files {
    fn default() -> Self {
        Self::Folder(PathBuf::new())
    }
}

impl Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self {
            Self::Folder(folder) => {
                let path = folder.join(path);
                let metadata = path.metadata()?;
                // A device or a pipe would never end.
                if !metadata.is_file() {
                    return Err(io::Error::other("it is not a file"));
                }
                if metadata.len() > MAX_FILE_BYTES {
                    return Err(io::Error::other("it is larger than 4 GiB"));
                }
                std::fs::read(path)
            }
            Self::Memory(files) => {
                let file = path.file_name().and_then(|name| files.get(name.to_str()?));
                file.map(|bytes| bytes.to_vec())
                    .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "it was not among the files given"))
            }
        }
    }

    pub(crate) fn require(&self, name: &str) -> Result<Vec<u8>, Error> {
        self.read(name.as_ref()).map_err(|cause| Error::Read { name: name.into(), cause })
    }

    /// The text of a buoy file, unpacked if its name ends in `.gz`.
    pub fn read_buoy_text(&self, name: &str) -> io::Result<String> {
        let mut bytes = self.read(name.as_ref())?;
        if name.to_lowercase().ends_with(".gz") {
            let packed = std::mem::take(&mut bytes);
            if flate2::read::MultiGzDecoder::new(&packed[..]).take(MAX_BUOY_BYTES).read_to_end(&mut bytes)? as u64
                == MAX_BUOY_BYTES
            {
                return Err(io::Error::other("it unpacks to more than 256 MiB"));
            }
        }
        Ok(decode_text(&bytes))
    }

    /// Loads a `.glb` or `.gltf` file, or generates a `builtin:` model.
    pub fn read_model(&self, name: &str) -> Result<Model, Error> {
        let bytes = match name.strip_prefix("builtin:") {
            Some(builtin) => neaptide_art::generate(builtin).ok_or_else(|| {
                Error::Scene(format!(
                    "there is no {name}: the built-in models are {}",
                    neaptide_art::MODEL_NAMES.join(", ")
                ))
            })?,
            None => self.require(name)?,
        };
        let beside = |uri: &str| self.read(&Path::new(name).with_file_name(uri));
        Model::from_gltf(&bytes, &beside).map_err(|cause| Error::Model { name: name.into(), cause })
    }
}

/// Reads UTF-8, or what a byte-order mark names. Bytes that are neither become U+FFFD, which is harmless in a comment
/// and an error anywhere that matters.
pub fn decode_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Replaces a file whole or not at all: the bytes go to a file beside it, which then takes its name.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = path.with_added_extension(format!("{}.part", std::process::id()));
    let written = std::fs::File::create(&partial).and_then(|mut file| {
        io::Write::write_all(&mut file, bytes)?;
        file.sync_all()
    });
    written.and_then(|()| std::fs::rename(&partial, path)).inspect_err(|_| {
        // The first error is the one to report; the partial file may never have been made.
        let _ = std::fs::remove_file(&partial);
    })
}
