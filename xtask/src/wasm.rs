//! `cargo xtask wasm`: the WebAssembly modules and their JavaScript bindings.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::{
    setup::rust::{self, WASM_TARGET},
    shell::{Run, Shell, is_newer},
};

/// Each package that becomes a module, with its folder under `js/generated`.
pub const MODULES: [(&str, &str); 2] = [("neaptide-viewer", "viewer"), ("neaptide-web", "sim")];

/// Builds the modules and nothing else.
pub fn run() -> Result<()> {
    build(&rust::ensure_wasm_target(&Shell::from_env()?)?)
}

/// Builds every module into `js/generated`, in a shell from [`rust::ensure_wasm_target`].
pub fn build(shell: &Shell) -> Result<()> {
    // One build each: together they would share features, and the small module would carry the viewer's.
    for (package, folder) in MODULES {
        shell.command(&format!("cargo build --locked -p {package} --target {WASM_TARGET} --profile web")).run()?;

        let stem = package.replace('-', "_");
        let wasm = shell.target.join(WASM_TARGET).join("web").join(format!("{stem}.wasm"));
        let out = shell.js().join("generated").join(folder);
        if [".js", ".d.ts", "_bg.wasm"].iter().all(|suffix| is_newer(&out.join(format!("{stem}{suffix}")), &wasm)) {
            continue;
        }
        eprintln!("Writing the bindings of {package} to {}", out.display());
        Bindgen::new()
            .input_path(&wasm)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(false)
            .generate(&out)
            .with_context(|| format!("could not generate bindings for {}", wasm.display()))?;
    }
    Ok(())
}
