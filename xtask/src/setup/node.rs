//! Node, npm and the packages of `js/`.

use std::fs;

use anyhow::{Result, ensure};

use super::{
    conda,
    system::{self, Package},
};
use crate::shell::{Run, Shell, is_newer};

const WHAT: &str = "Node (20.19, 22.13, 24 or later) with npm";

/// Returns a shell with a recent Node and npm, once `js/node_modules` matches the lock file.
pub fn ensure(shell: &Shell) -> Result<Shell> {
    let node = ensure_node(shell)?;
    let js = shell.js();
    // npm writes this file as the last step of an install.
    let installed = js.join("node_modules").join(".package-lock.json");
    if !is_newer(&installed, &js.join("package-lock.json")) {
        eprintln!("This task needs the npm packages of {}. Installing with npm.", js.display());
        node.command("npm ci --include=dev --no-audit --no-fund").current_dir(&js).run()?;
    }
    Ok(node)
}

fn ensure_node(shell: &Shell) -> Result<Shell> {
    if is_usable(shell) {
        return Ok(shell.clone());
    }
    let prefix = shell.target.join("tools").join("node");
    let modules = prefix.join("node_modules");
    let private =
        conda::activate(shell, &prefix)?.preferring([modules.join("node").join("bin"), modules.join(".bin")])?;
    if is_usable(&private) {
        return Ok(private);
    }

    if conda::is_available(shell) {
        eprintln!("This task needs {WHAT}. Installing into {}.", prefix.display());
        conda::create(shell, &prefix, "nodejs>=22.13")?;
    } else {
        if shell.find("npm").is_none() {
            let (apt, dnf, pacman) = ("nodejs npm", "nodejs npm", "nodejs npm");
            let package = Package { what: WHAT, apt, dnf, pacman, brew: "node", winget: "OpenJS.NodeJS.LTS" };
            system::install(shell, &package)?;
            ensure!(shell.find("npm").is_some(), "npm is installed but not yet on PATH: try again in a new terminal");
            if is_usable(shell) {
                return Ok(shell.clone());
            }
        }
        // An old npm can still fetch a new Node. npm comes along, because Debian's runs only on Debian's Node.
        eprintln!("This task needs {WHAT}, and the system's is older. Installing into {}.", prefix.display());
        fs::create_dir_all(&prefix)?;
        shell.command("npm install --no-audit --no-fund node@22 npm@10 --prefix").arg(&prefix).run()?;
    }
    ensure!(is_usable(&private), "the Node in {} does not run: install {WHAT} and try again", prefix.display());
    Ok(private)
}

fn is_usable(shell: &Shell) -> bool {
    shell.find("npm").is_some() && shell.read("node --version").is_some_and(|version| is_supported(&version))
}

/// The releases that both vite and eslint accept, as `engines` in `js/package.json` states them.
fn is_supported(version: &str) -> bool {
    let mut numbers = version.trim_start_matches('v').split('.').map(|number| number.parse::<u32>().ok());
    matches!(
        (numbers.next().flatten(), numbers.next().flatten()),
        (Some(20), Some(19..)) | (Some(22), Some(13..)) | (Some(24..), _)
    )
}

#[cfg(test)]
mod tests {
    use super::is_supported;

    #[test]
    fn only_releases_that_run_the_tools_are_accepted() {
        for version in ["v20.19.0", "v22.13.1", "v24.0.0", "v26.2.0"] {
            assert!(is_supported(version), "{version}");
        }
        for version in ["v18.20.4", "v20.9.0", "v21.7.3", "v22.12.0", ""] {
            assert!(!is_supported(version), "{version}");
        }
    }
}
