//! The host's light. Radiance is linear and in the units of the host's colour target.

use glam::{DMat4, Vec3};

use super::Light;

/// What lights the water.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lighting {
    /// The one directional light.
    pub sun: Option<Sun>,
    /// A filterable cube view of the sky, without the sun's disc. Rough water reads its mips, and the top of its
    /// last mip is the ambient light. `None` is white.
    pub environment: Option<wgpu::TextureView>,
    /// Multiplies the environment.
    pub environment_scale: Vec3,
    /// The sun's shadows.
    pub shadows: Option<Shadows>,
    /// Fog that is in the host's colour already. A host that fogs after the water leaves this out.
    pub fog: Option<Fog>,
    /// Point and spot lights. Each view uses the 16 that are brightest at its camera, of those that reach into it.
    pub lights: Vec<Light>,
}

impl Lighting {
    /// The same radiance from every direction, and no sun.
    pub fn uniform(radiance: Vec3) -> Self {
        Self { sun: None, environment: None, environment_scale: radiance, shadows: None, fog: None, lights: Vec::new() }
    }
}

/// A directional light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sun {
    /// The unit vector toward it.
    pub direction: Vec3,
    /// On a surface that faces it. A white matte one then has this radiance over pi.
    pub irradiance: Vec3,
}

impl Sun {
    /// `direction` points toward the sun, and may have any length.
    pub fn new(direction: Vec3, irradiance: Vec3) -> Self {
        Self { direction: direction.normalize_or(Vec3::Y), irradiance }
    }
}

/// Cascaded shadow maps, in the same depth convention as the target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shadows {
    /// A 2D array view of a depth texture, with a layer for each cascade.
    pub maps: wgpu::TextureView,
    /// From the host's coordinates to each cascade's clip space, finest first; at most four.
    pub clip_from_world: Vec<DMat4>,
}

impl Shadows {
    /// One matrix for each layer of `maps`.
    pub fn new(maps: wgpu::TextureView, clip_from_world: Vec<DMat4>) -> Self {
        Self { maps, clip_from_world }
    }
}

/// Fog by view depth, as materials commonly apply it. The water fogs its own light to match.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fog {
    /// The fog's share is 1 - exp(-(density depth)^power).
    #[non_exhaustive]
    Exponential {
        /// Its radiance.
        color: Vec3,
        /// Per metre.
        density: f32,
        /// Usually 1 or 2.
        power: f32,
    },
    /// The fog's share is a smoothstep of the depth.
    #[non_exhaustive]
    Smooth {
        /// Its radiance.
        color: Vec3,
        /// Where it begins, in metres.
        near: f32,
        /// Where it is complete, in metres.
        far: f32,
    },
}

impl Fog {
    /// Fog whose share is 1 - exp(-(density depth)^power).
    pub const fn exponential(color: Vec3, density: f32, power: f32) -> Self {
        Self::Exponential { color, density, power }
    }

    /// Fog that begins at `near` metres and is complete at `far`.
    pub const fn smooth(color: Vec3, near: f32, far: f32) -> Self {
        Self::Smooth { color, near, far }
    }

    /// Its colour, its two numbers, and whether it is exponential.
    #[doc(hidden)]
    pub fn parts(self) -> (Vec3, [f32; 2], bool) {
        match self {
            Self::Exponential { color, density, power } => (color, [density, power], true),
            Self::Smooth { color, near, far } => (color, [near, far], false),
        }
    }
}
