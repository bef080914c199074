//! Ripples: squares of water that are stepped in time, round whatever touches it nearest to the camera.
//!
//! Each holds what is too short for the next, and the picture has their sum. The coarsest takes over the long waves of the
//! closed-form wakes, where those would feel a bank or the bed. `solve.wesl` has the method.

mod basin;
mod level;
mod sorting;
mod stepper;

use glam::{DVec2, DVec3, UVec2, Vec2, Vec4};
use neaptide_sim::BodyId;
use neaptide_sim::internal::Still;
use wgpu::{CommandEncoder, TextureView};

use super::Viewer;
use crate::gpu::Context;
use crate::gpu::shaders::{RIPPLE_SIDE, SPONGE_CELLS, Showing, WAKE_LEVEL};
use crate::host::bumps::{BEATS, KEPT_TICKS, beat_at};
use crate::host::{Camera, Wakes};
use level::{Level, SCALES};
pub(crate) use stepper::PROGRAMS;

const LABEL: &str = "water ripples";
const LONG: usize = WAKE_LEVEL as usize;
const LEVELS: usize = LONG + 1;
/// A frame catches up by at most so many beats. Over the rest of a longer one, the ripples stand still.
const MOST_BEATS: i64 = 64;

/// What one view keeps.
#[derive(Default)]
pub(crate) struct Ripples {
    levels: [Level; LEVELS],
    /// The last beat that was drawn, and the number of the last bumps that were taken.
    beat: Option<i64>,
    taken: u64,
}

/// Where the ripples are, for the shaders and for what else would draw the same waves.
#[derive(Clone, Default)]
pub(crate) struct RippleField {
    /// For each level: the x, z of its first cell, its cells in a metre, and its strength.
    levels: [(DVec2, f64, f32); LEVELS],
    /// Those under the levels that only shade.
    pub bodies: Vec<BodyId>,
    /// The y of the wakes' level, if it has waves.
    pub wake_height: Option<f64>,
    /// The other levels show foam only here.
    pub stirred: Extent,
}

/// A least and a greatest x, z. The default holds nothing.
#[derive(Clone, Copy)]
pub(crate) struct Extent(pub [DVec2; 2]);

impl Default for Extent {
    fn default() -> Self {
        Self([DVec2::INFINITY, DVec2::NEG_INFINITY])
    }
}

impl Extent {
    fn with(self, Self([min, max]): Self) -> Self {
        Self([self.0[0].min(min), self.0[1].max(max)])
    }
}

impl RippleField {
    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty() && self.wake_height.is_none()
    }

    /// As `sample.wesl` takes them.
    pub fn around(&self, eye: DVec2) -> [Vec4; LEVELS] {
        self.levels.map(|(corner, scale, _)| (corner - eye).as_vec2().extend(scale as f32).extend(0.0))
    }

    /// From 1 where the ripples show the waves of a small thing at an x, z, to 0 at their edge.
    pub fn share(&self, point: DVec2) -> f64 {
        let (corner, scale, strength) = self.levels[LONG - 1];
        within((point - corner) * scale) * f64::from(strength > 0.0 && !self.bodies.is_empty())
    }
}

/// From 0 for a place, in cells, whose waves the sponge would take, to 1 well inside a square.
fn within(cells: DVec2) -> f64 {
    let half = f64::from(RIPPLE_SIDE) / 2.0;
    ((half - (cells - half).abs().max_element()) / f64::from(SPONGE_CELLS) - 1.0).clamp(0.0, 1.0)
}

impl Ripples {
    /// Works out the steps up to the world's time, which [`Ripples::record`] must then be given if there is a field.
    pub fn plan(&mut self, context: &Context, viewer: Viewer, still: &Still, wakes: &Wakes) -> RippleField {
        // Over a small step back, they stand still.
        let now = beat_at(still.time);
        let now = self.beat.filter(|last| (0..MOST_BEATS).contains(&(last - now))).unwrap_or(now);
        let last = self.beat.replace(now).filter(|last| (0..=KEPT_TICKS * BEATS).contains(&(now - last)));
        if last.is_none() {
            (self.levels, self.taken) = Default::default();
        }
        // A host that has stepped its world many times for one picture is making stills, and can wait.
        let is_still =
            !viewer.is_running && (last.is_none() || wakes.bumps.calls_after(self.taken) as i64 * BEATS > MOST_BEATS);
        let first = last.unwrap_or(i64::MIN).max(now - if is_still { KEPT_TICKS * BEATS } else { MOST_BEATS });
        // Waves that had stood still, or were pushed late, would be out of step with the closed form's.
        let mut oldest = [first - MOST_BEATS; LEVELS];
        if last != Some(first) {
            (self.levels[LONG], oldest[LONG]) = (Level::default(), first);
        }
        let mut field = RippleField::default();
        for (index, (level, scale)) in self.levels.iter_mut().zip(&SCALES).enumerate() {
            level.take(scale, wakes.bumps.after(self.taken), oldest[index]);
            level.plan(context, viewer, (still, wakes), scale, [first, now]);
            if level.is_alive() {
                field.levels[index] = (level.corner(scale, still.time), scale.cell.recip(), level.strength());
                if index == LONG {
                    field.wake_height = Some(level.height);
                } else {
                    field.bodies.extend(&level.basin.bodies);
                    field.stirred = level.stirred.into_iter().fold(field.stirred, Extent::with);
                }
            }
        }
        self.taken = self.taken.max(wakes.revision);
        field
    }

    /// The share that the wakes' level has of the long waves that left an x, z at a time.
    pub fn wake_share(&self, point: DVec2, time: f64) -> f32 {
        let level = &self.levels[LONG];
        level.corner_at(time).map_or(0.0, |it| within((point - it) / SCALES[LONG].cell) as f32 * level.strength())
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
        let mut shown: Option<(TextureView, DVec2, f64)> = None;
        for (index, level) in self.levels.iter_mut().enumerate().rev() {
            let (Some(stepper), (first, scale, strength)) = (&mut level.stepper, field.levels[index]) else { continue };
            let is_fine = f64::from(index < LONG - 1);
            let [min, max] =
                field.stirred.0.map(|it| ((it - first) * scale).clamp(DVec2::splat(-1e3), DVec2::splat(1e3)).as_vec2());
            let showing = Showing {
                stirred: Vec4::from((min, max)),
                corner: corner + UVec2::X * (index as u32 * RIPPLE_SIDE),
                share: SCALES[index].share(time) as f32,
                cells_per_m: scale as f32,
                eye: ((camera.eye() - DVec3::new(first.x, level.height, first.y)) * scale).as_vec3(),
                strength,
                pixel_width: (camera.pixel_width() * DVec2::new(scale, 1.0) * is_fine).as_vec2(),
                coarser_corner: shown.as_ref().map_or(Vec2::ZERO, |(_, its, by)| ((first - *its) * *by).as_vec2()),
                coarser_scale: shown.as_ref().map_or(0.0, |(.., by)| (by / scale) as f32),
                ..bytemuck::Zeroable::zeroed()
            };
            let sum = stepper.record(context, &mut pass, &showing, target, shown.take().map(|it| it.0));
            shown = sum.filter(|_| index != LONG).map(|sum| (sum, first, scale));
        }
    }
}
