//! Turns a path that a creator has dragged into a river and its channel.

use glam::{DVec2, dvec2};

use super::Course;
use crate::bed::ground::Ground;
use crate::check::{COORDINATE, LEVEL, SettingsError, check_range};
use crate::flow::ROUGHNESS;
use crate::space::lattice::Lattice;
use crate::space::{mix, named, rounded};
use crate::{BodySettings, HeightField, RiverPoint, World};

const MOST_POINTS: f64 = 10_000.0;
/// No tile starts later.
const LAST_START_S: f64 = 1e12;
/// Carving visits no more samples than this, which take about a second.
const MOST_VISITS: f64 = 1e8;
const MOST_SAMPLES: usize = 4097 * 4097;
/// The channel is this share of its width deep under the water, and its banks stand this share of that over the water.
const DEPTH_SHARE: f64 = 0.12;
const FREEBOARD: f64 = 0.5;
/// It falls at least so much in each metre, and its discharge fills it at twice that.
const LEAST_SLOPE: f64 = 0.003;
/// The rise of a cut bank in each metre.
const BANK_SLOPE: f64 = 0.8;

/// A river along a path, and the ground that would hold it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drape {
    /// A river that rises at the path's higher end, and runs down the channel once that is carved.
    pub river: BodySettings,
    /// The smoothed path, falling all the way. A river with this `course` needs no carving, but its flow is not solved.
    pub course: Vec<RiverPoint>,
    /// The ground round the path with the channel cut in it, for [`World::edit_ground`] and the host's own terrain.
    pub channel: HeightField,
}

impl Drape {
    pub(crate) fn new(world: &World, path: &[DVec2], width: f64) -> Result<Self, SettingsError> {
        check_range("width", [width], 0.5..=200.0, "m")?;
        check_range("path", path.iter().flat_map(DVec2::to_array), COORDINATE, "m")?;
        let length: f64 = path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        check_range("path", [length], 0.0..=MOST_POINTS * width / 2.0, "m long")?;
        let (ground, still) = (world.ground_at(LAST_START_S).0, world.still_at(0.0).exact());
        let mut line = evened(path, width, &ground);
        if line.len() < 3 {
            let problem = match path.first().filter(|first| line.is_empty() && !ground.is_solid(**first)) {
                Some(first) => format!("at {} is not over the ground", named(*first)),
                None => format!("must end at least its width, {width} m, from where it starts, and over the ground"),
            };
            return Err(SettingsError::new("path", problem));
        }
        // It crosses a lake at that lake's level. A hole beside it is no bank to keep under.
        let height = |point: DVec2| {
            if ground.has_hole(point) {
                return *LEVEL.end();
            }
            let lakes = still.layout.search_at(point).filter(|it| it.river.is_none());
            lakes.filter_map(|it| still.column(it, point)).fold(ground.nearest_height(point), |y, it| y.max(it.level))
        };
        if height(line[0]) < height(line[line.len() - 1]) {
            line.reverse();
        }
        let (depth, mut passes) = ((DEPTH_SHARE * width).clamp(0.2, 4.0), 4);
        let course = loop {
            for _ in 0..passes {
                smooth(&mut line);
            }
            let course = lay(&line, width, FREEBOARD * depth, &height);
            match Course::new(&course) {
                Ok(_) => break course,
                // Enough smoothing leaves a straight line.
                Err(_) if passes < 4096 => passes *= 2,
                Err(error) => return Err(SettingsError::new("path", error.problem)),
            }
        };
        let mean = depth * 2.0 / 3.0;
        let discharge = width * mean * libm::cbrt(mean * mean) * (2.0 * LEAST_SLOPE).sqrt() / f64::from(ROUGHNESS);
        let river = BodySettings::spring(line[0].to_array(), discharge);
        Ok(Self { river, channel: carve(&ground, &course, depth)?, course })
    }
}

/// Points half a width apart over the ground, without the path's loops and doublings back.
fn evened(path: &[DVec2], width: f64, ground: &Ground) -> Vec<DVec2> {
    let (mut line, mut at) = (Vec::<DVec2>::new(), path.first().copied().unwrap_or_default());
    for (index, &to) in path.iter().enumerate() {
        let mut is_first = index == 0;
        while std::mem::take(&mut is_first) || at.distance(to) >= width / 2.0 {
            at += (to - at).normalize_or_zero() * (width / 2.0);
            if ground.is_solid(at) {
                let earlier = line.iter().position(|other| other.distance(at) < 0.49 * width);
                line.truncate(earlier.map_or(line.len(), |earlier| earlier.max(1)));
                line.extend(line.last().is_none_or(|last| last.distance(at) >= 0.25 * width).then_some(at));
            }
        }
    }
    line
}

fn smooth(line: &mut [DVec2]) {
    let mut before = line[0];
    for index in 1..line.len() - 1 {
        let middle = (before + 2.0 * line[index] + line[index + 1]) / 4.0;
        before = std::mem::replace(&mut line[index], middle);
    }
}

/// The water lies `freeboard` metres under its lower bank, and never rises.
fn lay(line: &[DVec2], width: f64, freeboard: f64, height: &dyn Fn(DVec2) -> f64) -> Vec<RiverPoint> {
    let (mut course, mut level) = (Vec::new(), f64::INFINITY);
    for (index, &point) in line.iter().enumerate() {
        let (before, after) = (line[index.saturating_sub(1)], line[(index + 1).min(line.len() - 1)]);
        let across = (after - before).perp().normalize_or_zero() * (0.7 * width);
        let lowest = height(point).min(height(point - across)).min(height(point + across));
        level = (lowest - freeboard).min(level - LEAST_SLOPE * before.distance(point));
        course.push(RiverPoint::new([point.x, level, point.y], width));
    }
    course
}

/// On the samples of the finest ground under the course.
fn carve(ground: &Ground, course: &[RiverPoint], depth: f64) -> Result<HeightField, SettingsError> {
    let (flat, mut finest) = (|it: &RiverPoint| dvec2(it.position[0], it.position[2]), None::<Lattice>);
    let (mut area, mut cut) = ([flat(&course[0]); 2], 0.0_f64);
    let cut_at = |point: &RiverPoint| (ground.nearest_height(flat(point)) - point.position[1]).max(0.0);
    for point in course {
        area = [area[0].min(flat(point)), area[1].max(flat(point))];
        cut = cut.max(cut_at(point));
        finest = ground
            .survey_at(flat(point))
            .map(|it| it.lattice)
            .filter(|it| finest.is_none_or(|other| it.cell < other.cell))
            .or(finest);
    }
    let Lattice { origin, cell, .. } = finest.ok_or_else(|| SettingsError::new("path", "is not over the ground"))?;
    // A narrower channel would slip between the samples.
    let half = (course[0].width / 2.0).max(cell);
    let reach_of = |cut: f64| 2.0 * half + 2.0 * cut / BANK_SLOPE;
    let side = |point: &RiverPoint| 2.0 * reach_of(cut_at(point)) / cell;
    if course.iter().map(|point| side(point) * side(point)).sum::<f64>() > MOST_VISITS {
        return Err(SettingsError::new("path", format!("would be cut {} m deep: go round the hill", rounded(cut))));
    }
    let reach = reach_of(cut);
    let [first, last] = [area[0] - reach, area[1] + reach + cell].map(|corner| ((corner - origin) / cell).floor());
    let size = last - first + 1.0;
    if size.x * size.y > MOST_SAMPLES as f64 {
        return Err(SettingsError::new(
            "path",
            format!("spans more than {MOST_SAMPLES} samples of the ground: split it"),
        ));
    }
    let patch = Lattice { origin: origin + first * cell, cell, columns: size.x as usize, rows: size.y as usize };
    let mut heights: Vec<f32> = patch.points().map(|point| ground.nearest_height(point) as f32).collect();
    for pair in course.windows(2) {
        let (from, way) = (flat(&pair[0]), flat(&pair[1]) - flat(&pair[0]));
        let reach = reach_of(cut_at(&pair[0]).max(cut_at(&pair[1])));
        let [low, high] = [-reach, reach].map(|it| ((from + it - patch.origin) / cell).clamp(DVec2::ZERO, size - 1.0));
        for row in low.y as usize..=high.y as usize {
            for column in low.x as usize..=high.x as usize {
                let sample = row * patch.columns + column;
                let along = (patch.position(sample) - from).dot(way) / way.length_squared();
                let out = patch.position(sample).distance(from + way * along.clamp(0.0, 1.0)) / half;
                let rise = if out < 1.0 { depth * (out * out - 1.0) } else { BANK_SLOPE * half * (out - 1.0) };
                // A stretch does not undercut those above it, so a cliff stays one.
                let level = mix(pair[0].position[1], pair[1].position[1], along.min(1.0));
                heights[sample] = heights[sample].min((level + rise) as f32);
            }
        }
    }
    Ok(HeightField::new(patch.origin.to_array(), cell, patch.columns as u32, heights))
}
