//! The `neaptide` command, for the tasks that run it.

use std::{env::consts::EXE_SUFFIX, path::PathBuf};

use anyhow::Result;

use crate::shell::{Run, Shell};

/// Builds the command as the tests do, and returns its path. The program that scores pictures is in `examples` beside it.
pub fn build(shell: &Shell) -> Result<PathBuf> {
    // Asking for any one test gives the build the features of `cargo test --workspace`, so wgpu compiles only once.
    shell.command("cargo build --workspace --locked --bin neaptide --example flip --test sim").run()?;
    Ok(shell.target.join("debug").join(format!("neaptide{EXE_SUFFIX}")))
}

/// Builds the command in an optimised profile, `demo` or `release`, and returns its path.
pub fn build_optimised(shell: &Shell, profile: &str) -> Result<PathBuf> {
    shell.command(&format!("cargo build --profile {profile} --locked --package neaptide-cli")).run()?;
    Ok(shell.target.join(profile).join(format!("neaptide{EXE_SUFFIX}")))
}
