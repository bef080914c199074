//! Private copies of tools from conda-forge, which need no root.

use std::path::Path;

use anyhow::Result;

use crate::shell::{Run, Shell};

/// Whether [`create`] can work here.
pub fn is_available(shell: &Shell) -> bool {
    shell.find("micromamba").is_some()
}

/// Installs `packages` into the folder `prefix`.
pub fn create(shell: &Shell, prefix: &Path, packages: &str) -> Result<()> {
    shell.command(&format!("micromamba create -y --override-channels -c conda-forge {packages} -p")).arg(prefix).run()
}

/// A shell that prefers the programs in `prefix`.
pub fn activate(shell: &Shell, prefix: &Path) -> Result<Shell> {
    if cfg!(windows) {
        shell.preferring([prefix.to_owned(), prefix.join("Library").join("bin")])
    } else {
        shell.preferring([prefix.join("bin")])
    }
}
