//! `cargo xtask lint`: formatting, lints and types.

use anyhow::Result;

use crate::{
    setup::{
        node,
        rust::{self, WASM_TARGET},
    },
    shell::{Run, Shell},
    wasm,
};

/// Runs every static check, and stops at the first that fails.
pub fn run() -> Result<()> {
    let shell = Shell::from_env()?;
    rust::ensure_linters(&shell)?;
    let wasm_rust = rust::ensure_wasm_target(&shell)?;
    let node = node::ensure(&shell)?;

    shell.command("cargo fmt --all --check").run()?;
    shell.command("cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    let packages = wasm::MODULES.map(|(package, _)| format!("-p {package}")).join(" ");
    wasm_rust.command(&format!("cargo clippy {packages} --target {WASM_TARGET} --locked -- -D warnings")).run()?;

    // The TypeScript is checked against the declarations that come with the bindings.
    wasm::build(&wasm_rust)?;
    node.command("npm run lint").current_dir(node.js()).run()?;
    node.command("npm run typecheck").current_dir(node.js()).run()
}
