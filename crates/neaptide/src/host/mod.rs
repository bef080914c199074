//! The contract with a host renderer, stated in types.

mod camera;
mod frame;
mod motion;

pub use camera::{Camera, DepthConvention};
pub use frame::{Frame, MirrorImage, TargetFormat};
pub(crate) use frame::{SHADOW_MAPS, check_lighting};
pub use motion::Motion;
