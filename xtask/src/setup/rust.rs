//! The optional parts of a Rust toolchain.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::conda;
use crate::shell::{Run, Shell};

/// The target that the browser's modules are built for.
pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// conda-forge has no wasm standard library for our minimum Rust; this is the nearest release that has one.
const CONDA_RUST: &str = "1.96.0";

/// The oldest Rust that compiles Bevy, with `--ignore-rust-version`. Bevy itself asks for 1.97.1.
const BEVY_RUST: [u32; 2] = [1, 96];

/// Makes `cargo fmt` and `cargo clippy` work.
pub fn ensure_linters(shell: &Shell) -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if shell.read(&format!("cargo {subcommand} --version")).is_none() {
            eprintln!("This task needs {component}. Installing with rustup.");
            shell.command(&format!("rustup component add {component}")).run()?;
        }
    }
    Ok(())
}

/// Returns a shell whose cargo can build for [`WASM_TARGET`].
pub fn ensure_wasm_target(shell: &Shell) -> Result<Shell> {
    if has_wasm_target(shell) {
        return Ok(shell.clone());
    }
    let prefix = private_prefix(shell);
    let mut private = conda::activate(shell, &prefix)?;
    // Two compilers in one target folder would keep rebuilding each other's work.
    private.target = shell.target.join("wasm");
    if has_wasm_target(&private) {
        return Ok(private);
    }

    eprintln!("This task needs Rust's {WASM_TARGET} target. Installing with rustup.");
    match shell.command(&format!("rustup target add {WASM_TARGET}")).run() {
        Ok(()) => Ok(shell.clone()),
        Err(error) if conda::is_available(shell) => {
            eprintln!("{error:#}\nInstalling Rust {CONDA_RUST} with that target into {} instead.", prefix.display());
            install_private(shell)?;
            ensure!(has_wasm_target(&private), "the Rust in {} lacks {WASM_TARGET}", prefix.display());
            Ok(private)
        }
        Err(error) => Err(error).context("could not get the wasm target with rustup, and micromamba is not on PATH"),
    }
}

/// Returns a shell whose cargo can build Bevy, into a folder of its own.
pub fn ensure_for_bevy(shell: &Shell) -> Result<Shell> {
    let prefix = private_prefix(shell);
    let mut chosen = if builds_bevy(shell) { shell.clone() } else { conda::activate(shell, &prefix)? };
    chosen.target = shell.target.join("bevy");
    if !builds_bevy(&chosen) {
        ensure!(conda::is_available(shell), "Bevy needs a newer Rust: run `rustup update`, or put micromamba on PATH");
        eprintln!("Bevy needs a newer Rust. Installing Rust {CONDA_RUST} into {}.", prefix.display());
        install_private(shell)?;
        ensure!(builds_bevy(&chosen), "the Rust in {} is too old for Bevy", prefix.display());
    }
    Ok(chosen)
}

fn private_prefix(shell: &Shell) -> PathBuf {
    shell.target.join("tools").join("rust")
}

fn install_private(shell: &Shell) -> Result<()> {
    conda::create(shell, &private_prefix(shell), &format!("rust={CONDA_RUST} rust-std-{WASM_TARGET}={CONDA_RUST}"))
}

fn builds_bevy(shell: &Shell) -> bool {
    // It prints a line such as "rustc 1.97.1 (hash date)".
    let line = shell.read("rustc --version").unwrap_or_default();
    let version: Vec<u32> = line.split([' ', '.']).skip(1).map_while(|part| part.parse().ok()).collect();
    version.as_slice() >= BEVY_RUST.as_slice()
}

fn has_wasm_target(shell: &Shell) -> bool {
    let folder = shell.read(&format!("rustc --print target-libdir --target {WASM_TARGET}"));
    folder.is_some_and(|folder| Path::new(&folder).is_dir())
}
