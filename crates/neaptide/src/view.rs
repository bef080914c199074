//! What one camera keeps from frame to frame.

use std::sync::Arc;

use crate::bindings::{BodyBindings, ViewBindings};
use crate::host::RenderSettings;
use crate::overlays::{Falls, Spray, Submerged};
use crate::plan::Plan;
use crate::scene::SceneCopy;
use crate::surface::Surface;

/// The state of one camera. Keep it from frame to frame; it follows resizes by itself.
#[derive(Default)]
pub struct View {
    /// Change them between frames, and not between a [`Water::plan`](crate::Water::plan) and its
    /// [`Water::draw`](crate::Water::draw).
    pub settings: RenderSettings,
    /// The fields round its camera are kept while this lives.
    pub(crate) owner: Arc<()>,
    pub(crate) plan: Plan,
    pub(crate) scene: SceneCopy,
    pub(crate) scene_depth: Option<wgpu::TextureView>,
    pub(crate) bindings: ViewBindings,
    pub(crate) bodies: BodyBindings,
    pub(crate) surface: Surface,
    pub(crate) submerged: Submerged,
    pub(crate) spray: Spray,
    pub(crate) falls: Falls,
}

impl View {
    /// A view that holds no GPU memory until it draws.
    pub fn new(settings: RenderSettings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// The opaque scene's depth as the last [`Water::draw`](crate::Water::draw) found it, before the water wrote its own: metres along the
    /// view axis, and 1e12 for the sky. It is `R32Float`, has the camera's size, and is a new texture after a resize.
    ///
    /// `None` if that draw had no water in view, and so left the host's depth as it was.
    pub fn scene_depth(&self) -> Option<&wgpu::TextureView> {
        self.scene_depth.as_ref()
    }
}
