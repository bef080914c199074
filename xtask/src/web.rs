//! `cargo xtask web`: the browser demo.

use anyhow::Result;

use crate::{
    package,
    setup::{node, rust},
    shell::{Run, Shell},
    wasm,
};

/// Builds the page and serves it on loopback until interrupted.
pub fn serve() -> Result<()> {
    let node = set_up_and_build()?;
    node.command("npm run preview").current_dir(node.js()).run()
}

/// Builds the page for any static host.
pub fn build_only() -> Result<()> {
    let node = set_up_and_build()?;
    println!("The page is in {}", node.js().join("dist").display());
    Ok(())
}

/// Builds the viewer's WebAssembly, then the page into `js/dist`.
pub fn build(wasm_rust: &Shell, node: &Shell, viewer: wasm::Module) -> Result<()> {
    wasm::build(wasm_rust, &[viewer])?;
    node.command("npm run build").current_dir(node.js()).run()
}

/// Returns the shell that has Node.
fn set_up_and_build() -> Result<Shell> {
    let shell = Shell::from_env()?;
    let wasm_rust = rust::ensure_wasm_target(&shell)?;
    let node = node::ensure(&shell)?;
    // The demo links to the examples, which use the package.
    package::build(&wasm_rust, &node)?;
    build(&wasm_rust, &node, wasm::VIEWER)?;
    Ok(node)
}
