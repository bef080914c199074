//! Records the deferred tops of lakes and oceans: their faces, their shading, and its way into the host's target.

use glam::{DVec2, DVec3, UVec2};
use neaptide_sim::internal::{Bounds, Entry};
use wgpu::{CommandEncoder, RenderPass};

use super::Ready;
use crate::reflection::Cover;
use crate::surface::{Deferred, Shared, TopTargets};
use crate::{Camera, Frame, Water, gpu};

/// Along each side of a workgroup in `main.wesl`.
const GROUP_THREADS: u32 = 8;
/// Water outside its rectangle would not be shaded, so that has room for a wake this much higher than most, in metres.
const SPARE_M: f64 = 1.5;
/// An ocean's box is cut off this many metres away, or rounding would show in its rectangle.
const FARTHEST_M: f64 = 1e10;

/// Where a body's top may be in the view.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Top {
    /// From 1 up, among the view's tops.
    pub number: u32,
    /// In pixels.
    pub corner: UVec2,
    pub size: UVec2,
}

impl Top {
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

/// What one frame draws its tops with.
pub(super) struct Tops<'a> {
    pub deferred: &'a Deferred,
    pub targets: TopTargets,
    pub bodies: &'a [Ready<'a>],
    /// The view's place in the host's target.
    pub corner: UVec2,
    pub size: UVec2,
    /// How many pixels each way one thread shades.
    pub block: u32,
}

impl Tops<'_> {
    /// Writes the host's depth, and leaves its colour as it is.
    pub fn record(&self, water: &Water, encoder: &mut CommandEncoder, frame: &Frame, shared: &Shared) {
        let label = "water faces";
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[gpu::attachment(&self.targets.faces, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT))],
            depth_stencil_attachment: gpu::depth_attachment(frame.depth),
            timestamp_writes: water.timer.render_pass(label),
            ..Default::default()
        });
        gpu::confine(&mut pass, self.corner, self.size);
        let indices = shared.set(&mut pass);
        for body in self.bodies.iter().filter(|body| body.visible.top.is_some()) {
            body.bind(&mut pass);
            pass.set_pipeline(&body.passes.faces[0]);
            pass.draw_indexed(0..indices, 0, body.visible.tiles.clone());
        }
        drop(pass);

        let mut pass = gpu::compute_pass(encoder, "water shading", &water.timer);
        pass.set_bind_group(0, shared.direct.as_ref(), &[]);
        pass.set_bind_group(3, &self.targets.shading, &[]);
        for body in self.bodies {
            let (Some(top), Some(kernel)) = (body.visible.top, &body.passes.shading) else { continue };
            pass.set_pipeline(kernel);
            for (index, group) in (1..).zip(body.groups()) {
                pass.set_bind_group(index, group, &[]);
            }
            let groups = top.size.map(|pixels| pixels.div_ceil(GROUP_THREADS * self.block));
            pass.dispatch_workgroups(groups.x, groups.y, 1);
        }
    }

    /// The pass has the view's group set.
    pub fn composite(&self, pass: &mut RenderPass) {
        pass.set_pipeline(&self.deferred.composite);
        pass.set_bind_group(1, &self.targets.composite, &[]);
        for top in self.bodies.iter().filter_map(|body| body.visible.top) {
            let corner = self.corner + top.corner;
            pass.set_scissor_rect(corner.x, corner.y, top.size.x, top.size.y);
            pass.draw(0..3, 0..1);
        }
        gpu::confine(pass, self.corner, self.size);
    }
}
