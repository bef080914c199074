//! Where things have been on the water. The wave field is a pure function of this history.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use neaptide_sim::buoyancy::Hull;
use neaptide_sim::{SettingsError, check::check_range, spectrum::GRAVITY};

/// Tracks are sampled at this interval on the caller's clock, whatever its frame rate.
pub(crate) const TICK_S: f64 = 0.125;
/// As a track ages it keeps about this many samples for each doubling of age.
const SAMPLES_PER_OCTAVE: f64 = 8.0;
/// A source that outruns its velocity by more than this, in m/s, has been teleported, and leaves no wake on the way.
const MAX_EXCESS_SPEED: f64 = 150.0;
/// A source that has been silent for longer than this, in seconds, starts a new wake.
const MAX_GAP_S: f64 = 2.0;
/// A slower fall, in m/s, is a body bobbing.
const MIN_SPLASH_SPEED: f64 = 1.0;
const MAX_SPLASHES: usize = 512;
/// The bow wave of a box as wide as it is long, as a share of V² / g.
const BOW_WAVE: f64 = 1.3;
/// A bow wave breaks before it is higher than this share of the beam.
const MAX_BOW_WAVE: f64 = 0.22;

/// A hull or a swimmer, at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WakeSource {
    /// The middle of its waterline, in the water's world.
    pub position: DVec3,
    /// Its velocity through the water along x and z, in m/s.
    pub velocity: DVec2,
    /// Along its motion, in metres.
    pub length: f64,
    /// Across its motion, in metres.
    pub beam: f64,
    /// How deep it is in the water, in metres. At zero it makes no waves.
    pub draft: f64,
    /// How fast it is falling, in m/s. A source that falls as its draft rises from zero makes a splash.
    pub fall_speed: f64,
}

impl WakeSource {
    /// A source with the draft of an ordinary boat of this beam.
    pub fn new(position: DVec3, velocity: DVec2, length: f64, beam: f64) -> Self {
        Self { position, velocity, length, beam, draft: 0.25 * beam, fall_speed: 0.0 }
    }

    /// A floating hull at this position and rotation, with the velocity and draft that its forces report.
    pub fn of_hull(
        hull: &Hull,
        (position, rotation): (DVec3, DQuat),
        velocity_through_water: DVec3,
        draft: f64,
        water_height: f64,
    ) -> Self {
        let ((keel, top), velocity) = (hull.bounds(), velocity_through_water.xz());
        // The upper half of a ship overhangs the water at both ends.
        let lower = hull.vertices().iter().filter(|vertex| vertex.y <= (keel.y + top.y) / 2.0 + 1e-9);
        let (min, max) = lower.fold((DVec3::MAX, DVec3::MIN), |(min, max), it| (min.min(*it), max.max(*it)));
        let max = max.with_y(top.y);
        let (centre, ahead) = (position + rotation * (min + max) / 2.0, velocity.normalize_or(DVec2::X));
        let extent = |along: DVec3| (rotation.conjugate() * along * (max - min)).length();
        let [length, beam] = [ahead, ahead.perp()].map(|along| extent(DVec3::new(along.x, 0.0, along.y)).max(0.001));
        // Once it has sunk by its own height, it no longer marks the surface.
        let height = extent(DVec3::Y);
        let surfaced = (1.5 - (water_height - centre.y) / height).clamp(0.0, 1.0);
        let fall_speed = (-velocity_through_water.y).max(0.0);
        Self { position: centre.with_y(water_height), velocity, length, beam, draft: draft * surfaced, fall_speed }
    }

    fn check(&self) -> Result<(), SettingsError> {
        check_range("position", self.position.to_array(), -1e12..=1e12, "m")?;
        check_range("velocity", self.velocity.to_array(), -1e4..=1e4, "m/s")?;
        check_range("length", [self.length], 0.001..=1e4, "m")?;
        check_range("beam", [self.beam], 0.001..=1e4, "m")?;
        check_range("fall_speed", [self.fall_speed], 0.0..=1e4, "m/s")?;
        check_range("draft", [self.draft], 0.0..=1e4, "m")
    }

    fn lerp(&self, other: &Self, t: f64) -> Self {
        let (position, velocity) = (self.position.lerp(other.position, t), self.velocity.lerp(other.velocity, t));
        Self { position, velocity, draft: self.draft + (other.draft - self.draft) * t, ..*other }
    }

    /// From 0 in the air to 1 at an ordinary draft.
    pub(crate) fn wetness(&self) -> f64 {
        (4.0 * self.draft / self.beam).min(1.0).sqrt()
    }

    /// The height of its bow wave, in metres.
    pub(crate) fn amplitude(&self) -> f64 {
        let bluntness = (self.beam / self.length).min(0.5);
        (BOW_WAVE * bluntness * self.velocity.length_squared() / GRAVITY).min(MAX_BOW_WAVE * self.beam) * self.wetness()
    }

    /// Short waves die sooner, and small things make short waves.
    pub(crate) fn lifetime(&self) -> f64 {
        (14.0 * self.length).clamp(8.0, 150.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub time: f64,
    pub source: WakeSource,
    /// Whether the source came here from the sample before.
    pub joined: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Track {
    /// On ticks, oldest first.
    pub samples: VecDeque<Sample>,
    pub latest: Sample,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Splash {
    pub time: f64,
    pub position: DVec3,
    pub radius: f64,
    pub speed: f64,
}

impl Splash {
    pub fn lifetime(&self) -> f64 {
        (14.0 * self.radius.sqrt()).clamp(3.0, 40.0)
    }
}

/// The recent tracks and splashes that disturb the water. They change its look only: queries do not see them.
#[derive(Clone, Debug, Default)]
pub struct Wakes {
    pub(crate) tracks: BTreeMap<u64, Track>,
    pub(crate) splashes: VecDeque<Splash>,
    swept_at: f64,
    /// Two with the same number hold the same.
    pub(crate) revision: u64,
}

fn new_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl Wakes {
    /// Says where the source `id` is at `time`. Call it every frame or step; when the calls stop, the wake runs on
    /// and fades. Going back in time forgets what came after.
    pub fn track(&mut self, id: u64, time: f64, source: &WakeSource) -> Result<(), SettingsError> {
        check_time(time)?;
        source.check()?;
        self.revision = new_revision();
        self.sweep(time);
        let now = Sample { time, source: *source, joined: false };
        let track = self.tracks.entry(id).or_insert_with(|| Track { samples: VecDeque::from([now]), latest: now });
        let (before, elapsed) = (track.latest, time - track.latest.time);
        let reach = (source.velocity.length() + MAX_EXCESS_SPEED) * elapsed + source.length;
        if !(0.0..=MAX_GAP_S).contains(&elapsed) || before.source.position.distance(source.position) > reach {
            track.samples.push_back(before);
            track.samples.retain(|sample| sample.time < time);
            track.samples.push_back(now);
        } else {
            for tick in (before.time / TICK_S).floor() as i64 + 1..=(time / TICK_S).floor() as i64 {
                let time = tick as f64 * TICK_S;
                track.samples.push_back(Sample {
                    time,
                    source: before.source.lerp(source, (time - before.time) / elapsed),
                    joined: true,
                });
            }
        }
        track.latest = Sample { joined: true, ..now };
        if before.source.draft == 0.0 && source.draft > 0.0 && source.fall_speed > MIN_SPLASH_SPEED {
            self.splash(
                time,
                source.position,
                (source.length * source.beam).sqrt().max(0.002) / 2.0,
                source.fall_speed,
            )?;
        }
        Ok(())
    }

    /// Something of this radius in metres hits the water at `speed` m/s, and makes rings, foam and spray.
    pub fn splash(&mut self, time: f64, position: DVec3, radius: f64, speed: f64) -> Result<(), SettingsError> {
        check_time(time)?;
        check_range("position", position.to_array(), -1e12..=1e12, "m")?;
        check_range("radius", [radius], 0.001..=1e4, "m")?;
        check_range("speed", [speed], 0.0..=1e4, "m/s")?;
        self.revision = new_revision();
        self.sweep(time);
        if self.splashes.len() == MAX_SPLASHES {
            self.splashes.pop_front();
        }
        self.splashes.push_back(Splash { time, position, radius, speed });
        Ok(())
    }

    /// Forgets what has died away, and thins what is old, at most once a tick.
    fn sweep(&mut self, time: f64) {
        if (time - self.swept_at).abs() < TICK_S {
            return;
        }
        self.swept_at = time;
        self.splashes.retain(|splash| (-MAX_GAP_S..splash.lifetime()).contains(&(time - splash.time)));
        self.tracks.retain(|_, track| {
            let lifetime = track.latest.source.lifetime();
            track.samples.retain(|sample| {
                let age = time - sample.time;
                let stride = 1i64 << ((age / TICK_S / SAMPLES_PER_OCTAVE) as u64).clamp(1, 1 << 20).ilog2();
                // One sample past the end of life stays, so that the wake fades to nothing and is not cut short.
                age < lifetime * (1.0 + 1.0 / SAMPLES_PER_OCTAVE)
                    && (!sample.joined || (sample.time / TICK_S) as i64 % stride == 0)
            });
            time - track.latest.time < lifetime
        });
    }
}

fn check_time(time: f64) -> Result<(), SettingsError> {
    check_range("time", [time], -1e12..=1e12, "s")
}
