//! One square of ripples: where it lies, how long it lives, and which bumps each of its steps takes.

use std::collections::VecDeque;

use bytemuck::Zeroable;
use glam::{DVec2, DVec3, I64Vec2, Vec2, Vec3Swizzles};
use neaptide_sim::internal::Still;
use neaptide_sim::spectrum::GRAVITY;

use super::basin::Basin;
use super::sorting::Square;
use super::stepper::Stepper;
use super::{Extent, LEVELS, Viewer};
use crate::gpu::Context;
use crate::gpu::shaders::{BASIN_CELLS, PULL, RIPPLE_SIDE, Stepping, WAKE_CELL_M, WAKE_LEAST_BLUR_M, WAKE_MOST_BLUR_M};
use crate::host::Wakes;
use crate::host::bumps::{BEAT_S, BEATS, Bump, Form, WAKE_TICKS, beat_at};
use crate::plan::{Acuity, is_within};

/// A wider bump is nearly all a coarser level's. Of more bumps than so many in one frame, the oldest are dropped.
const WIDEST_BUMP_CELLS: f64 = 15.0;
const MOST_BUMPS: usize = 40_000;
/// A level is put away after so many steps with no bump, and fades over the last third of them.
const QUIET_STEPS: i64 = 240;
/// Foam is gone after so many steps. It is made within three widths of a bump, and so many cells more.
const FOAM_STEPS: i64 = 64;
const FOAM_CELLS: f64 = 6.0;
/// A square moves when what it follows is more than so many cells from its middle.
const SLACK_CELLS: f64 = 24.0;
/// What is in a square counts as this much nearer, so that it does not go to and fro between two swimmers.
const HOLD: f64 = 0.5;
/// The middle of the wakes' level is so many metres ahead of the camera, if that is within so many of what it follows.
const AHEAD_M: f64 = 25.0;
const TETHER_M: f64 = 28.0;
/// No wake outlives so many of its steps.
const MOST_CORNERS: usize = 1280;
/// Water's surface tension over its weight, in m².
const CAPILLARITY: f64 = 7.4e-6;

pub(super) struct Scale {
    /// In metres.
    pub cell: f64,
    /// How long a step lasts.
    beats: i64,
    /// The standard deviations, in metres, that bumps are blurred by, and of the part that it leaves to coarser waves, or 0.
    blurs: Vec2,
    /// Nothing starts it where its cells span fewer pixels.
    least_pixels: f64,
    /// The bumps that it is for.
    form: Form,
}

/// The third has low waves, which show only from near.
pub(super) const SCALES: [Scale; LEVELS] = [
    Scale { cell: 0.01, beats: 1, blurs: Vec2::new(0.008, 0.032), least_pixels: 2.5, form: Form::Edged },
    Scale { cell: 0.04, beats: 2, blurs: Vec2::new(0.032, 0.24), least_pixels: 1.25, form: Form::Smooth },
    Scale { cell: 0.16, beats: 4, blurs: Vec2::new(0.24, 0.0), least_pixels: 5.0, form: Form::Smooth },
    Scale {
        cell: WAKE_CELL_M as f64,
        beats: WAKE_TICKS * BEATS,
        blurs: Vec2::new(WAKE_LEAST_BLUR_M, WAKE_MOST_BLUR_M),
        least_pixels: 2.5,
        form: Form::Long,
    },
];
const _: () = assert!((GRAVITY * BEAT_S * BEAT_S / SCALES[0].cell - PULL as f64).abs() < 1e-5);

impl Scale {
    /// Of the way through a step.
    pub fn share(&self, time: f64) -> f64 {
        (time / BEAT_S / self.beats as f64 - beat_at(time).div_euclid(self.beats) as f64).clamp(0.0, 1.0)
    }
}

#[derive(Default)]
pub(super) struct Level {
    /// Those that are not yet due.
    waiting: Vec<Bump>,
    /// The steps that it has left to live.
    life: i64,
    /// Its corner in the basin's samples, and the y of its water.
    first: I64Vec2,
    pub height: f64,
    /// The x, z that its first cell has had, each from a time on.
    corners: VecDeque<(f64, DVec2)>,
    /// Where it may have foam: from this span of `FOAM_STEPS`, and from the last.
    pub stirred: [Extent; 2],
    pub basin: Basin,
    pub stepper: Option<Stepper>,
}

impl Level {
    pub fn is_alive(&self) -> bool {
        self.life > 0
    }

    pub fn strength(&self) -> f32 {
        (3.0 * self.life as f32 / QUIET_STEPS as f32).min(1.0)
    }

    /// Where its first cell is shown, which the current carries on between steps.
    pub fn corner(&self, scale: &Scale, time: f64) -> DVec2 {
        let middle = self.first + i64::from(RIPPLE_SIDE / BASIN_CELLS / 2);
        self.square(scale).corner + self.basin.current(middle) * (scale.share(time) * scale.cell)
    }

    /// Where that was at a time, if its waves go back so far.
    pub fn corner_at(&self, time: f64) -> Option<DVec2> {
        Some(self.corners[self.corners.partition_point(|it| it.0 <= time).checked_sub(1)?].1)
    }

    fn square(&self, scale: &Scale) -> Square {
        let corner = self.first.as_dvec2() * (scale.cell * f64::from(BASIN_CELLS));
        Square { corner, cell: scale.cell, form: scale.form }
    }

    /// Keeps its own of some new bumps, if they are later than a beat.
    pub fn take<'a>(&mut self, scale: &Scale, bumps: impl Iterator<Item = &'a Bump>, oldest: i64) {
        let is_own = |bump: &Bump| match (scale.form, bump.form) {
            (Form::Long, _) | (_, Form::Long) => scale.form == bump.form,
            _ => bump.width < WIDEST_BUMP_CELLS * scale.cell,
        };
        self.waiting.extend(bumps.filter(|bump| bump.tick * BEATS > oldest && is_own(bump)));
        self.waiting.drain(..self.waiting.len().saturating_sub(MOST_BUMPS));
    }

    /// For the steps after one beat, up to another.
    pub fn plan(
        &mut self,
        context: &Context,
        viewer: Viewer,
        (still, wakes): (&Still, &Wakes),
        scale: &Scale,
        span: [i64; 2],
    ) {
        let (&Scale { cell, beats, .. }, is_long) = (scale, scale.form == Form::Long);
        let ([done, last], step_s) = (span.map(|beat| beat.div_euclid(beats)), BEAT_S * beats as f64);
        if last == done {
            return;
        }
        let step_of = |bump: &Bump| (bump.tick * BEATS + beats - 1).div_euclid(beats).max(done + 1);
        let due: Vec<Bump> = self.waiting.extract_if(.., |bump| step_of(bump) <= last).collect();
        let (before, was_alive) = (self.first, self.is_alive());
        let followed = self.follow(viewer, scale, &due, last * beats / BEATS);
        self.life = (self.life - (last - done)).max(0);
        if followed.is_none() && !self.is_alive() {
            *self = Self { waiting: std::mem::take(&mut self.waiting), ..Self::default() };
            return;
        }
        if let Some(place) = followed {
            let (tether, camera) = (TETHER_M * f64::from(is_long), viewer.camera);
            let middle = (camera.eye().xz() + camera.ahead() * AHEAD_M).clamp(place.xz() - tether, place.xz() + tether);
            let (corner, side) = (middle / cell - f64::from(RIPPLE_SIDE) / 2.0, f64::from(BASIN_CELLS));
            let slack = if was_alive { SLACK_CELLS } else { 0.0 };
            self.first = ((before.as_dvec2() * side).clamp(corner - slack, corner + slack) / side).round().as_i64vec2();
            self.height = place.y;
        }
        let (most, square) = (I64Vec2::splat(RIPPLE_SIDE.into()), self.square(scale));
        let mut stepping = Stepping {
            shift: (self.first - before).clamp(-most, most).as_ivec2() * BASIN_CELLS as i32,
            first_sample: self.first.as_uvec2(),
            blurs: (scale.blurs / cell as f32).powf(2.0),
            tension: f32::from(scale.form == Form::Edged) * (CAPILLARITY / (cell * cell)) as f32,
            is_long: is_long.into(),
            ..Stepping::zeroed()
        };
        square.place_hulls(wakes, still.time, &mut stepping);
        self.basin.update(still, self.first, [cell, step_s, self.height]);
        // In deep and open water, the closed form has the same waves for nothing.
        if followed.is_some() && !(is_long && stepping.obstacle_count == 0 && self.basin.is_open()) {
            self.life = QUIET_STEPS;
        }
        if !self.is_alive() {
            (self.stepper, self.corners) = Default::default();
            return;
        }

        let start = due.iter().map(step_of).min().filter(|_| !was_alive).unwrap_or(done + 1);
        if is_long && self.corners.back().is_none_or(|it| it.1 != square.corner) {
            // A long move leaves its waves behind.
            let has_jumped = stepping.shift.abs().max_element() > RIPPLE_SIDE as i32 / 4;
            self.corners.drain(..self.corners.len().saturating_sub(if has_jumped { 0 } else { MOST_CORNERS }));
            self.corners.push_back(((start - 1) as f64 * step_s, square.corner));
        }
        if last.div_euclid(FOAM_STEPS) != done.div_euclid(FOAM_STEPS) {
            self.stirred = [Extent::default(), self.stirred[0]];
        }
        let spread = (FOAM_CELLS + self.basin.fastest() * FOAM_STEPS as f64) * cell;
        let round = |bump: &Bump| Extent([-1.0, 1.0].map(|side| bump.place.xz() + side * (3.0 * bump.width + spread)));
        self.stirred[0] = due.iter().map(round).fold(self.stirred[0], Extent::with);
        let due: Vec<_> = due.iter().map(|bump| ((step_of(bump) - start) as usize, *bump)).collect();
        let steps = (last + 1 - start) as usize;
        let sorted = square.sort(&due, steps, stepping.blurs.max_element());
        let stepper = self.stepper.get_or_insert_with(|| Stepper::new(context));
        stepper.write(context, (steps, &stepping), &self.basin.samples, &sorted);
    }

    /// The place of the bump that the camera sees best, if it sees any as finely as this level's cells. The older count less.
    fn follow(&self, viewer: Viewer, scale: &Scale, bumps: &[Bump], now: i64) -> Option<DVec3> {
        let (camera, Square { corner, cell, .. }) = (viewer.camera, self.square(scale));
        let (half, sides) = (f64::from(RIPPLE_SIDE) / 2.0 * cell, camera.sides());
        let farthest = Acuity::new(camera, viewer.quality).focal_length * cell / scale.least_pixels;
        let mut best = (f64::MAX, None);
        for bump in bumps {
            let offset = bump.place - camera.eye();
            let distance = if camera.is_orthographic() {
                camera.pixel_width().x * scale.least_pixels * farthest / cell
            } else {
                offset.length()
            };
            let is_held = self.is_alive() && (bump.place.xz() - corner - half).abs().max_element() < 0.6 * half;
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
