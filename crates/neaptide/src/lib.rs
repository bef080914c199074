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

mod coast;
mod foam;
mod governor;
mod gpu;
mod host;
mod map;
mod mask;
mod motion;
mod reflection;
mod refraction;
mod river;
mod settings;
mod surface;
#[cfg(test)]
mod tests;
mod timer;
mod underwater;
mod view;
mod wake;
mod water;
mod waves;

pub use coast::BedTileId;
pub use governor::Governor;
pub use host::{Camera, DepthConvention, Frame, MirrorImage, Motion, TargetFormat};
pub use map::WaterMap;
pub use mask::{HullMask, PlacedMask};
pub use neaptide_core::{Error, Fog, Light, Lighting, Shadows, Spot, Sun};
pub use neaptide_sim::{self as sim, BodyId, BodySettings, Reflection, Waves, World, glam};
pub use neaptide_sky::{Night, Panorama, Sky, SkyModel, SkySettings};
pub use reflection::Mirror;
pub use settings::{Layer, Quality, RenderSettings};
pub use timer::{PassTimer, PassTimes};
pub use view::View;
pub use wake::{WakeSource, Wakes};
pub use water::Water;
pub use waves::ProbedPoint;
pub use wgpu;
