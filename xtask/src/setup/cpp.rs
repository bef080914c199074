//! The C++ compiler that builds NVIDIA's FLIP for the tests. On macOS and Windows it comes with Rust's linker.

use anyhow::Result;

use super::system::{self, Package};
use crate::shell::{Shell, is_set};

/// Installs GCC's where Linux has none.
pub fn ensure(shell: &Shell) -> Result<()> {
    if !cfg!(target_os = "linux") || is_set("CXX") || shell.find("c++").is_some() {
        return Ok(());
    }
    let package = Package { what: "a C++ compiler", apt: "g++", dnf: "gcc-c++", pacman: "gcc", ..Package::default() };
    system::install(shell, &package)
}
