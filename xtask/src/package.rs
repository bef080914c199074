//! `cargo xtask pack`: the npm package.

use anyhow::{Context, Result};

use crate::{
    setup::{node, rust},
    shell::{Run, Shell},
    wasm,
};

/// Builds the package, and writes the tarball that `npm install` takes.
pub fn pack() -> Result<()> {
    let shell = Shell::from_env()?;
    let wasm_rust = rust::ensure_wasm_target(&shell)?;
    let node = node::ensure(&shell)?;
    build(&wasm_rust, &node)?;

    let mut npm = node.command("npm pack --loglevel warn --pack-destination");
    let printed = npm.arg(&shell.target).current_dir(node.js()).capture()?;
    let name = printed.lines().next_back().context("npm did not name the tarball")?;
    println!("The package is {}", shell.target.join(name).display());
    Ok(())
}

/// Builds `js/lib` and `js/wasm`.
pub fn build(wasm_rust: &Shell, node: &Shell) -> Result<()> {
    wasm::build(wasm_rust, &[wasm::SIM, wasm::GPU, wasm::BUOY])?;
    node.command("cargo run --locked --package neaptide-glsl js/src/webgl/glsl.ts").run()?;
    node.command("npm run build:package").current_dir(node.js()).run()
}
