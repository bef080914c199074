//! A browser of the Chromium family for the tests.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::system::{self, Package};
use crate::shell::Shell;

const PROGRAMS: [&str; 6] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
];
const WINDOWS_FOLDERS: [&str; 3] = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"];
const WINDOWS_PROGRAMS: [&str; 3] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Chromium\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
];

/// Returns the browser's path: the one that `CHROMIUM` names, or else one from a usual place.
pub fn ensure(shell: &Shell) -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("CHROMIUM").filter(|chosen| !chosen.is_empty()) {
        return which::which(&chosen)
            .with_context(|| format!("CHROMIUM is {}, which is not a program", chosen.display()));
    }
    if let Some(browser) = find(shell) {
        return Ok(browser);
    }
    let package = Package {
        what: "Chromium or Chrome (set CHROMIUM to the path of one that you have)",
        apt: "chromium",
        dnf: "chromium",
        pacman: "chromium",
        brew: if cfg!(target_os = "macos") { "--cask google-chrome" } else { "" },
        winget: "Google.Chrome",
    };
    system::install(shell, &package)?;
    find(shell).context("the browser is installed but in no usual place: set CHROMIUM to its path")
}

fn find(shell: &Shell) -> Option<PathBuf> {
    let on_windows = WINDOWS_PROGRAMS.into_iter().flat_map(|program| {
        WINDOWS_FOLDERS.into_iter().filter_map(env::var_os).map(move |folder| Path::new(&folder).join(program))
    });
    PROGRAMS.into_iter().map(PathBuf::from).chain(on_windows).find_map(|program| shell.find(program))
}
