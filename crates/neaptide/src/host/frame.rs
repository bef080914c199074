//! The host's targets, and the checks on them.

use glam::UVec2;
use wgpu::{TextureFormat, TextureSampleType, TextureUsages, TextureView};

use super::{DepthConvention, Lighting, MAX_CASCADES};
use crate::{Error, PlacedMask, Wakes};

/// The targets that the water will draw into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TargetFormat {
    /// Linear radiance: `Rgba16Float` or `Rg11b10Ufloat`.
    pub color: TextureFormat,
    /// Any depth format.
    pub depth: TextureFormat,
    /// Which way depth runs.
    pub convention: DepthConvention,
    /// 1 or 4. The water draws into the multisampled target, and the host resolves it.
    pub sample_count: u32,
}

impl TargetFormat {
    /// Targets with one sample.
    pub fn new(color: TextureFormat, depth: TextureFormat, convention: DepthConvention) -> Self {
        Self { color, depth, convention, sample_count: 1 }
    }

    pub(crate) fn check(&self, device: &wgpu::Device) -> Result<(), Error> {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float};
        let Self { color, depth, sample_count, .. } = *self;
        let features = color.guaranteed_format_features(device.features());
        let problem = if ![Rgba16Float, Rg11b10Ufloat].contains(&color) {
            format!("the colour target is {color:?}, but water needs linear HDR colour: use Rgba16Float")
        } else if !depth.has_depth_aspect() {
            format!("the depth target is {depth:?}, which holds no depth: use Depth32Float")
        } else if ![1, 4].contains(&sample_count) {
            format!("the sample count is {sample_count}: use 1 or 4")
        } else if !features.allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT)
            || !features.flags.sample_count_supported(sample_count)
        {
            format!("this device cannot draw to {color:?} with {sample_count} samples: use Rgba16Float")
        } else {
            return Ok(());
        };
        Err(Error::Texture(problem))
    }
}

/// What the host has drawn for one [`Mirror`](crate::Mirror).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MirrorImage {
    /// Linear radiance, filterable, with the sky drawn in it.
    pub color: TextureView,
    /// With its depth, the waves bend far reflections more than near ones, as real waves do.
    pub depth: Option<TextureView>,
}

impl MirrorImage {
    /// Both need `TEXTURE_BINDING` and one sample.
    pub fn new(color: TextureView, depth: Option<TextureView>) -> Self {
        Self { color, depth }
    }
}

/// One view's scene so far.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The opaque scene and the sky. It needs `RENDER_ATTACHMENT` and `TEXTURE_BINDING`.
    pub color: &'a TextureView,
    /// Their depth, with the same usages. The sky is left at the far plane.
    pub depth: &'a TextureView,
    /// Sun, sky and fog.
    pub lighting: &'a Lighting,
    /// One for each mirror that [`Water::plan`](crate::Water::plan) asked for, in order.
    pub mirrors: &'a [MirrorImage],
    /// What has disturbed the water.
    pub wakes: Option<&'a Wakes>,
    /// The hulls that the surface stays out of.
    pub masks: &'a [PlacedMask],
}

impl<'a> Frame<'a> {
    /// The parts that every frame has.
    pub fn new(
        color: &'a TextureView,
        depth: &'a TextureView,
        lighting: &'a Lighting,
        mirrors: &'a [MirrorImage],
    ) -> Self {
        Self { color, depth, lighting, mirrors, wakes: None, masks: &[] }
    }

    pub(crate) fn check(&self, device: &wgpu::Device, format: &TargetFormat, size: UVec2) -> Result<(), Error> {
        for (name, view, expected) in
            [("colour target", self.color, format.color), ("depth target", self.depth, format.depth)]
        {
            let texture = view.texture();
            check_usage(name, texture, TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING)?;
            let found = (texture.format(), texture.sample_count());
            require(found == (expected, format.sample_count), || {
                format!("the {name} is {:?} with {} samples, but the water was made for {format:?}", found.0, found.1)
            })?;
            let found = UVec2::new(texture.width(), texture.height());
            require(found == size, || format!("the {name} is {found} pixels, but the camera's size is {size}"))?;
        }
        let color = TextureSampleType::Float { filterable: true };
        for mirror in self.mirrors {
            check_sampled(device, "mirror's colour", &mirror.color, color)?;
            mirror
                .depth
                .iter()
                .try_for_each(|it| check_sampled(device, "mirror's depth", it, TextureSampleType::Depth))?;
        }
        if let Some(environment) = &self.lighting.environment {
            check_sampled(device, "environment", environment, color)?;
            require(environment.texture().depth_or_array_layers() % 6 == 0, || {
                "the environment must be a cube map".into()
            })?;
        }
        if let Some(shadows) = &self.lighting.shadows {
            check_sampled(device, "shadow map", &shadows.maps, TextureSampleType::Depth)?;
            let most = MAX_CASCADES.min(shadows.maps.texture().depth_or_array_layers() as usize);
            let count = shadows.clip_from_world.len();
            require(count <= most, || format!("the shadows have {count} matrices, but there is room for {most}"))?;
        }
        Ok(())
    }
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Texture(message())) }
}

fn check_usage(name: &str, texture: &wgpu::Texture, needed: TextureUsages) -> Result<(), Error> {
    require(texture.usage().contains(needed), || {
        let missing: Vec<_> = (needed - texture.usage()).iter_names().map(|(name, _)| name).collect();
        format!("the {name} needs the usage {}: add it where the texture is created", missing.join(" and "))
    })
}

fn check_sampled(device: &wgpu::Device, name: &str, view: &TextureView, kind: TextureSampleType) -> Result<(), Error> {
    let texture = view.texture();
    check_usage(name, texture, TextureUsages::TEXTURE_BINDING)?;
    require(texture.sample_count() == 1, || format!("the {name} is multisampled: resolve it first"))?;
    let format = texture.format();
    let aspect = (kind == TextureSampleType::Depth).then_some(wgpu::TextureAspect::DepthOnly);
    require(format.sample_type(aspect, Some(device.features())) == Some(kind), || {
        let fix = if kind == TextureSampleType::Depth { "Depth32Float" } else { "Rgba16Float" };
        format!("the {name} is {format:?}, which cannot be sampled as it must be: use {fix}")
    })
}
