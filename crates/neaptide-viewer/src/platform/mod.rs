//! What differs between the desktop and the browser, behind the same names.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Platform, in_background, save};

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(target_arch = "wasm32")]
pub use browser::{Platform, in_background, save};

const NOTHING_TO_OPEN: &str =
    "drop a .toml or .json scene file, or a .gltf or .glb model, with the files that it uses, or an .hdr panorama";
