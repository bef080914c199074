//! Lays out what acts on a square of ripples, in its cells.

use bytemuck::Zeroable;
use glam::{DVec2, Vec2, Vec3Swizzles, Vec4};
use neaptide_sim::internal::sort_by;

use crate::gpu::shaders::{BUMP_BLOCK, BUMP_REACH, MOST_OBSTACLES, PlacedBump, RIPPLE_SIDE, Stepping};
use crate::host::Wakes;
use crate::host::bumps::{Bump, Form, rippled_share};

const BLOCKS: usize = (RIPPLE_SIDE / BUMP_BLOCK) as usize;
/// A hull that has not been heard of for so many seconds is gone.
const SILENT_S: f64 = 0.5;
/// Ripples pass under a hull that is shorter than this, in metres, and round one that is making them at more than this speed.
const SHORTEST_WALL_M: f64 = 2.5;
const UNDER_WAY: f64 = 0.3;
/// A wake's long waves pass under a hull that is shorter than this.
const SHORTEST_LONG_WALL_M: f64 = 12.0;
/// Of a bump with an edge, this share has it.
const EDGE: f32 = 0.6;

/// Where a square lies: the x, z of its first cell, and the metres from one to the next. Then the bumps that it is for.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub corner: DVec2,
    pub cell: f64,
    pub form: Form,
}

impl Square {
    fn cells(&self, point: DVec2) -> Vec2 {
        ((point - self.corner) / self.cell).as_vec2()
    }

    /// Where each block's bumps start, in each of `steps`, and the bumps. Each is given with its step, and is blurred by
    /// at most the variance `blur`.
    pub fn sort(&self, bumps: &[(usize, Bump)], steps: usize, blur: f32) -> (Vec<u32>, Vec<PlacedBump>) {
        let (mut starts, mut sorted) = (vec![0_u32; steps * BLOCKS * BLOCKS + 2], vec![PlacedBump::zeroed()]);
        for is_counting in [true, false] {
            for (step, bump) in bumps {
                let (place, variance) = (self.cells(bump.place.xz()), (bump.width / self.cell).powi(2) as f32);
                let (volume, foam) = ((bump.volume / self.cell.powi(3)) as f32, bump.foam as f32);
                let edge = EDGE * f32::from(self.form == Form::Edged && bump.form == Form::Edged);
                let reach = BUMP_REACH * (variance + blur).sqrt();
                let [first, end] = [place - reach, place + reach + BUMP_BLOCK as f32]
                    .map(|it| (it / BUMP_BLOCK as f32).as_usizevec2().min(glam::USizeVec2::splat(BLOCKS)));
                for row in first.y..end.y {
                    for column in first.x..end.x {
                        let slot = &mut starts[(step * BLOCKS + row) * BLOCKS + column + 1 + usize::from(is_counting)];
                        if !is_counting {
                            sorted[*slot as usize] = PlacedBump { place, variance, volume, foam, edge };
                        }
                        *slot += 1;
                    }
                }
            }
            if is_counting {
                for index in 1..starts.len() {
                    starts[index] += starts[index - 1];
                }
                sorted.resize(starts[starts.len() - 1] as usize + 1, sorted[0]);
            }
        }
        (starts, sorted)
    }

    /// Gives `stepping` the hulls that are nearest to its middle, as ellipses.
    pub fn place_hulls(&self, wakes: &Wakes, time: f64, stepping: &mut Stepping) {
        let half = f64::from(RIPPLE_SIDE) / 2.0 * self.cell;
        let mut hulls = Vec::new();
        for track in wakes.tracks.iter().filter(|it| (time - it.latest.time).abs() < SILENT_S) {
            let hull = &track.latest.source;
            let gap = hull.position.xz().distance(self.corner + half) - hull.length.max(hull.beam) / 2.0;
            let (is_long, is_pile) = (hull.waterline().1[0] > SHORTEST_WALL_M, hull.draft > hull.beam);
            let is_still = hull.velocity.length() < UNDER_WAY;
            let is_wall = if self.form == Form::Long {
                is_still && hull.waterline().1[0] > SHORTEST_LONG_WALL_M
            } else if is_still {
                is_long || is_pile
            } else {
                is_long && rippled_share(hull) == 0.0
            };
            hulls.extend((is_wall && hull.draft > 0.0 && gap < 1.5 * half).then_some((gap, hull)));
        }
        sort_by(&mut hulls, |a, b| a.0.total_cmp(&b.0));
        stepping.obstacle_count = MOST_OBSTACLES.min(hulls.len() as u32);
        for (rows, (_, hull)) in stepping.obstacles.chunks_mut(2).zip(hulls) {
            let (way, [length, beam]) = hull.waterline();
            let [along, across] = [way / length, way.perp() / beam].map(|it| (it * (2.0 * self.cell)).as_vec2());
            rows[0] = Vec4::from((self.cells(hull.position.xz()), along));
            rows[1] = Vec4::from((across, Vec2::ZERO));
        }
    }
}
