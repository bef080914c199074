//! The `neaptide` command, for the tasks that run it.

use std::{env::consts::EXE_SUFFIX, path::PathBuf};

use anyhow::Result;

use crate::shell::{Run, Shell};

/// Builds the command and returns its path.
pub fn build(shell: &Shell) -> Result<PathBuf> {
    // Asking for any one test gives the build the features of `cargo test --workspace`, so wgpu compiles only once.
    shell.command("cargo build --workspace --locked --bin neaptide --test sim").run()?;
    Ok(shell.target.join("debug").join(format!("neaptide{EXE_SUFFIX}")))
}

/// Builds the command with full optimisation and returns its path.
pub fn build_release(shell: &Shell) -> Result<PathBuf> {
    shell.command("cargo build --release --locked --package neaptide-cli").run()?;
    Ok(shell.target.join("release").join(format!("neaptide{EXE_SUFFIX}")))
}
