//! The pipelines that draw into the host's target. They share one shader and three bind groups.

use neaptide_sim::internal::Layout;
use wgpu::{BindingType, BlendComponent, BlendFactor, BlendState, ComputePipeline, Face, RenderPipeline, ShaderStages};

use super::Tile;
use super::base::Base;
use super::deferred::{Deferred, FACES};
use super::layouts::{extend_layout, layouts};
use super::plumes::PlumePipelines;
use crate::TargetFormat;
use crate::gpu::{self, Depth, Raster, wgsl};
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
    pub puffs: RenderPipeline,
    pub droplets: RenderPipeline,
    /// Clears a viewport to black, and needs no bind group.
    pub blank: RenderPipeline,
    /// From the first world that has an ocean over a bed.
    pub surf: Option<SurfPipelines>,
    /// From the first world that has a river.
    pub river: Option<RiverPipelines>,
    builder: Builder,
}

/// The top and the underside of a surface.
pub(crate) type Faces = [RenderPipeline; 2];

/// What draws the surface itself.
pub(crate) enum Sheet {
    /// Shaded as it is drawn.
    Forward(Faces),
    /// One pipeline draws either side into the deferred faces, and each side has a kernel that shades them.
    Deferred(RenderPipeline, [ComputePipeline; 2]),
}

/// What changes the look of the host's scene.
pub(crate) enum Overlay {
    /// With four samples, stages that blend, one after another.
    Blended(Vec<RenderPipeline>),
    /// With one, a kernel of the deferred pass.
    Computed(ComputePipeline),
}

/// What draws one kind of body.
pub(crate) struct Passes {
    pub sheet: Sheet,
    /// If it is blended, one stage dims each sample and the next adds the glow.
    pub submerged: Overlay,
    pub meniscus: RenderPipeline,
}

pub(crate) struct SurfPipelines {
    pub passes: Passes,
    pub puffs: RenderPipeline,
    pub plumes: PlumePipelines,
    pub sand: Overlay,
}

pub(crate) struct RiverPipelines {
    pub passes: Passes,
    /// In the material of the body that the river joins.
    pub mouth: Faces,
}

struct Builder {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    format: TargetFormat,
    deferred: Option<Deferred>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: &TargetFormat) -> Self {
        let [view_layout, body_layout, shape_layout] = layouts(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("water surface"),
            bind_group_layouts: &[Some(&view_layout), Some(&body_layout), Some(&shape_layout)],
            ..Default::default()
        });
        let module = gpu::shader(device, "water surface", &[gpu::SURFACE_WGSL, wgsl!("surface_main_own")].concat());
        let (entry_points, host) = (Some(["fill_vertex", "blank_fragment"]), Some((format, Depth::Ignored)));
        let blank = Raster { entry_points, host, ..Default::default() };
        let blank = blank.build(device, "water blank", &module, &[Some(format.color.into())]);
        let base = Base { module: &module, format, groups: [&view_layout, &body_layout, &shape_layout] };
        let deferred = (format.sample_count == 1).then(|| Deferred::new(device, &base));
        let builder = Builder { module, layout, format: *format, deferred };
        let marks = Some((crate::wake::MARK_LAYOUT, None));
        Self {
            level: builder.level(device, "surface_vertex", ""),
            puffs: builder.build(device, ["puff_vertex", "puff_fragment"], None, Depth::Tested, OVER),
            droplets: builder.build(device, ["droplet_vertex", "droplet_fragment"], marks, Depth::Tested, OVER),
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

    /// Compiles what a world needs and no earlier one did.
    pub fn prepare(&mut self, device: &wgpu::Device, world: &Layout) {
        let builder = &self.builder;
        if self.surf.is_none() && world.entries.iter().any(|entry| entry.body.coast().is_some()) {
            let groups = [&self.view_layout, &self.body_layout, &self.shape_layout];
            self.surf = Some(SurfPipelines {
                passes: builder.level(device, "surf_vertex", "surf_"),
                puffs: builder.build(device, ["surf_puff_vertex", "puff_fragment"], None, Depth::Tested, OVER),
                plumes: PlumePipelines::new(device, &Base { module: &builder.module, format: &builder.format, groups }),
                sand: builder.overlay(device, "sand_kernel", ["fill_vertex", "sand_fragment"], &[MULTIPLY]),
            });
        }
        if self.river.is_none() && world.entries.iter().any(|entry| entry.river.is_some()) {
            let faces = builder.faces(device, "ribbon_vertex", "stream_", &STRETCH_LAYOUT, Depth::Overlaid);
            self.river = Some(RiverPipelines {
                passes: builder.passes(device, "stream_", Sheet::Forward(faces)),
                mouth: builder.faces(device, "ribbon_vertex", "mouth_", &STRETCH_LAYOUT, Depth::Written),
            });
        }
    }
}

impl Builder {
    /// `mesh` is the layout of the instances, and the face that is culled.
    fn build(
        &self,
        device: &wgpu::Device,
        entry_points: [&str; 2],
        mesh: Option<(wgpu::VertexBufferLayout, Option<Face>)>,
        depth: Depth,
        blend: Option<BlendState>,
    ) -> RenderPipeline {
        let (instances, cull) = mesh.map_or((None, None), |(instances, cull)| (Some(instances), cull));
        let (layout, host) = (Some(&self.layout), Some((&self.format, depth)));
        let raster = Raster { layout, entry_points: Some(entry_points), instances, cull, host };
        let target = wgpu::ColorTargetState { blend, ..self.format.color.into() };
        raster.build(device, entry_points[1], &self.module, &[Some(target)])
    }

    /// `kind` starts the names of one kind of body's entry points in `main.wesl`.
    fn faces(
        &self,
        device: &wgpu::Device,
        vertex: &str,
        kind: &str,
        instances: &wgpu::VertexBufferLayout,
        depth: Depth,
    ) -> Faces {
        let blend = OVER.filter(|_| depth == Depth::Overlaid);
        [("top", Face::Back), ("underside", Face::Front)].map(|(face, cull)| {
            let fragment = format!("{kind}{face}_fragment");
            self.build(device, [vertex, fragment.as_str()], Some((instances.clone(), Some(cull))), depth, blend)
        })
    }

    /// For a lake or an ocean.
    fn level(&self, device: &wgpu::Device, vertex: &str, kind: &str) -> Passes {
        let Some(deferred) = &self.deferred else {
            let faces = self.faces(device, vertex, kind, &TILE_LAYOUT, Depth::Written);
            return self.passes(device, kind, Sheet::Forward(faces));
        };
        let faces = Raster {
            layout: Some(&self.layout),
            entry_points: Some([vertex, "face_fragment"]),
            instances: Some(TILE_LAYOUT),
            cull: Some(Face::Back),
            host: Some((&self.format, Depth::Written)),
        };
        let faces = faces.build(device, "water faces", &self.module, &[Some(FACES.into())]);
        let kernel = |side: &str| deferred.kernel(device, &self.module, &format!("{kind}{side}_kernel"));
        self.passes(device, kind, Sheet::Deferred(faces, ["top", "underside"].map(kernel)))
    }

    fn overlay(
        &self,
        device: &wgpu::Device,
        kernel: &str,
        entry_points: [&str; 2],
        blends: &[Option<BlendState>],
    ) -> Overlay {
        if let Some(deferred) = &self.deferred {
            return Overlay::Computed(deferred.kernel(device, &self.module, kernel));
        }
        let stages = blends.iter().map(|blend| self.build(device, entry_points, None, Depth::Ignored, *blend));
        Overlay::Blended(stages.collect())
    }

    fn passes(&self, device: &wgpu::Device, kind: &str, sheet: Sheet) -> Passes {
        let [lens, kernel, samples] =
            ["lens_vertex", "submerged_kernel", "samples_fragment"].map(|name| format!("{kind}{name}"));
        Passes {
            sheet,
            submerged: self.overlay(device, &kernel, [lens.as_str(), samples.as_str()], &[MULTIPLY, ADD]),
            meniscus: self.build(device, [lens.as_str(), "meniscus_fragment"], None, Depth::Written, OVER),
        }
    }
}
