//! Turns the history into instances for `field.wesl` and `spray.wesl`.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3Swizzles};

use super::history::{Sample, TICK_S, Wakes};

/// Slower than this, in m/s, nothing outruns the slowest ripple, and there is no wake.
const MIN_SPEED: f64 = 0.23;
/// The waves start this share of the length ahead of the middle.
const BOW_SHARE: f64 = 0.45;
/// Spray has fallen back by this age, in seconds. Tracks are not thinned before it.
const SPRAY_S: f64 = 1.9;

#[derive(Clone, Copy)]
enum Kind {
    Track,
    Bow,
    Splash,
}

/// A source at one moment, measured from the camera.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Moment {
    position: Vec2,
    velocity: Vec2,
    age: f32,
    amplitude: f32,
    wetness: f32,
    y: f32,
}

/// A piece of track between two moments, a bow, or a splash. Laid out as in `mark.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Mark {
    moments: [Moment; 2],
    length: f32,
    beam: f32,
    lifetime: f32,
    /// The kind in the low two bits, and a seed above them.
    tag: u32,
}

impl Mark {
    fn new(kind: Kind, moments: [Moment; 2], [length, beam, lifetime]: [f64; 3], seed: u64) -> Self {
        Self {
            moments,
            length: length as f32,
            beam: beam as f32,
            lifetime: lifetime as f32,
            tag: (seed as u32) << 2 | kind as u32,
        }
    }
}

/// Fills `marks` with those that shape the water, followed by those that throw spray, and returns where they meet.
pub(super) fn collect(wakes: &Wakes, time: f64, eye: DVec3, marks: &mut Vec<Mark>) -> usize {
    let moment = |sample: &Sample| {
        let source = &sample.source;
        let bow = (source.position - eye).xz() + source.velocity.normalize_or_zero() * source.length * BOW_SHARE;
        Moment {
            position: bow.as_vec2(),
            velocity: source.velocity.as_vec2(),
            age: (time - sample.time).max(0.0) as f32,
            amplitude: source.amplitude() as f32,
            wetness: source.wetness() as f32,
            y: (source.position.y - eye.y) as f32,
        }
    };
    let is_active = |sample: &Sample| sample.source.draft > 0.0 && sample.source.velocity.length() > MIN_SPEED;
    let seed = |id: u64, time: f64| id.wrapping_mul(7919).wrapping_add((time / TICK_S) as i64 as u64);
    let splashes =
        wakes.splashes.iter().filter(|splash| (0.0..splash.lifetime()).contains(&(time - splash.time))).map(|splash| {
            let at = (splash.position - eye).as_vec3();
            let (age, amplitude) =
                ((time - splash.time) as f32, (splash.radius * (0.15 * splash.speed).min(1.0)) as f32);
            let moment = Moment {
                position: at.xz(),
                velocity: Vec2::X * splash.speed as f32,
                age,
                amplitude,
                wetness: 1.0,
                y: at.y,
            };
            Mark::new(
                Kind::Splash,
                [moment; 2],
                [splash.radius, splash.radius, splash.lifetime()],
                seed(splash.position.x.to_bits(), splash.time),
            )
        });

    marks.clear();
    marks.extend(splashes.clone());
    for track in wakes.tracks.values() {
        let source = &track.latest.source;
        let size = [source.length, source.beam, source.lifetime()];
        let pairs = track.samples.iter().zip(track.samples.iter().skip(1).chain([&track.latest]));
        let pieces = pairs.filter(|(old, new)| {
            new.joined && old.time < time && time - new.time < size[2] && (is_active(old) || is_active(new))
        });
        marks.extend(pieces.map(|(old, new)| Mark::new(Kind::Track, [moment(old), moment(new)], size, 0)));
        if is_active(&track.latest) && (time - track.latest.time).abs() < SPRAY_S {
            marks.push(Mark::new(Kind::Bow, [moment(&track.latest); 2], size, 0));
        }
    }
    let shaping = marks.len();
    marks.extend(splashes.filter(|mark| f64::from(mark.moments[0].age) < SPRAY_S));
    for (id, track) in &wakes.tracks {
        let recent = track.samples.iter().rev().take_while(|sample| time - sample.time < SPRAY_S);
        marks.extend(recent.filter(|sample| is_active(sample) && sample.time <= time).map(|sample| {
            Mark::new(
                Kind::Track,
                [moment(sample); 2],
                [sample.source.length, sample.source.beam, TICK_S],
                seed(*id, sample.time),
            )
        }));
    }
    shaping
}
