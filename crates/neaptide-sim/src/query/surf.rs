//! The surface where the ground or a zone shapes it. `shore.wesl` and `particle.wesl` are the GPU's twins.

use std::cell::RefCell;
use std::sync::Arc;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::sea::{Gains, GroupLift, INVERSION_STEPS, Layer, Sea, Wave, normal};
use crate::coast::depth::{Breaking, DEEP_M, felt};
use crate::coast::solve::MAX_STRAIN;
use crate::coast::table::{OPEN_SEA, Page, Texel};
use crate::coast::{Patch, Shaping, stages};
use crate::space::smoothstep;
use crate::waves::field::WaveState;
use crate::waves::grid::Grid;
use crate::waves::split::{MOST_PARTS, Part};
use crate::waves::systems::COAST_CASCADES;
use crate::waves::table::CascadeState;
use crate::zones::Zones;

/// The steps of the differences that give the normal, in metres, and the crest's rate of rise, in seconds.
const STEP_M: f32 = 0.01;
const STEP_S: f32 = 0.01;
/// Gives a phase to water with no waves, in m².
const STILL_M2: f32 = 1e-8;
/// A breaking wave is white wherever it stands this share of the depth above the level. Chosen, not measured.
const WHITE_HEIGHT: f32 = 0.2;

/// A body's shaping, and the waves of each of its parts that is less than a whole cascade.
#[derive(Clone)]
pub(super) struct Shaped {
    pub shaping: Shaping,
    pub grids: Vec<Grid>,
}

pub(super) struct Surf<'a> {
    pub sea: &'a Sea,
    pub shaped: &'a Shaped,
    pub zones: Zones<'a>,
    pub gains: &'a Gains,
    /// Of the pages that it reads.
    pub tier: u32,
    /// The one that was read last.
    pub patch: RefCell<Option<Arc<Patch>>>,
}

/// The water that would rest at one place.
#[derive(Default)]
struct Particle {
    offset: Vec3,
    velocity: Vec3,
    breaking: f32,
}

/// What happens to the waves of one part or one cascade at one place.
#[derive(Clone, Copy, Default)]
struct Shoaling {
    /// From the place to where they are read, in metres.
    warp: Vec2,
    /// The factors on their height, on their sway as a complex number, and on their wavenumber.
    gain: f32,
    sway: Vec2,
    shortening: f32,
}

impl Part {
    /// The most that its sway's gain may be, times the square of its shortening. Past it, crests would fold.
    pub fn most_sway(&self, cascade: &CascadeState, choppiness: f32) -> f32 {
        (MAX_STRAIN / (choppiness * (cascade.slope_variance * self.portion).sqrt()).max(1e-4)).max(1.0)
    }
}

impl Surf<'_> {
    /// Above the level, in metres.
    pub fn height(&self, point: DVec2) -> f32 {
        self.particle(self.rest(point), None).offset.y
    }

    /// `depths` are from the surface to where the velocity is wanted, and from the level to the bottom.
    pub fn wave(&self, point: DVec2, depths: [f64; 2], has_normal: bool) -> Wave {
        let rest = self.rest(point);
        let Particle { offset, velocity, breaking } = self.particle(rest, Some(depths));
        let tangents = [Vec3::X, Vec3::Z].map(|axis| {
            if !has_normal {
                return axis;
            }
            let beside = self.particle(rest + (axis.xz() * STEP_M).as_dvec2(), None);
            axis + (beside.offset - offset) / STEP_M
        });
        Wave { height: offset.y, normal: normal(tangents), velocity: velocity.as_dvec3(), breaking }
    }

    fn rest(&self, point: DVec2) -> DVec2 {
        (0..INVERSION_STEPS).fold(point, |rest, _| point - self.particle(rest, None).offset.xz().as_dvec2())
    }

    /// Before the depth there breaks the waves.
    fn shoaling(&self, part: &Part, texel: Texel, scale: f32) -> Shoaling {
        let (waves, turn) = (&self.sea.waves, texel.turn());
        let gain = (scale * texel.gain()).min(texel.ceiling() / part.deviation);
        let shortening = turn.length_squared().sqrt().max(1.0);
        let most = part.most_sway(&waves.cascades[usize::from(part.system.cascade)], waves.choppiness);
        let sway = (gain * shortening).min(most / shortening).min(texel.room() / part.deviation);
        Shoaling { warp: part.heading * texel.shift(), gain, sway: turn * (sway / shortening), shortening }
    }

    /// Each part's shoaling, the variance of the long waves, and the depth.
    fn shore(&self, rest: DVec2, scale: f32) -> ([Shoaling; MOST_PARTS], f32, f32) {
        let (shaping, mut patch) = (&self.shaped.shaping, self.patch.borrow_mut());
        if shaping.ground.is_some() && patch.as_ref().is_none_or(|patch| patch.page != Page::at(self.tier, rest)) {
            *patch = shaping.patch(self.tier, rest);
        }
        let (mut shoalings, mut variance, weight) = ([Shoaling::default(); MOST_PARTS], 0.0, stages(shaping.level).1);
        for (index, (part, shoaling)) in shaping.parts.iter().zip(&mut shoalings).enumerate() {
            let texel = patch.as_ref().map_or(OPEN_SEA, |patch| patch.texel(index, rest, weight));
            *shoaling = self.shoaling(part, texel, scale);
            let own = self.sea.waves.cascades[usize::from(part.system.cascade)].variance * part.portion;
            variance += own * shoaling.gain * shoaling.gain;
        }
        let depth = shaping.ground.as_ref().map_or(DEEP_M, |ground| (shaping.level - ground.felt_height(rest)) as f32);
        (shoalings, variance, depth.min(DEEP_M))
    }

    /// It has a velocity only if it is given depths to find it at.
    #[inline(never)]
    fn particle(&self, rest: DVec2, depths: Option<[f64; 2]>) -> Particle {
        let (waves, (scale, dip)) = (&self.sea.waves, self.zones.scale_and_dip(rest));
        let (shoalings, variance, depth) = self.shore(rest, scale);
        let breaking = Breaking::new(depth, variance, waves.chop_variance() * scale * scale);
        let mut sum = Particle { offset: Vec3::NEG_Y * dip, ..Particle::default() };
        // The long waves' height and its quadrature, and the rates of both.
        let (mut long, mut long_rate, mut groups) = (Vec2::ZERO, Vec2::ZERO, GroupLift::new(waves));
        let mut add = |layer: &Layer, share: f32, grid: &Grid, part: Option<&Part>, own: Shoaling| {
            let (gain, sway, portion) = (own.gain * share, own.sway * share, part.map_or(1.0, |part| part.portion));
            let [moved, moving] = layer.read(grid, rest + own.warp.as_dvec2(), depths.is_some());
            let decay = depths.map_or(Vec2::ZERO, |depths| layer.decay(depths, own.shortening)) * vec2(1.0, gain);
            // Sway lowers the mean level by height times strain.
            let lift = layer.lift * portion * gain * sway.length_squared().sqrt() * own.shortening;
            let (across, drift) = (sway.rotate(moved.xz()), sway.rotate(moving.xz()) * decay.x);
            sum.offset += vec3(across.x, lift, across.y);
            sum.velocity += vec3(drift.x, 0.0, drift.y);
            let rate = layer.skew.rate * layer.skew.share(depth.min(self.shaped.shaping.open_depth as f32));
            groups.add(rate, layer.skew.mean_square * portion * gain * gain, moved * gain, [moving * decay.y]);
            if let Some(part) = part {
                let [moved, moving] = [moved, moving].map(|it| WaveState::upright(waves.lean, it));
                long += vec2(moved.y, moved.xz().dot(part.quadrature)) * gain;
                long_rate += vec2(moving.y, moving.xz().dot(part.quadrature)) * decay.y;
            } else {
                sum.offset.y += moved.y * gain;
                sum.velocity.y += moving.y * decay.y;
            }
        };
        let mut grids = self.shaped.grids.iter();
        for (part, own) in self.shaped.shaping.parts.iter().zip(shoalings) {
            let grid = if part.shares.is_empty() { None } else { grids.next() };
            let mut layers = self.sea.layers(self.gains);
            if let Some((layer, share)) = layers.find(|it| it.0.cascade == usize::from(part.system.cascade)) {
                let own = Shoaling { gain: own.gain * breaking.long, ..own };
                add(layer, share, grid.unwrap_or(&layer.grid), Some(part), own);
            }
        }
        let gain = scale * breaking.chop;
        let chop = Shoaling { warp: Vec2::ZERO, gain, sway: Vec2::X * gain.min(1.0), shortening: 1.0 };
        for (layer, share) in self.sea.layers(self.gains).filter(|it| it.0.cascade >= COAST_CASCADES) {
            add(layer, share, &layer.grid, None, chop);
        }

        // With no sway there is no quadrature, and the shape would raise the mean level.
        let crest = if waves.choppiness > 0.0 { breaking.crest } else { Vec2::ZERO };
        let (height, change) = (shape(long, crest), long_rate * STEP_S);
        sum.offset.y += height + groups.lift;
        if depths.is_some() {
            sum.velocity.y +=
                (shape(long + change, crest) - shape(long - change, crest)) / (2.0 * STEP_S) + groups.rates[0];
        }
        sum.breaking = breaking.white * smoothstep(f64::from(height / (WHITE_HEIGHT * felt(depth)))) as f32;
        sum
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
