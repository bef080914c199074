//! `cargo xtask demo`: the island, in a window or as a picture.

use anyhow::Result;

use crate::{
    native,
    setup::graphics,
    shell::{Run, Shell},
};

/// Builds the command line and shows the island with it.
pub fn run() -> Result<()> {
    let shell = Shell::from_env()?;
    graphics::ensure_driver(&shell)?;
    if graphics::has_display() {
        graphics::ensure_window_libraries(&shell)?;
        return shell.program(&native::build_optimised(&shell, "demo")?).args(["view", "island"]).run();
    }
    let picture = shell.target.join("island.png");
    shell.program(&native::build(&shell)?).args(["render", "island", "-o"]).arg(&picture).run()?;
    println!("There is no display, so the island was written to {}", picture.display());
    Ok(())
}
