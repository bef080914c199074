//! What has pushed the surface lately, for the field of ripples.
//!
//! A thing in the water holds a heap of it up. When the thing moves, the old heap is taken away and a new one added, so
//! what lies still, or drifts, makes no waves, and neither does its coming or going.

use std::collections::VecDeque;
use std::f64::consts::{SQRT_2, TAU};
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use neaptide_core::{smoothstep, unit};
use neaptide_sim::buoyancy::{Dip, WakeSource};
use neaptide_sim::internal::hash;
use neaptide_sim::spectrum::GRAVITY;

use super::wakes::{Marking, Splash};

/// Bumps are made at this interval on the caller's clock, whatever its frame rate.
pub(crate) const RIPPLE_TICK_S: f64 = 1.0 / 30.0;
/// A tick has so many of the finest ripples' steps, and a step of a wake's long waves so many ticks.
pub(crate) const BEATS: i64 = 2;
pub(crate) const BEAT_S: f64 = RIPPLE_TICK_S / BEATS as f64;
pub(crate) const WAKE_TICKS: i64 = 4;
/// A view that is new, as a still picture's is, steps through so many ticks to catch up.
pub(crate) const KEPT_TICKS: i64 = 180;
/// A clock that goes back by more than so many ticks has started afresh.
pub(super) const REWIND_TICKS: i64 = 30;
/// A hull makes its wake as ripples if it is no longer than this, in metres. It gives that up between these speeds, in
/// m/s, as its waves grow too long for them.
const SMALL_HULL_M: f64 = 6.0;
const OUTRUNNING: [f32; 2] = [2.5, 3.5];
/// Nothing wider than this, in metres, makes waves as short as ripples.
pub(crate) const WIDEST_M: f64 = 3.0;
/// Between these speeds, in m/s, a hull's waves grow long enough for the level for wakes. No wider heap, in metres, has any.
const LENGTHENING: [f32; 2] = [2.0, 2.6];
const WIDEST_LONG_M: f64 = 16.0;
/// Two heaps whose waves are fitted to those of `wakes/field.wesl`. Each is a standard deviation, a volume and
/// the wavenumber that it stands for, with the transverse waves' wavenumber as 1. Each has a hollow so far ahead of it.
const BOW_HEAPS: [[f64; 3]; 2] = [[1.06, 0.95, 1.3], [0.25, 0.19, 3.0]];
const BOW_HOLLOW: f64 = 1.8;
/// A change that would tilt the surface by less is left out.
const FAINTEST_SLOPE: f64 = 4e-4;
/// Foam starts at the first speed through the water, in m/s, and is whole at the second.
const FOAMING: [f32; 2] = [1.0, 4.5];
/// Water is pushed aside by a thing and by what it carries along: half of its volume for a ball, and all for a rod.
const ADDED_MASS: f64 = 0.8;
/// So many of a splash's drops ring the surface.
const RINGING_DROPS: u32 = 10;

/// A round heap of water, or a hollow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bump {
    pub tick: i64,
    /// On the surface.
    pub place: DVec3,
    /// Its standard deviation along x and z, in metres.
    pub width: f64,
    /// In m³.
    pub volume: f64,
    /// The density that it leaves at its middle.
    pub foam: f64,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Smooth,
    /// It cuts the surface, and its edge makes the shortest rings.
    Edged,
    /// It stands for the long waves of a closed-form wake.
    Long,
}

/// In the order of their adding, each lot with a number that is greater than all before it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bumps(VecDeque<(u64, Arc<[Bump]>)>);

/// The last tick that a hull has made its bumps for. A host that goes back a little and steps again makes none twice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ticker(Option<i64>);

impl Ticker {
    /// The new ticks after one time, up to another.
    pub fn between(&mut self, from: f64, to: f64) -> impl Iterator<Item = i64> + use<> {
        let done = self.0.filter(|done| (0..=REWIND_TICKS).contains(&(done - tick_at(from)))).unwrap_or(tick_at(from));
        self.0 = Some(done.max(tick_at(to)));
        done + 1..=tick_at(to)
    }
}

/// The last one by this time. A clock that counts frames at 30 a second is on a tick, whichever way it rounds.
pub(crate) fn tick_at(time: f64) -> i64 {
    beat_at(time).div_euclid(BEATS)
}

pub(crate) fn beat_at(time: f64) -> i64 {
    (time / BEAT_S + 2e-4).floor() as i64
}

impl Bumps {
    pub(super) fn add(&mut self, number: u64, bumps: &[Bump]) {
        if !bumps.is_empty() {
            self.0.push_back((number, bumps.into()));
        }
    }

    pub(super) fn forget_old(&mut self, before: f64, time: f64) {
        let now = tick_at(time);
        let has_gone_back = now < tick_at(before) - REWIND_TICKS;
        self.0.retain(|(_, bumps)| {
            (-if has_gone_back { 0 } else { KEPT_TICKS }..=KEPT_TICKS).contains(&(now - bumps[0].tick))
        });
    }

    /// At how many ticks the host has added any since the lot with this number.
    pub fn calls_after(&self, number: u64) -> usize {
        let lots = self.0.range(self.0.partition_point(|it| it.0 <= number)..);
        lots.fold((0, i64::MIN), |(count, last), (_, it)| {
            (count + usize::from(it[0].tick > last), last.max(it[0].tick))
        })
        .0
    }

    /// Those that were added after the lot with this number.
    pub fn after(&self, number: u64) -> impl Iterator<Item = &Bump> {
        self.0.range(self.0.partition_point(|it| it.0 <= number)..).flat_map(|it| &it.1[..])
    }
}

impl Bump {
    /// What a ball holds up. The deeper it is, the wider that is spread.
    pub(super) fn of_dip(tick: i64, dip: &Dip) -> Self {
        let (radius, under) = (dip.ball.radius, (dip.height - dip.ball.centre.y).max(0.0));
        let width = (0.3 * radius * radius + 0.7 * under * under).sqrt();
        Self {
            tick,
            place: dip.ball.centre.with_y(dip.height),
            width,
            volume: (1.0 + ADDED_MASS) * dip.volume(),
            foam: 0.0,
            form: if dip.depth() < 2.5 * radius { Form::Edged } else { Form::Smooth },
        }
    }

    /// Adds the change from `old`, which the water has since carried along.
    pub(super) fn after(self, old: Self, is_breaking_surface: bool, bumps: &mut Vec<Self>) {
        let (moved, width) = (self.place.xz().distance(old.place.xz()), self.width.max(0.02));
        let volume = self.volume.min(old.volume);
        let change = (self.volume - old.volume).abs() + volume * (moved + (self.width - old.width).abs()) / width;
        if change > FAINTEST_SLOPE * TAU * width.powi(3) && width < WIDEST_M / 2.0 {
            let speed = (moved / RIPPLE_TICK_S) as f32 * f32::from(is_breaking_surface);
            let foam = 0.5 * f64::from(smoothstep(FOAMING[0], FOAMING[1], speed));
            let both = [Self { tick: self.tick, volume: -old.volume, foam, ..old }, self];
            bumps.extend(both.into_iter().filter(|it| it.volume != 0.0));
        }
    }
}

/// The share of a hull's wake that is made as ripples.
pub(crate) fn rippled_share(source: &WakeSource) -> f32 {
    let [length, beam] = source.waterline().1;
    let is_small = length <= SMALL_HULL_M && beam < WIDEST_M;
    f32::from(is_small) * (1.0 - smoothstep(OUTRUNNING[0], OUTRUNNING[1], source.velocity.length() as f32))
}

/// The share of the rest whose long waves can be stepped.
pub(crate) fn long_share(source: &WakeSource) -> f32 {
    smoothstep(LENGTHENING[0], LENGTHENING[1], source.velocity.length() as f32)
}

/// Adds those that make a wake's long waves.
pub(super) fn of_wake(tick: i64, source: &WakeSource, bumps: &mut Vec<Bump>) {
    let share = f64::from(long_share(source) * (1.0 - rippled_share(source)));
    if tick % WAKE_TICKS != 0 || share * source.draft == 0.0 {
        return;
    }
    let (way, run) = (source.velocity.normalize(), source.velocity.length() * RIPPLE_TICK_S * WAKE_TICKS as f64);
    let scale = source.velocity.length_squared() / GRAVITY;
    let strength = share * source.amplitude() * libm::cbrt(0.6 * source.length / scale) * scale * scale / 2.0;
    for [width, volume, wavenumber] in BOW_HEAPS {
        let width = (width * scale).hypot(source.beam / 18.4);
        let volume = strength * volume * source.length / (source.length + scale / wavenumber);
        for (side, later) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
            let ahead = (source.length - side * BOW_HOLLOW * scale + (later - 1.0) * run) / 2.0;
            let (place, volume) = (source.position + (way * ahead).extend(0.0).xzy(), side * later * volume);
            bumps.extend((width < WIDEST_LONG_M).then_some(Bump {
                tick,
                place,
                width,
                volume,
                foam: 0.0,
                form: Form::Long,
            }));
        }
    }
}

/// Adds those of a hull at a tick. A small one makes its whole wake, and a larger one only the rings of its bobbing,
/// until its wake would hide those.
pub(super) fn of_hull(tick: i64, old_draft: f64, source: &WakeSource, bumps: &mut Vec<Bump>) {
    let (&WakeSource { position, velocity, draft, .. }, (way, [length, beam])) = (source, source.waterline());
    if rippled_share(source) == 0.0 && long_share(source) == 1.0 {
        return;
    }
    let parts = (length / beam).round().clamp(1.0, 4.0);
    let (is_small, step) = (length <= SMALL_HULL_M, velocity * (RIPPLE_TICK_S * f64::from(rippled_share(source))));
    for part in 0..if beam.min(length) < WIDEST_M { parts as u32 } else { 0 } {
        let at = position.xz() + way * (length * ((f64::from(part) + 0.5) / parts - 0.5));
        // What lies deeper than a share of its beam makes only longer waves, which are lower.
        let volume = |draft: f64| 0.5 * length * beam / parts * draft / (1.0 + 2.0 * draft / beam);
        let width = if is_small { 0.25 } else { 0.45 } * (beam * length / parts).sqrt();
        let heap = |at: DVec2, draft| Bump {
            tick,
            place: at.extend(position.y).xzy(),
            width,
            volume: volume(draft),
            foam: 0.0,
            form: Form::Smooth,
        };
        heap(at, draft).after(heap(at - step, old_draft), is_small, bumps);
    }
}

/// The crater of a splash, the jet that falls back into it, and its drops. A large one has the crater whose waves, by
/// Cauchy and Poisson, are those of `wakes/field.wesl`.
pub(super) fn of_splash(splash: &Splash) -> Vec<Bump> {
    let &Splash { time, position: place, radius, speed } = splash;
    if !splash.is_small() {
        let (tick, volume) = (tick_at(time) + 1, -TAU / SQRT_2 * splash.amplitude() * radius * radius);
        return vec![Bump { tick, place, width: 0.4 * radius, volume, foam: 0.0, form: Form::Long }];
    }
    let (mut bumps, strength) = (Vec::new(), (speed / 4.0).min(1.0));
    let mut crater = |delay: f64, place: DVec3, width: f64, depth: f64, foam: f64| {
        let (tick, volume) = (tick_at(time + delay) + 1, TAU * width * width * depth);
        bumps.push(Bump { tick, place, width, volume: -volume, foam, form: Form::Edged });
        bumps.push(Bump { tick, place, width: 1.6 * width, volume, foam: 0.0, form: Form::Smooth });
    };
    let width = (radius * (0.7 + 0.15 * speed.min(16.0).sqrt())).max(0.01);
    crater(0.0, place, width, 2.2 * width * strength, strength * (radius / 0.1).min(1.5));
    crater(6.0 * (width / GRAVITY).sqrt(), place, 0.6 * width, 1.3 * width * strength * strength, 0.0);
    for drop in 0..if speed > 2.0 { RINGING_DROPS } else { 0 } {
        let [turn, out, up, _] =
            hash(drop, place.x.to_bits() as u32, tick_at(time) as u32).to_le_bytes().map(|it| f64::from(it) / 255.0);
        let flight = 2.0 * (speed * (0.15 + 0.5 * up * up)).min(8.0) / GRAVITY;
        let offset = unit(TAU * turn) * out * (radius + 0.25 * speed * flight);
        crater(flight, place + offset.extend(0.0).xzy(), 0.02, 0.1 * radius.min(0.3).sqrt(), 0.0);
    }
    bumps
}
