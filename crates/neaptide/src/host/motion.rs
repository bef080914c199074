//! The host's motion vectors.

use glam::Vec2;
use wgpu::TextureView;

use super::Camera;

/// Where the water writes how far each of its pixels has moved, for temporal anti-aliasing and motion blur.
///
/// A pixel of the surface gets its place in normalised device coordinates, less the place of the same water in the
/// previous frame, times `scale`. Neither place has the camera's jitter. Other pixels and channels are kept.
///
/// The previous frame's waves are those of the [`Water::update`](crate::Water::update) before the last. A river moves
/// with its current alone. Wakes, spray, and what is reflected or seen through the surface add no motion.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Motion<'a> {
    /// In the format of [`TargetFormat::motion`](crate::TargetFormat::motion), with the size and the samples of the
    /// depth target. It needs `RENDER_ATTACHMENT`.
    pub target: &'a TextureView,
    /// The camera of the previous frame, with its own jitter and origin.
    pub previous: Camera,
    /// By default (0.5, -0.5), which gives texture coordinates.
    pub scale: Vec2,
}

impl<'a> Motion<'a> {
    /// Motion in texture coordinates.
    pub fn new(target: &'a TextureView, previous: Camera) -> Self {
        Self { target, previous, scale: Vec2::new(0.5, -0.5) }
    }
}
