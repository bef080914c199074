//! The water round one camera, in one texture that the host's own materials can read.

mod header;

#[cfg(test)]
pub(crate) use header::Header;

use glam::UVec2;
use neaptide_sim::internal::sort_by;
use wgpu::{CommandEncoder, RenderPass, TextureFormat, TextureUsages};

use crate::bindings::{Ready, ViewBindings, ViewInputs};
use crate::gpu::shaders::{DRAW_VERTICES, MAP_LEVELS, MAP_PAINT, PaintGroup, Quad, Segment, TILE_SIDE};
use crate::gpu::{self, Bound, Context, Program, Raster, Target, Uniform};
use crate::plan::Visible;
use crate::surface::Sheets;
use header::{LEVEL_SIDE, MAX_BODIES};

const LABEL: &str = "water map";
const FORMAT: TextureFormat = TextureFormat::Rgba32Float;
const HEADER_ROWS: u32 = 2;

static TABLE: Raster = Raster::new(&MAP_PAINT, ["cover_vertex", "table_fragment"], Target::Own(FORMAT));
static LEVEL: Raster = Raster::new(&MAP_PAINT, ["cover_vertex", "level_fragment"], Target::Own(FORMAT));
static RIVER: Raster = Raster {
    instances: Some(Segment::INSTANCES),
    ..Raster::new(&MAP_PAINT, ["river_vertex", "river_fragment"], Target::Own(FORMAT))
};
static SHEET: Raster = Raster {
    instances: Some(Quad::INSTANCES),
    ..Raster::new(&MAP_PAINT, ["sheet_vertex", "sheet_fragment"], Target::Own(FORMAT))
};

/// The water as one view sees it, for the host's own materials. [`Water::record_map`](crate::Water::record_map) fills its texture, and the
/// functions in [`WaterMap::WGSL`] read it. Keep one for each view.
///
/// - It holds the 16 nearest bodies that the view sees or is in, and of a river only the parts in view. Where
///   bodies lie one over another, it holds a river, or else the highest.
/// - Texels are an eighth of a metre wide near a camera that is within 16 m of the water, and grow with distance.
///   Shores are as coarse as they are. Past about 3 km only an ocean is left, and it is flat.
/// - Only the nearest body has caustics, and only if there is a sun and the view's settings ask for them.
/// - It knows nothing of wakes, ripples, hull masks, shadows or shafts of light.
pub struct WaterMap {
    texture: gpu::Texture,
    target: wgpu::TextureView,
    header: Uniform,
    group: Bound<PaintGroup>,
    bindings: ViewBindings,
}

impl WaterMap {
    /// Of its texture, in texels.
    pub const SIZE: UVec2 = UVec2::new(MAP_LEVELS * LEVEL_SIDE, HEADER_ROWS + LEVEL_SIDE + TILE_SIDE);

    /// WGSL to put before your own. It has only functions, all named `neaptide_*`. Each of these takes the map as a
    /// `texture_2d<f32>`, and then a position in the host's coordinates:
    ///
    /// | Function | Returns |
    /// |---|---|
    /// | `neaptide_height` | The y of the surface at that x, z, or -1e9 where there is no water |
    /// | `neaptide_caustics` | The factor on sunlight there: 1 above the water |
    /// | `neaptide_wetness` | 1 under the water and as high as most crests come, falling to 0 above the highest |
    /// | `neaptide_fog` | Its third argument, a radiance, after the part of the line of sight that is in water |
    /// | `neaptide_fog_glowing` | The same, where a fourth argument is the part of that radiance that is the point's own light |
    /// | `neaptide_is_beyond` | Whether the surface lies between the camera and the position |
    /// | `neaptide_through` | The share of light that crosses the surface on that way: 1 where none is crossed |
    ///
    /// [`Water::draw`](crate::Water::draw) gives fog and caustics to what is in the target already, so use those two on what you draw
    /// after it.
    pub const WGSL: &str = include_str!("water_map.wgsl");

    pub(crate) fn empty(context: &Context) -> Self {
        context.pipelines().expect([&TABLE, &LEVEL, &RIVER].map(|raster| gpu::Program::Raster(raster, 0)));
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let texture = gpu::texture(&context.device, LABEL, [Self::SIZE.x, Self::SIZE.y, 1], 1, FORMAT, usage);
        let target = texture.create_view(&Default::default());
        Self { texture, target, header: Uniform::default(), group: Bound::default(), bindings: ViewBindings::default() }
    }

    /// An `Rgba32Float` texture that stays the same one, with `TEXTURE_BINDING` and `COPY_SRC`. Bind it as floats
    /// that cannot be filtered. While it is all zeros, the functions find no water.
    pub fn texture(&self) -> &wgpu::Texture {
        &self.texture
    }

    /// `bodies` has the nearest first.
    pub(crate) fn record(
        &mut self,
        (context, encoder): (&Context, &mut CommandEncoder),
        view: &ViewInputs,
        bodies: &[Ready],
        segments: Option<wgpu::Buffer>,
        sheets: &mut Sheets,
    ) {
        let has_river = view.world.still.layout.entries.iter().any(|entry| entry.river.is_some());
        let programs = [&TABLE, &LEVEL].into_iter().chain(has_river.then_some(&RIVER));
        let programs = programs.chain(view.world.still.flow().map(|_| &SHEET));
        context.pipelines().expect(programs.map(|raster| Program::Raster(raster, 0)));

        let bodies = &bodies[..bodies.len().min(MAX_BODIES)];
        let view_group = self.bindings.write(context, encoder, view);
        let target = gpu::attachment(&self.target, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
        let mut pass = context.render_pass(encoder, LABEL, &[target], None);
        let Some(nearest) = bodies.first() else { return };
        let header = self.header.write(context, LABEL, &header::Header::new(view, bodies));
        pass.set_bind_group(0, &view_group, &[]);
        pass.set_bind_group(3, &self.group.get(context, PaintGroup { header }), &[]);

        nearest.bind(&mut pass);
        pass.set_pipeline(&context.raster(&TABLE, 0));
        let header =
            (UVec2::ZERO, UVec2::new((size_of::<header::Header>() / size_of::<[f32; 4]>()) as u32, HEADER_ROWS));
        let tiles = (UVec2::new(0, HEADER_ROWS + LEVEL_SIDE), UVec2::new(Self::SIZE.x, TILE_SIDE));
        for (corner, size) in [header, tiles] {
            gpu::confine(&mut pass, corner, size);
            pass.draw(0..3, 0..1);
        }
        paint_levels(context, &mut pass, bodies, segments, sheets);
    }
}

/// Higher bodies cover lower ones, and rivers cover them all. But any covers one whose bottom is over the camera.
fn paint_levels(
    context: &Context,
    pass: &mut RenderPass,
    bodies: &[Ready],
    segments: Option<wgpu::Buffer>,
    sheets: &mut Sheets,
) {
    let mut order: Vec<(u32, &Ready)> = (0..).zip(bodies).collect();
    sort_by(&mut order, |(_, a), (_, b)| {
        let (a, b) = (a.visible, b.visible);
        let layer = |it: &Visible| (it.bottom <= 0.0, it.ribbon.is_some());
        layer(a).cmp(&layer(b)).then(a.level.total_cmp(&b.level))
    });
    for (index, body) in order {
        let river = if body.visible.sheets().is_empty() { &RIVER } else { &SHEET };
        pass.set_pipeline(&context.raster(if body.visible.ribbon.is_some() { river } else { &LEVEL }, 0));
        segments.iter().for_each(|segments| pass.set_vertex_buffer(0, segments.slice(..)));
        body.bind(pass);
        for level in 0..MAP_LEVELS {
            gpu::confine(pass, UVec2::new(level * LEVEL_SIDE, HEADER_ROWS), UVec2::splat(LEVEL_SIDE));
            let first = (index * MAP_LEVELS + level) * DRAW_VERTICES;
            let Some(ribbon) = &body.visible.ribbon else {
                pass.draw(first..first + 3, 0..1);
                continue;
            };
            for are_fading in [false, true] {
                sheets.draw(context, pass, body, first, are_fading);
            }
            for run in &ribbon.runs {
                pass.set_bind_group(2, &body.shapes[run.part], &[]);
                pass.draw(first..first + run.vertices, run.segments.clone());
            }
        }
    }
}
