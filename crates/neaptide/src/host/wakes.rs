//! Where things have been on the water. Wakes and ripples are drawn from this history.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::DVec3;
use neaptide_sim::buoyancy::{Ball, Contact, Dip, MAX_WAKE_SPEED, WakeSource};
use neaptide_sim::{SettingsError, Surface, check::check_range, spectrum::GRAVITY};

use super::bumps::{self, Bumps, RIPPLE_TICK_S, Ticker, WIDEST_M};
use super::touches::Touch;

/// Tracks are sampled at this interval on the caller's clock, whatever its frame rate.
pub(crate) const TICK_S: f64 = 0.125;
/// As a track ages it keeps about this many samples for each doubling of age.
const SAMPLES_PER_OCTAVE: f64 = 8.0;
/// A source that outruns its velocity by more than this, in m/s, has been teleported, and leaves no wake on the way.
const MAX_EXCESS_SPEED: f64 = 150.0;
/// A source that has been silent for longer than this, in seconds, starts a new wake.
pub(super) const MAX_GAP_S: f64 = 2.0;
/// An object that has been silent for so many seconds is forgotten, with whether it was in the water.
const FORGOTTEN_S: f64 = 60.0;
/// A slower fall, in m/s, is a body bobbing.
pub(super) const MIN_SPLASH_SPEED: f64 = 1.0;
const MAX_SPLASHES: usize = 512;
const MAX_BALLS: usize = 256;
/// A bow wave breaks before it is higher than this share of the beam.
const MAX_BOW_WAVE: f64 = 0.25;
/// A bow that goes down faster than this, in m/s, slams. Its spray dies away over so many seconds.
const SLAMMING: f64 = 0.5;
const SLAM_S: f64 = 0.3;

fn check(source: &WakeSource) -> Result<(), SettingsError> {
    check_range("position", source.position.to_array(), -1e12..=1e12, "m")?;
    check_range("velocity", source.velocity.to_array(), -MAX_WAKE_SPEED..=MAX_WAKE_SPEED, "m/s")?;
    check_range("length", [source.length], 0.001..=1e4, "m")?;
    check_range("beam", [source.beam], 0.001..=1e4, "m")?;
    check_range("fall_speed", [source.fall_speed], 0.0..=MAX_WAKE_SPEED, "m/s")?;
    check_range("draft", [source.draft], 0.0..=1e4, "m")
}

fn lerp(from: &WakeSource, to: &WakeSource, t: f64) -> WakeSource {
    let mut source = *to;
    (source.position, source.velocity) = (from.position.lerp(to.position, t), from.velocity.lerp(to.velocity, t));
    source.draft = from.draft + (to.draft - from.draft) * t;
    source
}

/// How a source marks the water.
pub(crate) trait Marking {
    /// From 0 in the air to 1 at an ordinary draft.
    fn wetness(&self) -> f64;
    /// The height of its bow wave, in metres.
    fn amplitude(&self) -> f64;
    /// Short waves die sooner, and small things make short waves.
    fn lifetime(&self) -> f64;
}

impl Marking for WakeSource {
    fn wetness(&self) -> f64 {
        (4.0 * self.draft / self.beam).min(1.0).sqrt()
    }

    fn amplitude(&self) -> f64 {
        // Noblesse et al. (2008), for a waterline of two parabolas.
        let (speed, tangent) = (self.velocity.length(), 2.0 * self.beam / self.length);
        let froude = speed / (GRAVITY * self.draft.max(1e-9)).sqrt();
        let share = (2.2 / (1.0 + froude) * tangent * tangent.hypot(1.0)).min(0.5);
        (share * speed * speed / GRAVITY).min(MAX_BOW_WAVE * self.beam * self.wetness())
    }

    fn lifetime(&self) -> f64 {
        (14.0 * self.length).clamp(8.0, 150.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub time: f64,
    pub source: WakeSource,
    /// Whether the source came here from the sample before.
    pub joined: bool,
    /// How hard its bow has lately gone down into the water, in m/s.
    pub slam: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Track {
    /// Its source's, and which of that one's hulls it is.
    pub id: (u64, usize),
    /// On ticks, oldest first.
    pub samples: VecDeque<Sample>,
    pub latest: Sample,
    /// At the last tick of the ripples.
    ticked_draft: f64,
    ticker: Ticker,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Splash {
    pub time: f64,
    pub position: DVec3,
    pub radius: f64,
    pub speed: f64,
}

impl Splash {
    /// Whether its rings are too short for the ripples' level for wakes.
    pub fn is_small(&self) -> bool {
        self.radius < WIDEST_M / 4.0
    }

    /// Of its rings, in metres.
    pub fn amplitude(&self) -> f64 {
        self.radius * (0.15 * self.speed).min(1.0)
    }

    pub fn lifetime(&self) -> f64 {
        (14.0 * self.radius.sqrt()).clamp(3.0, 40.0)
    }
}

/// The recent tracks, touches and splashes that disturb the water. They change its look only: queries do not see them.
#[derive(Clone, Debug, Default)]
pub struct Wakes {
    /// In order of id.
    pub(crate) tracks: Vec<Track>,
    pub(crate) splashes: VecDeque<Splash>,
    pub(crate) bumps: Bumps,
    /// In order of id.
    touches: Vec<(u64, Touch)>,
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
        self.track_part((id, 0), time, source)
    }

    /// [`Wakes::track`] for all the hulls of one body, as [`WakeSource::of_parts`] gives them.
    pub fn track_parts(
        &mut self,
        id: u64,
        time: f64,
        sources: impl IntoIterator<Item = Option<WakeSource>>,
    ) -> Result<(), SettingsError> {
        let mut parts = sources.into_iter().enumerate();
        parts.try_for_each(|(part, source)| source.map_or(Ok(()), |source| self.track_part((id, part), time, &source)))
    }

    fn track_part(&mut self, id: (u64, usize), time: f64, source: &WakeSource) -> Result<(), SettingsError> {
        check_time(time)?;
        check(source)?;
        self.revision = new_revision();
        self.sweep(time);
        let mut now = Sample { time, source: *source, joined: false, slam: 0.0 };
        let place = self.tracks.binary_search_by_key(&id, |it| it.id).unwrap_or_else(|place| {
            self.tracks.insert(
                place,
                Track {
                    id,
                    samples: VecDeque::from([now]),
                    latest: now,
                    ticked_draft: source.draft,
                    ticker: Ticker::default(),
                },
            );
            place
        });
        let track = &mut self.tracks[place];
        let (before, elapsed) = (track.latest, time - track.latest.time);
        let reach = (source.velocity.length() + MAX_EXCESS_SPEED) * elapsed + source.length;
        if !(0.0..=MAX_GAP_S).contains(&elapsed) || before.source.position.distance(source.position) > reach {
            track.samples.push_back(before);
            track.samples.retain(|sample| sample.time < time);
            track.samples.push_back(now);
            track.ticked_draft = source.draft;
        } else {
            let sinking =
                (source.bow_draft - before.source.bow_draft) / elapsed.max(1e-6) * f64::from(source.bow_draft > 0.0);
            let aim = (sinking - SLAMMING).clamp(0.0, 6.0);
            now.slam = aim + (before.slam - aim) * (-elapsed / SLAM_S).exp();
            for tick in (before.time / TICK_S).floor() as i64 + 1..=(time / TICK_S).floor() as i64 {
                let time = tick as f64 * TICK_S;
                track.samples.push_back(Sample {
                    time,
                    source: lerp(&before.source, source, (time - before.time) / elapsed),
                    joined: true,
                    slam: now.slam,
                });
            }
            let between =
                |tick: i64| lerp(&before.source, source, (tick as f64 * RIPPLE_TICK_S - before.time) / elapsed);
            let mut made = Vec::new();
            for tick in track.ticker.between(before.time, time) {
                let then = between(tick);
                bumps::of_hull(tick, std::mem::replace(&mut track.ticked_draft, then.draft), &then, &mut made);
                bumps::of_wake(tick, &then, &mut made);
            }
            self.bumps.add(self.revision, &made);
        }
        track.latest = Sample { joined: true, ..now };
        // What is fast may be wholly under by now.
        let has_touched = source.draft > 0.0 || before.source.bow_draft < 0.0 && source.bow_draft > 0.0;
        if before.source.draft == 0.0 && has_touched && source.fall_speed > MIN_SPLASH_SPEED {
            self.splash(
                time,
                source.position,
                (source.length * source.beam).sqrt().max(0.002) / 2.0,
                source.fall_speed,
            )?;
        }
        Ok(())
    }

    /// Says where the balls that stand for the object `id` are at the surface's time, and returns how it lies in the water.
    /// Call it every frame or step, with the same balls in the same order. They make ripples and foam as they move, and
    /// splash when they fall in. These ids are apart from those of [`Wakes::track`].
    pub fn disturb(&mut self, id: u64, surface: &Surface, balls: &[Ball]) -> Result<Contact, SettingsError> {
        let time = surface.time();
        check_time(time)?;
        check_range("balls", [balls.len() as f64], 0.0..=MAX_BALLS as f64, "in number")?;
        check_range("centre", balls.iter().flat_map(|it| it.centre.to_array()), -1e12..=1e12, "m")?;
        check_range("radius", balls.iter().map(|it| it.radius), 0.001..=1e4, "m")?;
        self.sweep(time);
        let place = self.touches.binary_search_by_key(&id, |it| it.0).unwrap_or_else(|place| {
            self.touches.insert(place, (id, Touch::default()));
            place
        });
        let (dips, mut made) = (balls.iter().map(|ball| Dip::new(surface, *ball)), Default::default());
        let splash = self.touches[place].1.advance(time, &dips.collect::<Vec<_>>(), &mut made);
        self.revision = new_revision();
        self.bumps.add(self.revision, &made);
        splash.into_iter().for_each(|splash| self.add_splash(splash));
        Ok(self.touches[place].1.contact)
    }

    /// Something of this radius in metres hits the water at `speed` m/s, and makes rings, foam and spray.
    pub fn splash(&mut self, time: f64, position: DVec3, radius: f64, speed: f64) -> Result<(), SettingsError> {
        check_time(time)?;
        check_range("position", position.to_array(), -1e12..=1e12, "m")?;
        check_range("radius", [radius], 0.001..=1e4, "m")?;
        check_range("speed", [speed], 0.0..=1e4, "m/s")?;
        self.sweep(time);
        self.add_splash(Splash { time, position, radius, speed });
        Ok(())
    }

    fn add_splash(&mut self, splash: Splash) {
        self.revision = new_revision();
        if self.splashes.len() == MAX_SPLASHES {
            self.splashes.pop_front();
        }
        self.splashes.push_back(splash);
        self.bumps.add(self.revision, &bumps::of_splash(&splash));
    }

    /// Whether it has anything that may make ripples.
    pub(crate) fn may_ripple(&self) -> bool {
        !(self.touches.is_empty() && self.tracks.is_empty())
    }

    /// Forgets what has died away, and thins what is old, at most once a tick.
    fn sweep(&mut self, time: f64) {
        if (time - self.swept_at).abs() < TICK_S {
            return;
        }
        self.bumps.forget_old(self.swept_at, time);
        self.swept_at = time;
        self.touches.retain(|(_, touch)| (time - touch.time).abs() < FORGOTTEN_S);
        self.splashes.retain(|splash| (-MAX_GAP_S..splash.lifetime()).contains(&(time - splash.time)));
        self.tracks.retain_mut(|track| {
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
