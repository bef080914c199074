//! `cargo xtask test-bevy`, and the plugin's lints. The plugin is a workspace of its own.

use std::process::Command;

use anyhow::Result;

use crate::{
    setup::{graphics, rust},
    shell::{Run, Shell},
};

/// Runs the plugin's tests, which draw its examples off screen.
pub fn test() -> Result<()> {
    let shell = Shell::from_env()?;
    graphics::ensure_driver(&shell)?;
    let bevy_rust = rust::ensure_for_bevy(&shell)?;
    // One test at a time: software rendering already takes every core.
    let outcome = cargo(&bevy_rust, "test --test plugin", "--test-threads=1 --nocapture").run();
    let pictures = bevy_rust.target.join("tmp").join("pictures");
    if pictures.is_dir() {
        eprintln!("The pictures are in {}.", pictures.display());
    }
    outcome
}

/// Runs clippy on the plugin and its tests, which include the examples.
pub fn clippy(bevy_rust: &Shell) -> Result<()> {
    cargo(bevy_rust, "clippy --all-targets", "-D warnings").run()
}

/// Checks the plugin's formatting.
pub fn check_format(shell: &Shell) -> Result<()> {
    shell.command("cargo fmt --check --manifest-path bevy/Cargo.toml").run()
}

fn cargo(shell: &Shell, task: &str, rest: &str) -> Command {
    shell.command(&format!("cargo {task} --manifest-path bevy/Cargo.toml --locked --ignore-rust-version -- {rest}"))
}
