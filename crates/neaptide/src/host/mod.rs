//! The contract with a host renderer, stated in types.

pub(crate) mod bumps;
mod camera;
mod frame;
mod governor;
mod hook;
mod hull;
mod motion;
mod settings;
mod touches;
pub(crate) mod wakes;

pub use camera::{Camera, DepthConvention};
pub(crate) use frame::check_lighting;
pub use frame::{Emission, Frame, MirrorImage, TargetFormat};
pub use governor::Governor;
pub use hook::Hook;
pub use hull::{HullMask, PlacedMask};
pub use motion::Motion;
pub use settings::{Layer, Quality, RenderSettings};
pub use wakes::Wakes;
