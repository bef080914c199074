//! `cargo xtask lint`: formatting, lints and types.

use anyhow::Result;

use crate::{
    bench, bevy, package,
    setup::rust::{self, WASM_TARGET},
    setup::{cpp, node, python},
    shell::{Run, Shell},
    stages::Stages,
    wasm,
};

/// Runs every static check, and stops at the first that fails.
pub fn run() -> Result<()> {
    let (shell, mut stages) = (Shell::from_env()?, Stages::default());
    let (wasm_rust, node, python) = stages.run("Lint: set-up", || {
        rust::ensure_linters(&shell)?;
        cpp::ensure(&shell)?;
        Ok((rust::ensure_wasm_target(&shell)?, node::ensure(&shell)?, python::ensure_linters(&shell)?))
    })?;
    stages.run("Lint: formatting, Python", || {
        shell.command("cargo fmt --all --check").run()?;
        bevy::check_format(&shell)?;
        bench::lint(&python)
    })?;
    stages.run("Lint: clippy, native", || {
        clippy(&shell, "--workspace --all-targets --features neaptide-fuzz/targets")?;
        clippy(&shell, "--workspace --all-targets --no-default-features")
    })?;
    stages.run("Lint: clippy, wasm", || {
        clippy(&wasm_rust, &format!("-p neaptide-viewer -p neaptide-web --all-features --target {WASM_TARGET}"))
    })?;
    stages.run("Lint: clippy, Bevy", || bevy::clippy(&shell))?;

    // The TypeScript is checked against the declarations of the bindings, and the examples against the package's.
    stages.run("Lint: build the viewer's wasm", || wasm::build(&wasm_rust, &[wasm::DEV_VIEWER]))?;
    stages.run("Lint: build the npm package", || package::build(&wasm_rust, &node))?;
    stages.run("Lint: eslint, tsc", || {
        node.command("npm run lint").current_dir(node.js()).run()?;
        node.command("npm run typecheck").current_dir(node.js()).run()
    })
}

fn clippy(shell: &Shell, selection: &str) -> Result<()> {
    shell.command(&format!("cargo clippy {selection} --locked -- -D warnings")).run()
}
