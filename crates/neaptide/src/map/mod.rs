//! The water round one camera, in one texture that the host's own materials can read.

mod header;

pub(crate) use header::Header;

use glam::UVec2;
use wgpu::{RenderPass, RenderPipeline, TextureFormat, TextureUsages};

use crate::gpu::{self, wgsl};
use crate::mask::MaskBuffers;
use crate::river::STRETCH_LAYOUT;
use crate::surface::{ViewBuffers, ViewInputs, uniforms::ViewUniform};
use crate::view::Ready;
use crate::{Camera, Lighting, RenderSettings, Water};
use header::{LEVEL_SIDE, LEVELS, MAX_BODIES};

const LABEL: &str = "water map";
const FORMAT: TextureFormat = TextureFormat::Rgba32Float;
/// As in `paint.wesl`.
const HEADER_ROWS: u32 = 2;
const TILE_SIDE: u32 = 256;
const DRAW_VERTICES: u32 = 8192;

/// The water as one view sees it, for the host's own materials. [`Water::record_map`] fills its texture, and the
/// functions in [`WaterMap::WGSL`] read it. Keep one for each view.
///
/// - It holds the 16 nearest bodies that the view sees or is in, and of a river only the stretches in view. Where
///   bodies lie one over another, it holds a river, or else the highest.
/// - Texels are an eighth of a metre wide near a camera that is within 16 m of the water, and grow with distance.
///   Shores are as coarse as they are. Past about 3 km only an ocean is left, and it is flat.
/// - Only the nearest body has caustics, and only if there is a sun and the view's settings ask for them.
/// - It knows nothing of wakes, hull masks, shadows or shafts of light.
pub struct WaterMap {
    texture: gpu::Texture,
    target: wgpu::TextureView,
    header: gpu::Buffer,
    group: wgpu::BindGroup,
    painter: Painter,
    table: RenderPipeline,
    level: RenderPipeline,
    /// From the first world that needs them.
    surf: Option<RenderPipeline>,
    river: Option<RenderPipeline>,
    buffers: ViewBuffers,
    no_masks: MaskBuffers,
}

struct Painter {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
}

/// What a view has made ready for its map.
pub(crate) struct MapInputs<'a> {
    pub camera: &'a Camera,
    pub settings: &'a RenderSettings,
    pub lighting: &'a Lighting,
    /// The nearest first.
    pub bodies: &'a [Ready<'a>],
    pub stretches: Option<&'a wgpu::Buffer>,
}

impl WaterMap {
    /// Of its texture, in texels.
    pub const SIZE: UVec2 = UVec2::new(LEVELS as u32 * LEVEL_SIDE, HEADER_ROWS + LEVEL_SIDE + TILE_SIDE);

    /// WGSL to put before your own. It has only functions, all named `neaptide_*`. Each of these takes the map as a
    /// `texture_2d<f32>`, and then a position in the host's coordinates:
    ///
    /// | Function | Returns |
    /// |---|---|
    /// | `neaptide_height` | The y of the surface at that x, z, or -1e9 where there is no water |
    /// | `neaptide_caustics` | The factor on sunlight there: 1 above the water |
    /// | `neaptide_wetness` | 1 under the water and as high as most crests come, falling to 0 above the highest |
    /// | `neaptide_fog` | Its third argument, a radiance, after the part of the line of sight that is in water |
    /// | `neaptide_is_beyond` | Whether the surface lies between the camera and the position |
    /// | `neaptide_through` | The share of light that crosses the surface on that way: 1 where none is crossed |
    ///
    /// [`Water::draw`] gives fog and caustics to what is in the target already, so use those two on what you draw
    /// after it.
    pub const WGSL: &str = include_str!("water_map.wgsl");

    /// Compiles its pipelines. Those for surf and for rivers wait for the first world that has them.
    pub fn new(water: &Water) -> Self {
        let device = &water.device;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let texture = gpu::texture(device, LABEL, [Self::SIZE.x, Self::SIZE.y, 1], 1, FORMAT, usage);
        let header = gpu::buffer(device, LABEL, size_of::<Header>(), wgpu::BufferUsages::UNIFORM);
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let (group_layout, layout) =
            water.surface.pipelines.layout_with(device, LABEL, wgpu::ShaderStages::VERTEX_FRAGMENT, ty);
        let painter = Painter { module: gpu::shader(device, LABEL, wgsl!("map_paint")), layout };
        Self {
            target: texture.create_view(&Default::default()),
            group: gpu::bind_group(device, LABEL, &group_layout, [(0, header.as_entire_binding())]),
            table: painter.build(device, ["cover_vertex", "table_fragment"], None),
            level: painter.build(device, ["cover_vertex", "level_fragment"], None),
            surf: None,
            river: None,
            buffers: ViewBuffers::default(),
            no_masks: MaskBuffers::default(),
            texture,
            header,
            painter,
        }
    }

    /// An `Rgba32Float` texture that stays the same one, with `TEXTURE_BINDING` and `COPY_SRC`. Bind it as floats
    /// that cannot be filtered. While it is all zeros, the functions find no water.
    pub fn texture(&self) -> &wgpu::Texture {
        &self.texture
    }

    pub(crate) fn record(&mut self, water: &Water, encoder: &mut wgpu::CommandEncoder, inputs: &MapInputs) {
        let &MapInputs { camera, settings, lighting, bodies, stretches } = inputs;
        let bodies = &bodies[..bodies.len().min(MAX_BODIES)];
        self.prepare(water);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(LABEL),
            color_attachments: &[gpu::attachment(&self.target, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT))],
            timestamp_writes: water.timer.render_pass(LABEL),
            ..Default::default()
        });
        let Some(nearest) = bodies.first() else { return };
        water.queue.write_buffer(&self.header, 0, bytemuck::bytes_of(&Header::new(water, camera, bodies)));
        let shared = ViewInputs {
            uniform: ViewUniform::new(water, camera, settings, lighting),
            lighting,
            scene: water.surface.no_scene(),
            host_color: None,
            wakes: None,
            masks: self.no_masks.write(water, camera, &[]).1,
            tiles: &[],
            tile_cells: 1,
            flipped: false,
        };
        self.buffers.write(water, shared).set(&mut pass);
        pass.set_bind_group(3, &self.group, &[]);

        nearest.bind(&mut pass);
        pass.set_pipeline(&self.table);
        let header = (UVec2::ZERO, UVec2::new((size_of::<Header>() / size_of::<[f32; 4]>()) as u32, HEADER_ROWS));
        let tiles = (UVec2::new(0, HEADER_ROWS + LEVEL_SIDE), UVec2::new(Self::SIZE.x, TILE_SIDE));
        for (corner, size) in [header, tiles] {
            gpu::confine(&mut pass, corner, size);
            pass.draw(0..3, 0..1);
        }
        if let Some(stretches) = stretches {
            pass.set_vertex_buffer(0, stretches.slice(..));
        }
        self.paint_levels(&mut pass, bodies);
    }

    fn prepare(&mut self, water: &Water) {
        let (device, needed) = (&water.device, &water.surface.pipelines);
        if self.surf.is_none() && needed.surf.is_some() {
            self.surf = Some(self.painter.build(device, ["cover_vertex", "surf_fragment"], None));
        }
        if self.river.is_none() && needed.river.is_some() {
            self.river = Some(self.painter.build(device, ["river_vertex", "river_fragment"], Some(STRETCH_LAYOUT)));
        }
    }

    /// Higher bodies cover lower ones, and rivers cover them all.
    fn paint_levels(&self, pass: &mut RenderPass, bodies: &[Ready]) {
        let mut order: Vec<(u32, &Ready)> = (0..).zip(bodies).collect();
        order.sort_by(|(_, a), (_, b)| {
            let (a, b) = (a.visible, b.visible);
            a.ribbon.is_some().cmp(&b.ribbon.is_some()).then(a.clipmap.level.total_cmp(&b.clipmap.level))
        });
        for (index, body) in order {
            let Some(pipeline) = body.pick(&self.level, self.surf.as_ref(), self.river.as_ref()) else { continue };
            pass.set_pipeline(pipeline);
            body.bind(pass);
            for level in 0..LEVELS as u32 {
                gpu::confine(pass, UVec2::new(level * LEVEL_SIDE, HEADER_ROWS), UVec2::splat(LEVEL_SIDE));
                let first = (index * LEVELS as u32 + level) * DRAW_VERTICES;
                if body.visible.ribbon.is_some() {
                    body.draw_ribbon(pass, first);
                } else {
                    pass.draw(first..first + 3, 0..1);
                }
            }
        }
    }
}

impl Painter {
    fn build(
        &self,
        device: &wgpu::Device,
        entry_points: [&str; 2],
        instances: Option<wgpu::VertexBufferLayout>,
    ) -> RenderPipeline {
        let (layout, entry_points) = (Some(&self.layout), Some(entry_points));
        let raster = gpu::Raster { layout, entry_points, instances, cull: None, host: None };
        raster.build(device, LABEL, &self.module, &[Some(FORMAT.into())])
    }
}
