//! The contract with a host renderer, stated in types.

mod camera;
mod frame;
mod lighting;

pub use camera::{Camera, DepthConvention};
pub use frame::{Frame, MirrorImage, TargetFormat};
pub(crate) use lighting::MAX_CASCADES;
pub use lighting::{Fog, Lighting, Shadows, Sun};
