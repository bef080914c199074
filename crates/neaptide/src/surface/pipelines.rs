//! The pipelines that draw into the host's target. They share one shader and three bind groups.

use neaptide_sim::internal::Layout;
use wgpu::{
    BindingType, BlendComponent, BlendFactor, BlendState, BufferBindingType, Face, RenderPipeline, SamplerBindingType,
    ShaderStages, TextureSampleType, TextureViewDimension as Dimension,
};

use super::Tile;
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
/// Vertex shaders do not see this binding of the view's group. A stage has room for 16 textures, and the sixteenth of
/// that one is for motion vectors.
const SAMPLE_DEPTHS: u32 = 12;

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

/// What draws one kind of body.
pub(crate) struct Passes {
    pub faces: Faces,
    /// One that replaces the scene. With four samples, one that dims each and then one that adds the glow.
    pub submerged: Vec<RenderPipeline>,
    pub meniscus: RenderPipeline,
}

pub(crate) struct SurfPipelines {
    pub passes: Passes,
    pub puffs: RenderPipeline,
    pub plumes: RenderPipeline,
    pub sand: RenderPipeline,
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
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: &TargetFormat) -> Self {
        let [view_layout, body_layout, shape_layout] = layouts(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("water surface"),
            bind_group_layouts: &[Some(&view_layout), Some(&body_layout), Some(&shape_layout)],
            ..Default::default()
        });
        let module = gpu::shader(device, "water surface", wgsl!("surface_main"));
        let (entry_points, host) = (Some(["sand_vertex", "blank_fragment"]), Some((format, Depth::Ignored)));
        let blank = Raster { entry_points, host, ..Default::default() };
        let blank = blank.build(device, "water blank", &module, &[Some(format.color.into())]);
        let builder = Builder { module, layout, format: *format };
        let faces = builder.faces(device, "surface_vertex", "", &TILE_LAYOUT, Depth::Written);
        let marks = Some((crate::wake::MARK_LAYOUT, None));
        Self {
            level: builder.passes(device, "", faces),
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

    /// A fourth bind group's layout, which has one binding, and that of pipelines with the surface's three and it.
    pub fn layout_with(
        &self,
        device: &wgpu::Device,
        label: &str,
        visibility: ShaderStages,
        ty: BindingType,
    ) -> (wgpu::BindGroupLayout, wgpu::PipelineLayout) {
        let entries = &[wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None }];
        let fourth = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &[&self.view_layout, &self.body_layout, &self.shape_layout, &fourth].map(Some),
            ..Default::default()
        });
        (fourth, layout)
    }

    /// Compiles what a world needs and no earlier one did.
    pub fn prepare(&mut self, device: &wgpu::Device, world: &Layout) {
        let builder = &self.builder;
        if self.surf.is_none() && world.entries.iter().any(|entry| entry.body.coast().is_some()) {
            let faces = builder.faces(device, "surf_vertex", "surf_", &TILE_LAYOUT, Depth::Written);
            self.surf = Some(SurfPipelines {
                passes: builder.passes(device, "surf_", faces),
                puffs: builder.build(device, ["surf_puff_vertex", "puff_fragment"], None, Depth::Tested, OVER),
                plumes: builder.build(device, ["plume_vertex", "plume_fragment"], None, Depth::Tested, OVER),
                sand: builder.build(device, ["sand_vertex", "sand_fragment"], None, Depth::Ignored, MULTIPLY),
            });
        }
        if self.river.is_none() && world.entries.iter().any(|entry| entry.river.is_some()) {
            let faces = builder.faces(device, "ribbon_vertex", "stream_", &STRETCH_LAYOUT, Depth::Overlaid);
            self.river = Some(RiverPipelines {
                passes: builder.passes(device, "stream_", faces),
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

    fn passes(&self, device: &wgpu::Device, kind: &str, faces: Faces) -> Passes {
        let (name, blends) = match self.format.sample_count {
            1 => ("submerged", vec![None]),
            _ => ("samples", vec![MULTIPLY, ADD]),
        };
        let (lens, submerged) = (format!("{kind}lens_vertex"), format!("{kind}{name}_fragment"));
        let stage = |blend| self.build(device, [lens.as_str(), submerged.as_str()], None, Depth::Ignored, blend);
        Passes {
            faces,
            submerged: blends.into_iter().map(stage).collect(),
            meniscus: self.build(device, [lens.as_str(), "meniscus_fragment"], None, Depth::Written, OVER),
        }
    }
}

fn layouts(device: &wgpu::Device) -> [wgpu::BindGroupLayout; 3] {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let (uniform, storage) =
        (buffer(BufferBindingType::Uniform), buffer(BufferBindingType::Storage { read_only: true }));
    let texture =
        |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
    let filtered = |dimension| texture(TextureSampleType::Float { filterable: true }, dimension);
    let (flat, layered) = (filtered(Dimension::D2), filtered(Dimension::D2Array));
    let depth = |dimension| texture(TextureSampleType::Depth, dimension);
    let sampler = BindingType::Sampler(SamplerBindingType::Filtering);
    let exact = texture(TextureSampleType::Float { filterable: false }, Dimension::D2);
    let view = [
        uniform,
        flat,
        exact,
        filtered(Dimension::Cube),
        depth(Dimension::D2Array),
        sampler,
        sampler,
        BindingType::Sampler(SamplerBindingType::Comparison),
        flat,
        flat,
        storage,
        storage,
        flat,
    ];
    let body = [uniform, storage, layered, flat, depth(Dimension::D2), layered, layered];
    let shape = [uniform, exact, exact, uniform, layered, layered, storage];
    [("water view", &view[..]), ("water body", &body[..]), ("water shape", &shape[..])].map(|(label, types)| {
        let entries = (0..).zip(types).map(|(binding, &ty)| {
            let is_per_pixel = ty == storage || binding == SAMPLE_DEPTHS;
            let visibility = if is_per_pixel { ShaderStages::FRAGMENT } else { ShaderStages::VERTEX_FRAGMENT };
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
        });
        let entries = &entries.collect::<Vec<_>>();
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries })
    })
}
