//! How a view draws the water. Nothing here changes the height of a wave.

use glam::UVec2;
use neaptide_sim::{SettingsError, check::check_range};
use serde::{Deserialize, Serialize};

/// The settings of one view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RenderSettings {
    /// Trades detail for speed.
    pub quality: Quality,
    /// Scales a mirror's target, which in a large view the tier has reduced already.
    pub mirror_scale: f64,
    /// How many mirrors `reflection = "auto"` may ask for. Each costs the host one more scene render.
    pub auto_mirrors: u32,
    /// Whether the waves focus sunlight on what lies under them.
    pub caustics: bool,
    /// Whether a camera under water sees shafts of sunlight.
    pub light_shafts: bool,
    /// Whether crests and bows throw spray.
    pub spray: bool,
    /// The picture, or one of the terms that make it up.
    pub layer: Layer,
}

impl Default for RenderSettings {
    fn default() -> Self {
        Self {
            quality: Quality::default(),
            mirror_scale: 1.0,
            auto_mirrors: 1,
            caustics: true,
            light_shafts: true,
            spray: true,
            layer: Layer::default(),
        }
    }
}

impl RenderSettings {
    /// The size of a mirror's target, for a view of this size.
    pub fn mirror_size(&self, view: UVec2) -> UVec2 {
        let tier = (self.quality.mirror_rows() / f64::from(view.min_element())).clamp(0.5, 1.0);
        (view.as_dvec2() * self.mirror_scale * tier).round().as_uvec2().max(UVec2::ONE)
    }

    /// Checks the ranges.
    pub fn check(&self) -> Result<(), SettingsError> {
        check_range("mirror_scale", [self.mirror_scale], 0.05..=1.0, "")?;
        check_range("auto_mirrors", [self.auto_mirrors.into()], 0.0..=8.0, "")
    }
}

/// A tier of mesh density and reflection detail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Quality {
    /// For phones.
    Low,
    /// The default.
    #[default]
    Medium,
    /// For desktop GPUs.
    High,
    /// For stills.
    Ultra,
}

impl Quality {
    /// How wide the mesh's cells are at most, in pixels, where the waves would show wider ones.
    pub(crate) fn cell_pixels(self) -> f64 {
        [64.0, 32.0, 16.0, 10.0][self as usize]
    }

    /// A mirror has so many pixels along its shorter side, as far as that is from half of the view's to all.
    fn mirror_rows(self) -> f64 {
        [270.0, 540.0, 1080.0, 4320.0][self as usize]
    }

    /// The most places along a pixel at which a cascade's slopes are read. More keep distant waves sharp.
    pub(crate) fn slope_taps(self) -> f32 {
        [1.0, 3.0, 5.0, 7.0][self as usize]
    }

    /// Places along a ray at which shafts of light are read.
    pub(crate) fn shaft_steps(self) -> f32 {
        [8.0, 16.0, 20.0, 32.0][self as usize]
    }

    /// The size of the shafts' texture, for a view of this size.
    pub(crate) fn shaft_size(self, view: UVec2) -> UVec2 {
        let pixels = (view.min_element() / [135, 270, 360, 540][self as usize]).max(2);
        view.map(|side| side.div_ceil(pixels))
    }

    /// Texels along a level of whitecaps, for a picture of this height.
    pub(crate) fn whitecap_side(self, height: u32) -> u32 {
        (height * [20, 38, 50, 60][self as usize] / 100).next_multiple_of(32).clamp(128, 1024)
    }

    /// Texels along a tile of caustics, for a picture of this height.
    pub(crate) fn caustic_side(self, height: u32) -> u32 {
        (height / [8, 5, 3, 2][self as usize]).next_power_of_two().clamp(128, 512)
    }

    /// The shortest coarse step of a screen-space ray, as a share of the view's height.
    pub(crate) fn ssr_stride(self) -> f32 {
        1.0 / [24.0, 64.0, 128.0, 256.0][self as usize]
    }
}

/// What a view shows. Every layer but `final` is black where there is no water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Layer {
    /// The finished water.
    #[default]
    Final,
    /// Reflected radiance, before the Fresnel term.
    Reflection,
    /// Radiance from under the surface, before the Fresnel term.
    Refraction,
    /// The mirror's target, with no waves applied.
    Mirror,
    /// Where a screen-space ray hit: red and green are its place on the screen, blue its weight.
    SsrHits,
    /// The share of light that is reflected.
    Fresnel,
    /// Metres from the surface down to what is seen through it.
    WaterDepth,
    /// The normal, mapped from -1..1 to 0..1.
    Normals,
    /// The mesh, with a colour for each level.
    Clipmap,
    /// The share of each pixel that foam covers.
    Foam,
    /// White where a hull keeps the surface out, and dark grey elsewhere.
    Mask,
    /// The glints of the sun and the lights alone.
    Glitter,
    /// The factor by which the waves scale the sunlight on what is seen through them: 1 under flat water.
    Caustics,
}

impl Layer {
    /// Every layer, with its name in settings.
    pub const ALL: &[(Self, &str)] = &[
        (Self::Final, "final"),
        (Self::Reflection, "reflection"),
        (Self::Refraction, "refraction"),
        (Self::Mirror, "mirror"),
        (Self::SsrHits, "ssr-hits"),
        (Self::Fresnel, "fresnel"),
        (Self::WaterDepth, "water-depth"),
        (Self::Normals, "normals"),
        (Self::Clipmap, "clipmap"),
        (Self::Foam, "foam"),
        (Self::Mask, "mask"),
        (Self::Glitter, "glitter"),
        (Self::Caustics, "caustics"),
    ];

    /// Whether it holds light, which wants exposure and tone mapping, and not data.
    pub fn is_radiance(self) -> bool {
        matches!(self, Self::Final | Self::Reflection | Self::Refraction | Self::Mirror | Self::Glitter)
    }
}
