//! Wakes and rings.
//!
//! Deep-water waves from an impulse are known in closed form, so nothing is stepped in time: each frame, every
//! piece of track draws the waves that it has sent out into nested textures round the camera. The field cannot
//! blow up, does not depend on the frame rate, and has no edge to reflect from. Near a bank or over a shallow bed, it
//! leaves its long waves to the ripples.

pub(crate) mod marks;
mod room;

use glam::{Vec2, Vec3Swizzles, Vec4, Vec4Swizzles};
use neaptide_core::FogTable;
use neaptide_sim::internal::Still;
use wgpu::{BufferUsages, CommandEncoder, TextureUsages, TextureView};

use super::ripples::{RippleField, Ripples};
use super::{Nest, Owner, Viewer};
use crate::gpu::shaders::{self, FAN_QUADS, FIELDS_WAKES_FIELD, Mark, RIPPLE_SIDE};
use crate::gpu::{self, Context, Pool, Raster, Target, blends};
use crate::host::Wakes;
use crate::plan::{Body, Focus};
use marks::Marker;
use room::Rooms;

const LABEL: &str = "water wakes";
/// Each level is so many times as wide as the one before. They lie side by side in one texture, two by two.
const GROWTH: f64 = 4.0;
const TEXELS: u32 = 512;
const FINEST_TEXEL_M: f64 = 1.0 / 16.0;
/// From a height, the finest texel is at least this share of it: about a pixel.
const TEXEL_OVER_HEIGHT: f64 = 1.0 / 1500.0;

pub(super) static FIELD: Raster = Raster {
    instances: Some(Mark::INSTANCES),
    blend: blends::ADD,
    ..Raster::new(&FIELDS_WAKES_FIELD, ["wake_vertex", "wake_fragment"], Target::Own(gpu::HDR))
};

#[derive(Default)]
pub(crate) struct WakeFields {
    canvases: Pool<Owner, Canvas>,
    ripples: Pool<Owner, Ripples>,
    rooms: Rooms,
}

/// Height, slope along x and z, and foam. Under those, the texture holds the ripples.
#[derive(Clone)]
pub(crate) struct WakeField {
    pub view: TextureView,
    pub nest: Nest<4>,
    /// The least and the greatest y of the wakes' sources, if there are any wakes.
    pub heights: Option<[f64; 2]>,
    pub ripples: RippleField,
}

struct Canvas {
    field: WakeField,
    /// The revision of the wakes that it was last drawn from.
    source: u64,
    instances: gpu::Growing,
    indices: gpu::Buffer,
    _texture: gpu::Texture,
}

impl WakeField {
    /// What a body needs to show those on its own water.
    pub fn features(&self, body: &Body) -> u32 {
        let room = body.room(body.bound() + 1.0);
        let has_wakes = self.heights.is_some_and(|[low, high]| low < room.max.y && high > room.min.y);
        shaders::WAKES * u32::from(has_wakes)
            + (shaders::RIPPLES | shaders::FROTH) * u32::from(self.ripples.bodies.contains(&body.id()))
    }
}

impl WakeFields {
    pub fn age(&mut self) {
        self.canvases.age(|owner, _, _| owner.is_alive());
        self.ripples.age(|owner, _, _| owner.is_alive());
    }

    /// Draws the field round a camera, unless a view nearby has. `None` if it would be empty.
    pub fn get(
        &mut self,
        (context, encoder): (&Context, &mut CommandEncoder),
        viewer: Viewer,
        focus: Focus,
        wakes: &Wakes,
        still: &Still,
    ) -> Option<WakeField> {
        let width = (focus.height * TEXEL_OVER_HEIGHT).max(FINEST_TEXEL_M) * f64::from(TEXELS);
        let nest = Nest::new(viewer.camera, focus, width, GROWTH, TEXELS);
        let (owner, source) = (viewer.owner(), wakes.revision);
        let serves = |other: &Owner, it: &Canvas| *other != owner && it.source == source && it.field.nest.serves(&nest);
        if let Some((_, canvas)) = self.canvases.used(0).find(|(other, it)| serves(other, it)) {
            return Some(canvas.field.clone());
        }
        let (stepped, eye) = (self.ripples.get(owner.clone(), Ripples::default), viewer.camera.eye());
        let ripples = stepped.plan(context, viewer, still, wakes);
        let marks = Marker { still, eye, rooms: &self.rooms, ripples: &ripples, stepped }.shaping(wakes);
        let levels = nest.around(eye.xz()).map(|level| {
            marks.iter().filter(|mark| reaches(mark, level)).map(|mark| Mark { level, ..*mark }).collect::<Vec<_>>()
        });
        let heights = levels.iter().flatten().map(|mark| f64::from(mark.new_state.w) + eye.y);
        let heights =
            heights.chain(ripples.wake_height).map(|y| [y; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        if heights.is_none() && ripples.is_empty() {
            return None;
        }
        let canvas = self.canvases.get(owner, || Canvas::new(context, nest));
        if heights.is_some() {
            canvas.draw(context, encoder, &levels);
        }
        if !ripples.is_empty() {
            let (seen, corner) = ((&ripples, viewer.camera, still.time), glam::UVec2::Y * 2 * TEXELS);
            stepped.record((context, encoder), seen, &canvas.field.view, corner);
        }
        (canvas.field.nest, canvas.field.heights, canvas.field.ripples, canvas.source) =
            (nest, heights, ripples, source);
        Some(canvas.field.clone())
    }
}

/// Whether a mark may draw anything in a level. What an impulse has sent out lies in a circle whose diameter is half
/// of the way that its source would have gone since, but for the strips along the cusps.
fn reaches(mark: &Mark, level: Vec4) -> bool {
    let ends = [(mark.old_motion, mark.old_state.x), (mark.new_motion, mark.new_state.x)].map(|(motion, age)| {
        let (run, rings) =
            (motion.zw() * age, 5.0 * mark.size.x.sqrt() * age * f32::from(marks::is_kind(mark, shaders::KIND_SPLASH)));
        let (middle, radius) =
            (motion.xy() + run / 4.0, run.length() / 2.0 + rings + 4.0 * mark.size.x.max(mark.size.y));
        [middle - radius, middle + radius]
    });
    let half_width = Vec2::splat(level.z / 2.0);
    ends[0][0].min(ends[1][0]).cmplt(level.xy() + half_width).all()
        && ends[0][1].max(ends[1][1]).cmpgt(level.xy() - half_width).all()
}

impl WakeField {
    /// Of the part of the texture that the ripples leave free.
    pub const SPARE_CORNER: glam::UVec2 = glam::UVec2::new(0, 2 * TEXELS + RIPPLE_SIDE);
}

impl Canvas {
    fn new(Context { device, queue, .. }: &Context, nest: Nest<4>) -> Self {
        let copies = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::STORAGE_BINDING | copies;
        let size = [2 * TEXELS, WakeField::SPARE_CORNER.y + FogTable::RINGS, 1];
        let texture = gpu::texture(device, LABEL, size, 1, gpu::HDR, usage);
        // A quad joins each pair of vertices to the next, across the fan and in each of three strips.
        let pairs = (0..FAN_QUADS as u16).chain((0..3).map(|strip| FAN_QUADS as u16 + 1 + 2 * strip));
        let indices: Vec<u16> = pairs.flat_map(|pair| [0, 2, 1, 1, 2, 3].map(|corner| 2 * pair + corner)).collect();
        Self {
            field: WakeField {
                view: texture.create_view(&Default::default()),
                nest,
                heights: None,
                ripples: RippleField::default(),
            },
            source: 0,
            instances: gpu::Growing::default(),
            indices: gpu::filled(device, queue, LABEL, &indices, BufferUsages::INDEX),
            _texture: texture,
        }
    }

    fn draw(&mut self, context: &Context, encoder: &mut CommandEncoder, levels: &[Vec<Mark>; 4]) {
        let instances =
            self.instances.write(&context.device, &context.queue, LABEL, &levels.concat(), BufferUsages::VERTEX);
        let target = gpu::attachment(&self.field.view, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
        let mut pass = context.render_pass(encoder, LABEL, &[target], None);
        pass.set_pipeline(&context.raster(&FIELD, 0));
        pass.set_vertex_buffer(0, instances.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        let mut first = 0;
        for (level, marks) in (0..).zip(levels) {
            gpu::confine(&mut pass, glam::UVec2::new(level % 2, level / 2) * TEXELS, glam::UVec2::splat(TEXELS));
            pass.draw_indexed(0..self.indices.size() as u32 / 2, 0, first..first + marks.len() as u32);
            first += marks.len() as u32;
        }
    }
}
