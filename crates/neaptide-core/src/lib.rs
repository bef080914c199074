//! What neaptide's water and its sky share. Use these items through the `neaptide` crate.

mod error;
#[doc(hidden)]
pub mod gpu;
mod light;
mod lighting;

pub use error::Error;
pub use light::{Light, Spot};
pub use lighting::{Fog, FogTable, Lighting, Shadows, Sun};

/// As in WGSL, but `from` may be the greater.
#[doc(hidden)]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The cosine and the sine of an angle, by `libm`.
#[doc(hidden)]
pub fn unit(angle: impl Into<f64>) -> glam::DVec2 {
    let (sine, cosine) = libm::sincos(angle.into());
    glam::DVec2::new(cosine, sine)
}
