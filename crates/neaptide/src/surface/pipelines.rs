//! The pipelines that draw into the host's target. They share one shader and three bind groups.

use neaptide_sim::internal::Layout;
use wgpu::{BindingType, BlendComponent, BlendFactor, BlendState, ComputePipeline, Face, RenderPipeline, ShaderStages};

use super::Tile;
use super::base::{Base, Draw};
use super::deferred::{Deferred, FACES};
use super::layouts::{extend_layout, layouts};
use super::plumes::PlumePipelines;
use crate::TargetFormat;
use crate::gpu::{self, Compiler, Depth, Lazy, wgsl};
use crate::river::STRETCH_LAYOUT;

pub(crate) const TILE_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Tile>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Sint32x3],
};
const OVER: Option<BlendState> = Some(BlendState::ALPHA_BLENDING);
const PRODUCT: BlendComponent =
    BlendComponent { src_factor: BlendFactor::Zero, dst_factor: BlendFactor::Src, ..BlendComponent::REPLACE };
const SUM: BlendComponent = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };
const MULTIPLY: Option<BlendState> = Some(BlendState { color: PRODUCT, alpha: PRODUCT });
const ADD: Option<BlendState> = Some(BlendState { color: SUM, alpha: BlendComponent::REPLACE });

pub(crate) struct Pipelines {
    pub view_layout: wgpu::BindGroupLayout,
    pub body_layout: wgpu::BindGroupLayout,
    pub shape_layout: wgpu::BindGroupLayout,
    pub level: Passes,
    pub puffs: Lazy<RenderPipeline>,
    pub droplets: Lazy<RenderPipeline>,
    /// Clears a viewport to black, and needs no bind group.
    pub blank: Lazy<RenderPipeline>,
    /// From the first world that has an ocean over a bed.
    pub surf: Option<SurfPipelines>,
    /// From the first world that has a river.
    pub river: Option<RiverPipelines>,
    builder: Builder,
}

/// The top and the underside of a surface.
pub(crate) type Faces = [Lazy<RenderPipeline>; 2];

/// What draws the surface itself.
pub(crate) enum Sheet {
    /// Shaded as it is drawn.
    Forward(Faces),
    /// One pipeline draws either side into the deferred faces, and each side has a kernel that shades them.
    Deferred(Lazy<RenderPipeline>, [Lazy<ComputePipeline>; 2]),
}

/// What changes the look of the host's scene.
pub(crate) enum Overlay {
    /// With four samples, stages that blend, one after another.
    Blended(Vec<Lazy<RenderPipeline>>),
    /// With one, a kernel of the deferred pass.
    Computed(Lazy<ComputePipeline>),
}

/// What draws one kind of body.
pub(crate) struct Passes {
    pub sheet: Sheet,
    /// If it is blended, one stage dims each sample and the next adds the glow.
    pub submerged: Overlay,
    pub meniscus: Lazy<RenderPipeline>,
}

pub(crate) struct SurfPipelines {
    pub passes: Passes,
    pub puffs: Lazy<RenderPipeline>,
    pub plumes: PlumePipelines,
    pub sand: Overlay,
}

pub(crate) struct RiverPipelines {
    pub passes: Passes,
    /// In the material of the body that the river joins.
    pub mouth: Faces,
}

struct Builder {
    base: Base,
    layout: wgpu::PipelineLayout,
    deferred: Option<Deferred>,
}

impl Pipelines {
    pub fn new(compiler: &mut Compiler, format: &TargetFormat) -> Self {
        let device = &compiler.device.clone();
        let [view_layout, body_layout, shape_layout] = layouts(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("water surface"),
            bind_group_layouts: &[Some(&view_layout), Some(&body_layout), Some(&shape_layout)],
            ..Default::default()
        });
        let module = gpu::shader(device, "water surface", wgsl!("surface_main"));
        let blank = Draw::new(["fill_vertex", "blank_fragment"], Depth::Ignored, format.color.into());
        let base =
            Base { module, format: *format, groups: [&view_layout, &body_layout, &shape_layout].map(Clone::clone) };
        let blank = base.raster(compiler, None, blank);
        let deferred = (format.sample_count == 1).then(|| Deferred::new(compiler, &base));
        let builder = Builder { base, layout, deferred };
        let marks = Some((crate::wake::MARK_LAYOUT, None));
        Self {
            level: builder.level(compiler, "surface_vertex", ""),
            puffs: builder.build(compiler, ["puff_vertex", "puff_fragment"], None, Depth::Tested, OVER),
            droplets: builder.build(compiler, ["droplet_vertex", "droplet_fragment"], marks, Depth::Tested, OVER),
            blank,
            surf: None,
            river: None,
            builder,
            view_layout,
            body_layout,
            shape_layout,
        }
    }

    /// `None` with four samples, where everything is shaded as it is drawn.
    pub fn deferred(&self) -> Option<&Deferred> {
        self.builder.deferred.as_ref()
    }

    /// A fourth bind group's layout, which has one binding, and that of pipelines with the surface's three and it.
    pub fn layout_with(
        &self,
        device: &wgpu::Device,
        label: &str,
        visibility: ShaderStages,
        ty: BindingType,
    ) -> (wgpu::BindGroupLayout, wgpu::PipelineLayout) {
        let groups = [&self.view_layout, &self.body_layout, &self.shape_layout];
        extend_layout(device, label, &groups, visibility, &[(0, ty)])
    }

    /// Adds what a world needs and no earlier one did.
    pub fn prepare(&mut self, compiler: &mut Compiler, world: &Layout) {
        let builder = &self.builder;
        if self.surf.is_none() && world.entries.iter().any(|entry| entry.body.coast().is_some()) {
            self.surf = Some(SurfPipelines {
                passes: builder.level(compiler, "surf_vertex", "surf_"),
                puffs: builder.build(compiler, ["surf_puff_vertex", "puff_fragment"], None, Depth::Tested, OVER),
                plumes: PlumePipelines::new(compiler, &builder.base),
                sand: builder.overlay(compiler, "sand_kernel", ["fill_vertex", "sand_fragment"], &[MULTIPLY]),
            });
        }
        if self.river.is_none() && world.entries.iter().any(|entry| entry.river.is_some()) {
            let faces = builder.faces(compiler, "ribbon_vertex", "stream_", &STRETCH_LAYOUT, Depth::Overlaid);
            self.river = Some(RiverPipelines {
                passes: builder.passes(compiler, "stream_", Sheet::Forward(faces)),
                mouth: builder.faces(compiler, "ribbon_vertex", "mouth_", &STRETCH_LAYOUT, Depth::Written),
            });
        }
    }
}

impl Builder {
    /// `mesh` is the layout of the instances, and the face that is culled.
    fn build(
        &self,
        compiler: &mut Compiler,
        entry_points: [&str; 2],
        mesh: Option<(wgpu::VertexBufferLayout<'static>, Option<Face>)>,
        depth: Depth,
        blend: Option<BlendState>,
    ) -> Lazy<RenderPipeline> {
        let target = wgpu::ColorTargetState { blend, ..self.base.format.color.into() };
        self.base.raster(compiler, Some(&self.layout), Draw { mesh, ..Draw::new(entry_points, depth, target) })
    }

    /// `kind` starts the names of one kind of body's entry points in `main.wesl`.
    fn faces(
        &self,
        compiler: &mut Compiler,
        vertex: &str,
        kind: &str,
        instances: &wgpu::VertexBufferLayout<'static>,
        depth: Depth,
    ) -> Faces {
        let blend = OVER.filter(|_| depth == Depth::Overlaid);
        [("top", Face::Back), ("underside", Face::Front)].map(|(face, cull)| {
            let fragment = format!("{kind}{face}_fragment");
            self.build(compiler, [vertex, fragment.as_str()], Some((instances.clone(), Some(cull))), depth, blend)
        })
    }

    /// For a lake or an ocean.
    fn level(&self, compiler: &mut Compiler, vertex: &str, kind: &str) -> Passes {
        let Some(deferred) = &self.deferred else {
            let faces = self.faces(compiler, vertex, kind, &TILE_LAYOUT, Depth::Written);
            return self.passes(compiler, kind, Sheet::Forward(faces));
        };
        let faces = Draw::new([vertex, "face_fragment"], Depth::Written, FACES.into());
        let faces = Draw { mesh: Some((TILE_LAYOUT, Some(Face::Back))), ..faces };
        let faces = self.base.raster(compiler, Some(&self.layout), faces);
        let kernels =
            ["top", "underside"].map(|side| deferred.kernel(compiler, &self.base, &format!("{kind}{side}_kernel")));
        self.passes(compiler, kind, Sheet::Deferred(faces, kernels))
    }

    fn overlay(
        &self,
        compiler: &mut Compiler,
        kernel: &str,
        entry_points: [&str; 2],
        blends: &[Option<BlendState>],
    ) -> Overlay {
        if let Some(deferred) = &self.deferred {
            return Overlay::Computed(deferred.kernel(compiler, &self.base, kernel));
        }
        let stages = blends.iter().map(|blend| self.build(compiler, entry_points, None, Depth::Ignored, *blend));
        Overlay::Blended(stages.collect())
    }

    fn passes(&self, compiler: &mut Compiler, kind: &str, sheet: Sheet) -> Passes {
        let [lens, kernel, samples] =
            ["lens_vertex", "submerged_kernel", "samples_fragment"].map(|name| format!("{kind}{name}"));
        Passes {
            sheet,
            submerged: self.overlay(compiler, &kernel, [lens.as_str(), samples.as_str()], &[MULTIPLY, ADD]),
            meniscus: self.build(compiler, [lens.as_str(), "meniscus_fragment"], None, Depth::Written, OVER),
        }
    }
}
