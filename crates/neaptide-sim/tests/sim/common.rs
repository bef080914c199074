//! Seas to test, places to look, and statistics.

use neaptide_sim::glam::{DVec2, dvec2};
use neaptide_sim::{BodySettings, HeightField, Surface, Waves, World};

pub const THIRTY_DAYS: f64 = 30.0 * 86_400.0;
pub const FAR_AWAY: DVec2 = dvec2(1e7, -1e7);
/// A lake shaped like a U, with land between x = -10 and 10 from z = -20 southward.
pub const HORSESHOE: [[f64; 2]; 8] =
    [[-50., -50.], [50., -50.], [50., 50.], [10., 50.], [10., -20.], [-10., -20.], [-10., 50.], [-50., 50.]];

pub fn world(seed: u64, bodies: &[BodySettings]) -> World {
    let mut world = World::new(seed);
    for body in bodies {
        world.add(body).unwrap();
    }
    world
}

pub fn ocean(seed: u64, waves: Waves) -> World {
    world(seed, &[BodySettings::ocean().with_waves(waves)])
}

/// A 4 m, 8 s sea, whose peak waves are 100 m long.
pub fn rough_sea() -> World {
    ocean(1, Waves::height_and_period(4.0, 8.0))
}

/// A bed of this many columns and rows, with the height of `ground` at each sample.
pub fn bed(origin: DVec2, cell: f64, [columns, rows]: [u32; 2], ground: impl Fn(DVec2) -> f64) -> HeightField {
    let place = |index: u32| origin + dvec2(f64::from(index % columns), f64::from(index / columns)) * cell;
    let heights = (0..columns * rows).map(|index| ground(place(index)) as f32).collect();
    HeightField::new(origin.to_array(), cell, columns, heights)
}

pub fn waves(json: serde_json::Value) -> Waves {
    serde_json::from_value(json).unwrap()
}

/// Points spread evenly over a square by the R2 sequence (Roberts 2018), which lines up with no grid.
pub fn scatter(count: u32, side: f64, centre: DVec2) -> Vec<DVec2> {
    const STEP: DVec2 = dvec2(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);
    (1..=count).map(|index| centre + ((STEP * f64::from(index)).fract() - 0.5) * side).collect()
}

pub fn heights(surface: &Surface, points: &[DVec2]) -> Vec<f64> {
    surface.query().heights(points).map(Option::unwrap).collect()
}

/// The gradient of height, by central differences.
pub fn slope(surface: &Surface, point: DVec2) -> DVec2 {
    const STEP: f64 = 0.01;
    let along =
        |axis: DVec2| surface.height(point + axis * STEP).unwrap() - surface.height(point - axis * STEP).unwrap();
    dvec2(along(DVec2::X), along(DVec2::Y)) / (2.0 * STEP)
}

/// How fast the height changes at fixed points, by central differences.
pub fn rise_rates(world: &World, time: f64, points: &[DVec2]) -> Vec<f64> {
    const STEP: f64 = 1.0 / 256.0;
    let [before, after] = [time - STEP, time + STEP].map(|time| heights(&world.surface_at(time), points));
    differences(&after, &before).map(|rise| rise / (2.0 * STEP)).collect()
}

pub fn differences(a: &[f64], b: &[f64]) -> impl Iterator<Item = f64> {
    a.iter().zip(b).map(|(a, b)| a - b)
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub fn rms(values: impl IntoIterator<Item = f64>) -> f64 {
    mean(values.into_iter().map(|value| value * value)).sqrt()
}

/// The greatest magnitude. Unlike `f64::max`, it does not pass over NaN.
pub fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().map(f64::abs).max_by(f64::total_cmp).unwrap_or(0.0)
}

pub fn significant_height(heights: &[f64]) -> f64 {
    let level = mean(heights.iter().copied());
    4.0 * rms(heights.iter().map(|height| height - level))
}

pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let (mean_a, mean_b) = (mean(a.iter().copied()), mean(b.iter().copied()));
    let covariance = mean(a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)));
    16.0 * covariance / (significant_height(a) * significant_height(b))
}

#[track_caller]
pub fn assert_within(share: f64, found: f64, truth: f64, what: &str) {
    let error = found / truth - 1.0;
    let report = format!("{what}: {found:.4e} against {truth:.4e}, {:+.2}%", 100.0 * error);
    println!("{report}");
    assert!(error.abs() <= share, "{report}, beyond {}%", 100.0 * share);
}

#[track_caller]
pub fn assert_under(limit: f64, found: f64, what: &str) {
    println!("{what}: {found:.5}");
    assert!(found.abs() < limit, "{what}: {found} is not under {limit}");
}

/// The significant height among some points, at times far enough apart to be unrelated.
pub fn height_among(world: &World, points: &[DVec2]) -> f64 {
    let at = |step: u32| heights(&world.surface_at(f64::from(step) * 97.3), points);
    significant_height(&(0..24).flat_map(at).collect::<Vec<_>>())
}

pub fn from_json(seed: u64, bodies: serde_json::Value) -> World {
    world(seed, &serde_json::from_value::<Vec<BodySettings>>(bodies).unwrap())
}

/// The greatest change of any value that is left once a span has been halved 16 times, each time keeping the half with
/// the greater change. A jump stays whole, and what is smooth goes to nothing.
pub fn largest_jump([mut from, mut to]: [f64; 2], values: impl Fn(f64) -> Vec<f64>) -> f64 {
    let (mut first, mut last) = (values(from), values(to));
    for _ in 0..16 {
        let (middle, found) = (from.midpoint(to), values(from.midpoint(to)));
        if largest(differences(&found, &first)) > largest(differences(&last, &found)) {
            (to, last) = (middle, found);
        } else {
            (from, first) = (middle, found);
        }
    }
    largest(differences(&last, &first))
}
