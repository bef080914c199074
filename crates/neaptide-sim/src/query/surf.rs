//! An ocean's surface where the bed shapes it.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles, vec2, vec3};

use super::sea::{Gains, INVERSION_STEPS, Sea, Wave, normal};
use crate::coast::{COAST_CASCADES, CoastState, felt};
use crate::space::smoothstep;

/// The steps of the differences that give the normal, in metres, and the crest's rate of rise, in seconds.
const STEP_M: f32 = 0.01;
const STEP_S: f32 = 0.01;
/// Gives a phase to water with no waves, in m².
const STILL_M2: f32 = 1e-8;
/// A breaking wave is white wherever it stands this share of the depth above the level. Chosen, not measured.
const WHITE_HEIGHT: f32 = 0.2;

pub(super) struct Surf<'a> {
    pub sea: &'a Sea,
    pub coast: &'a CoastState,
    pub gains: &'a Gains,
}

/// The water that would rest at one place.
struct Particle {
    offset: Vec3,
    velocity: Vec3,
    breaking: f32,
}

impl Surf<'_> {
    /// Above the level, in metres.
    pub fn height(&self, point: DVec2) -> f32 {
        self.particle(self.rest(point), None).offset.y
    }

    pub fn wave(&self, point: DVec2, depth: f64) -> Wave {
        let rest = self.rest(point);
        let Particle { offset, velocity, breaking } = self.particle(rest, Some(depth));
        let tangents = [Vec3::X, Vec3::Z].map(|axis| {
            let beside = self.particle(rest + (axis.xz() * STEP_M).as_dvec2(), None);
            axis + (beside.offset - offset) / STEP_M
        });
        Wave { height: offset.y, normal: normal(tangents), velocity: velocity.as_dvec3(), breaking }
    }

    fn rest(&self, point: DVec2) -> DVec2 {
        (0..INVERSION_STEPS).fold(point, |rest, _| point - self.particle(rest, None).offset.xz().as_dvec2())
    }

    /// It has a velocity only if it is given a depth to find it at.
    #[inline(never)]
    fn particle(&self, rest: DVec2, depth: Option<f64>) -> Particle {
        let shore = self.coast.at(rest);
        let (crest, chop) = (shore.rows[1].xy(), shore.rows[1].z);
        let (mut offset, mut velocity) = (Vec3::Y * (shore.rows[1].w * self.gains[0]), Vec3::ZERO);
        // The long waves' height and its quadrature, and the rates of both.
        let (mut long, mut long_rate) = (Vec2::ZERO, Vec2::ZERO);
        for (layer, share) in self.sea.layers(self.gains) {
            let (cascade, is_long) = (layer.cascade, layer.cascade < COAST_CASCADES);
            let (warp, row) = if is_long {
                (shore.warps[cascade], shore.rows[2 + cascade])
            } else {
                (Vec2::ZERO, Vec4::new(0.0, chop, chop, 0.0))
            };
            let (gain, turn) = (row.y * share, row.zw() * share);
            let [moved, moving] = self.sea.read(layer, rest + warp.as_dvec2(), depth);
            let (sway, drift) = (turn.rotate(moved.xz()), turn.rotate(moving.xz()));
            offset += vec3(sway.x, layer.lift * gain * gain, sway.y);
            velocity += vec3(drift.x, 0.0, drift.y);
            if is_long {
                let quadrature = self.coast.quadratures[cascade];
                long += vec2(moved.y, moved.xz().dot(quadrature)) * gain;
                long_rate += vec2(moving.y, moving.xz().dot(quadrature)) * gain;
            } else {
                offset.y += moved.y * gain;
                velocity.y += moving.y * gain;
            }
        }
        let (height, change) = (shape(long, crest), long_rate * STEP_S);
        offset.y += height;
        if depth.is_some() {
            velocity.y += (shape(long + change, crest) - shape(long - change, crest)) / (2.0 * STEP_S);
        }
        let whiteness = smoothstep(f64::from(height / (WHITE_HEIGHT * felt(shore.rows[0].x)))) as f32;
        Particle { offset, velocity, breaking: (shore.rows[0].y * whiteness).clamp(0.0, 1.0) }
    }
}

/// The height of a wave whose harmonics are each `crest` times the one before, with the mean and variance of `wave`.
///
/// As complex numbers, it is the real part of wave / (1 - conj(crest) × wave / |wave|), times √(1 - |crest|²).
fn shape(wave: Vec2, crest: Vec2) -> f32 {
    let phase = wave / (wave.length_squared() + STILL_M2).sqrt();
    let divisor = vec2(1.0 - crest.dot(phase), -crest.perp_dot(phase));
    wave.dot(divisor) / divisor.length_squared() * (1.0 - crest.length_squared()).sqrt()
}
