//! The linter and the type checker for the benchmark's Python.

use anyhow::{Result, ensure};

use super::system::{self, Package};
use crate::shell::{Run, Shell};

/// On Windows, `python3` is often only a link to the store.
pub const PROGRAM: &str = if cfg!(windows) { "python" } else { "python3" };

/// Exact releases, because each new one finds new faults.
const LINTERS: [(&str, &str); 2] = [("ruff", "0.17.8"), ("mypy", "2.5.0")];

/// Returns a shell with ruff and mypy.
pub fn ensure_linters(shell: &Shell) -> Result<Shell> {
    let prefix = shell.target.join("tools").join("python");
    let private = shell.preferring([prefix.join(if cfg!(windows) { "Scripts" } else { "bin" })])?;
    if has_linters(&private) {
        return Ok(private);
    }

    // Debian's Python comes without the module that puts pip in a virtual environment.
    if shell.read(&format!("{PROGRAM} -c __import__('ensurepip')")).is_none() {
        let package = Package {
            what: "Python with venv",
            apt: "python3-venv",
            dnf: "python3",
            pacman: "python",
            brew: "python",
            winget: "Python.Python.3.13",
        };
        system::install(shell, &package)?;
    }
    eprintln!("This task needs ruff and mypy. Installing into {}.", prefix.display());
    shell.command(&format!("{PROGRAM} -m venv --clear")).arg(&prefix).run()?;
    let releases = LINTERS.map(|(name, version)| format!("{name}=={version}"));
    private.command("python -m pip install --quiet --disable-pip-version-check").args(releases).run()?;
    ensure!(has_linters(&private), "the ruff or the mypy in {} does not run", prefix.display());
    Ok(private)
}

fn has_linters(shell: &Shell) -> bool {
    LINTERS.into_iter().all(|(name, version)| {
        let printed = shell.read(&format!("{name} --version")).unwrap_or_default();
        printed.split_whitespace().nth(1) == Some(version)
    })
}
