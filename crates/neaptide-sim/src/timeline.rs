//! How far a body's weather and tide have got at a time.
//!
//! A change that starts before the one before it is over takes over from wherever that has got to. A *stop* is the
//! water as a change finds it: stop 0 is the body's own, and stop n follows from n changes, whole or cut short.

use crate::space::{mix, smoothstep};
use crate::{BodySettings, Tide, WeatherChange};

/// The last stop at `time`, and how far the change from it has got, from 0 to 1.
pub(crate) fn progress(changes: &[WeatherChange], time: f64) -> (usize, f64) {
    let started = changes.partition_point(|change| change.start <= time);
    match changes[..started].last().and_then(|last| under_way(last, time)) {
        Some(share) => (started - 1, share),
        None => (started, 0.0),
    }
}

/// Smoothstep in variance makes an amplitude that starts from zero grow at a finite rate.
fn under_way(change: &WeatherChange, time: f64) -> Option<f64> {
    /// Waves rest for this share of a change at each end. So one that starts now leaves some frames to get ready in.
    const REST: f64 = 0.02;
    let share = ((time - change.start) / change.duration - REST) / (1.0 - 2.0 * REST);
    (time < change.start + change.duration).then(|| smoothstep(share))
}

/// How far the change before this stop got, if it was cut short.
pub(crate) fn cut_short(changes: &[WeatherChange], stop: usize) -> Option<f64> {
    under_way(&changes[stop.checked_sub(1)?], changes.get(stop)?.start)
}

/// A value at `time`. `after` gives what so many changes aim at.
pub(crate) fn value_at<T>(
    changes: &[WeatherChange],
    time: f64,
    after: impl Fn(usize) -> T,
    mix: impl Fn(T, T, f64) -> T,
) -> T {
    let (stop, blend) = progress(changes, time);
    let whole = (0..=stop).rfind(|stop| cut_short(changes, *stop).is_none()).unwrap_or(0);
    let shares = (whole + 1..=stop).filter_map(|stop| cut_short(changes, stop)).chain((blend > 0.0).then_some(blend));
    shares.zip(whole + 1..).fold(after(whole), |value, (share, stop)| mix(value, after(stop), share))
}

/// The mean level of a lake or an ocean through time.
#[derive(Clone, Debug, PartialEq)]
pub struct Levels {
    /// Before any tide or weather.
    pub own: f64,
    /// That of the rim that it would spill over.
    ceiling: f64,
    tide: Option<Tide>,
    /// Empty unless the weather moves the level.
    moves: Vec<Move>,
    /// The least and the greatest that it can be.
    pub range: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Move {
    start: f64,
    duration: f64,
    from: f64,
    to: f64,
}

impl Move {
    fn at(&self, time: f64) -> f64 {
        let share = smoothstep((time - self.start) / self.duration);
        if share < 1.0 { mix(self.from, self.to, share) } else { self.to }
    }
}

impl Levels {
    /// The y that a body's settings ask for at most, which is infinite for a lake that fills to its rim.
    pub(crate) fn highest(settings: &BodySettings) -> f64 {
        let aims = settings.weather.iter().filter_map(|change| change.level);
        aims.fold(settings.level, f64::max) + settings.tide.map_or(0.0, |tide| tide.range / 2.0)
    }

    pub(crate) fn fixed(level: f64) -> Self {
        Self { own: level, ceiling: level, tide: None, moves: Vec::new(), range: [level; 2] }
    }

    pub(crate) fn new(&BodySettings { level, tide, ref weather, .. }: &BodySettings, ceiling: f64) -> Self {
        let level = level.min(ceiling);
        let mut levels = Self { own: level, ceiling, tide, moves: Vec::new(), range: [level; 2] };
        for change in weather.iter().skip_while(|change| change.level.is_none()) {
            let (from, aim) = levels.moves.last().map_or((level, level), |last| (last.at(change.start), last.to));
            let to = change.level.unwrap_or(aim).min(ceiling);
            levels.moves.push(Move { start: change.start, duration: change.duration, from, to });
            levels.range = [levels.range[0].min(to), levels.range[1].max(to)];
        }
        Self { range: [levels.range[0] - levels.swing(), (levels.range[1] + levels.swing()).min(ceiling)], ..levels }
    }

    /// Its y at `time`.
    #[inline]
    pub fn at(&self, time: f64) -> f64 {
        if self.is_steady() {
            return self.own;
        }
        (self.without_tide(time) + self.tide.map_or(0.0, |tide| tide.rise(time))).min(self.ceiling)
    }

    /// The y of high water, if the weather stayed as it is at `time`.
    pub(crate) fn high_water(&self, time: f64) -> f64 {
        self.without_tide(time) + self.swing()
    }

    /// The furthest that it gets from the body's own `level`, in metres.
    pub fn most_change(&self) -> f64 {
        (self.range[1] - self.own).max(self.own - self.range[0])
    }

    /// How fast it rises, in m/s.
    pub(crate) fn rate(&self, time: f64) -> f64 {
        const STEP_S: f64 = 1.0 / 64.0;
        if self.is_steady() { 0.0 } else { (self.at(time + STEP_S) - self.at(time - STEP_S)) / (2.0 * STEP_S) }
    }

    fn is_steady(&self) -> bool {
        self.range[0] == self.range[1]
    }

    fn swing(&self) -> f64 {
        self.tide.map_or(0.0, |tide| tide.range / 2.0)
    }

    fn without_tide(&self, time: f64) -> f64 {
        let started = self.moves.partition_point(|it| it.start <= time);
        self.moves[..started].last().map_or(self.own, |last| last.at(time))
    }
}
