//! The interactive neaptide viewer: `run` opens it in a window, and `Viewer` runs it in a page's canvas.

mod app;
mod camera;
mod document;
mod export;
mod gestures;
mod gpu;
mod loader;
mod pace;
#[cfg(target_arch = "wasm32")]
mod page;
mod platform;
mod screen;
mod settings;
mod snapshot;
mod sun;
mod ui;
#[cfg(not(target_arch = "wasm32"))]
mod window;

#[cfg(target_arch = "wasm32")]
pub use page::Viewer;
#[cfg(not(target_arch = "wasm32"))]
pub use window::run;
