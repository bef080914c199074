//! Ripples: two squares of water that are stepped in time, round whatever touches it nearest to the camera.
//!
//! The finer holds what is too short for the coarser, and the picture has their sum. `solve.wesl` has the method.

mod basin;
mod sorting;

use bytemuck::Zeroable;
use glam::{DVec2, DVec3, I64Vec2, UVec2, Vec2, Vec3Swizzles, Vec4};
use neaptide_sim::BodyId;
use neaptide_sim::internal::Still;
use neaptide_sim::spectrum::GRAVITY;
use wgpu::{BufferUsages, CommandEncoder, TextureView};

use super::Viewer;
use crate::gpu::shaders::{
    BASIN_CELLS, FIELDS_RIPPLES_SOLVE, PULL, RIPPLE_LAYERS, RIPPLE_SIDE, SPONGE_CELLS, Showing, SolveGroup, Stepping,
};
use crate::gpu::{self, Bound, Context, Growing, Kernel, Program, Uniform};
use crate::host::bumps::{Bump, KEPT_TICKS, RIPPLE_TICK_S, tick_at};
use crate::host::{Camera, Wakes};
use crate::plan::{Acuity, is_within};
use basin::Basin;
use sorting::Square;

const LABEL: &str = "water ripples";
/// Each level's cell in metres, and the ticks that its step lasts.
pub(crate) const LEVELS: [(f64, i64); 2] = [(0.04, 1), (0.16, 2)];
const _: () = assert!((GRAVITY * RIPPLE_TICK_S * RIPPLE_TICK_S / LEVELS[0].0 - PULL as f64).abs() < 1e-5);
/// Bumps are blurred by these standard deviations, in each level's cells. The second's is where the two part.
const BLURS: [f32; 2] = [0.8, 1.5];
/// Nothing starts a level where its cells span fewer pixels. The coarser one's waves are low, and show only from near.
const LEAST_CELL_PIXELS: [f64; 2] = [1.25, 5.0];
/// A wider bump is nearly all a coarser level's. Of more bumps than so many in one frame, the oldest are dropped.
const WIDEST_BUMP_CELLS: f64 = 15.0;
const MOST_BUMPS: usize = 40_000;
/// A frame catches up by at most so many ticks. Over the rest of a longer one, the ripples stand still.
const MOST_TICKS: i64 = 32;
/// A level is put away after so many steps with no bump, and fades over the last third of them.
const QUIET_STEPS: i64 = 240;
/// A square moves when what it follows is more than so many cells from its middle.
const SLACK_CELLS: f64 = 24.0;
/// What is in a square counts as this much nearer, so that it does not go to and fro between two swimmers.
const HOLD: f64 = 0.5;

const fn kernel(entry_point: &'static str) -> Kernel {
    Kernel { shader: &FIELDS_RIPPLES_SOLVE, entry_point }
}

static PUSH: Kernel = kernel("push_ripples");
static SINK: Kernel = kernel("sink_ripples");
static GATHER: Kernel = kernel("gather_ripples");
static LIFT: Kernel = kernel("lift_ripples");
static SHOW: Kernel = kernel("show_ripples");
pub(crate) static PROGRAMS: [Program; 5] = [
    Program::Kernel(&PUSH),
    Program::Kernel(&SINK),
    Program::Kernel(&GATHER),
    Program::Kernel(&LIFT),
    Program::Kernel(&SHOW),
];

/// What one view keeps.
#[derive(Default)]
pub(crate) struct Ripples {
    levels: [Level; 2],
    /// The last tick that was drawn, and the number of the last bumps that were taken.
    tick: Option<i64>,
    taken: u64,
}

/// Where the ripples are, for the shaders and for what else would draw the same waves.
#[derive(Clone, Default)]
pub(crate) struct RippleField {
    /// For each level: the x, z of its first cell, its cells in a metre, and its strength.
    levels: [(DVec2, f64, f32); 2],
    pub bodies: Vec<BodyId>,
}

#[derive(Default)]
struct Level {
    /// Those that are not yet due.
    waiting: Vec<Bump>,
    /// The steps that it has left to live, and those that this frame must take.
    life: i64,
    steps: usize,
    /// Its corner in the basin's samples, and the y of its water.
    first: I64Vec2,
    height: f64,
    basin: Basin,
    gpu: Option<Buffers>,
}

struct Buffers {
    /// As in `solve.wesl`: the state, the layers and the inflows; then the basin, the starts and the bumps.
    fields: [gpu::Buffer; 3],
    inputs: [Growing; 3],
    stepping: Uniform,
    written_stepping: Option<wgpu::Buffer>,
    showing: Uniform,
    group: Bound<SolveGroup>,
}

impl RippleField {
    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    /// As `sample.wesl` takes them.
    pub fn around(&self, eye: DVec2) -> [Vec4; 2] {
        self.levels.map(|(corner, scale, _)| (corner - eye).as_vec2().extend(scale as f32).extend(0.0))
    }

    /// From 1 where the coarser level shows the waves that start at an x, z, to 0 at its edge.
    pub fn share(&self, point: DVec2) -> f64 {
        let (corner, scale, strength) = self.levels[1];
        let inside = f64::from(RIPPLE_SIDE) / 2.0
            - ((point - corner) * scale - f64::from(RIPPLE_SIDE) / 2.0).abs().max_element();
        (inside / f64::from(SPONGE_CELLS) - 1.0).clamp(0.0, 1.0)
            * f64::from(u8::from(strength > 0.0 && !self.is_empty()))
    }
}

impl Ripples {
    /// Works out the steps up to the world's time, which [`Ripples::record`] must then be given if there is a field.
    pub fn plan(&mut self, context: &Context, viewer: Viewer, still: &Still, wakes: &Wakes) -> RippleField {
        // Over a small step back, they stand still.
        let now = tick_at(still.time);
        let now = self.tick.filter(|last| (0..MOST_TICKS).contains(&(last - now))).unwrap_or(now);
        let last = self.tick.replace(now).filter(|last| (0..=KEPT_TICKS).contains(&(now - last)));
        if last.is_none() {
            (self.levels, self.taken) = Default::default();
        }
        // A host that has stepped its world many times for one picture is making stills, and can wait.
        let is_still =
            !viewer.is_running && (last.is_none() || wakes.bumps.calls_after(self.taken) as i64 > MOST_TICKS);
        let first = last.unwrap_or(i64::MIN).max(now - if is_still { KEPT_TICKS } else { MOST_TICKS });
        let mut field = RippleField::default();
        for (index, level) in self.levels.iter_mut().enumerate() {
            let (cell, ticks) = LEVELS[index];
            let matters = |bump: &&Bump| bump.tick > first - MOST_TICKS && bump.width < WIDEST_BUMP_CELLS * cell;
            level.waiting.extend(wakes.bumps.after(self.taken).filter(matters));
            level.waiting.drain(..level.waiting.len().saturating_sub(MOST_BUMPS));
            level.plan(context, viewer, (still, wakes), index, [first, now].map(|tick| tick.div_euclid(ticks)));
            if level.life > 0 {
                let middle = level.first + i64::from(RIPPLE_SIDE / BASIN_CELLS / 2);
                let corner =
                    level.square(index).corner + level.basin.current(middle) * (share(index, still.time) * cell);
                field.levels[index] = (corner, cell.recip(), (3.0 * level.life as f32 / QUIET_STEPS as f32).min(1.0));
                field.bodies.extend(&level.basin.bodies);
            }
        }
        self.taken = self.taken.max(wakes.revision);
        field
    }

    /// Takes those steps, and writes the levels of the field side by side from `corner` in `target`.
    pub fn record(
        &mut self,
        (context, encoder): (&Context, &mut CommandEncoder),
        (field, camera, time): (&RippleField, &Camera, f64),
        target: &TextureView,
        corner: UVec2,
    ) {
        let mut pass = context.compute_pass(encoder, LABEL);
        let mut shown: Option<(wgpu::Buffer, DVec2, f64)> = None;
        for (index, level) in self.levels.iter_mut().enumerate().rev().filter(|(_, it)| it.life > 0) {
            let (Some(gpu), (first, scale, strength)) = (&mut level.gpu, field.levels[index]) else { continue };
            let is_finest = f64::from(index == 0);
            let showing = Showing {
                corner: corner + UVec2::X * (index as u32 * RIPPLE_SIDE),
                share: share(index, time) as f32,
                cells_per_m: scale as f32,
                eye: ((camera.eye() - DVec3::new(first.x, level.height, first.y)) * scale).as_vec3(),
                strength,
                pixel_width: (camera.pixel_width() * DVec2::new(scale, 1.0) * is_finest).as_vec2(),
                coarser_corner: shown.as_ref().map_or(Vec2::ZERO, |(_, its, by)| ((first - *its) * *by).as_vec2()),
                coarser_scale: shown.as_ref().map_or(0.0, |(.., by)| (by / scale) as f32),
                ..Zeroable::zeroed()
            };
            let ([Some(basin), Some(starts), Some(bumps)], Some(stepping)) =
                (gpu.inputs.each_ref().map(|it| it.get().cloned()), gpu.written_stepping.clone())
            else {
                continue;
            };
            let ([state, layers, inflows], showing) =
                (gpu.fields.each_ref().map(|it| wgpu::Buffer::clone(it)), gpu.showing.write(context, LABEL, &showing));
            let coarser = shown.replace((state.clone(), first, scale)).map(|it| it.0);
            let (coarser, shown) = (coarser.unwrap_or_else(|| context.stand_ins.zeros.clone()), target.clone());
            let group = SolveGroup { stepping, showing, basin, starts, bumps, state, layers, inflows, shown, coarser };
            pass.set_bind_group(0, &gpu.group.get(context, group), &[]);
            let mut run = |kernel: &'static Kernel, layers: &mut dyn Iterator<Item = u32>| {
                context.set_kernel(&mut pass, kernel);
                layers.for_each(|layer| {
                    pass.dispatch_workgroups(RIPPLE_SIDE >> layer >> 3, RIPPLE_SIDE >> layer >> 3, 1)
                });
            };
            for _ in 0..std::mem::take(&mut level.steps) {
                run(&PUSH, &mut (0..1));
                run(&SINK, &mut (1..RIPPLE_LAYERS));
                run(&GATHER, &mut (1..RIPPLE_LAYERS).rev());
                run(&LIFT, &mut (0..1));
            }
            run(&SHOW, &mut (0..1));
        }
    }
}

/// Of the way through a level's step.
fn share(index: usize, time: f64) -> f64 {
    let ticks = LEVELS[index].1;
    (time / RIPPLE_TICK_S / ticks as f64 - tick_at(time).div_euclid(ticks) as f64).clamp(0.0, 1.0)
}

impl Level {
    fn square(&self, index: usize) -> Square {
        let cell = LEVELS[index].0;
        Square { corner: self.first.as_dvec2() * (cell * f64::from(BASIN_CELLS)), cell }
    }

    /// For the steps after `done`, up to `last`.
    fn plan(
        &mut self,
        context: &Context,
        viewer: Viewer,
        (still, wakes): (&Still, &Wakes),
        index: usize,
        [done, last]: [i64; 2],
    ) {
        let (cell, ticks) = LEVELS[index];
        if last == done {
            return;
        }
        let step_of = |bump: &Bump| (bump.tick + ticks - 1).div_euclid(ticks).max(done + 1);
        let due: Vec<Bump> = self.waiting.extract_if(.., |bump| step_of(bump) <= last).collect();
        let (before, was_alive) = (self.first, self.life > 0);
        self.life -= last - done;
        let mut start = done + 1;
        if let Some(place) = self.follow(viewer, index, &due, last * ticks) {
            let (middle, side) = (place.xz() / cell - f64::from(RIPPLE_SIDE) / 2.0, f64::from(BASIN_CELLS));
            let slack = if was_alive { SLACK_CELLS } else { 0.0 };
            self.first = ((before.as_dvec2() * side).clamp(middle - slack, middle + slack) / side).round().as_i64vec2();
            (self.height, self.life) = (place.y, QUIET_STEPS);
            start = if was_alive { start } else { due.iter().map(step_of).min().unwrap_or(start) };
        }
        if self.life <= 0 {
            *self = Self { waiting: std::mem::take(&mut self.waiting), ..Self::default() };
            return;
        }

        self.steps = (last + 1 - start) as usize;
        self.basin.update(still, self.first, [cell, RIPPLE_TICK_S * ticks as f64, self.height]);
        let coarser = LEVELS.get(index + 1).map_or(0.0, |next| BLURS[index + 1] * (next.0 / cell) as f32);
        let (square, blurs) = (self.square(index), Vec2::new(BLURS[index], coarser).powf(2.0));
        let due: Vec<_> = due.iter().map(|bump| ((step_of(bump) - start) as usize, *bump)).collect();
        let (starts, bumps) = square.sort(&due, self.steps, blurs.max_element());
        let most = I64Vec2::splat(RIPPLE_SIDE.into());
        let mut stepping = Stepping {
            shift: (self.first - before).clamp(-most, most).as_ivec2() * BASIN_CELLS as i32,
            first_sample: self.first.as_uvec2(),
            blurs,
            ..Stepping::zeroed()
        };
        square.place_hulls(wakes, still.time, &mut stepping);
        let (Context { device, queue, .. }, gpu) = (context, self.gpu.get_or_insert_with(|| Buffers::new(context)));
        let inputs: [&[u8]; 3] =
            [bytemuck::cast_slice(&self.basin.samples), bytemuck::cast_slice(&starts), bytemuck::cast_slice(&bumps)];
        for (buffer, bytes) in gpu.inputs.iter_mut().zip(inputs) {
            buffer.write(device, queue, LABEL, bytes, BufferUsages::STORAGE);
        }
        queue.write_buffer(&gpu.fields[2], 0, &[0; 4]);
        gpu.written_stepping = Some(gpu.stepping.write(context, LABEL, &stepping));
    }

    /// The place of the bump that the camera sees best, if it sees any as finely as this level's cells. The older count less.
    fn follow(&self, viewer: Viewer, index: usize, bumps: &[Bump], now: i64) -> Option<DVec3> {
        let (camera, Square { corner, cell }) = (viewer.camera, self.square(index));
        let (half, sides) = (f64::from(RIPPLE_SIDE) / 2.0 * cell, camera.sides());
        let farthest = Acuity::new(camera, viewer.quality).focal_length * cell / LEAST_CELL_PIXELS[index];
        let mut best = (f64::MAX, None);
        for bump in bumps {
            let offset = bump.place - camera.eye();
            let distance = if camera.is_orthographic() {
                camera.pixel_width().x * LEAST_CELL_PIXELS[index] * farthest / cell
            } else {
                offset.length()
            };
            let is_held = self.life > 0 && (bump.place.xz() - corner - half).abs().max_element() < 0.6 * half;
            let is_seen = is_within(&sides, [offset - 0.1 * half, offset + 0.1 * half]);
            let rank = offset.length()
                * if is_held { HOLD } else { 1.0 }
                * if is_seen { 1.0 } else { 4.0 }
                * (1.0 + (now - bump.tick) as f64 / 30.0);
            if rank < best.0 && distance < farthest && is_within(&sides, [offset - half, offset + half]) {
                best = (rank, Some(bump.place));
            }
        }
        best.1
    }
}

impl Buffers {
    fn new(context: &Context) -> Self {
        let cells = (RIPPLE_SIDE * RIPPLE_SIDE) as usize;
        let sizes = [32 * cells, 8 * (cells * 7 / 3), 4 * (cells * 4 / 3)];
        let (inputs, stepping, written_stepping, showing, group) = Default::default();
        let fields = sizes.map(|size| gpu::buffer(&context.device, LABEL, size, BufferUsages::STORAGE));
        Self { fields, inputs, stepping, written_stepping, showing, group }
    }
}
