//! Records what one sample defers: the faces of lakes and oceans, their shading, wet sand and the fog under water.

use glam::{DVec2, DVec3, UVec2};
use neaptide_sim::internal::{Bounds, Entry};
use wgpu::{CommandEncoder, RenderPass};

use super::{GROUP_THREADS, Ready};
use crate::reflection::Cover;
use crate::surface::{Deferred, FaceTargets, Overlay, Shared, Sheet};
use crate::underwater::LENS_CELLS;
use crate::{Camera, Frame, Water, gpu};

/// Water outside its rectangle would not be shaded, so that has room for a wake this much higher than most, in metres.
/// With a wake's own room, it reaches as high as wet sand does.
const SPARE_M: f64 = 1.5;
/// An ocean's box is cut off this many metres away, or rounding would show in its rectangle.
const FARTHEST_M: f64 = 1e10;
const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);

/// Where a body's surface may be in the view.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Patch {
    /// Its top's, from 1 up. If its underside may be seen, that has the next.
    pub number: u32,
    /// In pixels.
    pub corner: UVec2,
    pub size: UVec2,
}

impl Patch {
    /// `None` if it has no pixel.
    pub fn new(water: &Water, camera: &Camera, entry: &Entry, number: u32) -> Option<Self> {
        let (Bounds { min, max }, spare) = (water.room(entry), DVec3::Y * SPARE_M);
        let (min, max) = (min.max(camera.eye() - FARTHEST_M), max.min(camera.eye() + FARTHEST_M));
        let cover = Cover::of_box(camera, &Bounds { min: min - spare, max: max + spare });
        let whole = camera.size.as_dvec2();
        let [corner, end] = [(cover.min * whole).floor() - 1.0, (cover.max * whole).ceil() + 1.0]
            .map(|place| place.max(DVec2::ZERO).min(whole).as_uvec2());
        // Even, so that blocks of pixels which share a shading stay put as the rectangle moves.
        let corner = corner & !1;
        corner.cmplt(end).all().then(|| Self { number, corner, size: end - corner })
    }
}

/// What one frame draws its deferred water with.
pub(super) struct DeferredFrame<'a> {
    pub deferred: &'a Deferred,
    pub targets: FaceTargets,
    pub bodies: &'a [Ready<'a>],
    /// The view's place in the host's target.
    pub corner: UVec2,
    pub size: UVec2,
    /// How many pixels of a top, each way, one thread shades.
    pub block: u32,
    /// Whether the host's scene is in the picture, and so is wetted and fogged.
    pub shows_scene: bool,
}

impl DeferredFrame<'_> {
    /// Writes the host's depth, and leaves its colour as it is.
    pub fn record(&self, water: &Water, encoder: &mut CommandEncoder, frame: &Frame, shared: &Shared) {
        self.draw_faces(water, encoder, frame, shared);
        // A side's kernel clears its own patch, but the lens shows the whole view.
        if self.lens().is_some() && self.patches().all(|(_, patch)| patch.size != self.size) {
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("water clearing"),
                color_attachments: &[gpu::attachment(&self.targets.shaded, CLEAR)],
                ..Default::default()
            });
        }
        self.shade(water, encoder, shared);
    }

    fn patches(&self) -> impl Iterator<Item = (&Ready<'_>, Patch)> {
        self.bodies.iter().filter_map(|body| Some((body, body.visible.patch?)))
    }

    fn lens(&self) -> Option<&Ready<'_>> {
        self.bodies.iter().find(|body| body.visible.wets_lens && self.shows_scene)
    }

    fn draw_faces(&self, water: &Water, encoder: &mut CommandEncoder, frame: &Frame, shared: &Shared) {
        let label = "water faces";
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[gpu::attachment(&self.targets.faces, CLEAR)],
            depth_stencil_attachment: gpu::depth_attachment(frame.depth),
            timestamp_writes: water.timer.render_pass(label),
            ..Default::default()
        });
        gpu::confine(&mut pass, self.corner, self.size);
        let indices = shared.set(&mut pass);
        for (body, _) in self.patches().filter(|(body, _)| !body.visible.tiles.is_empty()) {
            let Sheet::Deferred(pipeline, _) = &body.passes.sheet else { continue };
            body.bind(&mut pass);
            pass.set_pipeline(pipeline);
            for first in body.visible.sides.seen().map(|side| side as u32 * indices) {
                pass.draw_indexed(first..first + indices, 0, body.visible.tiles.clone());
            }
        }
    }

    /// Sand and then the lens write over the pixels that the sides have cleared.
    fn shade(&self, water: &Water, encoder: &mut CommandEncoder, shared: &Shared) {
        let mut pass = gpu::compute_pass(encoder, "water shading", &water.timer);
        pass.set_bind_group(0, shared.direct.as_ref(), &[]);
        pass.set_bind_group(3, &self.targets.shading, &[]);
        let covering = |patch: Patch, block: u32| patch.size.map(|pixels| pixels.div_ceil(GROUP_THREADS * block));
        for (body, patch) in self.patches() {
            let Sheet::Deferred(_, kernels) = &body.passes.sheet else { continue };
            for side in body.visible.sides.seen() {
                body.dispatch(&mut pass, &kernels[side], covering(patch, [self.block, 1][side]));
            }
        }
        for (body, patch) in self.patches().filter(|_| self.shows_scene) {
            if let Some(Overlay::Computed(kernel)) = body.surf.map(|surf| &surf.sand) {
                body.dispatch(&mut pass, kernel, covering(patch, 1));
            }
        }
        if let Some(body) = self.lens()
            && let Overlay::Computed(kernel) = &body.passes.submerged
        {
            body.dispatch(&mut pass, kernel, UVec2::splat(LENS_CELLS));
        }
    }

    /// The pass has the view's group set, and is confined to the view.
    pub fn composite(&self, pass: &mut RenderPass) {
        pass.set_pipeline(&self.deferred.composite);
        pass.set_bind_group(1, &self.targets.composite, &[]);
        if self.lens().is_some() {
            pass.draw(0..3, 0..1);
            return;
        }
        for (_, patch) in self.patches() {
            let corner = self.corner + patch.corner;
            pass.set_scissor_rect(corner.x, corner.y, patch.size.x, patch.size.y);
            pass.draw(0..3, 0..1);
        }
        gpu::confine(pass, self.corner, self.size);
    }
}
