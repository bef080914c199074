//! Turns the history of wakes into instances, for the field and for spray. They are measured from the camera.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, Vec4, Vec4Swizzles};
use neaptide_sim::buoyancy::WakeSource;
use neaptide_sim::internal::Still;

use super::room::{OPEN_M, Rooms};
use crate::fields::ripples::{RippleField, Ripples};
use crate::gpu::shaders::{BUBBLE_LIFE_S, KIND_BOW, KIND_SPLASH, KIND_TRACK, Mark, SPRAYING_SPEED, WAKE_LEVEL};
use crate::host::Wakes;
use crate::host::bumps::{long_share, rippled_share};
use crate::host::wakes::{Marking, Sample, Splash, TICK_S, Track};

/// Slower than this, in m/s, nothing outruns the slowest ripple, and there is no wake.
const MIN_SPEED: f64 = 0.23;
/// The waves start this share of the length ahead of the middle.
const BOW_SHARE: f64 = 0.5;
/// Spray has fallen back by this age, in seconds. Tracks are not thinned before it.
pub(crate) const SPRAY_S: f64 = 1.9;
/// Lower rings are left to the ripples, and are not worth a wake's texture elsewhere.
const FAINTEST_RINGS_M: f32 = 0.02;
const RIPPLED_LIFE_S: f64 = 14.0;

/// A source's motion and its state at one moment, as in `mark.wesl`.
type Moment = [Vec4; 2];

fn mark(kind: u32, [old, new]: [Moment; 2], size: [f64; 3], seed: u64) -> Mark {
    Mark {
        old_motion: old[0],
        old_state: old[1],
        new_motion: new[0],
        new_state: new[1],
        size: DVec3::from(size).as_vec3(),
        tag: (seed as u32) << 2 | kind,
        ..bytemuck::Zeroable::zeroed()
    }
}

fn keel(sample: &Sample) -> Vec2 {
    DVec2::new(sample.source.draft, sample.slam).as_vec2()
}

pub(crate) fn is_kind(mark: &Mark, kind: u32) -> bool {
    mark.tag & 3 == kind
}

fn moment(Sample { source, time: then, .. }: &Sample, time: f64, eye: DVec3) -> Moment {
    let bow = (source.position - eye).xz() + source.velocity.normalize_or_zero() * source.length * BOW_SHARE;
    [
        [bow.x, bow.y, source.velocity.x, source.velocity.y],
        [(time - then).max(0.0), source.amplitude(), source.wetness(), source.position.y - eye.y],
    ]
    .map(narrowed)
}

fn narrowed(values: [f64; 4]) -> Vec4 {
    Vec4::from(values.map(|value| value as f32))
}

fn is_active(sample: &Sample) -> bool {
    sample.source.draft > 0.0 && sample.source.velocity.length() > MIN_SPEED
}

fn seed(id: u64, time: f64) -> u64 {
    id.wrapping_mul(7919).wrapping_add((time / TICK_S) as i64 as u64)
}

fn live_splashes(wakes: &Wakes, time: f64) -> impl Iterator<Item = &Splash> {
    wakes.splashes.iter().filter(move |it| (0.0..it.lifetime()).contains(&(time - it.time)))
}

fn splash_mark(splash: &Splash, time: f64, eye: DVec3) -> Mark {
    let (at, amplitude) = (splash.position - eye, splash.amplitude());
    let moment = [[at.x, at.z, splash.speed, 0.0], [time - splash.time, amplitude, 1.0, at.y]].map(narrowed);
    let size = [splash.radius, splash.radius, splash.lifetime()];
    mark(KIND_SPLASH, [moment; 2], size, seed(splash.position.x.to_bits(), splash.time))
}

/// What the marks that shape the water depend on.
pub(super) struct Marker<'a> {
    pub still: &'a Still,
    pub eye: DVec3,
    pub rooms: &'a Rooms,
    /// Where they are, they have the waves of small things.
    pub ripples: &'a RippleField,
    pub stepped: &'a Ripples,
}

impl Marker<'_> {
    pub fn shaping(&self, wakes: &Wakes) -> Vec<Mark> {
        let (time, mut marks) = (self.still.time, Vec::new());
        let corner = self.ripples.around(self.eye.xz())[WAKE_LEVEL as usize].xy();
        for splash in live_splashes(wakes, time) {
            let (mut mark, left) =
                (splash_mark(splash, time, self.eye), self.left(splash.is_small().into(), splash.position));
            if left * mark.old_state.y > FAINTEST_RINGS_M {
                mark.old_state *= Vec4::new(1.0, left, left, 1.0);
                let room = self.rooms.at(self.still, splash.position, DVec2::X);
                let share = f32::from(!splash.is_small()) * self.stepped.wake_share(splash.position.xz(), splash.time);
                let stepped = Vec4::from((corner, share, share));
                marks.push(Mark { new_state: mark.old_state, room, stepped, ..mark });
            }
        }
        for track in &wakes.tracks {
            let source = &track.latest.source;
            let size = [source.length, source.beam, source.lifetime()];
            let mut add = |kind: u32, samples: [&Sample; 2]| {
                let left = samples.map(|it| self.left(rippled_share(&it.source), source.position));
                // Its wake must have faded before the ripples that stood for it end.
                let rippled = f64::from(rippled_share(&samples[0].source));
                let size = [size[0], size[1], size[2] + (size[2].min(RIPPLED_LIFE_S) - size[2]) * rippled];
                if left != [0.0; 2] && time - samples[1].time < size[2] {
                    let moments = [0, 1].map(|end| {
                        let [motion, state] = moment(samples[end], time, self.eye);
                        [motion, state * Vec4::new(1.0, left[end], left[end], 1.0)]
                    });
                    let WakeSource { position, velocity, .. } = samples[0].source;
                    let room = if kind == KIND_BOW {
                        Vec4::splat(OPEN_M)
                    } else {
                        self.rooms.at(self.still, position, velocity.normalize_or(DVec2::X))
                    };
                    let [old, new] = samples
                        .map(|it| long_share(&it.source) * self.stepped.wake_share(it.source.position.xz(), it.time));
                    let stepped = Vec4::from((corner, old, new));
                    marks.push(Mark { room, stepped, keel: keel(samples[0]), ..mark(kind, moments, size, 0) });
                }
            };
            let pairs = track.samples.iter().zip(track.samples.iter().skip(1).chain([&track.latest]));
            let pieces = pairs.filter(|(old, new)| {
                new.joined && old.time < time && time - new.time < size[2] && (is_active(old) || is_active(new))
            });
            pieces.for_each(|(old, new)| add(KIND_TRACK, [old, new]));
            if is_active(&track.latest) && (time - track.latest.time).abs() < SPRAY_S {
                add(KIND_BOW, [&track.latest; 2]);
            }
        }
        marks
    }

    /// The share of something's waves that the ripples do not have, if they would take the share `rippled`.
    fn left(&self, rippled: f32, place: DVec3) -> f32 {
        1.0 - rippled * self.ripples.share(place.xz()) as f32
    }
}

/// Those that throw spray, or have bubbles.
pub(crate) fn spraying(wakes: &Wakes, time: f64, eye: DVec3) -> Vec<Mark> {
    let throws = |it: &&Splash| time - it.time < BUBBLE_LIFE_S.into() && it.speed > SPRAYING_SPEED.into();
    let mut marks: Vec<_> = live_splashes(wakes, time).filter(throws).map(|it| splash_mark(it, time, eye)).collect();
    for track @ &Track { id: (id, part), ref latest, .. } in &wakes.tracks {
        let recent = track.samples.iter().rev().take_while(|sample| time - sample.time < SPRAY_S);
        marks.extend(recent.filter(|sample| is_active(sample) && sample.time <= time).map(|sample| {
            let size = [sample.source.length, sample.source.beam, TICK_S];
            let seed = seed(id ^ (part as u64) << 48, sample.time);
            Mark { keel: keel(sample), ..mark(KIND_TRACK, [moment(sample, time, eye); 2], size, seed) }
        }));
        if is_active(latest) && (time - latest.time).abs() < SPRAY_S {
            let size = [latest.source.length, latest.source.beam, 0.0];
            marks.push(Mark { keel: keel(latest), ..mark(KIND_BOW, [moment(latest, time, eye); 2], size, 0) });
        }
    }
    marks
}
