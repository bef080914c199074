//! Levels that move, and what follows them.

use std::f64::consts::TAU;

use neaptide_sim::glam::{DVec2, dvec2};
use neaptide_sim::{Surface, World};
use serde_json::{Value, json};

use crate::common::*;

/// It rises eastward at 1 in 30, to 0 m at x = 0.
fn beach(bodies: Value) -> World {
    let mut world = from_json(1, bodies);
    world.set_bed(Some(bed(dvec2(-1500.0, -1000.0), 10.0, [181, 201], |at| at.x / 30.0))).unwrap();
    world
}

#[test]
fn the_level_is_the_weathers_plus_the_tides_cosine() {
    let tide = json!({ "range": 3, "period": 500, "high_at": 40 });
    let weather = json!([{ "start": 100, "duration": 50, "level": 4 }]);
    let world = from_json(1, json!([{ "level": 1, "tide": tide, "weather": weather, "waves": { "wind_speed": 0 } }]));
    for (time, mean) in [(-7.0, 1.0), (40.0, 1.0), (125.0, 2.5), (290.0, 4.0), (THIRTY_DAYS, 4.0)] {
        let sample = world.surface_at(time).sample(DVec2::ZERO).unwrap();
        assert_under(
            1e-9,
            sample.height - (mean + 1.5 * (TAU * (time - 40.0) / 500.0).cos()),
            "the error in the level",
        );
        assert_under(1e-4, sample.velocity.y - rise_rates(&world, time, &[DVec2::ZERO])[0], "the error in its rate");
    }
    assert_eq!(world.levels(), Some([-0.5, 5.5]));
}

#[test]
fn surf_and_the_waterline_follow_the_tide() {
    let waves = json!({ "significant_height": 1.5, "peak_period": 9 });
    let world = beach(json!([{ "tide": { "range": 5, "period": 1e6 }, "waves": waves }]));
    for (time, level) in [(0.0, 2.5), (2.5e5, 0.0), (5e5, -2.5)] {
        let surfaces: Vec<Surface> = (0..40).map(|step| world.surface_at(time + f64::from(step) * 7.3)).collect();
        let at = |depth: f64| {
            let points: Vec<DVec2> =
                (-8..8).map(|step| dvec2(30.0 * (level - depth), f64::from(step) * 20.0)).collect();
            surfaces.iter().flat_map(|it| it.query().samples(&points).flatten().collect::<Vec<_>>()).collect::<Vec<_>>()
        };
        let (surf, outside) = (at(1.5), at(8.0));
        let height = significant_height(&surf.iter().map(|it| it.height).collect::<Vec<_>>());
        assert_within(0.15, height, 0.55 * 1.5f64.hypot(0.4), "the height in 1.5 m");
        assert!(surf.iter().any(|it| it.breaking > 0.8) && outside.iter().all(|it| it.breaking == 0.0));
        assert!(!at(-0.3).is_empty() && at(-1.5).is_empty(), "the swash ends near {level} m");
    }
}

#[test]
fn nothing_jumps_on_a_coast_through_a_quick_tide_and_a_turning_storm() {
    let weather = json!([
        { "start": 2, "duration": 20, "waves": { "beaufort": 8, "wind_from_deg": 200 } },
        { "start": 12, "duration": 10, "waves": { "beaufort": 3, "wind_from_deg": 330 } },
    ]);
    let world =
        beach(json!([{ "tide": { "range": 5, "period": 60 }, "waves": { "beaufort": 3 }, "weather": weather }]));
    let points = scatter(40, 120.0, dvec2(-180.0, 0.0));
    let at = |time: f64| heights(&world.surface_at(time), &points);
    let record: Vec<Vec<f64>> = (0..1500).map(|step| at(f64::from(step) / 60.0)).collect();
    let kink = |it: &[Vec<f64>]| largest((0..points.len()).map(|at| it[0][at] - 2.0 * it[1][at] + it[2][at]));
    let mut kinks: Vec<(f64, u32)> = record.windows(3).map(kink).zip(1..).collect();
    kinks.sort_by(|a, b| b.0.total_cmp(&a.0));
    let sharpest = kinks[..30].iter().map(|(_, step)| f64::from(*step) / 60.0);
    // The changes' ends, and the times at which the tide passes a level at which the coast is solved.
    let events = [2.0, 12.0, 22.0, 15.0, 0.8f64.acos() / TAU * 60.0, (-0.8f64).acos() / TAU * 60.0];
    let jumps = sharpest.chain(events).map(|time| largest_jump([time - 0.0161, time + 0.017], at));
    assert_under(0.002, largest(jumps), "the greatest jump in metres");
}

#[test]
fn a_rivers_mouth_rises_and_falls_with_the_sea() {
    let point = |x: f64, y: f64| json!({ "position": [x, y, 0.0], "width": 10 });
    let flat = json!({ "wind_speed": 0 });
    let sea = json!({ "tide": { "range": 2, "period": 100 }, "waves": flat, "holes": [[[0, -99], [999, -99], [999, 99], [0, 99]]] });
    let world = from_json(
        1,
        json!([sea, { "kind": "river", "course": [point(400.0, 4.0), point(0.0, 0.0), point(-30.0, 0.0)], "waves": flat }]),
    );
    let along: Vec<DVec2> = (-100..=700).map(|step| dvec2(f64::from(step) / 2.0, 0.0)).collect();
    for (time, level) in [(0.0, 1.0), (25.0, 0.0), (50.0, -1.0)] {
        let found = heights(&world.surface_at(time), &along);
        assert_under(1e-9, found[90] - level, "the mouth's height over the sea's");
        assert!(
            found.windows(2).all(|pair| (-1e-9..0.06).contains(&(pair[1] - pair[0]))),
            "no step, and no water runs uphill"
        );
        assert_eq!(found[800], world.surface_at(25.0).height(along[800]).unwrap(), "far upstream it stays");
    }
}
