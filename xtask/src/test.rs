//! `cargo xtask test`: every test, native and in the browser.

use std::{fs, path::PathBuf};

use anyhow::{Result, ensure};

use crate::{
    native, package,
    setup::{chromium, cpp, graphics, node, rust},
    shell::{Run, Shell},
    web,
};

/// Runs the Rust tests, then the JavaScript ones.
pub fn run() -> Result<()> {
    // All set-up comes first, so that a missing tool is not discovered after minutes of compiling.
    let shell = Shell::from_env()?;
    graphics::ensure_driver(&shell)?;
    cpp::ensure(&shell)?;
    let browser = chromium::ensure(&shell)?;
    let wasm_rust = rust::ensure_wasm_target(&shell)?;
    let node = node::ensure(&shell)?;

    let neaptide = native::build(&shell)?;
    shell.command("cargo test --workspace --locked").run()?;
    // The surface must keep its bits at every level of optimisation.
    for profile in ["unoptimised", "release"] {
        shell.command(&format!("cargo test --locked -p neaptide-sim --test sim --profile {profile} digest")).run()?;
    }

    package::build(&neaptide, &wasm_rust, &node)?;
    web::build(&wasm_rust, &node)?;
    // One file at a time: software rendering already takes every core.
    node.command("node --test --test-concurrency=1 --test-reporter=spec")
        .args(js_tests(&shell)?)
        .current_dir(shell.js())
        .env("NEAPTIDE_BIN", neaptide)
        .env("CHROMIUM", browser)
        .run()
}

/// Node 20 expands no globs, and left to itself would run the harness as a test.
fn js_tests(shell: &Shell) -> Result<Vec<PathBuf>> {
    let folder = shell.js().join("test");
    let mut tests = Vec::new();
    for entry in fs::read_dir(&folder)? {
        let file = entry?.path();
        if file.to_string_lossy().ends_with(".test.js") {
            tests.push(file);
        }
    }
    ensure!(!tests.is_empty(), "there are no tests in {}", folder.display());
    tests.sort();
    Ok(tests)
}
