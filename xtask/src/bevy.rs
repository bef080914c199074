//! The Bevy plugin, which is a workspace of its own.

use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, Shell};

/// Builds the plugin's tests, which include its examples.
pub fn build(shell: &Shell) -> Result<()> {
    cargo(shell, "test --test plugin --no-run").run()
}

/// Runs the plugin's tests, which draw its examples off screen.
pub fn test(shell: &Shell) -> Result<()> {
    // One test at a time: Bevy's apps share one pool of threads and one logger.
    let outcome = cargo(shell, "test --test plugin").args(["--", "--test-threads=1"]).run();
    let pictures = shell.target.join("bevy").join("tmp").join("pictures");
    if pictures.is_dir() {
        eprintln!("The pictures are in {}.", pictures.display());
    }
    outcome
}

/// Runs clippy on the plugin and its tests.
pub fn clippy(shell: &Shell) -> Result<()> {
    cargo(shell, "clippy --all-targets").args(["--", "-D", "warnings"]).run()
}

/// Checks the plugin's formatting.
pub fn check_format(shell: &Shell) -> Result<()> {
    shell.command("cargo fmt --check --manifest-path bevy/Cargo.toml").run()
}

/// Bevy asks for Rust 1.97.1, but builds with our minimum.
fn cargo(shell: &Shell, task: &str) -> Command {
    let mut shell = shell.clone();
    shell.target.push("bevy");
    shell.command(&format!("cargo {task} --manifest-path bevy/Cargo.toml --locked --ignore-rust-version"))
}
