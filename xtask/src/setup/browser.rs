//! The browsers for the tests.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::system::{self, Package};
use crate::shell::Shell;

/// Where a browser is found, and how it is installed.
pub struct Browser {
    /// The environment variable that names it, for the user and for the tests.
    pub variable: &'static str,
    programs: &'static [&'static str],
    /// Within one of [`WINDOWS_FOLDERS`].
    windows_programs: &'static [&'static str],
    package: Package,
}

const WINDOWS_FOLDERS: [&str; 3] = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"];

/// Any of its family.
pub const CHROMIUM: Browser = Browser {
    variable: "CHROMIUM",
    programs: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ],
    windows_programs: &[
        r"Google\Chrome\Application\chrome.exe",
        r"Chromium\Application\chrome.exe",
        r"Microsoft\Edge\Application\msedge.exe",
    ],
    package: Package {
        what: "Chromium or Chrome (set CHROMIUM to the path of one that you have)",
        apt: "chromium",
        dnf: "chromium",
        pacman: "chromium",
        brew: if cfg!(target_os = "macos") { "--cask google-chrome" } else { "" },
        winget: "Google.Chrome",
    },
};

/// Its WebGPU has another shader compiler than Chromium's.
pub const FIREFOX: Browser = Browser {
    variable: "FIREFOX",
    programs: &["firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"],
    windows_programs: &[r"Mozilla Firefox\firefox.exe"],
    package: Package {
        what: "Firefox (set FIREFOX to the path of one that you have)",
        apt: "firefox-esr",
        dnf: "firefox",
        pacman: "firefox",
        brew: if cfg!(target_os = "macos") { "--cask firefox" } else { "" },
        winget: "Mozilla.Firefox",
    },
};

impl Browser {
    /// Returns its path: the one that its variable names, or else one from a usual place.
    pub fn ensure(&self, shell: &Shell) -> Result<PathBuf> {
        let variable = self.variable;
        if let Some(chosen) = env::var_os(variable).filter(|chosen| !chosen.is_empty()) {
            return which::which(&chosen)
                .with_context(|| format!("{variable} is {}, which is not a program", chosen.display()));
        }
        if let Some(browser) = self.find(shell) {
            return Ok(browser);
        }
        system::install(shell, &self.package)?;
        self.find(shell)
            .with_context(|| format!("the browser is installed but in no usual place: set {variable} to its path"))
    }

    fn find(&self, shell: &Shell) -> Option<PathBuf> {
        let on_windows = self.windows_programs.iter().flat_map(|program| {
            WINDOWS_FOLDERS.into_iter().filter_map(env::var_os).map(move |folder| Path::new(&folder).join(program))
        });
        self.programs.iter().map(PathBuf::from).chain(on_windows).find_map(|program| shell.find(program))
    }
}
