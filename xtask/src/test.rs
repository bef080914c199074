//! `cargo xtask test`: every test, on every engine.

use std::{fs, path::PathBuf};

use anyhow::{Result, ensure};

use crate::{
    bevy, digest, native, package,
    setup::browser::{CHROMIUM, FIREFOX},
    setup::{arm, cpp, graphics, node, rust},
    shell::{Run, Shell, is_set},
    stages::Stages,
    wasm, web,
};

type Suite = fn(&Shell, &mut Stages) -> Result<()>;

const SUITES: [(&str, Suite); 4] =
    [("rust", test_rust), ("digest", test_digest), ("web", test_web), ("bevy", test_bevy)];

/// Runs the named suites, or all of them.
pub fn run(names: &[&str]) -> Result<()> {
    for name in names {
        ensure!(SUITES.iter().any(|(known, _)| known == name), "the suites are rust, digest, web and bevy, not {name}");
    }
    let (shell, mut stages) = (Shell::from_env()?, Stages::default());
    let mut chosen = SUITES.into_iter().filter(|(name, _)| names.is_empty() || names.contains(name));
    chosen.try_for_each(|(_, suite)| suite(&shell, &mut stages))
}

fn test_rust(shell: &Shell, stages: &mut Stages) -> Result<()> {
    const TEST: &str = "cargo test --workspace --locked";
    stages.run("Rust: set-up", || graphics::ensure_driver(shell).and_then(|()| cpp::ensure(shell)))?;
    stages.run("Rust: build", || shell.command(TEST).arg("--no-run").run())?;
    // Tests of real files are ignored unless asked for, so that a run without the files does not count them as passed.
    let options = if is_set("NEAPTIDE_TEST_DATA") {
        "--include-ignored --skip on_a_gpu_"
    } else {
        stages.skip("Rust: tests of real files", "NEAPTIDE_TEST_DATA is not set");
        ""
    };
    stages.run("Rust: tests", || shell.command(&format!("{TEST} -- {options}")).run())
}

fn test_digest(shell: &Shell, stages: &mut Stages) -> Result<()> {
    stages.run("Digest: unoptimised, release", || digest::test_optimisation(shell))?;
    let name = "Digest: aarch64";
    match arm::ensure(shell) {
        Ok(()) => stages.run(name, || digest::test_arm(shell))?,
        Err(reason) => stages.skip(name, &format!("{reason:#}")),
    }
    Ok(())
}

fn test_web(shell: &Shell, stages: &mut Stages) -> Result<()> {
    let (browsers, wasm_rust, node) = stages.run("Web: set-up", || {
        graphics::ensure_driver(shell)?;
        cpp::ensure(shell)?;
        let browsers = [(CHROMIUM.variable, CHROMIUM.ensure(shell)?), (FIREFOX.variable, FIREFOX.ensure(shell)?)];
        Ok((browsers, rust::ensure_wasm_target(shell)?, node::ensure(shell)?))
    })?;
    let neaptide = stages.run("Web: build", || {
        package::build(&wasm_rust, &node)?;
        web::build(&wasm_rust, &node, wasm::DEV_VIEWER)?;
        native::build(shell)
    })?;
    stages.run("Web: Node, Chromium, Firefox", || {
        let mut tests = node.command("node --test --test-concurrency=2 --test-reporter=spec");
        tests.args(js_tests(shell)?).current_dir(shell.js()).env("NEAPTIDE_BIN", neaptide).envs(browsers).run()
    })
}

fn test_bevy(shell: &Shell, stages: &mut Stages) -> Result<()> {
    stages.run("Bevy: build", || graphics::ensure_driver(shell).and_then(|()| bevy::build(shell)))?;
    stages.run("Bevy: tests", || bevy::test(shell))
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
