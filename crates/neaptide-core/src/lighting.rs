//! The host's light. Radiance is linear and in the units of the host's colour target.

use std::f32::consts::TAU;

use glam::{DMat4, Vec2, Vec3, Vec4};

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
    /// The share of far water that drifting clouds shade, from 0 to 1. The sun stays on the water round the camera.
    pub cloud_shade: f32,
    /// Fog that is in the host's colour already. A host that fogs after the water leaves this out.
    pub fog: Option<Fog>,
    /// Such fog of any law. It takes the place of `fog`.
    pub fog_table: Option<FogTable>,
    /// Point and spot lights. Each view uses the 16 that are brightest at its camera, of those that reach into it.
    pub lights: Vec<Light>,
}

impl Lighting {
    /// The same radiance from every direction, and no sun.
    pub fn uniform(radiance: Vec3) -> Self {
        let (environment_scale, lights) = (radiance, Vec::new());
        let (sun, environment, shadows, cloud_shade, fog, fog_table) = Default::default();
        Self { sun, environment, environment_scale, shadows, cloud_shade, fog, fog_table, lights }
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
    /// For cascades that share the first layer: each one's left, top, width and height, in shares of the texture.
    pub tiles: Vec<Vec4>,
}

impl Shadows {
    /// One matrix for each layer of `maps`.
    pub fn new(maps: wgpu::TextureView, clip_from_world: Vec<DMat4>) -> Self {
        Self { maps, clip_from_world, tiles: Vec::new() }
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

/// What the host's fog does to light on its way to the camera, from points on level rings round it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FogTable {
    /// `Rgba16Float`, with `COPY_SRC`. A texel has the radiance that the fog adds, and in alpha the share that it lets
    /// through. It has a row for each ring, and side by side a slice of [`FogTable::BEARINGS`] columns for each height.
    pub texture: wgpu::Texture,
    /// The y of the first slice and of the last, in the host's coordinates. The others lie evenly between them.
    pub heights: [f64; 2],
}

impl FogTable {
    /// The columns of a slice. The last is the first again.
    pub const BEARINGS: u32 = 64;
    /// The rows.
    pub const RINGS: u32 = 192;
    /// Side by side.
    pub const MOST_SLICES: u32 = 8;
    /// The first ring's radius in metres, and how many rings it takes to double.
    #[doc(hidden)]
    pub const SPACING: Vec2 = Vec2::new(0.25, 11.0);

    /// One slice is enough for water at one level.
    pub fn new(texture: wgpu::Texture, heights: [f64; 2]) -> Self {
        Self { texture, heights }
    }

    /// The x and z of a slice's texel, from the camera.
    pub fn place(column: u32, row: u32) -> Vec2 {
        let turn = column as f32 / (Self::BEARINGS - 1) as f32 - 0.5;
        crate::unit(TAU * turn).as_vec2() * Self::SPACING.x * (row as f32 / Self::SPACING.y).exp2()
    }
}
