//! Threads, files and the clipboard.

use std::io;
use std::path::{Path, PathBuf};

use eframe::egui::Context;
use neaptide_stage::{Files, write_whole};

use crate::app::Message;
use crate::loader::{Loader, Source, is_panorama, main_file};

#[derive(Default)]
pub struct Platform {
    /// Under X11, what was copied lasts only as long as this does.
    clipboard: Option<arboard::Clipboard>,
}

impl Platform {
    /// Where a built-in scene looks for the files that edits name.
    pub fn files(&self) -> Files {
        Files::default()
    }

    /// Opens a dropped file where it lies, so that it finds its neighbours and reloads when saved.
    pub fn open_dropped(&mut self, ctx: &Context, loader: &mut Loader) -> Result<(), String> {
        let names: Vec<String> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().display().to_string()).collect());
        match main_file(&names).or_else(|| names.iter().find(|name| is_panorama(name))) {
            Some(name) => loader.open(Source::new(self.files(), name)),
            None if names.is_empty() => {}
            None => return Err(super::NOTHING_TO_OPEN.into()),
        }
        Ok(())
    }

    /// eframe's own clipboard would bring in Wayland.
    pub fn copy(&mut self, _: &Context, text: String) -> Result<(), String> {
        let fail = |error: arboard::Error| format!("cannot copy: {error}");
        let clipboard = self.clipboard.take().map_or_else(arboard::Clipboard::new, Ok).map_err(fail)?;
        self.clipboard.insert(clipboard).set_text(text).map_err(fail)
    }
}

pub fn in_background(work: impl FnOnce() + Send + 'static) {
    std::thread::spawn(work);
}

/// Writes a new file in the working folder.
pub fn save(extension: &str, bytes: &[u8]) -> Message {
    let folder = std::env::current_dir().map_err(|error| format!("cannot find the working folder: {error}"))?;
    match save_new(&folder, extension, bytes) {
        Ok(path) => Ok(format!("Saved {}", path.display())),
        Err(error) => Err(format!("cannot save in {}: {error}", folder.display())),
    }
}

fn save_new(folder: &Path, extension: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut number = 1_u64;
    loop {
        let path = folder.join(format!("neaptide-{number}.{extension}"));
        // This holds the name against another viewer in the same folder. The file itself appears only once it is whole.
        let claim = path.with_added_extension("claim");
        match std::fs::File::create_new(&claim).map(drop) {
            Ok(()) => {
                let written = (!path.exists()).then(|| write_whole(&path, bytes));
                // A claim that stays behind only makes later saves skip this number.
                let _ = std::fs::remove_file(&claim);
                if let Some(written) = written {
                    return written.map(|()| path);
                }
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
        number += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saving_twice_leaves_both_files_and_nothing_else() {
        let folder = std::env::temp_dir().join(format!("neaptide-save-{}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        let paths = ["first", "second"].map(|text| save_new(&folder, "toml", text.as_bytes()).unwrap());
        assert_eq!(paths.map(|path| std::fs::read_to_string(path).unwrap()), ["first", "second"]);
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
        std::fs::remove_dir_all(&folder).unwrap();
    }
}
