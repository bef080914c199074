//! `cargo xtask bench`: the water against three.js's own, in a browser.

use anyhow::{Context, Result};

use crate::{
    package,
    setup::{browser::CHROMIUM, node, python::PROGRAM, rust},
    shell::{self, Run, Shell},
    wasm, web,
};

/// Builds the package and the demo, and writes the benchmark's site. Unless `options` is `--build-only`, it then runs
/// `measure.py` with them.
pub fn run(options: &[&str]) -> Result<()> {
    let shell = Shell::from_env()?;
    let python = shell.find(PROGRAM).with_context(|| format!("the benchmark needs `{PROGRAM}` on the PATH"))?;
    let browser = match shell.find("chromium-headless-shell") {
        _ if options == ["--build-only"] => None,
        // Its page has the whole of the window, where a full browser keeps some for its toolbar.
        Some(headless) if !shell::is_set(CHROMIUM.variable) => Some(headless),
        _ => Some(CHROMIUM.ensure(&shell)?),
    };
    let wasm_rust = rust::ensure_wasm_target(&shell)?;
    let node = node::ensure(&shell)?;
    package::build(&wasm_rust, &node)?;
    web::build(&wasm_rust, &node, wasm::VIEWER)?;

    let site = shell.target.join("bench-site");
    shell.program(&python).arg("bench/make_site.py").arg(&site).run()?;
    let Some(browser) = browser else { return Ok(()) };
    shell.program(&python).arg(site.join("measure.py")).arg("--browser").arg(browser).args(options).run()
}

/// Checks the benchmark's Python, in a shell that has ruff and mypy.
pub fn lint(python: &Shell) -> Result<()> {
    python.command("ruff check --no-cache bench").run()?;
    python.command("ruff format --check --no-cache --line-length 120 bench").run()?;
    python.command("mypy --strict bench --cache-dir").arg(python.target.join("mypy")).run()
}
