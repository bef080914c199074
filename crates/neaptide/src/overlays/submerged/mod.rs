//! The view from a camera that may be under water. The GPU finds out whether it is, and if not, all of this and the
//! underside stop in their vertex shaders.

use std::mem::offset_of;

use glam::UVec2;
use wgpu::{BindGroup, BufferUsages, CommandEncoder, RenderPass, TextureFormat, TextureUsages, TextureView};

use super::draw;
use crate::bindings::Ready;
use crate::fields::caustics::Gate;
use crate::gpu::shaders::{
    self, CLIPPED, ImmersionGroup, NEAR_CELLS, NearPlane, OVERLAYS_SUBMERGED_FOG, WaterlineGroup,
};
use crate::gpu::{self, Bound, Cached, Context, Depth, Kernel, Program, Raster, Target, blends};

const SHAFT_FORMAT: TextureFormat = TextureFormat::R16Float;
const GRID_VERTICES: u32 = 6 * NEAR_CELLS * NEAR_CELLS;

const fn grid(fragment: &'static str, depth: Depth, blend: Option<wgpu::BlendState>) -> Raster {
    Raster {
        blend,
        optional: CLIPPED,
        ..Raster::new(&OVERLAYS_SUBMERGED_FOG, ["near_vertex", fragment], Target::Overlay(depth))
    }
}

static WATERLINE: Kernel = Kernel { shader: &shaders::OVERLAYS_SUBMERGED_WATERLINE, entry_point: "find_waterline" };
static SHAFTS: Raster =
    Raster::new(&shaders::OVERLAYS_SUBMERGED_SHAFTS, ["shafts_vertex", "shafts_fragment"], Target::Own(SHAFT_FORMAT));
static DIMMING: Raster =
    Raster { multisampled: Some("dimming_samples"), ..grid("dimming_fragment", Depth::Ignored, blends::MULTIPLY) };
static GLOW: Raster =
    Raster { multisampled: Some("glow_samples"), ..grid("glow_fragment", Depth::Ignored, blends::ADD_COLOR) };
static MENISCUS: Raster = grid("meniscus_fragment", Depth::Written, blends::OVER);

pub(super) static PROGRAMS: [Program; 5] = [
    Program::Kernel(&WATERLINE),
    Program::Raster(&SHAFTS, 0),
    Program::Raster(&DIMMING, 0),
    Program::Raster(&GLOW, 0),
    Program::Raster(&MENISCUS, 0),
];
/// For a camera in a hull.
pub(crate) static HULL_PROGRAMS: [Program; 3] =
    [Program::Raster(&DIMMING, CLIPPED), Program::Raster(&GLOW, CLIPPED), Program::Raster(&MENISCUS, CLIPPED)];

/// What one view keeps, from the first time that it comes near the water.
#[derive(Default)]
pub(crate) struct Submerged {
    near_plane: Option<gpu::Buffer>,
    finding: Bound<WaterlineGroup>,
    shafts: Cached<UVec2, (TextureView, gpu::Texture)>,
    /// With the shafts and without.
    groups: Bound<ImmersionGroup, 2>,
}

impl Submerged {
    /// Finds where the near plane is wet. The gate's buffer holds that, and is open if any of it is.
    pub fn find_waterline(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        view: &BindGroup,
        body: &Ready,
    ) -> Gate<'_> {
        let (label, usage) = ("water waterline", BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let buffer =
            self.near_plane.get_or_insert_with(|| gpu::buffer(&context.device, label, size_of::<NearPlane>(), usage));
        let group = self.finding.get(context, WaterlineGroup { found: wgpu::Buffer::clone(buffer) });
        encoder.clear_buffer(buffer, 0, None);
        let mut pass = context.compute_pass(encoder, label);
        body.bind_kernel(&mut pass, view, &group);
        context.set_kernel(&mut pass, &WATERLINE);
        // A workgroup has 32 threads, which each take four corners.
        pass.dispatch_workgroups((NEAR_CELLS + 1).pow(2).div_ceil(4 * 32), 1, 1);
        (buffer, offset_of!(NearPlane, is_wet) as u64)
    }

    /// Draws the shafts at this size, and returns them.
    pub fn draw_shafts(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        view: &BindGroup,
        body: &Ready,
        size: UVec2,
    ) -> TextureView {
        let label = "water shafts";
        let (target, _) = self.shafts.get(size, |size| {
            let texture = gpu::texture(
                &context.device,
                label,
                [size.x, size.y, 1],
                1,
                SHAFT_FORMAT,
                TextureUsages::RENDER_ATTACHMENT,
            );
            (texture.create_view(&Default::default()), texture)
        });
        let mut pass = context.render_pass(
            encoder,
            label,
            &[gpu::attachment(target, wgpu::LoadOp::Clear(wgpu::Color::WHITE))],
            None,
        );
        pass.set_bind_group(0, view, &[]);
        draw(context, &mut pass, body, (&SHAFTS, 0), 3, 1);
        target.clone()
    }

    /// The fourth group of the surface and of the fog.
    pub fn group(&mut self, context: &Context, shafts: Option<TextureView>) -> BindGroup {
        self.groups.get(context, ImmersionGroup { shafts: shafts.unwrap_or_else(|| context.stand_ins.black.clone()) })
    }

    /// Before the surface. `in_hull` says whether the near plane may be in one.
    pub fn draw_fog(context: &Context, pass: &mut RenderPass, body: &Ready, in_hull: bool, sample_count: u32) {
        for program in [&DIMMING, &GLOW] {
            draw(context, pass, body, (program, CLIPPED * u32::from(in_hull)), GRID_VERTICES, sample_count.min(2));
        }
    }

    /// After the surface.
    pub fn draw_meniscus(context: &Context, pass: &mut RenderPass, body: &Ready, in_hull: bool) {
        draw(context, pass, body, (&MENISCUS, CLIPPED * u32::from(in_hull)), GRID_VERTICES, 1);
    }
}
