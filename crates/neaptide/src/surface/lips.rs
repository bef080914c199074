//! The lips of plunging waves, which the GPU finds and then draws.

use neaptide_sim::BodyId;
use wgpu::{BindGroup, BufferUsages, CommandEncoder, RenderPass};

use super::programs::{FIND_LIPS, LIPS};
use crate::bindings::Ready;
use crate::gpu::shaders::{CREST_CELL_M, CrestsGroup, LIP_ARCH, LIP_BACK, LIP_WALL, Lip, LipDraw, SURF_REACH_M};
use crate::gpu::{self, Context, Group, Pool};
use crate::host::Camera;

const LABEL: &str = "water lips";
/// Along each side of the lattice.
const CREST_CELLS: u32 = (2.0 * SURF_REACH_M / CREST_CELL_M) as u32;
const LIP_QUADS: u32 = LIP_BACK + 2 * LIP_ARCH + LIP_WALL;

/// For each ocean with surf near one view: the arguments of its draw, its lips, and the group that writes them.
#[derive(Default)]
pub(crate) struct Lips(Pool<BodyId, ([gpu::Buffer; 2], BindGroup)>);

impl Lips {
    pub fn find(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        view: &BindGroup,
        camera: &Camera,
        bodies: &[Ready],
    ) {
        self.0.age(|_, _, _| true);
        for body in bodies.iter().filter(|body| body.has_surf_near(camera)) {
            let ([arguments, _], group) = self.0.get(body.visible.id, || {
                let most = (CREST_CELLS * CREST_CELLS) as usize * size_of::<Lip>();
                let buffers = [(size_of::<LipDraw>(), BufferUsages::INDIRECT), (most, BufferUsages::VERTEX)]
                    .map(|(size, usage)| gpu::buffer(&context.device, LABEL, size, usage | BufferUsages::STORAGE));
                let [lip_draw, lips] = buffers.each_ref().map(|it| wgpu::Buffer::clone(it));
                (buffers, context.bind(CrestsGroup::LAYOUT, &CrestsGroup { lip_draw, lips }))
            });
            context.queue.write_buffer(arguments, 0, bytemuck::bytes_of(&[6 * LIP_QUADS, 0, 0, 0]));
            let mut pass = context.compute_pass(encoder, LABEL);
            body.bind_kernel(&mut pass, view, group);
            context.set_kernel(&mut pass, &FIND_LIPS);
            pass.dispatch_workgroups(CREST_CELLS / 8, CREST_CELLS / 8, 1);
        }
    }

    /// The pass has the view's group and that of immersion.
    pub fn draw(&self, context: &Context, pass: &mut RenderPass, bodies: &[Ready]) {
        for (id, ([arguments, lips], _)) in self.0.used(0) {
            let Some(body) = bodies.iter().find(|body| body.visible.id == *id) else { continue };
            body.bind(pass);
            pass.set_pipeline(&super::pipeline(context, body, &LIPS, 0));
            pass.set_vertex_buffer(0, lips.slice(..));
            pass.draw_indirect(arguments, 0);
        }
    }
}
