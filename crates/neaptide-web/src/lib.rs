//! Raw WebAssembly bindings, which the npm package wraps. Settings cross as JSON, and bulk data as typed arrays.
//!
//! Bad input throws an `Error`, with a `field` where a setting is at fault; nothing here panics.

#[cfg(feature = "buoy")]
mod buoy;
#[cfg(feature = "queries")]
mod buoyancy;
#[cfg(feature = "queries")]
mod error;
#[cfg(all(feature = "gpu", target_arch = "wasm32"))]
mod gpu;
#[cfg(feature = "queries")]
mod json;
#[cfg(feature = "queries")]
mod numbers;
#[cfg(feature = "queries")]
mod surface;
#[cfg(feature = "queries")]
mod world;
