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

const SUITES: [&str; 4] = ["rust", "digest", "web", "bevy"];

/// Runs the named suites, or all of them.
pub fn run(names: &[&str]) -> Result<()> {
    for name in names {
        ensure!(SUITES.contains(name), "the suites are rust, digest, web and bevy, not {name}");
    }
    let [rust, digest, web, bevy] = SUITES.map(|suite| names.is_empty() || names.contains(&suite));
    let (shell, mut stages) = (Shell::from_env()?, Stages::default());

    // All set-up comes first, so that a missing tool is not discovered after minutes of compiling.
    let (arm, web) = stages.run("Set-up", || {
        if rust || web || bevy {
            graphics::ensure_driver(&shell)?;
        }
        if rust || web {
            cpp::ensure(&shell)?;
        }
        Ok((digest.then(|| arm::ensure(&shell)), web.then(|| WebTools::ensure(&shell)).transpose()?))
    })?;

    if rust {
        test_rust(&shell, &mut stages)?;
    }
    if let Some(arm) = arm {
        test_digest(&shell, &mut stages, arm)?;
    }
    if let Some(tools) = web {
        test_web(&shell, &mut stages, tools)?;
    }
    if bevy {
        stages.run("Bevy: build", || bevy::build(&shell))?;
        stages.run("Bevy: tests", || bevy::test(&shell))?;
    }
    Ok(())
}

struct WebTools {
    /// Each browser's variable and path.
    browsers: [(&'static str, PathBuf); 2],
    wasm_rust: Shell,
    node: Shell,
}

impl WebTools {
    fn ensure(shell: &Shell) -> Result<Self> {
        graphics::ensure_opengl(shell)?;
        let browsers = [(CHROMIUM.variable, CHROMIUM.ensure(shell)?), (FIREFOX.variable, FIREFOX.ensure(shell)?)];
        Ok(Self { browsers, wasm_rust: rust::ensure_wasm_target(shell)?, node: node::ensure(shell)? })
    }
}

fn test_rust(shell: &Shell, stages: &mut Stages) -> Result<()> {
    const TEST: &str = "cargo test --workspace --locked";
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

/// `arm` says whether its tools could be had.
fn test_digest(shell: &Shell, stages: &mut Stages, arm: Result<()>) -> Result<()> {
    stages.run("Digest: unoptimised, release", || digest::test_optimisation(shell))?;
    let name = "Digest: aarch64";
    match arm {
        Ok(()) => stages.run(name, || digest::test_arm(shell))?,
        Err(reason) => stages.skip(name, &format!("{reason:#}")),
    }
    Ok(())
}

fn test_web(shell: &Shell, stages: &mut Stages, WebTools { browsers, wasm_rust, node }: WebTools) -> Result<()> {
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
