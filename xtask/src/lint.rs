//! `cargo xtask lint`: formatting, lints and types.

use anyhow::Result;

use crate::{
    bench, bevy, native, package,
    setup::{cpp, node, python, rust},
    shell::{Run, Shell},
    wasm,
};

/// Runs every static check, and stops at the first that fails.
pub fn run() -> Result<()> {
    let shell = Shell::from_env()?;
    rust::ensure_linters(&shell)?;
    cpp::ensure(&shell)?;
    let wasm_rust = rust::ensure_wasm_target(&shell)?;
    let node = node::ensure(&shell)?;
    let python = python::ensure_linters(&shell)?;

    shell.command("cargo fmt --all --check").run()?;
    bevy::check_format(&shell)?;
    bench::lint(&python)?;
    shell.command("cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    for module in wasm::MODULES {
        wasm_rust.command(&format!("cargo clippy {} --locked -- -D warnings", module.selection())).run()?;
    }
    bevy::clippy(&shell)?;

    // The TypeScript is checked against the declarations of the bindings, and the examples against the package's.
    wasm::build(&wasm_rust, &[wasm::VIEWER])?;
    package::build(&native::build(&shell)?, &wasm_rust, &node)?;
    node.command("npm run lint").current_dir(node.js()).run()?;
    node.command("npm run typecheck").current_dir(node.js()).run()
}
