//! Reading and writing users' files.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Error, Model};

/// The most that a GLB container can hold.
const MAX_FILE_BYTES: u64 = 1 << 32;

/// Where a scene's files come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Files {
    /// Files on disk.
    Folder(Folder),
    /// Files that were dropped on a page, which knows their names but not their folders.
    Memory(BTreeMap<String, Arc<[u8]>>),
}

/// A folder that paths are relative to. It and its clones remember what they have read.
#[derive(Clone, Debug, Default)]
pub struct Folder {
    pub(crate) path: PathBuf,
    read: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl From<PathBuf> for Folder {
    fn from(path: PathBuf) -> Self {
        Self { path, ..Self::default() }
    }
}

impl Folder {
    fn read(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Files {
    fn default() -> Self {
        Self::Folder(Folder::default())
    }
}

impl Files {
    /// Whether this is a file that has been read or that one of `names` leads to, under any name.
    pub(crate) fn is_input<'a>(&self, path: &Path, mut names: impl Iterator<Item = &'a String>) -> bool {
        let (Self::Folder(folder), Ok(path)) = (self, path.canonicalize()) else { return false };
        folder.read().contains(&path)
            || names.any(|name| folder.path.join(name).canonicalize().is_ok_and(|it| it == path))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self {
            Self::Folder(folder) => {
                let path = folder.path.join(path);
                let metadata = path.metadata()?;
                // A device or a pipe would never end.
                if !metadata.is_file() {
                    return Err(io::Error::other("it is not a file"));
                }
                if metadata.len() > MAX_FILE_BYTES {
                    return Err(io::Error::other("it is larger than 4 GiB"));
                }
                folder.read().extend(path.canonicalize());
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

    /// The text of a buoy file, plain or gzipped.
    pub fn read_buoy_text(&self, name: &str) -> io::Result<String> {
        neaptide::sim::buoy::text(&self.read(name.as_ref())?)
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

#[cfg(test)]
mod tests {
    use std::io::Write;

    use neaptide::sim::buoy::{self, Record};
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::testing::{damaged, seeded};

    fn table(rows: &[[u16; 3]], scale: f64, separator: &str, end: &str) -> String {
        let row = |(hour, row): (usize, &[u16; 3])| {
            format!("2021 03 04 {hour} 40 {}", row.map(|it| (f64::from(it) / scale).to_string()).join(" "))
        };
        let lines = ["#YY MM DD hh mm .05 .1 .2".to_owned()].into_iter().chain(rows.iter().enumerate().map(row));
        lines.map(|line| line.replace(' ', separator) + end).collect()
    }

    fn packed(text: &str) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    }

    fn records(files: [(String, Vec<u8>); 2]) -> Result<Vec<Record>, String> {
        let name = files[0].0.clone();
        let files = Files::Memory(files.map(|(name, bytes)| (name, bytes.into())).into());
        let text = files.read_buoy_text(&name).map_err(|error| error.to_string())?;
        buoy::parse_with_directions(&name, &text, &|name| files.read_buoy_text(name)).map_err(|error| error.to_string())
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn buoy_files_keep_their_numbers_however_they_are_saved(
            rows in prop::collection::vec(prop::array::uniform3(0..360_u16), 1..9),
            separator in " {1,3}|\t| ?[,;] ?",
            end in "\r\n|\n|\r",
            suffixes in prop::array::uniform2(select(&["txt", "txt.gz", "csv"][..])),
            is_packed: [bool; 2],
        ) {
            let file = |index: usize| {
                let text = table(&rows, [100.0, 1.0][index], &separator, &end);
                let name = format!("12345{}2021.{}", ["w", "d"][index], suffixes[index]);
                (name, if is_packed[index] { packed(&text) } else { text.into_bytes() })
            };
            let records = records([0, 1].map(file)).unwrap();
            prop_assert_eq!(records.len(), rows.len());
            for (record, row) in records.into_iter().zip(&rows) {
                let spectrum = record.spectrum.unwrap();
                prop_assert_eq!(spectrum.densities, row.map(|it| f64::from(it) / 100.0));
                prop_assert_eq!(Vec::from_iter(spectrum.directions.iter().map(|it| it.unwrap().from_deg)), row.map(f64::from));
            }
        }

        #[test]
        fn a_damaged_buoy_file_is_named_or_gives_a_sound_spectrum(which in 0..2_usize, harm: Vec<(Index, u8)>) {
            let mut files = ["w", "d"].map(|it| (format!("12345{it}2021.txt"), table(&[[1, 20, 300]; 3], 1.0, " ", "\n").into_bytes()));
            files[which].1 = damaged(&files[which].1, &harm);
            match records(files.clone()) {
                Ok(records) => prop_assert!(records.iter().flat_map(|it| &it.spectrum).all(|it| it.significant_height().is_finite())),
                Err(error) => prop_assert!(error.starts_with(&files[which].0), "{error}"),
            }
        }
    }
}
