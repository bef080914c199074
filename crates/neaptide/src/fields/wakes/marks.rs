//! Turns the history of wakes into instances, for the field and for spray. They are measured from the camera.

use glam::{DVec3, Vec3Swizzles, Vec4};

use crate::gpu::shaders::{KIND_BOW, KIND_SPLASH, KIND_TRACK, Mark};
use crate::host::Wakes;
use crate::host::wakes::{Marking, Sample, TICK_S};

/// Slower than this, in m/s, nothing outruns the slowest ripple, and there is no wake.
const MIN_SPEED: f64 = 0.23;
/// The waves start this share of the length ahead of the middle.
const BOW_SHARE: f64 = 0.45;
/// Spray has fallen back by this age, in seconds. Tracks are not thinned before it.
const SPRAY_S: f64 = 1.9;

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
        level: Vec4::ZERO,
    }
}

pub(super) fn is_splash(mark: &Mark) -> bool {
    mark.tag & 3 == KIND_SPLASH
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

fn splashes(wakes: &Wakes, time: f64, eye: DVec3) -> impl Iterator<Item = Mark> {
    wakes.splashes.iter().filter(move |it| (0.0..it.lifetime()).contains(&(time - it.time))).map(move |splash| {
        let (at, amplitude) = (splash.position - eye, splash.radius * (0.15 * splash.speed).min(1.0));
        let moment = [[at.x, at.z, splash.speed, 0.0], [time - splash.time, amplitude, 1.0, at.y]].map(narrowed);
        let size = [splash.radius, splash.radius, splash.lifetime()];
        mark(KIND_SPLASH, [moment; 2], size, seed(splash.position.x.to_bits(), splash.time))
    })
}

/// Those that shape the water.
pub(super) fn shaping(wakes: &Wakes, time: f64, eye: DVec3) -> Vec<Mark> {
    let mut marks: Vec<_> = splashes(wakes, time, eye).collect();
    for track in wakes.tracks.values() {
        let source = &track.latest.source;
        let size = [source.length, source.beam, source.lifetime()];
        let pairs = track.samples.iter().zip(track.samples.iter().skip(1).chain([&track.latest]));
        let pieces = pairs.filter(|(old, new)| {
            new.joined && old.time < time && time - new.time < size[2] && (is_active(old) || is_active(new))
        });
        marks.extend(pieces.map(|(old, new)| mark(KIND_TRACK, [old, new].map(|it| moment(it, time, eye)), size, 0)));
        if is_active(&track.latest) && (time - track.latest.time).abs() < SPRAY_S {
            marks.push(mark(KIND_BOW, [moment(&track.latest, time, eye); 2], size, 0));
        }
    }
    marks
}

/// Those that throw spray.
pub(crate) fn spraying(wakes: &Wakes, time: f64, eye: DVec3) -> Vec<Mark> {
    let mut marks: Vec<_> = splashes(wakes, time, eye).filter(|mark| f64::from(mark.old_state.x) < SPRAY_S).collect();
    for (&(id, part), track) in &wakes.tracks {
        let recent = track.samples.iter().rev().take_while(|sample| time - sample.time < SPRAY_S);
        marks.extend(recent.filter(|sample| is_active(sample) && sample.time <= time).map(|sample| {
            let size = [sample.source.length, sample.source.beam, TICK_S];
            mark(KIND_TRACK, [moment(sample, time, eye); 2], size, seed(id ^ (part as u64) << 48, sample.time))
        }));
    }
    marks
}
