//! Checks a river's points, and turns them into evenly spaced stations.

use glam::{DVec2, dvec2};

use super::{Course, Station};
use crate::RiverPoint;
use crate::check::{COORDINATE, LEVEL, SettingsError, Within, check_range};
use crate::space::boxes::{BoxTree, crossing};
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

impl Course {
    pub(crate) fn new(points: &[RiverPoint]) -> Result<Self, SettingsError> {
        check(points)?;
        let chords: Vec<f64> = points.windows(2).map(|pair| flat(&pair[0]).distance(flat(&pair[1]))).collect();
        let narrowest = points.iter().fold(f64::MAX, |least, point| least.min(point.width));
        let straight: f64 = chords.iter().sum();
        let spacing = (narrowest / STATIONS_PER_WIDTH).min(MAX_SPACING_M).min(straight / MIN_STATIONS);
        if straight > MAX_STATIONS * spacing {
            let problem = format!("may be at most {} m long at its width: split it", rounded(MAX_STATIONS * spacing));
            return Err(SettingsError::new("course", problem));
        }

        // Each step has its distance from the source, and its place among the points.
        let (mut steps, mut length, mut previous) = (vec![(0.0, 0.0)], 0.0, flat(&points[0]));
        for (span, chord) in chords.iter().enumerate() {
            let count = (chord / spacing * STEPS_PER_STATION) as u32 + 1;
            for step in 1..=count {
                let parameter = span as f64 + f64::from(step) / f64::from(count);
                let centre = station(points, &chords, parameter).centre;
                length += centre.distance(previous);
                steps.push((length, parameter));
                previous = centre;
            }
        }
        let count = (length / spacing) as u32 + 1;
        let spacing = length / f64::from(count);
        let mut stations: Vec<Station> = Vec::new();
        for index in 0..=count {
            let distance = f64::from(index) * spacing;
            let after = steps.partition_point(|step| step.0 < distance).clamp(1, steps.len() - 1);
            let (a, b) = (steps[after - 1], steps[after]);
            let share = ((distance - a.0) / (b.0 - a.0).max(f64::MIN_POSITIVE)).min(1.0);
            let mut next = station(points, &chords, mix(a.1, b.1, share));
            if let Some(before) = stations.last() {
                next.level = next.level.min(before.level);
                next.travel_time = before.travel_time + 2.0 * spacing / (before.speed + next.speed);
            }
            stations.push(next);
        }
        let reference_speed = length / stations[count as usize].travel_time;
        let mut course = Self { stations, spacing, reference_speed, stretches: BoxTree::default() };
        course.survey(0.0);
        course.check_shape()?;
        Ok(course)
    }

    fn check_shape(&self) -> Result<(), SettingsError> {
        let edges: Vec<_> = self.stations.windows(2).map(|pair| [pair[0].centre, pair[1].centre]).collect();
        if let Some((_, at)) = crossing(&edges) {
            return Err(SettingsError::new("course", format!("crosses itself at {}", named(at))));
        }
        let folds =
            |pair: &&[Station]| pair[0].direction.distance(pair[1].direction) * pair[0].half_width > self.spacing;
        self.stations.windows(2).find(folds).map_or(Ok(()), |pair| {
            let at = named(pair[0].centre);
            Err(SettingsError::new("course", format!("bends tighter than half its width at {at}: ease or narrow it")))
        })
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

/// The centre, level, width and speed at a place among the points: 1.5 is half way from the second to the third.
fn station(points: &[RiverPoint], chords: &[f64], parameter: f64) -> Station {
    let span = (parameter as usize).min(chords.len() - 1);
    let (t, chord) = (parameter - span as f64, chords[span]);
    // A cubic Hermite curve of one value, and its rate per metre. `tangent` joins the rates on a point's two sides.
    let curve = |value: fn(&RiverPoint) -> f64, tangent: fn(f64, f64) -> f64| {
        let rate = |span: usize| (value(&points[span + 1]) - value(&points[span])) / chords[span];
        let own = rate(span);
        let from = tangent(rate(span.saturating_sub(1)), own) - own;
        let to = tangent(own, rate((span + 1).min(chords.len() - 1))) - own;
        let bulge = t * (1.0 - t) * (from * (1.0 - t) - to * t);
        let bulge_rate = from * (1.0 - t) * (1.0 - 3.0 * t) - to * t * (2.0 - 3.0 * t);
        (mix(value(&points[span]), value(&points[span + 1]), t) + bulge * chord, own + bulge_rate)
    };
    let centre = dvec2(curve(|it| it.position[0], mean).0, curve(|it| it.position[2], mean).0);
    let (level, rise) = curve(|it| it.position[1], monotone);
    let width = curve(|it| it.width, monotone).0;
    let depth = (DEPTH_SHARE * width).min(MAX_DEPTH_M);
    let manning = libm::pow(depth, 2.0 / 3.0) * rise.abs().sqrt() / ROUGHNESS;
    let speed = |point: &RiverPoint| point.speed.unwrap_or(manning.clamp(DEFAULT_SPEEDS.0, DEFAULT_SPEEDS.1));
    let speed = mix(speed(&points[span]), speed(&points[span + 1]), t);
    Station { centre, level, half_width: width / 2.0, speed, ..Station::default() }
}

/// Catmull-Rom's tangent, taken per metre of chord so that uneven points make no loops.
fn mean(before: f64, after: f64) -> f64 {
    (before + after) / 2.0
}

/// The harmonic mean is never over twice either rate, so the curve cannot overshoot a point.
fn monotone(before: f64, after: f64) -> f64 {
    if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
}
