//! The contract with a host renderer, stated in types.

mod camera;
mod frame;
mod light;
mod lighting;
mod motion;

pub use camera::{Camera, DepthConvention};
pub use frame::{Frame, MirrorImage, TargetFormat};
pub use light::{Light, Spot};
pub(crate) use lighting::MAX_CASCADES;
pub use lighting::{Fog, Lighting, Shadows, Sun};
pub use motion::Motion;
