//! What builds for 64-bit Arm and runs the result, on a Linux machine with another processor.

use anyhow::{Result, ensure};

use super::{
    rust,
    system::{self, Package},
};
use crate::shell::Shell;

/// Rust brings this one's C library, so it needs no cross compiler.
pub const TARGET: &str = "aarch64-unknown-linux-musl";
/// QEMU's user mode.
pub const EMULATOR: &str = "qemu-aarch64";

/// Installs both, or says why they cannot be had.
pub fn ensure(shell: &Shell) -> Result<()> {
    ensure!(!cfg!(target_arch = "aarch64"), "every other test runs on aarch64 here");
    ensure!(cfg!(target_os = "linux"), "QEMU runs another processor's programs only on Linux");
    rust::ensure_target(shell, TARGET)?;
    if shell.find(EMULATOR).is_none() {
        let (apt, dnf, pacman) = ("qemu-user", "qemu-user", "qemu-user");
        system::install(shell, &Package { what: "QEMU's user mode", apt, dnf, pacman, ..Package::default() })?;
    }
    Ok(())
}
