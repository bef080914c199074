//! Opens scenes without holding up the controls, and again when their files change.

use std::path::Path;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::SystemTime;

use neaptide_stage::{Error, Files, SCENE_NAMES, Stage};

use crate::platform;

/// Everything needed to open a scene.
#[derive(Clone)]
pub struct Source {
    pub files: Files,
    pub name: String,
    pub overrides: Vec<String>,
}

/// A file's time and length. Some file systems keep the time only to the second.
type Stamp = (SystemTime, u64);

/// A scene's name and stage, or why it could not be opened.
pub type Loaded = Result<(String, Stage), String>;

impl Source {
    pub fn new(files: Files, name: &str) -> Self {
        Self { files, name: name.to_owned(), overrides: Vec::new() }
    }

    pub fn open(&self) -> Result<Stage, Error> {
        Stage::open_in(self.files.clone(), &self.name, &self.overrides)
    }

    fn is_on_disk(&self) -> bool {
        matches!(self.files, Files::Folder(_)) && !SCENE_NAMES.contains(&self.name.as_str())
    }

    fn stamp(&self) -> Option<Stamp> {
        let metadata = self.is_on_disk().then(|| std::fs::metadata(&self.name))?.ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }
}

/// The scene file among dropped files, or else the model. The rest are what it refers to.
pub fn main_file(names: &[String]) -> Option<&String> {
    let with = |extension: &str| names.iter().find(|name| has_extension(name, extension));
    ["toml", "json", "glb", "gltf"].into_iter().find_map(with)
}

/// Whether a file can be shown over the open sea, when there is no scene that it might belong to.
pub fn is_panorama(name: &str) -> bool {
    has_extension(name, "hdr")
}

fn has_extension(name: &str, extension: &str) -> bool {
    Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// Follows the scene that was last asked for, even if it failed, so that mending the file shows it.
#[derive(Default)]
pub struct Loader {
    source: Option<Source>,
    stamp: Option<Stamp>,
    running: Option<Receiver<Loaded>>,
}

impl Loader {
    /// Follows a scene that the caller opens itself, and forgets any that is being opened.
    pub fn following(source: Source) -> Self {
        Self { stamp: source.stamp(), source: Some(source), running: None }
    }

    pub fn open(&mut self, source: Source) {
        let (sender, receiver) = channel();
        *self = Self { running: Some(receiver), ..Self::following(source.clone()) };
        platform::in_background(move || {
            let stage = source.open().map_err(|error| error.to_string());
            // Nobody listens if another scene has been asked for since.
            let _ = sender.send(stage.map(|stage| (source.name, stage)));
        });
    }

    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// The name of the scene that is being opened.
    pub fn loading(&self) -> Option<&str> {
        self.running.as_ref().and(self.source()).map(|source| source.name.as_str())
    }

    pub fn is_watching(&self) -> bool {
        self.source().is_some_and(Source::is_on_disk)
    }

    /// Returns what has finished, and starts again if the file has changed.
    pub fn poll(&mut self) -> Option<Loaded> {
        if let Some(receiver) = &self.running {
            let loaded = match receiver.try_recv() {
                Ok(loaded) => loaded,
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => Err("loading stopped before it was done".into()),
            };
            self.running = None;
            return Some(loaded);
        }
        // Editors that save by renaming leave no file for a moment.
        let changed = self.source.as_ref().filter(|source| source.stamp().is_some_and(|now| Some(now) != self.stamp));
        if let Some(source) = changed.cloned() {
            self.open(source);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_file_is_read_again_and_a_broken_one_gives_only_a_message() {
        let path = std::env::temp_dir().join(format!("neaptide-reload-{}.toml", std::process::id()));
        std::fs::write(&path, "version = 1").unwrap();
        let mut loader = Loader::following(Source::new(Files::default(), path.to_str().unwrap()));
        assert!(loader.poll().is_none() && loader.loading().is_none());

        let mut save = |text: &str| {
            std::fs::write(&path, text).unwrap();
            assert!(loader.poll().is_none() && loader.loading().is_some());
            std::iter::repeat_with(|| loader.poll()).flatten().next().unwrap()
        };
        assert!(save("version = 1\nsede = 5").err().unwrap().contains("line 2"));
        assert_eq!(save("version = 1\nseed = 55").unwrap().1.scene().seed, 55);
        std::fs::remove_file(&path).unwrap();
    }
}
