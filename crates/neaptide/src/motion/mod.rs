//! Motion vectors. A light pass draws the surface again, and finds where each point of it was an update ago.

use neaptide_sim::internal::Layout;
use wgpu::{Device, RenderPass, RenderPipeline, TextureFormat, TextureViewDimension::D2Array};

use crate::gpu::{self, Depth, Raster, wgsl};
use crate::river::STRETCH_LAYOUT;
use crate::surface::{Pipelines, Shared, TILE_LAYOUT};
use crate::view::Ready;
use crate::waves::FieldTextures;
use crate::{TargetFormat, Water};

const LABEL: &str = "water motion";

pub(crate) struct MotionPipelines {
    past_layout: wgpu::BindGroupLayout,
    level: RenderPipeline,
    /// From the first world that needs them.
    surf: Option<RenderPipeline>,
    river: Option<RenderPipeline>,
    builder: Builder,
}

struct Builder {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    format: TargetFormat,
    target: TextureFormat,
}

/// One field's displacements as the update before the last left them.
pub(crate) struct PastWaves {
    texture: gpu::Texture,
    group: wgpu::BindGroup,
}

impl MotionPipelines {
    /// `None` for a host that wants no motion vectors.
    pub fn new(device: &Device, format: &TargetFormat, surface: &Pipelines) -> Option<Self> {
        let target = format.motion?;
        let sample_type = wgpu::TextureSampleType::Float { filterable: true };
        let ty = wgpu::BindingType::Texture { sample_type, view_dimension: D2Array, multisampled: false };
        let (past_layout, layout) = surface.layout_with(device, LABEL, wgpu::ShaderStages::VERTEX, ty);
        let module = gpu::shader(device, LABEL, wgsl!("motion_vectors"));
        let builder = Builder { module, layout, format: *format, target };
        let level = builder.build(device, ["level_vertex", "level_fragment"], TILE_LAYOUT);
        Some(Self { past_layout, level, surf: None, river: None, builder })
    }

    /// Compiles what a world needs and no earlier one did.
    pub fn prepare(&mut self, device: &Device, world: &Layout) {
        if self.surf.is_none() && world.entries.iter().any(|entry| entry.body.coast().is_some()) {
            self.surf = Some(self.builder.build(device, ["surf_vertex", "level_fragment"], TILE_LAYOUT));
        }
        if self.river.is_none() && world.entries.iter().any(|entry| entry.river.is_some()) {
            self.river = Some(self.builder.build(device, ["river_vertex", "river_fragment"], STRETCH_LAYOUT));
        }
    }

    /// Room for a copy of a field.
    pub fn past_waves(&self, device: &Device, field: &FieldTextures) -> PastWaves {
        let (label, waves) = ("past waves", field.view.texture());
        let size = [waves.width(), waves.height(), waves.depth_or_array_layers()];
        let usage = wgpu::TextureUsages::COPY_DST;
        let texture = gpu::texture(device, label, size, waves.mip_level_count(), waves.format(), usage);
        let view = gpu::view(&texture, D2Array, None);
        let group = gpu::bind_group(device, label, &self.past_layout, [(0, wgpu::BindingResource::TextureView(&view))]);
        PastWaves { texture, group }
    }

    /// The water's depth is in the pass's target already, so only what is seen is written.
    pub fn draw(
        &self,
        water: &Water,
        pass: &mut RenderPass,
        shared: &Shared,
        bodies: &[Ready],
        stretches: Option<&wgpu::Buffer>,
    ) {
        let indices = shared.set(pass);
        let levels = bodies.iter().filter(|body| !body.visible.tiles.is_empty());
        for body in levels.chain(bodies.iter().filter(|body| body.visible.ribbon.is_some())) {
            let Some(pipeline) = body.pick(&self.level, self.surf.as_ref(), self.river.as_ref()) else { continue };
            let Some(past) = &water.field(body.entry).past else { continue };
            body.bind(pass);
            pass.set_bind_group(3, &past.group, &[]);
            pass.set_pipeline(pipeline);
            if body.visible.ribbon.is_none() {
                pass.draw_indexed(0..indices, 0, body.visible.tiles.clone());
            } else if let Some(stretches) = stretches {
                pass.set_vertex_buffer(0, stretches.slice(..));
                body.draw_ribbon(pass, 0);
            }
        }
    }
}

impl Builder {
    fn build(&self, device: &Device, entry_points: [&str; 2], instances: wgpu::VertexBufferLayout) -> RenderPipeline {
        let (layout, host) = (Some(&self.layout), Some((&self.format, Depth::Retraced)));
        let raster = Raster { layout, entry_points: Some(entry_points), instances: Some(instances), cull: None, host };
        let write_mask = wgpu::ColorWrites::RED | wgpu::ColorWrites::GREEN;
        let target = wgpu::ColorTargetState { format: self.target, blend: None, write_mask };
        raster.build(device, LABEL, &self.module, &[Some(target)])
    }
}

impl FieldTextures {
    /// Copies the layers that move the mesh, if the host wants motion vectors.
    pub fn remember(&self, encoder: &mut wgpu::CommandEncoder) {
        let Some(past) = &self.past else { return };
        let waves = self.view.texture();
        for (index, _) in (0u32..).zip(&self.state.cascades).filter(|(_, cascade)| cascade.solid > 0.0) {
            for mip_level in 0..waves.mip_level_count() {
                let (origin, aspect) = (wgpu::Origin3d { x: 0, y: 0, z: 2 * index }, wgpu::TextureAspect::All);
                let [from, to] = [waves, &*past.texture].map(|texture| wgpu::TexelCopyTextureInfo {
                    texture,
                    mip_level,
                    origin,
                    aspect,
                });
                let side = waves.width() >> mip_level;
                let size = wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 };
                encoder.copy_texture_to_texture(from, to, size);
            }
        }
    }
}
