//! The optional parts of a Rust toolchain.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::conda;
use crate::shell::{Run, Shell};

/// The target that the browser's modules are built for.
pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// conda-forge has no wasm standard library for our minimum Rust; this is the nearest release that has one.
const CONDA_RUST: &str = "1.96.0";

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
    if has_target(shell, WASM_TARGET) {
        return Ok(shell.clone());
    }
    let prefix = shell.target.join("tools").join("rust");
    let mut private = conda::activate(shell, &prefix)?;
    // Two compilers in one target folder would keep rebuilding each other's work.
    private.target = shell.target.join("wasm");
    if has_target(&private, WASM_TARGET) {
        return Ok(private);
    }

    match ensure_target(shell, WASM_TARGET) {
        Ok(()) => Ok(shell.clone()),
        Err(error) if conda::is_available(shell) => {
            eprintln!("{error:#}\nInstalling Rust {CONDA_RUST} with that target into {} instead.", prefix.display());
            conda::create(shell, &prefix, &format!("rust={CONDA_RUST} rust-std-{WASM_TARGET}={CONDA_RUST}"))?;
            ensure!(has_target(&private, WASM_TARGET), "the Rust in {} lacks {WASM_TARGET}", prefix.display());
            Ok(private)
        }
        Err(error) => Err(error).context("could not get the wasm target with rustup, and micromamba is not on PATH"),
    }
}

/// Gives the user's own toolchain a target, with rustup.
pub fn ensure_target(shell: &Shell, target: &str) -> Result<()> {
    if has_target(shell, target) {
        return Ok(());
    }
    eprintln!("This task needs Rust's {target} target. Installing with rustup.");
    shell.command(&format!("rustup target add {target}")).run()
}

fn has_target(shell: &Shell, target: &str) -> bool {
    let folder = shell.read(&format!("rustc --print target-libdir --target {target}"));
    folder.is_some_and(|folder| Path::new(&folder).is_dir())
}
