//! Holes, and worlds of many lakes.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use neaptide_sim::glam::{DVec2, DVec3, dvec2, dvec3};
use neaptide_sim::{BodySettings, HeightField, Surface, Waves, World};
use serde_json::json;

use crate::common::*;
use crate::dice::for_each_case;

fn square(centre: DVec2, half: f64) -> Vec<[f64; 2]> {
    [[-half, -half], [half, -half], [half, half], [-half, half]].map(|[x, z]| [centre.x + x, centre.y + z]).to_vec()
}

/// A bowl whose rim is 10 m high and 100 m out, but for a notch in the east that is 6.3 m high.
pub fn crater() -> HeightField {
    bed(DVec2::splat(-200.0), 4.0, [101, 101], |at| {
        let notch = 3.7 * (1.0 - at.y.abs() / 20.0).max(0.0) * (at.x / 100.0).clamp(0.0, 1.0);
        at.length().min(200.0 - at.length()) / 10.0 - notch
    })
}

pub fn is_wet(world: &World, x: f64, z: f64) -> bool {
    world.surface_at(0.0).height(dvec2(x, z)).is_some()
}

#[test]
fn holes_are_dry_in_a_lake_and_in_the_ocean() {
    for mut body in [BodySettings::ocean(), BodySettings::lake(0.0, square(DVec2::ZERO, 50.0))] {
        body.holes = vec![square(DVec2::ZERO, 10.0)];
        let world = world(1, &[body]);
        assert!(is_wet(&world, 11.0, 0.0) && !is_wet(&world, 9.0, 0.0));
        assert_eq!(world.surface_at(0.0).query().raycast(DVec3::Y * 20.0, DVec3::NEG_Y, 100.0), None);
    }
}

#[test]
fn holes_that_overlap_each_other_or_the_shore_are_dry() {
    let causeway = vec![[-60.0, 30.0], [-60.0, 34.0], [60.0, 34.0], [60.0, 30.0]];
    let squares = [(0.0, 10.0), (0.0, 10.0), (0.0, 4.0), (8.0, 10.0), (50.0, 10.0), (-40.0, 10.0)];
    for mut body in [BodySettings::ocean(), BodySettings::lake(0.0, square(DVec2::ZERO, 50.0))] {
        body.holes = squares.iter().map(|&(x, half)| square(dvec2(x, 0.0), half)).chain([causeway.clone()]).collect();
        let surface = world(1, std::slice::from_ref(&body)).surface_at(0.0);
        for at in scatter(4000, 140.0, DVec2::ZERO) {
            let in_hole = squares.iter().any(|&(x, half)| (at - dvec2(x, 0.0)).abs().max_element() < half)
                || at.x.abs() < 60.0 && (30.0..34.0).contains(&at.y);
            let in_body = body.outline.is_empty() || at.abs().max_element() < 50.0;
            assert_eq!(surface.height(at).is_some(), in_body && !in_hole, "at {at}");
        }
    }
}

/// The winding numbers over a fine grid that meets no line between two small whole points.
fn windings(corners: &[[f64; 2]]) -> BTreeSet<i32> {
    let winding = |at: DVec2| {
        let turn = |index: usize| {
            (DVec2::from(corners[index]) - at).angle_to(DVec2::from(corners[(index + 1) % corners.len()]) - at)
        };
        ((0..corners.len()).map(turn).sum::<f64>() / TAU).round() as i32
    };
    (0..100 * 100)
        .map(|index| winding(dvec2(f64::from(index % 100), f64::from(index / 100)) * 0.03 + dvec2(0.00123, 0.00457)))
        .collect()
}

#[test]
fn an_outline_is_taken_only_if_it_goes_once_round_one_inside() {
    // So few places make corners meet corners and edges all the time.
    for_each_case(3000, |dice| {
        let places = [0.0, 1.0, 2.0, 3.0];
        let corners: Vec<_> =
            (0..dice.pick(&[3, 4, 5, 6, 7])).map(|_| [dice.pick(&places), dice.pick(&places)]).collect();
        let edge = |index: usize| [index, (index + 1) % corners.len()].map(|it| DVec2::from(corners[it]));
        let parts = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
        let crosses = |one| (0..one).any(|other| parts(edge(one), edge(other)) && parts(edge(other), edge(one)));
        let inside: Vec<i32> = windings(&corners).into_iter().filter(|winding| *winding != 0).collect();
        let lake = BodySettings::lake(0.0, corners.clone()).with_waves(Waves::wind(0.0));
        match (World::new(1).add(&lake), matches!(inside[..], [1 | -1])) {
            (Ok(_), is_single) => assert!(is_single, "{corners:?} has windings {inside:?}"),
            (Err(error), is_single) => assert!(!is_single || (0..corners.len()).any(crosses), "{corners:?}: {error}"),
        }
    });
}

#[test]
fn one_crossing_among_the_most_corners_is_found() {
    let corner =
        |index: u32| (DVec2::from_angle(TAU * f64::from(index) / 1e5) * [10.0, 1000.0][index as usize % 2]).to_array();
    let mut star: Vec<_> = (0..100_000).map(corner).collect();
    World::new(1).add(&BodySettings::lake(0.0, star.clone())).unwrap();
    star.swap(99_991, 99_899);
    assert!(World::new(1).add(&BodySettings::lake(0.0, star)).unwrap_err().problem.contains("crosses itself"));
}

#[test]
fn a_wind_gives_a_lake_the_waves_of_its_fetch_however_it_is_named() {
    let change = |keys: serde_json::Value| json!({ "waves": { "wind_speed": 1 }, "weather": [keys] });
    for (mut keys, speed) in [
        (json!({ "waves": { "wind_speed": 12.3 } }), 12.3),
        (json!({ "waves": { "beaufort": 6 } }), 12.3),
        (json!({ "preset": "storm" }), 22.6),
        (json!({ "preset": "north-sea" }), 12.0),
        (json!({ "preset": "tropical", "waves": { "wind_speed": 9 } }), 9.0),
        (change(json!({ "start": -9, "duration": 1, "waves": { "beaufort": 6 } })), 12.3),
        (change(json!({ "start": -9, "duration": 1, "preset": "north-sea" })), 12.0),
    ] {
        (keys["kind"], keys["outline"]) = (json!("lake"), json!(square(DVec2::ZERO, 50.0)));
        let surface = world(1, &[serde_json::from_value(keys.clone()).unwrap()]).surface_at(0.0);
        // JONSWAP's law of growth, over 100 m.
        let truth = 0.0016 * speed * (100.0_f64 / 9.80665).sqrt();
        let found = significant_height(&heights(&surface, &scatter(4000, 98.0, DVec2::ZERO)));
        assert_within(0.1, found, truth, &keys.to_string());
    }
}

#[test]
fn a_shape_that_cannot_hold_water_says_where() {
    let point = |x: i32, y: i32, z: i32| json!({ "position": [x, y, z], "width": 4 });
    let river = |course: Vec<serde_json::Value>| json!({ "kind": "river", "course": course });
    let holed = |x: f64| {
        let holes = [square(dvec2(x, 0.0), 10.0)];
        json!({ "kind": "lake", "outline": square(DVec2::ZERO, 50.0), "holes": holes })
    };
    let looped = vec![point(0, 4, 0), point(103, 3, 0), point(100, 2, 60), point(41, 1, 60), point(40, 0, -70)];
    let bow_tie = json!({ "kind": "lake", "outline": [[0, 0], [10, 10], [10, 0], [0, 10]] });
    for (body, field, cause) in [
        (bow_tie, "outline", "crosses itself at x = 5, z = 5"),
        (holed(90.0), "holes.0", "at x = 80, z = -10 is outside"),
        (json!({ "kind": "lake", "level": 1, "fill": [-60, 0] }), "fill", "at x = -60, z = 0 is dry"),
        (json!({ "kind": "lake", "fill": [900, 0] }), "fill", "outside the bed"),
        (
            river(vec![point(0, 1, 0), point(50, 2, 7)]),
            "course.1.position",
            "uphill, from 1 m to 2 m, at x = 50, z = 7",
        ),
        (river(looped), "course", "crosses itself at x = "),
        (river(vec![point(0, 1, 0)]), "course", "points"),
        (json!({ "course": [point(0, 1, 0)] }), "course", "for rivers"),
    ] {
        let mut world = World::new(1);
        world.set_bed(Some(crater())).unwrap();
        let error = world.add(&serde_json::from_value(body).unwrap()).unwrap_err();
        assert!(error.field == field && error.problem.contains(cause), "{error}");
    }
}

#[test]
fn a_lake_among_five_hundred_answers_as_it_does_alone() {
    let centre = |index: u32| dvec2(f64::from(index % 25), f64::from(index / 25)) * 300.0;
    // Each size has its own fetch, and so its own waves.
    let lake = |index: u32| BodySettings::lake(f64::from(index), square(centre(index), 40.0 + f64::from(index) / 10.0));
    let world_of_all = world(1, &(0..500).map(lake).collect::<Vec<_>>());
    let mut crowded = Surface::default();
    for time in [1.0, 2.0] {
        crowded.advance(&world_of_all, time);
        for index in [0, 137, 499] {
            let (alone, point) = (world(1, &[lake(index)]).surface_at(time), centre(index));
            assert_eq!(crowded.sample(point).unwrap().body.index(), index);
            assert_eq!(crowded.height(point), alone.height(point));
            assert_eq!(crowded.height(point + 150.0), None);
            let hit = crowded.query().raycast(dvec3(point.x, 900.0, point.y), DVec3::NEG_Y, f64::INFINITY);
            assert_eq!(hit.unwrap().sample.body.index(), index);
        }
    }
}
