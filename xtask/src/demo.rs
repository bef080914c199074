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
    let mut neaptide = shell.program(&native::build(&shell)?);
    if graphics::has_display() {
        graphics::ensure_window_libraries(&shell)?;
        return neaptide.args(["view", "island"]).run();
    }
    let picture = shell.target.join("island.png");
    neaptide.args(["render", "island", "-o"]).arg(&picture).run()?;
    println!("There is no display, so the island was written to {}", picture.display());
    Ok(())
}
