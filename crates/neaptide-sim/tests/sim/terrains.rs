//! Rivers over ground that is random, edited or carved for them.

use std::sync::Arc;

use neaptide_sim::glam::{DVec2, Vec3Swizzles, dvec2};
use neaptide_sim::{BodySettings, HeightField, Sample, Surface, Tile, World};

use crate::common::{bed, scatter};
use crate::dice::{Dice, for_each_case};
use crate::springs::{ACROSS, assert_near, bump, discharge, land, valley};

const G: f64 = neaptide_sim::spectrum::GRAVITY;

/// Hills, hollows and now and then terraces, on a slope, with rivers whose cells are no coarser than the ground.
fn random_land(dice: &mut Dice) -> World {
    let (tilt, terrace) = (
        DVec2::from_angle(dice.between(-0.5, 0.5)) * dice.magnitude(0.005, 0.3),
        dice.sometimes(|it| it.between(2.0, 9.0)),
    );
    let roughness = dice.between(0.02, 0.3);
    let swells: Vec<_> = (0..12)
        .map(|_| (DVec2::from_angle(dice.between(0.0, 6.3)) / dice.magnitude(1.5, 25.0), dice.between(0.0, 6.3)))
        .collect();
    let ground = |at: DVec2| {
        let hills: f64 =
            swells.iter().map(|(wave, phase)| (wave.dot(at) + phase).sin() * roughness / 3.0 / wave.length()).sum();
        let slope = -tilt.dot(at);
        hills + at.y * at.y / 250.0 + terrace.map_or(slope, |step| (slope / step).floor() * step)
    };
    let count = dice.pick(&[1, 1, 2, 3]);
    let springs: Vec<_> = (0..count)
        .map(|_| ([dice.between(20.0, 60.0), dice.between(-30.0, 30.0)], dice.magnitude(1.0, 39.0)))
        .collect();
    land(200, &springs, ground)
}

fn wet_places(surface: &Surface) -> Vec<DVec2> {
    let places = scatter(20_000, 190.0, dvec2(100.0, 0.0)).into_iter().filter(|it| it.y.abs() < 55.0);
    places.filter(|it| surface.sample(*it).is_some_and(|sample| sample.depth > 0.1)).collect()
}

/// The foot and the top of the highest rise that water from `start` makes on its way to the next fall, and its height.
fn climb(surface: &Surface, start: DVec2) -> ([DVec2; 2], f64) {
    let flows = |it: &Sample| it.depth > 0.1 && it.velocity.xz().length() > 0.1;
    let (mut at, mut most, mut last) = (start, ([start; 2], 0.0), surface.height(start).unwrap());
    let mut lowest = (start, last);
    for _ in 0..200 {
        let Some(sample) = surface.sample(at).filter(|it| flows(it) && (it.height - last).abs() < 0.15) else { break };
        (last, lowest) = (sample.height, if sample.height < lowest.1 { (at, sample.height) } else { lowest });
        most = if last - lowest.1 > most.1 { ([lowest.0, at], last - lowest.1) } else { most };
        at += sample.velocity.xz().normalize() * 0.25;
    }
    most
}

#[test]
fn water_does_not_run_uphill_or_hang_in_the_air() {
    for_each_case(8, |dice| {
        let world = random_land(dice);
        let surface = world.surface_at(0.0);
        let places = wet_places(&surface);
        assert!(places.len() > 10);
        let heads = places.iter().map(|it| surface.sample(*it).unwrap().velocity.xz().length_squared() / (2.0 * G));
        let heads: Vec<_> = places.iter().zip(heads).collect();
        let mut excesses = Vec::new();
        for &start in places.iter().step_by(3) {
            // Only speed carries water up, as in a jump or before a rock, and it shares its speed with what is beside it.
            let ([foot, top], rise) = climb(&surface, start);
            let near = heads.iter().filter(|(place, _)| place.distance(top).min(place.distance(foot)) < 10.0);
            let head = near.map(|(_, head)| *head).fold(0.0, f64::max);
            excesses.push(rise - head);

            // It ends only where it meets the ground.
            let (mut at, way) = (start, DVec2::from_angle(start.x * 1e3));
            for step in [0.1, 0.001] {
                while surface.sample(at + way * step).is_some_and(|it| it.depth > 0.0) {
                    at += way * step;
                }
            }
            let depth = surface.sample(at).unwrap().depth;
            assert!(depth < 0.1 || world.ground_height(at + way, 0.0).is_none(), "it ends {depth} m deep at {at}");
        }
        // Windows can disagree about where a jump stands, which docs/accuracy.md measures.
        let (over, worst) =
            (excesses.iter().filter(|it| **it > 0.1).count(), excesses.iter().copied().fold(0.0, f64::max));
        println!(
            "{over} of {} ways rise 0.1 m more than their speed allows, and the worst {worst:.2} m",
            excesses.len()
        );
        assert!(over * 50 <= excesses.len() && worst < 0.6);
    });
}

fn bits(surface: &Surface, places: &[DVec2]) -> Vec<Option<(u64, u64, u64)>> {
    let bits = |it: Sample| (it.height.to_bits(), it.velocity.x.to_bits(), it.breaking.to_bits());
    surface.query().samples(places).map(|sample| sample.map(bits)).collect()
}

fn mound(world: &World, centre: DVec2, radius: f64, height: f64) -> HeightField {
    let side = 2 * radius as u32 + 1;
    bed(centre - radius, 1.0, [side, side], |at| {
        world.ground_height(at, 0.0).unwrap() + height * bump(at, centre, radius)
    })
}

#[test]
fn the_bits_do_not_depend_on_what_was_solved_or_edited_before() {
    for_each_case(3, |dice| {
        let mut world = random_land(dice);
        for _ in 0..3 {
            let centre = dvec2(dice.between(20.0, 180.0), dice.between(-30.0, 30.0)).round();
            for _ in 0..60 {
                world.prepare(centre, 30.0, 0.0);
            }
            world.edit_ground(mound(&world, centre, 8.0, dice.between(-3.0, 3.0))).unwrap();
        }
        let fresh = World::from_settings(&world.settings()).unwrap().surface_at(0.0);
        let mut places = wet_places(&fresh);
        places.reverse();
        assert_eq!(bits(&world.surface_at(0.0), &places), bits(&fresh, &places));
    });
}

/// How many slices of effort solve all of a world's rivers.
fn slices(world: &World) -> usize {
    std::iter::repeat(()).take_while(|()| !world.prepare(DVec2::ZERO, 1e5, 0.0)).count()
}

#[test]
fn work_follows_the_length_and_an_edit_redoes_only_what_is_near() {
    let (short, mut long) = (land(200, &[([10.0, 4.0], 12.0)], valley), land(2000, &[([10.0, 4.0], 12.0)], valley));
    let whole = slices(&long);
    assert_near(whole as f64, 10.0 * slices(&short) as f64, 0.2, "the work");

    let (before, flow) = (long.surface_at(0.0), long.still_at(0.0).flow().cloned().unwrap());
    long.edit_ground(mound(&long, dvec2(1000.0, 54.0), 3.0, 2.0)).unwrap();
    assert!(Arc::ptr_eq(&flow, &long.still_at(0.0).flow().cloned().unwrap()), "an edit away from it changes nothing");

    let rock = dvec2(990.0, 0.0);
    long.edit_ground(mound(&long, rock, 3.0, 2.5)).unwrap();
    let again = slices(&long);
    assert!(again > 0 && again < whole / 5, "{again} of {whole}");
    let after = long.surface_at(0.0);
    assert!(after.sample(rock).is_none());
    let far: Vec<_> = [300.0, 700.0, 1200.0, 1900.0].map(|x: f64| dvec2(x, 18.0 * (x / 45.0).sin())).into();
    assert_eq!(bits(&after, &far), bits(&before, &far));
}

#[test]
fn a_spring_waits_for_its_ground_and_follows_tiles() {
    let mut world = World::new(0);
    world.add(&BodySettings::spring([10.0, 4.0], 10.0)).unwrap();
    assert!(world.surface_at(0.0).sample(dvec2(10.0, 4.0)).is_none() && world.levels().is_none());
    for (name, x) in [("west", 0.0), ("east", 100.0)] {
        let mut tile = Tile::new(name, bed(dvec2(x, -60.0), 1.0, [101, 121], valley));
        tile.start = (name == "east").then_some(5.0);
        world.set_tile(tile).unwrap();
    }
    assert_near(discharge(&world.surface_at(0.0), 70.0, ACROSS), 10.0, 0.05, "on the first");
    assert_eq!(discharge(&world.surface_at(0.0), 150.0, ACROSS), 0.0);
    assert_near(discharge(&world.surface_at(6.0), 150.0, ACROSS), 10.0, 0.05, "on the second");
}

#[test]
fn any_spring_on_any_ground_gives_finite_water() {
    for_each_case(24, |dice| {
        let (cell, height, flat) =
            (dice.magnitude(0.05, 200.0), dice.pick(&[0.0, 0.1, 30.0, 3000.0]), dice.between(-9e4, 9e4));
        let (side, origin) = (dice.pick(&[2, 3, 12]), DVec2::splat(dice.pick(&[0.0, -9e8])));
        let heights = (0..side * side).map(|_| (flat + dice.between(0.0, height)) as f32).collect();
        let mut world = World::new(0);
        world.set_bed(Some(HeightField::new(origin.to_array(), cell, side, heights))).unwrap();
        let size = cell * f64::from(side - 1);
        for _ in 0..dice.pick(&[1, 4]) {
            let spring = origin + dvec2(dice.between(0.0, size), dice.between(0.0, size));
            world.add(&BodySettings::spring(spring.to_array(), dice.magnitude(0.01, 100_000.0))).unwrap();
        }
        let surface = world.surface_at(0.0);
        for sample in surface.query().samples(&scatter(200, size, origin + size / 2.0)).flatten() {
            assert!(
                sample.velocity.length() < 500.0 && sample.normal.is_finite() && sample.depth < 4000.0,
                "{sample:?}"
            );
        }
        assert!(surface.sounds(origin, size).iter().all(|it| it.position.is_finite() && it.power.is_finite()));
    });
}

#[test]
fn any_drag_is_draped_and_its_river_keeps_to_the_channel() {
    for_each_case(20, |dice| {
        let mut world = land(200, &[], |at| 2.0 * (at.x / 17.0).sin() * (at.y / 13.0).cos() - 0.06 * at.x);
        let (width, shake, sway) = (dice.between(4.0, 12.0), dice.between(0.0, 6.0), dice.between(0.0, 25.0));
        let mut path: Vec<_> = (20..=200).map(|x| dvec2(x.into(), sway * (f64::from(x) / 30.0).sin())).collect();
        path.iter_mut().for_each(|it| *it += dvec2(dice.between(-shake, shake), dice.between(-shake, shake)));
        if dice.pick(&[true, false]) {
            path.reverse();
        }
        let drape = world.drape(&path, width).unwrap();
        world.clone().add(&BodySettings::river(drape.course.clone())).unwrap();
        let before = world.clone();
        world.edit_ground(drape.channel).unwrap();
        let heights = |world: &World| world.bed().unwrap().heights.clone();
        assert!(heights(&world).iter().zip(heights(&before)).all(|(after, before)| *after <= before));

        world.add(&drape.river).unwrap();
        let mut still = neaptide_sim::internal::Still::default();
        still.advance_drawn(&world, 0.0, &mut { neaptide_sim::internal::Effort::ANY });
        for point in drape.course.iter().filter(|it| it.position[0] < 180.0) {
            let [x, y, z] = point.position;
            let level = still.find(dvec2(x, z), f64::INFINITY).expect("the channel is wet").level;
            assert!((level - y).abs() < 0.12 * width, "{level} at {point:?}");
        }
    });
}

#[test]
fn a_bad_drag_says_why() {
    let world = land(100, &[], valley);
    let error = |path: &[DVec2], width: f64| world.drape(path, width).unwrap_err().to_string();
    assert!(error(&[], 6.0).contains("at least its width"));
    assert!(error(&[dvec2(5.0, 0.0), dvec2(6.0, 0.0)], 6.0).contains("at least its width"));
    assert!(error(&[dvec2(-500.0, 0.0), dvec2(-400.0, 0.0)], 6.0).contains("not over the ground"));
    let hill = land(1000, &[], |at| 300.0 - 0.6 * (at.x - 500.0).abs());
    assert!(hill.drape(&[DVec2::ZERO, dvec2(990.0, 0.0)], 2.0).unwrap_err().problem.contains("go round the hill"));
    assert!(error(&[DVec2::ZERO, DVec2::NAN], 6.0).starts_with("`path`"));
    assert!(error(&[DVec2::ZERO, dvec2(50.0, 0.0)], 0.0).starts_with("`width`"));
}
