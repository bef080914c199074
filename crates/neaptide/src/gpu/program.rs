//! Descriptions of pipelines.

use wgpu::{BlendState, ColorTargetState, ColorWrites, CompareFunction, TextureFormat};

use super::GroupLayout;
use super::shaders::{CLIPPED, DECLARATIONS, MOTION, NORMALS, PREPASS};

pub struct Shader {
    pub label: &'static str,
    /// A bit for each of [`DECLARATIONS`] that it has, so that a program holds those that shaders share only once.
    pub declarations: &'static [u8],
    /// Whether it has the constant `FEATURES`.
    pub is_varied: bool,
    pub groups: &'static [Option<&'static GroupLayout>],
}

impl Shader {
    pub fn source(&self) -> String {
        let has = |index: &usize| self.declarations.get(index / 8).is_some_and(|bits| bits >> (index % 8) & 1 != 0);
        DECLARATIONS.split_inclusive("\n\n").enumerate().filter(|it| has(&it.0)).map(|it| it.1).collect()
    }

    /// Without the counter that wgpu adds to each loop, which costs a coast an eighth of its time.
    #[expect(unsafe_code, reason = "wgpu cannot tell that a loop ends")]
    pub fn module(&self, device: &wgpu::Device) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(self.source().into());
        let checks = wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..wgpu::ShaderRuntimeChecks::checked() };
        // SAFETY: the source is this crate's own, and each of its loops ends for any input, NaN included.
        unsafe {
            device
                .create_shader_module_trusted(wgpu::ShaderModuleDescriptor { label: Some(self.label), source }, checks)
        }
    }
}

pub struct Kernel {
    pub shader: &'static Shader,
    pub entry_point: &'static str,
}

pub struct Raster {
    pub shader: &'static Shader,
    /// The vertex shader, and the fragment shader, which names the pipeline.
    pub entry_points: [&'static str; 2],
    /// The fragment shader for several samples, if that is another.
    pub multisampled: Option<&'static str>,
    pub instances: Option<wgpu::VertexBufferLayout<'static>>,
    pub cull: Option<wgpu::Face>,
    pub target: Target,
    pub blend: Option<BlendState>,
    /// Of those in `features.wesl`: what it always has, and what it has only if a draw needs it.
    pub features: u32,
    pub optional: u32,
}

#[derive(Clone, Copy)]
pub enum Program {
    Kernel(&'static Kernel),
    /// With the features that it is built for.
    Raster(&'static Raster, u32),
}

#[derive(Clone, Copy)]
pub enum Target {
    /// One of the water's own textures.
    Own(TextureFormat),
    /// The host's colour.
    Overlay(Depth),
    /// All of the host's targets.
    Surface(Depth),
}

/// What is done with the host's depth.
#[derive(Clone, Copy)]
pub enum Depth {
    Ignored,
    Tested,
    Written,
    /// Written, and passed by a surface that is drawn again.
    Overlaid,
}

#[derive(Clone, Copy, PartialEq)]
pub struct HostTargets {
    /// A prepass has none.
    pub color: Option<TextureFormat>,
    pub depth: TextureFormat,
    pub motion: Option<TextureFormat>,
    pub normals: Option<TextureFormat>,
    pub sample_count: u32,
    pub nearer: CompareFunction,
    pub no_farther: CompareFunction,
}

pub mod blends {
    use wgpu::{BlendComponent, BlendFactor, BlendState};

    const PRODUCT: BlendComponent =
        BlendComponent { src_factor: BlendFactor::Zero, dst_factor: BlendFactor::Src, ..BlendComponent::REPLACE };
    const SUM: BlendComponent = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };

    pub const OVER: Option<BlendState> = Some(BlendState::ALPHA_BLENDING);
    pub const MULTIPLY: Option<BlendState> = Some(BlendState { color: PRODUCT, alpha: PRODUCT });
    pub const ADD: Option<BlendState> = Some(BlendState { color: SUM, alpha: SUM });
    pub const ADD_COLOR: Option<BlendState> = Some(BlendState { color: SUM, alpha: BlendComponent::REPLACE });
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Kernel(a), Self::Kernel(b)) => std::ptr::eq(a, b),
            (Self::Raster(a, first), Self::Raster(b, second)) => std::ptr::eq(a, b) && first == second,
            _ => false,
        }
    }
}

impl HostTargets {
    /// Which of them there are, as features.
    pub fn features(&self) -> u32 {
        self.motion.map_or(0, |_| MOTION) | self.normals.map_or(0, |_| NORMALS) | self.color.map_or(PREPASS, |_| 0)
    }
}

impl Raster {
    /// It has no vertex buffer, no culling and no blending, and the code of every feature of a body.
    pub const fn new(shader: &'static Shader, entry_points: [&'static str; 2], target: Target) -> Self {
        let features = CLIPPED - 1;
        Self {
            shader,
            entry_points,
            multisampled: None,
            instances: None,
            cull: None,
            target,
            blend: None,
            features,
            optional: 0,
        }
    }

    /// The features of the pipeline that has just what a draw needs, and the targets that it is for, if the host's.
    pub(super) fn variant(&self, needs: u32, host: HostTargets) -> (u32, Option<HostTargets>) {
        let host = (!matches!(self.target, Target::Own(_))).then_some(host);
        (self.features | needs & self.optional | host.map_or(0, |host| host.features()), host)
    }

    pub(super) fn color_targets(&self, host: &HostTargets) -> Vec<Option<ColorTargetState>> {
        let color = |format: TextureFormat| ColorTargetState { blend: self.blend, ..format.into() };
        if let Target::Own(format) = self.target {
            return vec![Some(color(format))];
        }
        let extra = |format: Option<TextureFormat>, mask: ColorWrites| {
            let write_mask = if matches!(self.target, Target::Surface(_)) { mask } else { ColorWrites::empty() };
            format.map(|format| ColorTargetState { write_mask, ..format.into() })
        };
        let mut targets = vec![
            host.color.map(color),
            extra(host.motion, ColorWrites::RED | ColorWrites::GREEN),
            extra(host.normals, ColorWrites::ALL),
        ];
        while targets.pop_if(|last| last.is_none()).is_some() {}
        targets
    }

    pub(super) fn depth_state(&self, host: &HostTargets) -> Option<wgpu::DepthStencilState> {
        let (Target::Overlay(depth) | Target::Surface(depth)) = self.target else { return None };
        Some(wgpu::DepthStencilState {
            format: host.depth,
            depth_write_enabled: Some(matches!(depth, Depth::Written | Depth::Overlaid)),
            depth_compare: Some(match depth {
                Depth::Ignored => CompareFunction::Always,
                Depth::Tested | Depth::Written => host.nearer,
                Depth::Overlaid => host.no_farther,
            }),
            stencil: Default::default(),
            bias: Default::default(),
        })
    }
}
