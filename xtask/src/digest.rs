//! The digest of the surface, in builds other than the tests' own.

use anyhow::Result;

use crate::{
    setup::arm::{EMULATOR, TARGET},
    shell::{Run, Shell},
};

/// All are variations of one profile, so that they share its macros and build scripts.
const TEST: &str = "cargo test --locked --package neaptide-digest --release";

/// With no optimisation, and with all of it.
pub fn test_optimisation(shell: &Shell) -> Result<()> {
    shell.command(&format!("{TEST} --config profile.release.opt-level=0")).run()?;
    shell.command(TEST).run()
}

/// On an emulated Arm processor, where glam uses NEON.
pub fn test_arm(shell: &Shell) -> Result<()> {
    let tools = format!("--config target.{TARGET}.linker='rust-lld' --config target.{TARGET}.runner='{EMULATOR}'");
    shell.command(&format!("{TEST} --target {TARGET} {tools}")).run()
}
