//! What a query answers, and what cannot change the answer.

use std::f64::consts::TAU;

use neaptide_sim::glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use neaptide_sim::spectrum::{Jonswap, angular_frequency};
use neaptide_sim::{BodySettings, Surface, Waves, World};

use crate::common::*;

#[test]
fn a_marker_in_a_storm_is_on_the_same_surface_at_any_frame_rate() {
    let (world, point) = (ocean(1, Waves::beaufort(10.0)), dvec2(12.0, 34.0));
    for rate in [15, 30, 144] {
        let mut surface = Surface::default();
        for frame in 0..=2 * rate {
            surface.advance(&world, f64::from(frame) / f64::from(rate));
            if frame % (rate / 3) == 0 {
                let first_call = world.surface_at(f64::from(frame / (rate / 3)) / 3.0).sample(point).unwrap();
                assert!(first_call.velocity.length() > 0.0);
                assert_eq!(surface.sample(point), Some(first_call), "frame {frame} at {rate} fps");
            }
        }
    }
}

#[test]
fn a_track_does_not_depend_on_where_else_the_sea_is_looked_at() {
    const STEP: f64 = 0.25;
    let track = |camera: Option<f64>| {
        let (world, mut surface, mut boat) = (rough_sea(), Surface::default(), DVec2::ZERO);
        let mut samples = Vec::new();
        for step in 0..240 {
            surface.advance(&world, f64::from(step) * STEP);
            if let Some(distance) = camera {
                heights(&surface, &scatter(20, 10.0, boat + DVec2::X * distance));
            }
            let sample = surface.sample(boat).unwrap();
            boat += sample.velocity.xz() * STEP;
            samples.push(sample);
        }
        samples
    };
    let alone = track(None);
    assert!(track(Some(5.0)) == alone && track(Some(5000.0)) == alone);
}

#[test]
fn batches_equal_single_queries() {
    let (surface, points) = (rough_sea().surface_at(2.0), scatter(500, 1000.0, DVec2::ZERO));
    let query = surface.query();
    assert!(query.samples(&points).eq(points.iter().map(|point| surface.sample(*point))));
    assert!(query.heights(&points).eq(points.iter().map(|point| surface.sample(*point).map(|it| it.height))));
}

#[test]
fn threads_sharing_a_world_and_a_surface_agree() {
    let fixture = neaptide_digest::fixture();
    let world = World::from_settings(&fixture.world).unwrap();
    let (shared, points) = (world.surface_at(130.0), scatter(2000, 500.0, DVec2::ZERO));
    let ask = |time: f64| (heights(&shared, &points), heights(&world.surface_at(time), &points));
    let answers: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = fixture.times.iter().map(|&time| scope.spawn(move || ask(time))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert!(answers.into_iter().eq(fixture.times.iter().map(|&time| ask(time))));
}

#[test]
fn a_shortest_wavelength_leaves_the_longer_waves() {
    let (surface, points) = (rough_sea().surface_at(2.0), scatter(10_000, 10_000.0, DVec2::ZERO));
    let spectrum = Jonswap::new(4.0, 8.0, 3.3);
    let filtered = |metres: f64| surface.query().shortest_wavelength(metres);
    let height = |metres: f64| 4.0 * rms(filtered(metres).heights(&points).map(Option::unwrap));
    let tilt = |metres: f64| rms(filtered(metres).samples(&points).map(|it| it.unwrap().normal.xz().length()));
    for metres in [2.0, 8.0, 32.0] {
        let highest_hz = angular_frequency(TAU / metres, f64::INFINITY) / TAU;
        let variance =
            highest_hz * mean((1..=1000).map(|step| spectrum.density(highest_hz * f64::from(step) / 1000.0)));
        assert_within(0.05, height(metres), 4.0 * variance.sqrt(), &format!("height of waves over {metres} m"));
    }
    let tilts = [0.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0].map(tilt);
    println!("RMS tilts {tilts:.4?}");
    assert!(tilts.is_sorted_by(|a, b| a > b));
    assert_eq!(height(f64::INFINITY), 0.0);
}

#[test]
fn the_highest_body_over_a_point_answers() {
    let square = |x: f64| [[x, 0.0], [x + 20.0, 0.0], [x + 20.0, 20.0], [x, 20.0]];
    let mut world = World::new(1);
    let [sea, horseshoe, tarn, lagoon] = [
        BodySettings::ocean(),
        BodySettings::lake(50.0, HORSESHOE),
        BodySettings::lake(80.0, square(40.0)),
        BodySettings::lake(0.0, square(200.0)),
    ]
    .map(|body| world.add(&body.with_waves(Waves::wind(0.0))).unwrap());
    let at = |world: &World, x: f64| world.surface_at(0.0).sample(dvec2(x, 10.0)).map(|it| (it.body, it.height));
    assert_eq!(at(&world, -30.0), Some((horseshoe, 50.0)));
    assert_eq!(at(&world, 0.0), Some((sea, 0.0)));
    assert_eq!(at(&world, 45.0), Some((tarn, 80.0)));
    assert_eq!(at(&world, 210.0), Some((lagoon, 0.0)));
    assert_eq!([sea, tarn, sea].map(|id| world.remove(id)), [true, true, false]);
    assert_eq!(at(&world, 0.0), None);
    assert_eq!(at(&world, 45.0), Some((horseshoe, 50.0)));
}

#[test]
fn there_is_no_water_at_a_point_or_time_that_is_not_finite() {
    let world = rough_sea();
    let surface = world.surface_at(0.0);
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        for point in [dvec2(bad, 0.0), dvec2(0.0, bad)] {
            assert_eq!((surface.height(point), surface.sample(point)), (None, None));
        }
        assert_eq!(world.surface_at(bad).sample(DVec2::ZERO), None);
        assert_eq!(surface.query().raycast(DVec3::splat(bad), DVec3::NEG_Y, 100.0), None);
        assert_eq!(surface.query().raycast(DVec3::Y * 10.0, DVec3::splat(bad), 100.0), None);
    }
}

#[test]
fn extreme_points_times_and_options_give_finite_water() {
    let world = rough_sea();
    for extreme in [f64::MAX, f64::MIN, f64::MIN_POSITIVE, 1e18] {
        let surface = world.surface_at(extreme);
        for option in [0.0, -1.0, f64::NAN, f64::INFINITY, extreme] {
            let sample =
                surface.query().depth(option).shortest_wavelength(option).sample(DVec2::splat(extreme)).unwrap();
            assert!(
                sample.height.is_finite() && sample.normal.is_finite() && sample.velocity.is_finite(),
                "{sample:?}"
            );
        }
    }
}
