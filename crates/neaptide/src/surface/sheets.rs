//! Keeps the quads of the sheets that a view has seen lately.

use neaptide_sim::internal::Key;
use wgpu::{BufferUsages, RenderPass};

use crate::bindings::Ready;
use crate::gpu::shaders::WAVY_CUTS;
use crate::gpu::{self, Context, Pool};
use crate::plan::{Quads, quads};

/// A run of edits makes new sheets in every frame, so old ones are kept for no more than so many.
const IDLE_FRAMES: u32 = 30;

#[derive(Default)]
pub(crate) struct Sheets(Pool<Key, (gpu::Buffer, Vec<Quads>)>);

impl Sheets {
    pub fn age(&mut self) {
        self.0.age(|_, idle, _| idle < IDLE_FRAMES);
    }

    /// Whether any that was drawn in this frame has quads that fade.
    pub fn has_fading(&self) -> bool {
        self.0.used(0).any(|(_, (_, runs))| runs.iter().any(|it| it.are_fading))
    }

    /// With the pass's pipeline and groups. Vertices are numbered from `first`. It draws the quads that fade, or the others.
    pub fn draw(
        &mut self,
        Context { device, queue, .. }: &Context,
        pass: &mut RenderPass,
        river: &Ready,
        first: u32,
        are_fading: bool,
    ) {
        for seen in river.visible.sheets() {
            let (buffer, runs) = self.0.get(seen.sheet.key, || {
                let (quads, runs) = quads(&seen.sheet);
                (gpu::filled(device, queue, "water sheet", &quads, BufferUsages::VERTEX), runs)
            });
            for Quads { wavy, flat, .. } in
                runs.iter().filter(|it| it.river == river.visible.id.index() && it.are_fading == are_fading)
            {
                pass.set_vertex_buffer(0, buffer.slice(..));
                if seen.is_near && !wavy.is_empty() {
                    pass.draw(first + 6..first + 6 + 6 * WAVY_CUTS * WAVY_CUTS, wavy.clone());
                }
                pass.draw(first..first + 6, if seen.is_near { flat.start } else { wavy.start }..flat.end);
            }
        }
    }
}
