//! Where a steady flow is white, and where it is disturbed.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::G;
use super::shallow::{Field, MARGIN, STRIDES, Shallow, WIDTH};
use super::window::Water;
use crate::space::{greatest, least};

/// Foam thins to a third in about this many seconds. It is followed for so many cells.
const LASTING_S: f32 = 2.5;
const CARRIED: usize = 16;
/// A pool is white for this many metres round a fall, times the cube root of its height and its flux.
const BOIL: f32 = 2.4;

/// From 0 at the first value to 1 at the second.
pub(super) fn ramp(value: f32, [none, all]: [f32; 2]) -> f32 {
    least(greatest((value - none) / (all - none), 0.0), 1.0)
}

/// Of water that has just run down a slope.
pub(super) fn of_slope(slope: f32, speed: f32) -> f32 {
    ramp(slope, [0.08, 0.5]) * ramp(speed, [1.0, 3.0])
}

/// Foam starts where fast water is checked, where it shears, and below steep slopes. Water that is gathering speed is
/// smooth.
pub(super) fn whiten(waters: &mut [Water], shallow: &Shallow, hidden: &Field) {
    let velocities: Vec<Vec2> = waters.iter().map(|water| water.flux / greatest(water.depth, 0.03)).collect();
    let level = |at: usize, water: &Water| shallow.ground[MARGIN + at] - hidden[MARGIN + at] + water.depth;
    let (mut carriers, mut falls) = (Vec::new(), Vec::new());
    for at in WIDTH + 1..WIDTH * (WIDTH - 1) - 1 {
        let (velocity, speed) = (velocities[at], velocities[at].length());
        if speed < 0.01 {
            continue;
        }
        let shares = velocity.abs() / (velocity.x.abs() + velocity.y.abs());
        let upstream = [0, 1].map(|axis| if velocity[axis] > 0.0 { at - STRIDES[axis] } else { at + STRIDES[axis] });
        let (mut before, mut depth, mut fall, mut shear) = (0.0, 0.0, 0.0, 0.0);
        for (axis, from) in upstream.into_iter().enumerate() {
            let from = if waters[from].depth > 0.03 { from } else { at };
            before += shares[axis] * velocities[from].length();
            depth += shares[axis] * waters[from].depth;
            fall += shares[axis] * (level(from, &waters[from]) - level(at, &waters[at]));
            for beside in [at - STRIDES[1 - axis], at + STRIDES[1 - axis]] {
                let is_deep = least(waters[beside].depth, waters[at].depth) > 0.25 * shallow.cell;
                shear = greatest(
                    shear,
                    if is_deep { shares[axis] * (velocities[beside] - velocity).length() } else { 0.0 },
                );
            }
        }
        let froude = before / (G * greatest(depth, 0.1)).sqrt();
        let checked = ramp(froude, [0.7, 1.5]) * ramp(before - speed, [0.15, 0.7]) * ramp(depth, [0.04, 0.15]);
        let sheared = 0.6 * ramp(shear, [0.9, 2.2]);
        let foam = greatest(greatest(checked, sheared), of_slope(fall / shallow.cell, before));
        waters[at].churn =
            vec2(foam, greatest(foam, ramp((before - speed).abs(), [0.08, 0.35]) * ramp(depth, [0.1, 0.3])));
        if fall > shallow.cell {
            let from = upstream[usize::from(shares.y > shares.x)];
            let flight = velocities[from] * ((2.0 * fall / G).sqrt() / shallow.cell);
            let radius = least(1.5 + BOIL * libm::cbrtf(fall * depth * before) / shallow.cell, 12.0);
            falls.push((from, vec2((from % WIDTH) as f32, (from / WIDTH) as f32) + flight, radius));
        }
        carriers.push((at, upstream, shares * (speed * LASTING_S / (speed * LASTING_S + shallow.cell))));
    }
    // Round where a fall lands, the pool boils.
    for (from, landing, radius) in falls {
        let (top, span) = (level(from, &waters[from]) - shallow.cell, 2 * radius as i32 + 1);
        for index in 0..span * span {
            let place = (landing - radius + 0.5).as_ivec2() + ivec2(index % span, index / span);
            let place = place.clamp(IVec2::ZERO, IVec2::splat(WIDTH as i32 - 1));
            let at = place.y as usize * WIDTH + place.x as usize;
            if level(at, &waters[at]) < top {
                let white = ramp(place.as_vec2().distance(landing) / radius, [1.0, 0.35]);
                waters[at].churn = waters[at].churn.max(Vec2::splat(white));
            }
        }
    }
    for _ in 0..CARRIED / 2 {
        for &(at, [x, z], kept) in carriers.iter().chain(carriers.iter().rev()) {
            waters[at].churn = waters[at].churn.max(waters[x].churn * kept.x + waters[z].churn * kept.y);
        }
    }
}
