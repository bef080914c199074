//! Water for open worlds, drawn inside your own wgpu renderer.
//!
//! The library takes the host's colour, depth and camera, and records passes into the host's encoder. It never
//! submits, polls or blocks, and needs no optional GPU feature. A frame is:
//!
//! 1. [`Water::update`], once, whatever the number of views.
//! 2. [`Water::plan`] for a [`View`], which lists the [`Mirror`]s that it wants. Draw your scene into each.
//! 3. Draw your opaque scene.
//! 4. [`Water::draw`], which draws the surface and writes its depth.
//! 5. Draw your transparent objects, then fog, tone mapping, and anti-aliasing last.
//!
//! Your own materials can read the water from a [`WaterMap`], which [`Water::record_map`] fills after step 2.
//! Transparent objects take their fog from it. Those that the surface hides need a pass of their own, first, that
//! draws behind the depth buffer and discards what is behind [`View::scene_depth`].
//!
//! The bodies of water live in a [`World`], which also answers questions about the surface on the CPU.

// A module uses only those before it, in Rust and in its shaders.

// The device, pipelines, and what the shaders bind.
mod gpu;

// The contract with the host.
mod host;

// On the CPU alone: what a camera sees, its mirrors and its mesh.
mod plan;

// Textures of waves, coasts, foam, wakes, ripples and caustics.
mod fields;

// The copy of the host's colour and depth.
mod scene;

// The bind groups that give all of those to shaders.
mod bindings;

// The shaders in `shape` give a surface point, and those in `material` its radiance. This draws with both.
mod surface;

// What is drawn before and after the surface.
mod overlays;

// The water for the host's own materials.
mod map;

// The surface, read back.
mod probe;

// What one camera keeps.
mod view;

// The order of the work.
mod frame;

// The entry point.
mod water;

#[cfg(test)]
mod tests;

pub use fields::BedTileId;
pub use gpu::{PassTimer, PassTimes};
pub use host::{
    Camera, DepthConvention, Emission, Frame, Governor, Hook, HullMask, Layer, MirrorImage, Motion, PlacedMask,
    Quality, RenderSettings, TargetFormat, Wakes,
};
pub use map::WaterMap;
pub use neaptide_core::{Error, Fog, FogTable, Light, Lighting, Shadows, Spot, Sun};
pub use neaptide_sim::buoyancy::{Ball, Contact, WakeSource};
pub use neaptide_sim::{self as sim, BodyId, BodySettings, Reflection, Waves, World, glam};
pub use neaptide_sky::{Night, Panorama, Sky, SkyModel, SkySettings};
pub use plan::Mirror;
pub use probe::ProbedPoint;
pub use view::View;
pub use water::Water;
pub use wgpu;
