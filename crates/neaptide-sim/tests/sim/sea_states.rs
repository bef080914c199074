//! The sea that comes out is the sea that was asked for.

use std::f64::consts::TAU;

use neaptide_sim::glam::{DVec2, dvec2};
use neaptide_sim::internal::TILE_M;
use neaptide_sim::spectrum::{GRAVITY, wavenumber};
use neaptide_sim::{BodySettings, Surface, Waves, World};
use serde_json::json;

use crate::common::*;

fn measured_height(waves: Waves, side: f64) -> f64 {
    significant_height(&heights(&ocean(1, waves).surface_at(5.0), &scatter(10_000, side, DVec2::ZERO)))
}

#[test]
fn mean_level_and_height_are_those_asked_for_with_any_seed() {
    const LEVEL: f64 = 3.0;
    for (height, period) in [(0.2, 2.0), (0.5, 3.5), (1.0, 5.0), (2.0, 6.5), (4.0, 8.0), (8.0, 12.0), (12.0, 15.0)] {
        let points = scatter(10_000, 30.0 * TAU / wavenumber(period, f64::INFINITY), DVec2::ZERO);
        let mut body = BodySettings::ocean().with_waves(Waves::height_and_period(height, period));
        body.level = LEVEL;
        let (mut offsets, mut errors) = (Vec::new(), Vec::new());
        for seed in (0..30).chain([1 << 32, u64::MAX]) {
            let found = heights(&world(seed, std::slice::from_ref(&body)).surface_at(10.0), &points);
            errors.push(significant_height(&found) / height - 1.0);
            offsets.push((mean(found) - LEVEL) / height);
        }
        assert_under(0.01, largest(offsets), &format!("{height} m: worst mean level, as a share of the height"));
        assert_under(0.05, largest(errors), &format!("{height} m: worst error in height, as a share"));
    }
}

#[test]
fn beaufort_forces_raise_their_probable_heights() {
    // The Met Office's table, from force 3.
    for (force, truth) in (3..).zip([0.6, 1.0, 2.0, 3.0, 4.0, 5.5, 7.0, 9.0, 11.5]) {
        let found = measured_height(Waves::beaufort(f64::from(force)), 10_000.0);
        assert_within(0.15, found, truth, &format!("force {force}"));
    }
}

#[test]
fn wind_swell_and_measured_spectra_raise_their_heights() {
    let swell = json!([{ "significant_height": 4, "peak_period": 14, "from_deg": 10 }]);
    let bands = json!({ "frequencies": [0.08, 0.1, 0.12, 0.14, 0.16], "densities": [0, 3, 6.5, 3, 0] });
    for (settings, truth) in [
        (json!({ "wind_speed": 15, "fetch_km": 100 }), 2.424),
        (json!({ "wind_speed": 10 }), 2.46),
        (json!({ "significant_height": 3, "peak_period": 7, "swell": swell }), 5.0),
        (json!({ "significant_height": 1, "peak_period": 8, "depth": 10 }), 1.0),
        (json!({ "measured": bands }), 2.0),
    ] {
        assert_within(0.05, measured_height(waves(settings.clone()), 20_000.0), truth, &settings.to_string());
    }
}

/// The mean period of a record's periodogram, weighted by its fourth power (Young 1995).
fn peak_period(record: &[f64], duration: f64) -> f64 {
    let (mut total, mut moment) = (0.0, 0.0);
    for cycles in 1..record.len() / 2 {
        let turn = TAU * cycles as f64 / record.len() as f64;
        let sum: DVec2 = record.iter().enumerate().map(|(step, y)| DVec2::from_angle(turn * step as f64) * *y).sum();
        let weight = sum.length_squared().powi(4);
        total += weight;
        moment += weight * cycles as f64 / duration;
    }
    total / moment
}

#[test]
fn the_peak_period_at_a_point_is_that_asked_for() {
    for (height, period, depth) in [(0.2, 2.0, None), (4.0, 8.0, None), (12.0, 15.0, None), (1.0, 8.0, Some(10.0))] {
        let world = ocean(3, waves(json!({ "significant_height": height, "peak_period": period, "depth": depth })));
        let mut surface = Surface::default();
        let record: Vec<f64> = (0..1600)
            .map(|step| {
                surface.advance(&world, f64::from(step) * period / 4.0);
                surface.height(dvec2(31.0, -17.0)).unwrap()
            })
            .collect();
        assert_within(0.1, peak_period(&record, 400.0 * period), period, &format!("{height} m, {period} s"));
    }
}

/// A shape that moves rises where it slopes down ahead. This uses heights alone, not the reported velocity.
fn travel_direction(world: &World) -> DVec2 {
    let (surface, points) = (world.surface_at(20.0), scatter(10_000, 10_000.0, DVec2::ZERO));
    points.iter().zip(rise_rates(world, 20.0, &points)).map(|(point, rate)| slope(&surface, *point) * -rate).sum()
}

#[test]
fn waves_travel_away_from_the_bearing_they_come_from() {
    // North is -z and east is +x.
    for (bearing, away) in [(0, DVec2::Y), (90, -DVec2::X), (180, -DVec2::Y), (270, DVec2::X), (315, DVec2::ONE)] {
        let swell = json!([{ "significant_height": 2, "peak_period": 12, "from_deg": bearing }]);
        let band = json!({ "from_deg": bearing, "r1": 0.8, "principal_deg": bearing, "r2": 0.5 });
        let bands = json!({
            "frequencies": [0.08, 0.1, 0.12, 0.14],
            "densities": [0, 5, 5, 0],
            "directions": [null, band, band, null],
        });
        for (kind, settings) in [
            ("wind", json!({ "wind_speed": 10, "wind_from_deg": bearing })),
            ("swell", json!({ "wind_speed": 0, "swell": swell })),
            ("measured", json!({ "measured": bands })),
        ] {
            let error = travel_direction(&ocean(2, waves(settings))).angle_to(away).to_degrees();
            assert_under(5.0, error, &format!("{kind} from {bearing}: degrees off course"));
        }
    }
}

#[test]
fn no_tile_repeats() {
    // Each tile is tried with a sea whose peak it holds, and the long ones with an ordinary sea too.
    let own_seas = TILE_M.map(|tile| {
        let wavelength = tile / 14.0;
        (tile, Waves::height_and_period(wavelength / 40.0, (TAU * wavelength / GRAVITY).sqrt()))
    });
    let ordinary = TILE_M[..3].iter().map(|tile| (*tile, Waves::height_and_period(4.0, 8.0)));
    for (tile, waves) in own_seas.into_iter().chain(ordinary) {
        let surface = ocean(1, waves).surface_at(3.0);
        let shifted = |tiles: DVec2| heights(&surface, &scatter(10_000, 40.0 * tile, tiles * tile));
        let here = shifted(DVec2::ZERO);
        let shifts = [DVec2::X, DVec2::Y, DVec2::ONE, dvec2(2.0, 0.0), dvec2(0.0, 2.0)];
        let worst = largest(shifts.map(|tiles| correlation(&here, &shifted(tiles))));
        assert_under(0.2, worst, &format!("correlation at {tile} m"));
    }
}

#[test]
fn seeds_give_unrelated_seas() {
    let points = scatter(10_000, 10_000.0, DVec2::ZERO);
    let sea = |seed| heights(&ocean(seed, Waves::beaufort(5.0)).surface_at(0.0), &points);
    for seed in [1, 1 << 32] {
        assert_under(0.1, correlation(&sea(0), &sea(seed)), &format!("correlation of seeds 0 and {seed}"));
    }
}

#[test]
fn no_wind_is_a_flat_mirror() {
    let surface = ocean(1, Waves::wind(0.0)).surface_at(4.0);
    for sample in surface.query().samples(&scatter(100, 1000.0, DVec2::ZERO)).map(Option::unwrap) {
        assert_eq!((sample.height, sample.normal.y, sample.velocity.length()), (0.0, 1.0, 0.0));
    }
}

#[test]
fn every_sea_from_a_pond_to_a_hurricane_is_finite() {
    let points = scatter(2000, 5000.0, DVec2::ZERO);
    for settings in [
        json!({ "wind_speed": 0.002, "fetch_km": 0.001 }),
        json!({ "wind_speed": 1, "fetch_km": 0.01, "depth": 0.1 }),
        json!({ "significant_height": 0.001, "peak_period": 0.2 }),
        json!({ "significant_height": 0 }),
        json!({ "beaufort": 0.01 }),
        json!({ "beaufort": 12, "choppiness": 2 }),
        json!({ "wind_speed": 70, "peak_enhancement": 10 }),
        json!({ "wind_speed": 70, "fetch_km": 0.001 }),
        json!({ "wind_speed": 70, "depth": 0.1 }),
        json!({ "significant_height": 30, "peak_period": 30, "depth": 12_000, "choppiness": 0 }),
    ] {
        let surface = ocean(1, waves(settings.clone())).surface_at(7.0);
        for depth in [0.0, 5.0, f64::INFINITY] {
            for sample in surface.query().depth(depth).samples(&points).map(Option::unwrap) {
                let upright = sample.normal.is_normalized() && sample.normal.y > 0.0;
                assert!(sample.height.abs() < 60.0 && upright && sample.velocity.is_finite(), "{settings}: {sample:?}");
            }
        }
    }
}

/// Second-order theory's double sum over this spectrum gives 0.20 (Longuet-Higgins 1963).
#[test]
fn crests_are_higher_than_troughs_are_deep() {
    let (world, points) = (rough_sea(), scatter(60_000, 40_000.0, DVec2::ZERO));
    let found: Vec<f64> =
        [0.0, 311.0, 701.0].into_iter().flat_map(|time| heights(&world.surface_at(time), &points)).collect();
    let (level, deviation) = (mean(found.iter().copied()), significant_height(&found) / 4.0);
    assert_under(0.005, level, "the mean level");
    assert_within(0.25, mean(found.iter().map(|it| ((it - level) / deviation).powi(3))), 0.2, "skewness");
}
