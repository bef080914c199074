//! The host's targets, and the checks on them.

use glam::UVec2;
use neaptide_core::{Error, Fog, FogTable, Lighting};
use wgpu::{TextureFormat, TextureSampleType, TextureUsages, TextureView};

use super::{DepthConvention, Motion, PlacedMask, Wakes};
use crate::gpu::HostTargets;
use crate::gpu::shaders::SHADOW_MAPS;

pub(super) const FILTERED: TextureSampleType = TextureSampleType::Float { filterable: true };

/// The targets that the water is compiled ahead for. A frame may have others, in the same convention: they share the waves,
/// and have pipelines of their own.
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
    /// Of the target in [`Frame::motion`]: floats with two or four channels.
    pub motion: Option<TextureFormat>,
    /// Of the target in [`Frame::normals`]: `Rgba16Float`, or `Rgb10a2Unorm`.
    pub normals: Option<TextureFormat>,
}

impl TargetFormat {
    /// Targets with one sample, and neither motion vectors nor normals.
    pub fn new(color: TextureFormat, depth: TextureFormat, convention: DepthConvention) -> Self {
        Self { color, depth, convention, sample_count: 1, motion: None, normals: None }
    }

    pub(crate) fn targets(&self) -> HostTargets {
        let Self { color, depth, convention, sample_count, motion, normals } = *self;
        let (nearer, no_farther) = (convention.nearer(), convention.no_farther());
        HostTargets { color: Some(color), depth, motion, normals, sample_count, nearer, no_farther }
    }

    pub(crate) fn check(&self, features: wgpu::Features) -> Result<(), Error> {
        use TextureFormat::{Rg11b10Ufloat, Rg16Float, Rg32Float, Rgb10a2Unorm, Rgba16Float, Rgba32Float};
        let Self { color, depth, convention, sample_count, motion, normals } = *self;
        let is_refused = |format: &TextureFormat| {
            let allowed = format.guaranteed_format_features(features);
            !allowed.allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT)
                || !allowed.flags.sample_count_supported(sample_count)
        };
        let problem = if ![Rgba16Float, Rg11b10Ufloat].contains(&color) {
            format!("the colour target is {color:?}, but water needs linear HDR colour: use Rgba16Float")
        } else if !depth.has_depth_aspect() {
            format!("the depth target is {depth:?}, which holds no depth: use Depth32Float")
        } else if convention == DepthConvention::Logarithmic {
            "the water cannot read or write logarithmic depth: use reversed depth in Depth32Float, which reaches as far"
                .into()
        } else if let Some(motion) = motion.filter(|it| ![Rg16Float, Rgba16Float, Rg32Float, Rgba32Float].contains(it))
        {
            format!("the motion target is {motion:?}, but motion vectors need two channels of floats: use Rg16Float")
        } else if let Some(normals) = normals.filter(|it| ![Rgba16Float, Rgb10a2Unorm].contains(it)) {
            format!("the target of normals is {normals:?}: use Rgba16Float")
        } else if ![1, 4].contains(&sample_count) {
            format!("the sample count is {sample_count}: use 1 or 4")
        } else if let Some(refused) = [color].into_iter().chain(motion).find(is_refused) {
            format!("this device cannot draw to {refused:?} with {sample_count} samples: use Rgba16Float")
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

/// The light that opaque objects give of themselves, drawn alone from the view's camera. Without it, all that no lamp
/// accounts for is taken to be daylight, and dims with depth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emission {
    /// Linear radiance: all of an unlit object's, and the emissive part of a lit one's.
    pub color: TextureView,
    /// In the target's convention. Only glowing objects need be in it: the scene's own depth hides what it should.
    pub depth: TextureView,
}

impl Emission {
    /// Both need `TEXTURE_BINDING` and one sample. They cover the view, at any size.
    pub fn new(color: TextureView, depth: TextureView) -> Self {
        Self { color, depth }
    }
}

/// One view's scene so far.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The opaque scene and the sky. It needs `RENDER_ATTACHMENT`, and `TEXTURE_BINDING` unless there is `resolved`.
    pub color: &'a TextureView,
    /// Their depth, with both of those usages. The sky is left at the far plane.
    pub depth: &'a TextureView,
    /// Sun, sky, lights and fog.
    pub lighting: &'a Lighting,
    /// One for each mirror that [`Water::plan`](crate::Water::plan) asked for, in order.
    pub mirrors: &'a [MirrorImage],
    /// What glows under the water.
    pub emission: Option<&'a Emission>,
    /// What has disturbed the water.
    pub wakes: Option<&'a Wakes>,
    /// The hulls that the surface stays out of.
    pub masks: &'a [PlacedMask],
    /// The top left pixel of the view in larger targets. The camera's size is the view's, and nothing outside it is
    /// read or written.
    pub viewport: Option<UVec2>,
    /// With four samples: `color` as the host has resolved it, which is read in its place. It needs `TEXTURE_BINDING`.
    /// The water never writes it, so resolve again afterwards.
    pub resolved: Option<&'a TextureView>,
    /// Where to write motion vectors.
    pub motion: Option<Motion<'a>>,
    /// Where to write each pixel of water's normal, in the host's coordinates, and in the fourth channel its body's
    /// place among the world's, from 1 to 2048. `Rgb10a2Unorm` gets the normal alone, mapped to 0..1. Other pixels are
    /// kept. It needs `RENDER_ATTACHMENT`, and the size and the samples of the depth target.
    pub normals: Option<&'a TextureView>,
    /// The x, y, width and height of the only pixels of the targets to write.
    pub scissor: Option<[u32; 4]>,
    /// Writes only depth, motion vectors and normals, at a fraction of the cost. It needs no mirrors, and `color` may be
    /// any texture of floats that has the size and the samples of the depth.
    pub is_prepass: bool,
    /// Lets `color` be `Rgba8Unorm` or `Rgba8UnormSrgb`. They are refused otherwise, as they seldom hold linear light.
    pub allows_8_bits: bool,
}

impl<'a> Frame<'a> {
    /// The parts that every frame has.
    pub fn new(
        color: &'a TextureView,
        depth: &'a TextureView,
        lighting: &'a Lighting,
        mirrors: &'a [MirrorImage],
    ) -> Self {
        Self {
            color,
            depth,
            lighting,
            mirrors,
            emission: None,
            wakes: None,
            masks: &[],
            viewport: None,
            resolved: None,
            motion: None,
            normals: None,
            scissor: None,
            is_prepass: false,
            allows_8_bits: false,
        }
    }

    /// That of its targets.
    pub(crate) fn format(&self, convention: DepthConvention) -> TargetFormat {
        let of = |view: &TextureView| view.texture().format();
        let (motion, normals) = (self.motion.map(|motion| of(motion.target)), self.normals.map(of));
        let sample_count = self.depth.texture().sample_count();
        TargetFormat { sample_count, motion, normals, ..TargetFormat::new(of(self.color), of(self.depth), convention) }
    }

    /// What its pipelines draw into. `format` is its own.
    pub(crate) fn targets(&self, format: &TargetFormat) -> HostTargets {
        HostTargets { color: (!self.is_prepass).then_some(format.color), ..format.targets() }
    }

    /// `format` is its own.
    pub(crate) fn check(&self, features: wgpu::Features, format: &TargetFormat, size: UVec2) -> Result<(), Error> {
        let is_8_bit = matches!(format.color, TextureFormat::Rgba8Unorm | TextureFormat::Rgba8UnormSrgb);
        let is_excused = self.is_prepass || self.allows_8_bits && is_8_bit;
        TargetFormat { color: if is_excused { TextureFormat::Rgba16Float } else { format.color }, ..*format }
            .check(features)?;
        let (drawn, read, samples) =
            (TextureUsages::RENDER_ATTACHMENT, TextureUsages::TEXTURE_BINDING, format.sample_count);
        let color_usage = if self.resolved.is_some() { drawn } else { drawn | read };
        self.check_target("colour target", self.color, color_usage, (format.color, samples), size)?;
        self.check_target("depth target", self.depth, drawn | read, (format.depth, samples), size)?;
        if let Some(resolved) = self.resolved {
            require(samples > 1, || "the targets have one sample: leave `resolved` out".into())?;
            self.check_target("resolved colour", resolved, read, (format.color, 1), size)?;
        }
        if let Some((motion, own)) = self.motion.as_ref().zip(format.motion) {
            self.check_target("motion target", motion.target, drawn, (own, samples), size)?;
            if !(motion.previous.is_finite() && motion.scale.is_finite()) {
                return Err(Error::Usage(
                    "the motion's previous camera or scale has a NaN or an infinite number".into(),
                ));
            }
        }
        if let Some((normals, own)) = self.normals.zip(format.normals) {
            self.check_target("target of normals", normals, drawn, (own, samples), size)?;
        }
        for mirror in self.mirrors {
            check_sampled(features, "mirror's colour", &mirror.color, FILTERED)?;
            mirror
                .depth
                .iter()
                .try_for_each(|it| check_sampled(features, "mirror's depth", it, TextureSampleType::Depth))?;
        }
        if let Some(emission) = self.emission {
            check_sampled(features, "emission's colour", &emission.color, FILTERED)?;
            check_sampled(features, "emission's depth", &emission.depth, TextureSampleType::Depth)?;
        }
        check_lighting(self.lighting, features)
    }

    /// `expected` is the format and the number of samples, and `size` is the camera's.
    fn check_target(
        &self,
        name: &str,
        view: &TextureView,
        usage: TextureUsages,
        expected: (TextureFormat, u32),
        size: UVec2,
    ) -> Result<(), Error> {
        let texture = view.texture();
        check_usage(name, texture, usage)?;
        let found = (texture.format(), texture.sample_count());
        require(found == expected, || {
            let [found, expected] = [found, expected].map(|(format, count)| format!("{format:?} with {count} samples"));
            format!("the {name} is {found}, but to match the others it must be {expected}")
        })?;
        let [found, whole] = [texture, self.color.texture()].map(|it| UVec2::new(it.width(), it.height()));
        let Some(corner) = self.viewport else {
            return require(found == size, || {
                format!("the {name} is {found} pixels, but the camera's size is {size}: match them, or set a viewport")
            });
        };
        require(found == whole, || format!("the {name} is {found} pixels, but the colour target is {whole}"))?;
        require(corner.saturating_add(size).cmple(found).all(), || {
            format!("the viewport at {corner}, with the camera's size of {size}, leaves the {name} of {found} pixels")
        })
    }
}

pub(crate) fn check_lighting(lighting: &Lighting, features: wgpu::Features) -> Result<(), Error> {
    let sun = lighting.sun.iter().flat_map(|sun| [sun.direction, sun.irradiance]);
    if !sun.chain([lighting.environment_scale]).all(|vector| vector.is_finite()) {
        return Err(Error::Usage("the sun or the environment's scale has a NaN or an infinite number".into()));
    }
    neaptide_sim::check::check_range("cloud_shade", [lighting.cloud_shade.into()], 0.0..=1.0, "")?;
    // Fog that is complete at infinity is clear air.
    if lighting.fog.map(Fog::parts).is_some_and(|(color, [a, b], _)| !color.is_finite() || a.is_nan() || b.is_nan()) {
        return Err(Error::Usage("the fog has a NaN, or an infinite colour".into()));
    }
    for (index, light) in lighting.lights.iter().enumerate() {
        if let Some(problem) = light.problem() {
            return Err(Error::Usage(format!("light {index} {problem}")));
        }
    }
    if let Some(environment) = &lighting.environment {
        check_sampled(features, "environment", environment, FILTERED)?;
        require(environment.texture().depth_or_array_layers() % 6 == 0, || {
            "the environment must be a cube map".into()
        })?;
    }
    if let Some(FogTable { texture, heights, .. }) = &lighting.fog_table {
        check_usage("fog's table", texture, TextureUsages::COPY_SRC)?;
        let (columns, rows) = (FogTable::BEARINGS, FogTable::RINGS);
        let is_shaped = texture.width() % columns == 0
            && texture.width() <= FogTable::MOST_SLICES * columns
            && texture.height() == rows
            && texture.depth_or_array_layers() == 1;
        let is_plain = texture.format() == TextureFormat::Rgba16Float && texture.sample_count() == 1;
        require(is_shaped && is_plain && heights.iter().all(|it| it.is_finite()), || {
            format!(
                "the fog's table must be Rgba16Float, in up to {} slices of {columns} by {rows} texels, at finite heights",
                FogTable::MOST_SLICES
            )
        })?;
    }
    if let Some(shadows) = &lighting.shadows {
        check_sampled(features, "shadow map", &shadows.maps, TextureSampleType::Depth)?;
        let layers = shadows.maps.texture().depth_or_array_layers() as usize;
        let most = if shadows.tiles.is_empty() { layers } else { shadows.tiles.len() }.min(SHADOW_MAPS as usize);
        let count = shadows.clip_from_world.len();
        require(count <= most, || format!("the shadows have {count} matrices, but there is room for {most}"))?;
        if !shadows.clip_from_world.iter().all(|matrix| matrix.is_finite()) {
            return Err(Error::Usage("a shadow matrix has a NaN or an infinite number".into()));
        }
    }
    Ok(())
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

pub(super) fn check_sampled(
    features: wgpu::Features,
    name: &str,
    view: &TextureView,
    kind: TextureSampleType,
) -> Result<(), Error> {
    let texture = view.texture();
    check_usage(name, texture, TextureUsages::TEXTURE_BINDING)?;
    require(texture.sample_count() == 1, || format!("the {name} is multisampled: resolve it first"))?;
    let format = texture.format();
    let aspect = (kind == TextureSampleType::Depth).then_some(wgpu::TextureAspect::DepthOnly);
    require(format.sample_type(aspect, Some(features)) == Some(kind), || {
        let fix = if kind == TextureSampleType::Depth { "Depth32Float" } else { "Rgba16Float" };
        format!("the {name} is {format:?}, which cannot be sampled as it must be: use {fix}")
    })
}
