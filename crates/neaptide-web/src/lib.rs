//! Raw WebAssembly bindings, which the npm package wraps. Settings cross as JSON, and bulk data as typed arrays.
//!
//! Bad input throws an `Error`, with a `field` where a setting is at fault; nothing here panics.

mod buoy;
mod buoyancy;
mod error;
#[cfg(all(feature = "gpu", target_arch = "wasm32"))]
mod gpu;
mod json;
mod numbers;
#[cfg(all(feature = "gpu", target_arch = "wasm32"))]
mod plain;
#[cfg(all(feature = "gpu", target_arch = "wasm32"))]
mod sky;
mod surface;
mod world;
