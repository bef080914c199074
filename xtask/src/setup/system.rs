//! Installing with the operating system's package manager.

use anyhow::{Result, bail};

use crate::shell::{Run, Shell};

/// Something to install, as each package manager names it. An empty name means that the manager does not offer it.
#[derive(Default)]
pub struct Package {
    /// What a person would call it.
    pub what: &'static str,
    /// On Debian and Ubuntu.
    pub apt: &'static str,
    /// On Fedora.
    pub dnf: &'static str,
    /// On Arch.
    pub pacman: &'static str,
    /// On macOS.
    pub brew: &'static str,
    /// On Windows.
    pub winget: &'static str,
}

/// Installs `package`, or fails with the command that would.
pub fn install(shell: &Shell, package: &Package) -> Result<()> {
    let Package { what, apt, dnf, pacman, brew, winget } = *package;
    let managers = [
        ("apt-get", "install -y --no-install-recommends", apt),
        ("dnf", "install -y", dnf),
        ("pacman", "-S --needed --noconfirm", pacman),
        ("brew", "install", brew),
        ("winget", "install --exact --id", winget),
    ];
    let Some((manager, verb, names)) =
        managers.into_iter().find(|(manager, _, names)| !names.is_empty() && shell.find(manager).is_some())
    else {
        bail!(
            "this task needs {what}, and no known package manager is here to install it. On Debian the command is:\n\n    \
             sudo apt-get update && sudo apt-get install {apt}"
        );
    };

    let mut steps = vec![format!("{manager} {verb} {names}")];
    if manager == "apt-get" {
        // A fresh machine has no package lists.
        steps.insert(0, "apt-get update".to_owned());
    }
    let needs_sudo = !matches!(manager, "brew" | "winget") && shell.read("id -u").as_deref() != Some("0");
    if needs_sudo {
        steps = steps.iter().map(|step| format!("sudo {step}")).collect();
        if shell.read("sudo -n true").is_none() {
            bail!(
                "this task needs {what}, which takes root to install. Run this, then try again:\n\n    {}",
                steps.join(" && ")
            );
        }
    }

    eprintln!("This task needs {what}. Installing with {manager}.");
    steps.iter().try_for_each(|step| shell.command(step).env("DEBIAN_FRONTEND", "noninteractive").run())
}
