//! `cargo xtask site`: the manual, both references, the demo and the examples, for any static host.

use std::{fs, path::Path};

use anyhow::{Context, Result};

use crate::{
    package,
    setup::{conda, node, rust},
    shell::{Run, Shell},
    wasm, web,
};

/// Those that a program may depend on. Bevy's plugin is left out, as it would need all of Bevy compiled.
const CRATES: &str = "-p neaptide -p neaptide-sim -p neaptide-sky -p neaptide-core -p neaptide-stage";

/// Writes it to `site` in the target folder.
pub fn run() -> Result<()> {
    let shell = Shell::from_env()?;
    let (wasm_rust, node, book) = (rust::ensure_wasm_target(&shell)?, node::ensure(&shell)?, ensure_mdbook(&shell)?);
    let site = shell.target.join("site");
    // mdBook empties the folder, so it comes first.
    book.command("mdbook build docs --dest-dir").arg(&site).run()?;

    package::build(&wasm_rust, &node)?;
    node.command("npm run reference -- --out").arg(site.join("api/js")).current_dir(node.js()).run()?;
    web::build(&wasm_rust, &node, wasm::VIEWER)?;
    copy(&node.js().join("dist"), &site.join("demo"))?;

    shell.command(&format!("cargo doc --locked --no-deps {CRATES}")).run()?;
    copy(&shell.target.join("doc"), &site.join("api/rust"))?;
    println!("The site is in {}", site.display());
    Ok(())
}

fn ensure_mdbook(shell: &Shell) -> Result<Shell> {
    let prefix = shell.target.join("tools").join("mdbook");
    let private = conda::activate(shell, &prefix)?;
    if private.find("mdbook").is_some() {
        return Ok(private);
    }
    eprintln!("This task needs mdBook. Installing into {}.", prefix.display());
    if conda::is_available(shell) {
        conda::create(shell, &prefix, "mdbook=0.5")?;
        return Ok(private);
    }
    shell.command("cargo install --locked mdbook@^0.5 --root").arg(&prefix).run()?;
    shell.preferring([prefix.join("bin")])
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_file() {
        return fs::copy(from, to).map(drop).with_context(|| format!("could not write {}", to.display()));
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| entry.map(|it| copy(&it.path(), &to.join(it.file_name())))?)
}
