//! Draws the surface. Every shape is shaded as it is drawn, in the host's own targets.

mod lips;
mod programs;
mod sheets;

pub(crate) use programs::programs;
pub(crate) use sheets::Sheets;

use wgpu::{BufferUsages, RenderPass};

use crate::bindings::Ready;
use crate::gpu::shaders::{
    CLIPPED, COARSE, COAST, CONTACT_FOAM, FROTH, LAYERS, RIVER, STYLED, Segment, Tile, WAKES, WHITECAPS,
};
use crate::gpu::{self, Cached, Context, Raster};
use crate::plan::{Sides, tile_indices};
use programs::{COASTAL, FLOWING, MATERIAL, MOUTH, OPEN, STREAM};

/// One view's meshes.
#[derive(Default)]
pub(crate) struct Surface {
    indices: Cached<bool, gpu::Buffer>,
    tiles: gpu::Growing,
    segments: gpu::Growing,
    pub sheets: Sheets,
    pub lips: lips::Lips,
}

/// One serves all of a shape's debug layers, and one with a hook all that its body may come to need.
fn pipeline(context: &Context, body: &Ready, raster: &'static Raster, needs: u32) -> wgpu::RenderPipeline {
    // Where ripples make the only foam, the tiles that they have left none on do without its code.
    let has_other_foam = body.features & (WHITECAPS | CONTACT_FOAM | WAKES | COAST | RIVER) != 0;
    let features = body.features & !(FROTH * u32::from(!has_other_foam)) | needs;
    if features & LAYERS != 0 {
        return context.raster(raster, features | MATERIAL | STYLED | CLIPPED | COARSE);
    }
    let Some(mut hooked) = body.hook.as_ref().map(|hook| hook.pipelines()) else {
        return context.raster(raster, features);
    };
    hooked.select(context.pipelines().host());
    let others = context.pipelines().expected_of(raster.shader, STYLED);
    hooked.expect(others);
    hooked.raster(raster, features | MATERIAL)
}

impl Surface {
    pub fn write_segments(&mut self, context: &Context, segments: &[Segment]) -> Option<&wgpu::Buffer> {
        let (device, queue) = (&context.device, &context.queue);
        (!segments.is_empty())
            .then(|| self.segments.write(device, queue, "water segments", segments, BufferUsages::VERTEX))
    }

    /// `is_flipped` is the camera's. The pass has the view's group and that of immersion.
    pub fn draw_tiles(
        &mut self,
        context: &Context,
        pass: &mut RenderPass,
        bodies: &[Ready],
        tiles: &[Tile],
        is_flipped: bool,
    ) {
        if tiles.is_empty() {
            return;
        }
        let (device, queue) = (&context.device, &context.queue);
        let indices = self.indices.get(is_flipped, |_| {
            gpu::filled(device, queue, "water tile", &tile_indices(is_flipped), BufferUsages::INDEX)
        });
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(
            0,
            self.tiles.write(device, queue, "water tiles", tiles, BufferUsages::VERTEX).slice(..),
        );
        for body in bodies {
            let sides = if body.body.shaping.is_some() { &COASTAL } else { &OPEN };
            let runs = || body.visible.sides.seen().flat_map(|side| body.mesh.runs.iter().map(move |run| (side, run)));
            let runs = || runs().filter(|(side, run)| run.sides.seen().any(|seen| seen == *side));
            // The pipeline for all their needs can draw any tile, so a first frame compiles no other.
            for side in body.visible.sides.seen() {
                let needs = runs().filter(|it| it.0 == side).map(|it| it.1.needs).reduce(|all, it| all | it);
                needs.map(|needs| pipeline(context, body, &sides[side], needs));
            }
            body.bind(pass);
            for (side, run) in runs() {
                pass.set_pipeline(&pipeline(context, body, &sides[side], run.needs));
                pass.draw_indexed(run.indices.clone(), 0, run.tiles.clone());
            }
        }
    }

    /// The pass has the same groups. Quads that fade are drawn after the water that they fade into, and the others before
    /// it, so that it is not shaded under them.
    pub fn draw_sheets(&mut self, context: &Context, pass: &mut RenderPass, bodies: &[Ready], are_fading: bool) {
        if !are_fading {
            self.sheets.age();
        }
        for river in bodies.iter().filter(|it| !it.visible.sheets().is_empty()) {
            if are_fading && !self.sheets.has_fading() {
                continue;
            }
            river.bind(pass);
            for side in river.visible.sides.seen() {
                let is_clipped = are_fading || river.mesh.hulls.x < river.mesh.hulls.y;
                pass.set_pipeline(&pipeline(context, river, &FLOWING[side], CLIPPED * u32::from(is_clipped)));
                self.sheets.draw(context, pass, river, 0, are_fading);
            }
        }
    }

    /// So has this.
    pub fn draw_rivers(&mut self, context: &Context, pass: &mut RenderPass, bodies: &[Ready], segments: &[Segment]) {
        let Some(buffer) = self.write_segments(context, segments) else { return };
        pass.set_vertex_buffer(0, buffer.slice(..));
        for (river, ribbon) in bodies.iter().filter_map(|it| Some((it, it.visible.ribbon.as_ref()?))) {
            for run in &ribbon.runs {
                let joined = ribbon.mouths.get(run.part).copied().flatten();
                let joined = joined.and_then(|(id, _)| bodies.iter().find(|body| body.visible.id == id));
                let underside = river.visible.sides.underside || joined.is_some_and(|body| body.visible.is_immersed);
                let own = &segments[run.segments.start as usize..run.segments.end as usize];
                let is_clipped = own.iter().any(|segment| segment.hulls.x < segment.hulls.y);
                pass.set_bind_group(2, &river.shapes[run.part], &[]);
                for (material, sides) in joined.map(|body| (body, &MOUTH)).into_iter().chain([(river, &STREAM)]) {
                    pass.set_bind_group(1, &material.group, &[]);
                    for side in (Sides { top: true, underside }).seen() {
                        pass.set_pipeline(&pipeline(context, material, &sides[side], CLIPPED * u32::from(is_clipped)));
                        pass.draw(0..run.vertices, run.segments.clone());
                    }
                }
            }
        }
    }
}
