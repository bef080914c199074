//! `cargo xtask test-bevy`, and the plugin's lints. The plugin is a workspace of its own.

use std::process::Command;

use anyhow::Result;

use crate::{
    setup::graphics,
    shell::{Run, Shell},
};

/// Runs the plugin's tests, which draw its examples off screen.
pub fn test() -> Result<()> {
    let shell = Shell::from_env()?;
    graphics::ensure_driver(&shell)?;
    // One test at a time: software rendering already takes every core.
    let outcome = cargo(&shell, "test --test plugin", "--test-threads=1 --nocapture").run();
    let pictures = shell.target.join("bevy").join("tmp").join("pictures");
    if pictures.is_dir() {
        eprintln!("The pictures are in {}.", pictures.display());
    }
    outcome
}

/// Runs clippy on the plugin and its tests, which include the examples.
pub fn clippy(shell: &Shell) -> Result<()> {
    cargo(shell, "clippy --all-targets", "-D warnings").run()
}

/// Checks the plugin's formatting.
pub fn check_format(shell: &Shell) -> Result<()> {
    shell.command("cargo fmt --check --manifest-path bevy/Cargo.toml").run()
}

/// Bevy asks for Rust 1.97.1, but builds with our minimum.
fn cargo(shell: &Shell, task: &str, rest: &str) -> Command {
    let mut shell = shell.clone();
    shell.target.push("bevy");
    shell.command(&format!("cargo {task} --manifest-path bevy/Cargo.toml --locked --ignore-rust-version -- {rest}"))
}
