//! `cargo xtask wasm`: the WebAssembly modules and their JavaScript bindings.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{
    setup::rust::{self, WASM_TARGET},
    shell::{Run, Shell},
};

/// One build of a package.
pub struct Module {
    package: &'static str,
    flags: &'static str,
    profile: &'static str,
    /// Under `js/generated`.
    folder: &'static str,
}

/// The browser demo.
pub const VIEWER: Module = Module { package: "neaptide-viewer", flags: "", profile: "web", folder: "viewer" };
/// The browser demo for the tests, which takes a fraction of the time to build.
pub const DEV_VIEWER: Module = Module { profile: "dev", ..VIEWER };
/// The npm package's queries.
pub const SIM: Module = Module { package: "neaptide-web", flags: "", profile: "npm", folder: "sim" };
/// The npm package's queries and drawing.
pub const GPU: Module = Module { package: "neaptide-web", flags: "--features gpu", profile: "npm", folder: "gpu" };
/// The npm package's parser of buoy files.
pub const BUOY: Module = Module { flags: "--no-default-features --features buoy", folder: "buoy", ..SIM };
const MODULES: [Module; 4] = [VIEWER, SIM, GPU, BUOY];

/// Builds the named modules, or all of them, and nothing else.
pub fn run(names: &[&str]) -> Result<()> {
    let modules: Vec<_> = MODULES.into_iter().filter(|it| names.is_empty() || names.contains(&it.folder)).collect();
    ensure!(modules.len() >= names.len(), "the modules are viewer, sim, gpu and buoy");
    build(&rust::ensure_wasm_target(&Shell::from_env()?)?, &modules)
}

/// Builds modules into `js/generated`, in a shell from [`rust::ensure_wasm_target`].
pub fn build(shell: &Shell, modules: &[Module]) -> Result<()> {
    // One build each: together they would share features, and the small module would carry the viewer's.
    for &Module { package, flags, profile, folder } in modules {
        shell
            .command(&format!("cargo build --locked -p {package} {flags} --target {WASM_TARGET} --profile {profile}"))
            .run()?;
        let stem = package.replace('-', "_");
        let built = if profile == "dev" { "debug" } else { profile };
        let wasm = shell.target.join(WASM_TARGET).join(built).join(format!("{stem}.wasm"));
        bind(&wasm, &stem, &shell.js().join("generated").join(folder))?;
    }
    Ok(())
}

fn bind(wasm: &Path, stem: &str, out: &Path) -> Result<()> {
    // Two builds of one package write the same file, so its date does not say whether the bindings are current.
    let mut hasher = DefaultHasher::new();
    hasher.write(&fs::read(wasm).with_context(|| format!("could not read {}", wasm.display()))?);
    let hash = hasher.finish().to_string();
    let stamp = out.join("input.hash");
    let is_complete = [".js", ".d.ts", "_bg.wasm"].iter().all(|suffix| out.join(format!("{stem}{suffix}")).exists());
    if is_complete && fs::read_to_string(&stamp).is_ok_and(|bound| bound == hash) {
        return Ok(());
    }

    eprintln!("Writing the bindings of {stem} to {}", out.display());
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate(out)
        .with_context(|| format!("could not generate bindings for {}", wasm.display()))?;
    Ok(fs::write(stamp, hash)?)
}
