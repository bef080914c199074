//! The game's own shader function.

use std::sync::Arc;

use bevy::prelude::*;

/// Restyles the [`WaterBody`](crate::WaterBody) of its entity with WGSL that defines `water_material`, `water_color` or both.
///
/// It may change at any time. New WGSL shows once it has compiled. A mistake logs the compiler's message, and leaves the
/// water as it was.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct WaterHook {
    /// Plain WGSL, with no imports.
    pub wgsl: Arc<str>,
    /// What `water_uniform` returns.
    pub uniforms: [Vec4; 16],
    /// `water_texture`, which is black until this has loaded.
    pub texture: Option<Handle<Image>>,
}

impl WaterHook {
    /// With no texture, and uniforms of zero.
    pub fn new(wgsl: impl Into<Arc<str>>) -> Self {
        Self { wgsl: wgsl.into(), uniforms: default(), texture: None }
    }
}
