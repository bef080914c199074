//! Checks a river's points, and turns them into evenly spaced stations.

use glam::{DVec2, dvec2};

use super::Station;
use crate::RiverPoint;
use crate::check::{COORDINATE, LEVEL, SettingsError, Within, check_range};
use crate::space::{mix, named, rounded};

const MAX_POINTS: usize = 10_000;
const MAX_STATIONS: f64 = 100_000.0;
/// Even a short river needs room for a blend at each end.
const MIN_STATIONS: f64 = 8.0;
const STATIONS_PER_WIDTH: f64 = 4.0;
const MAX_SPACING_M: f64 = 8.0;
/// The spline is walked in this many straight steps a station, to measure its length.
const STEPS_PER_STATION: f64 = 4.0;
const MIN_CHORD_M: f64 = 0.01;
/// Manning's n for a stony natural channel, in s/m^(1/3).
const ROUGHNESS: f64 = 0.04;
/// The depth that Manning's formula is given, as a share of the width, and its most in metres.
const DEPTH_SHARE: f64 = 0.1;
const MAX_DEPTH_M: f64 = 3.0;
/// A level reach still has to carry things, and a fall must not tear its ripples apart. In m/s.
const DEFAULT_SPEEDS: (f64, f64) = (0.6, 4.0);

/// The curve through a river's points.
#[derive(Debug)]
pub(super) struct Spline {
    points: Vec<RiverPoint>,
    chords: Vec<f64>,
    /// The spacing aimed for, which sets the length of the steps.
    rough_spacing: f64,
    /// From one station to the next, in metres.
    pub spacing: f64,
    /// In metres.
    pub length: f64,
    /// The number of the last station.
    pub last: usize,
}

/// The end of one straight step along the spline.
#[derive(Clone, Copy, Debug, Default)]
struct Step {
    span: usize,
    number: u32,
    /// Its place among the points.
    parameter: f64,
    /// From the source.
    distance: f64,
    centre: DVec2,
}

/// A place on the way down a spline, from which its stations can be made again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    /// The number of the next station.
    index: usize,
    steps: [Step; 2],
    /// The level, the travel time and the speed at the station before.
    before: Option<[f64; 3]>,
}

impl Spline {
    pub fn new(points: &[RiverPoint]) -> Result<Self, SettingsError> {
        check(points)?;
        let chords: Vec<f64> = points.windows(2).map(|pair| flat(&pair[0]).distance(flat(&pair[1]))).collect();
        let narrowest = points.iter().fold(f64::MAX, |least, point| least.min(point.width));
        let straight: f64 = chords.iter().sum();
        let spacing = (narrowest / STATIONS_PER_WIDTH).min(MAX_SPACING_M).min(straight / MIN_STATIONS);
        if straight > MAX_STATIONS * spacing {
            let problem = format!("may be at most {} m long at its width: split it", rounded(MAX_STATIONS * spacing));
            return Err(SettingsError::new("course", problem));
        }
        let spline = Self { points: points.to_vec(), chords, rough_spacing: spacing, spacing, length: 0.0, last: 0 };
        let steps = std::iter::successors(Some(spline.source().steps[0]), |step| spline.step_after(step));
        let length = steps.last().map_or(0.0, |step| step.distance);
        let last = (length / spacing) as usize + 1;
        Ok(Self { spacing: length / last as f64, length, last, ..spline })
    }

    pub fn source(&self) -> Walk {
        let first = Step { centre: flat(&self.points[0]), ..Step::default() };
        Walk { index: 0, steps: [first, self.step_after(&first).unwrap_or(first)], before: None }
    }

    fn step_after(&self, step: &Step) -> Option<Step> {
        let count = |span: usize| Some((self.chords.get(span)? / self.rough_spacing * STEPS_PER_STATION) as u32 + 1);
        let (span, number) =
            if step.number < count(step.span)? { (step.span, step.number + 1) } else { (step.span + 1, 1) };
        let parameter = span as f64 + f64::from(number) / f64::from(count(span)?);
        let centre = self.centre(parameter);
        Some(Step { span, number, parameter, distance: step.distance + centre.distance(step.centre), centre })
    }

    /// The next station, without what follows from its neighbours.
    pub fn next(&self, walk: &mut Walk) -> Option<Station> {
        if walk.index > self.last {
            return None;
        }
        let distance = walk.index as f64 * self.spacing;
        while walk.steps[1].distance < distance
            && let Some(next) = self.step_after(&walk.steps[1])
        {
            walk.steps = [walk.steps[1], next];
        }
        let [a, b] = walk.steps;
        let share = ((distance - a.distance) / (b.distance - a.distance).max(f64::MIN_POSITIVE)).min(1.0);
        let mut next = self.station(mix(a.parameter, b.parameter, share));
        if let Some([level, travel_time, speed]) = walk.before {
            next.level = next.level.min(level);
            next.travel_time = travel_time + 2.0 * self.spacing / (speed + next.speed);
        }
        (walk.index, walk.before) = (walk.index + 1, Some([next.level, next.travel_time, next.speed]));
        Some(next)
    }

    /// The span that holds a place among the points, and the share of it: 1.5 is half way from the second to the third.
    fn span(&self, parameter: f64) -> (usize, f64) {
        let span = (parameter as usize).min(self.chords.len() - 1);
        (span, parameter - span as f64)
    }

    /// A cubic Hermite curve of one value, and its rate per metre. `tangent` joins the rates on a point's two sides.
    fn curve(
        &self,
        parameter: f64,
        value: impl Fn(&RiverPoint) -> f64,
        tangent: impl Fn(f64, f64) -> f64,
    ) -> (f64, f64) {
        let (Self { points, chords, .. }, (span, t)) = (self, self.span(parameter));
        let rate = |span: usize| (value(&points[span + 1]) - value(&points[span])) / chords[span];
        let own = rate(span);
        let from = tangent(rate(span.saturating_sub(1)), own) - own;
        let to = tangent(own, rate((span + 1).min(chords.len() - 1))) - own;
        let bulge = t * (1.0 - t) * (from * (1.0 - t) - to * t);
        let bulge_rate = from * (1.0 - t) * (1.0 - 3.0 * t) - to * t * (2.0 - 3.0 * t);
        (mix(value(&points[span]), value(&points[span + 1]), t) + bulge * chords[span], own + bulge_rate)
    }

    fn centre(&self, parameter: f64) -> DVec2 {
        dvec2(self.curve(parameter, |it| it.position[0], mean).0, self.curve(parameter, |it| it.position[2], mean).0)
    }

    fn station(&self, parameter: f64) -> Station {
        let (level, rise) = self.curve(parameter, |it| it.position[1], monotone);
        let width = self.curve(parameter, |it| it.width, monotone).0;
        let depth = (DEPTH_SHARE * width).min(MAX_DEPTH_M);
        let manning = libm::pow(depth, 2.0 / 3.0) * rise.abs().sqrt() / ROUGHNESS;
        let speed = |point: &RiverPoint| point.speed.unwrap_or(manning.clamp(DEFAULT_SPEEDS.0, DEFAULT_SPEEDS.1));
        let (span, t) = self.span(parameter);
        let speed = mix(speed(&self.points[span]), speed(&self.points[span + 1]), t);
        Station { centre: self.centre(parameter), level, half_width: width / 2.0, speed, ..Station::default() }
    }
}

fn check(points: &[RiverPoint]) -> Result<(), SettingsError> {
    if !(2..=MAX_POINTS).contains(&points.len()) {
        let problem = format!("of a river needs 2 to {MAX_POINTS} points, not {}", points.len());
        return Err(SettingsError::new("course", problem));
    }
    for (index, point) in points.iter().enumerate() {
        check_point(point, points[..index].last()).within(format_args!("course.{index}"))?;
    }
    Ok(())
}

fn check_point(point: &RiverPoint, before: Option<&RiverPoint>) -> Result<(), SettingsError> {
    let [x, level, z] = point.position;
    check_range("position", [x, z], COORDINATE, "m")?;
    check_range("position", [level], LEVEL, "m in y")?;
    check_range("width", [point.width], 0.2..=5000.0, "m")?;
    check_range("speed", point.speed, 0.05..=20.0, "m/s")?;
    let problem = match before {
        Some(before) if level > before.position[1] => {
            format!("runs uphill, from {} m to {level} m", before.position[1])
        }
        Some(before) if flat(before).distance(flat(point)) < MIN_CHORD_M => "repeats the x, z before it".to_owned(),
        _ => return Ok(()),
    };
    Err(SettingsError::new("position", format!("{problem}, at {}", named(flat(point)))))
}

fn flat(point: &RiverPoint) -> DVec2 {
    dvec2(point.position[0], point.position[2])
}

/// Catmull-Rom's tangent, taken per metre of chord so that uneven points make no loops.
fn mean(before: f64, after: f64) -> f64 {
    (before + after) / 2.0
}

/// The harmonic mean is never over twice either rate, so the curve cannot overshoot a point.
fn monotone(before: f64, after: f64) -> f64 {
    if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
}
