//! Lakes that fill hollows of ground which changes.

use std::f64::consts::PI;

use neaptide_sim::glam::{DVec2, dvec2};
use neaptide_sim::{BodySettings, HeightField, RiverPoint, Tide, World, WorldSettings};
use serde_json::json;

use crate::lakes::{crater, is_wet};

fn over_crater() -> World {
    let mut world = World::new(1);
    world.set_bed(Some(crater())).unwrap();
    world
}

/// A flat piece of ground between two samples of the crater.
fn slab([x, z]: [f64; 2], [columns, rows]: [u32; 2], y: f32) -> HeightField {
    HeightField::new([x, z], 4.0, columns, vec![y; (columns * rows) as usize])
}

fn reopened(world: &World) -> World {
    let saved = serde_json::to_string(&world.settings()).unwrap();
    World::from_settings(&serde_json::from_str(&saved).unwrap()).unwrap()
}

#[test]
fn a_lake_fills_its_basin_and_follows_a_new_bed() {
    let mut world = over_crater();
    let lake = world.add(&BodySettings::basin(5.0, [10.0, 10.0])).unwrap();
    assert!(is_wet(&world, -49.0, 0.0) && is_wet(&world, 78.0, 0.0));
    assert!(!is_wet(&world, -70.0, 0.0) && !is_wet(&world, -190.0, 0.0), "low ground beyond the rim stays dry");

    let mut steeper = crater();
    steeper.heights.iter_mut().for_each(|height| *height *= 2.0);
    world.set_bed(Some(steeper)).unwrap();
    assert!(is_wet(&world, -24.0, 0.0) && !is_wet(&world, -49.0, 0.0));
    assert_eq!(world.take_changed_lakes(), [], "its level is as it was");

    world.set_bed(None).unwrap();
    assert!(world.take_changed_lakes() == [lake] && !is_wet(&world, 10.0, 10.0));
}

#[test]
fn a_lake_with_no_level_fills_to_the_pass_and_is_saved_so() {
    let mut world = over_crater();
    let lake = world.add(&serde_json::from_value(json!({ "kind": "lake", "fill": [10, 10] })).unwrap()).unwrap();
    let basin = world.basin_of(lake).unwrap();
    assert!((basin.level - 6.3).abs() < 1e-5 && basin.outlet == Some(dvec2(100.0, 0.0)), "{basin:?}");
    assert_eq!(world.basin_at(dvec2(-20.0, 30.0)).map(|it| (it.level, it.outlet)), Some((basin.level, basin.outlet)));
    assert_eq!(world.still_level(DVec2::ZERO), Some(basin.level));
    assert!(world.body(lake).unwrap().notice().is_none() && !is_wet(&world, 105.0, 0.0));
    assert_eq!(reopened(&world).basin_of(lake), Some(basin));
    assert_eq!(serde_json::from_value::<BodySettings>(json!({})).unwrap().level, 0.0);
    assert_eq!(world.basin_at(dvec2(-150.0, 0.0)), None, "the outer slope runs off the bed");
}

#[test]
fn a_cone_has_a_round_shoreline_and_an_island_its_own() {
    let cone =
        |index: u32| (dvec2(f64::from(index % 101), f64::from(index / 101)).distance(DVec2::splat(50.0)) / 10.0) as f32;
    let mut world = World::new(1);
    world.set_bed(Some(HeightField::new([-50.0; 2], 1.0, 101, (0..101 * 101).map(cone).collect()))).unwrap();
    let lake = world.add(&BodySettings::basin(3.05, [0.0; 2])).unwrap();
    let basin = world.basin_of(lake).unwrap();
    assert!(basin.shoreline.len() == 1 && basin.outlet.is_none());
    assert!(basin.shoreline[0].iter().all(|corner| (corner.length() - 30.5).abs() < 0.01));
    assert!((basin.area / (PI * 30.5 * 30.5) - 1.0).abs() < 1e-3, "{}", basin.area);

    world.edit_ground(HeightField::new([-5.0; 2], 10.0, 2, vec![6.0; 4])).unwrap();
    let round = world.basin_of(lake).unwrap();
    assert!(round.shoreline.len() == 2 && round.level == 3.05 && (100.0..144.0).contains(&(basin.area - round.area)));
    assert!(world.take_changed_lakes() == [lake] && !is_wet(&world, 0.0, 0.0) && is_wet(&world, 0.0, -20.0));
    assert!(world.body(lake).unwrap().notice().unwrap().problem.contains("the lake lies beside it"));
}

#[test]
fn a_breached_lake_drains_to_the_breach_and_comes_back_when_that_is_mended() {
    let (mut world, mut settings) = (over_crater(), BodySettings::basin(5.0, [0.0; 2]));
    settings.tide = Some(Tide::new(1.0, 100.0));
    let lake = world.add(&settings).unwrap();
    let whole = world.basin_of(lake);

    world.edit_ground(slab([-4.0, -184.0], [3, 43], 2.0)).unwrap();
    assert_eq!((world.take_changed_lakes(), world.take_changed_lakes()), (vec![lake], vec![]));
    let body = world.body(lake).unwrap();
    assert!(body.notice().unwrap().problem.contains("stands at 2 m"), "{:?}", body.notice());
    assert_eq!([0.0, 50.0].map(|time| body.level(time)), [2.0, 1.5]);
    assert!(is_wet(&world, 15.0, 0.0) && !is_wet(&world, -40.0, 0.0));
    assert_eq!(reopened(&world).surface_at(3.0).sample(DVec2::ZERO), world.surface_at(3.0).sample(DVec2::ZERO));

    world.edit_ground(slab([-4.0, -200.0], [3, 52], -1.0)).unwrap();
    assert!(world.body(lake).unwrap().is_dry() && world.basin_of(lake).is_none() && !is_wet(&world, 0.0, 0.0));
    settings.rain = Some(5.0);
    world.set(lake, &settings).unwrap();
    let mut world = reopened(&world);
    world.set_bed(Some(crater())).unwrap();
    assert_eq!((world.basin_of(lake), world.take_changed_lakes()), (whole, vec![lake]));
}

#[test]
fn a_river_that_leaves_by_the_pass_holds_the_lake_above_it() {
    let mut world = over_crater();
    let lake = world.add(&BodySettings::basin(7.0, [0.0, 0.0])).unwrap();
    assert!(world.body(lake).unwrap().notice().unwrap().problem.contains("leaks at x = 100, z = 0"));

    let course = [[70.0, 7.0, 0.0], [100.0, 7.0, 0.0], [160.0, 0.5, 0.0]].map(|at| RiverPoint::new(at, 10.0));
    let river = world.add(&BodySettings::river(course)).unwrap();
    for world in [&world, &reopened(&world)] {
        let basin = world.basin_of(lake).unwrap();
        assert!(basin.level == 7.0 && basin.outlet.unwrap().distance(dvec2(90.0, 0.0)) < 25.0, "{:?}", basin.outlet);
        assert!(is_wet(world, -65.0, 0.0) && is_wet(world, 150.0, 0.0) && !is_wet(world, 150.0, 40.0));
    }
    world.remove(river);
    assert!(world.still_level(DVec2::ZERO).unwrap() < 6.31 && world.take_changed_lakes() == [lake]);
}

/// The least level at which water at each sample runs off the edge, by relaxation.
fn spill_levels(heights: &[f32], side: usize) -> Vec<f32> {
    let is_inner = |at: usize| [at % side, at / side].iter().all(|it| (1..side - 1).contains(it));
    let mut levels: Vec<f32> = (0..heights.len()).map(|at| if is_inner(at) { f32::MAX } else { heights[at] }).collect();
    loop {
        let before = levels.clone();
        for at in (0..heights.len()).filter(|at| is_inner(*at)) {
            let lowest =
                [at - 1, at + 1, at - side, at + side].map(|it| levels[it]).into_iter().fold(f32::MAX, f32::min);
            levels[at] = heights[at].max(lowest);
        }
        if levels == before {
            return levels;
        }
    }
}

#[test]
fn on_random_ground_under_a_brush_a_lake_stands_at_its_spill_level_as_if_it_were_new() {
    const SIDE: usize = 70;
    let mut state = 1u64;
    let mut random = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / (1 << 24) as f32
    };
    let mut compared = 0;
    for _ in 0..12 {
        let (a, b) = (6.0 * random(), 6.0 * random());
        let hill = |at: usize| 3.0 * ((at % SIDE) as f32 / 5.0 + a).sin() * ((at / SIDE) as f32 / 6.0 + b).sin();
        // Steps of a quarter of a metre make many ties.
        let heights: Vec<f32> = (0..SIDE * SIDE).map(|at| (4.0 * (hill(at) + random())).round() / 4.0).collect();
        let middle = (20..50).flat_map(|row| (20..50).map(move |column| row * SIDE + column));
        let pit = middle.min_by(|a, b| heights[*a].total_cmp(&heights[*b])).unwrap();
        let (mut world, fill) = (World::new(1), [pit % SIDE, pit / SIDE].map(|it| it as f64));
        world.set_bed(Some(HeightField::new([0.0; 2], 1.0, SIDE as u32, heights))).unwrap();
        let lake = world.add(&BodySettings::brimming(fill)).unwrap();
        for _ in 0..25 {
            let origin = [random(), random()].map(|it| f64::from(60.0 * it));
            world.edit_ground(HeightField::new(origin, 9.0, 2, vec![8.0 * random() - 4.0; 4])).unwrap();
            let (body, fresh) = (world.body(lake).unwrap(), World::from_settings(&world.settings()).unwrap());
            let new = fresh.body(lake).unwrap();
            assert!(body.outline() == new.outline() && body.notice() == new.notice());
            let heights = &world.bed().unwrap().heights;
            let spill = spill_levels(heights, SIDE)[pit];
            if [pit, pit + 1, pit + SIDE, pit + SIDE + 1].iter().all(|at| heights[*at] < spill) {
                assert_eq!(body.level(0.0), f64::from(spill));
                compared += 1;
            }
        }
    }
    assert!(compared > 150, "{compared}");
}

#[test]
fn names_and_ids_are_saved() {
    let mut world = over_crater();
    let [sea, pond, mere] = [None, Some("Mill pond"), Some("Mere")].map(|name| {
        let mut settings = if name.is_some() { BodySettings::basin(2.0, [0.0; 2]) } else { BodySettings::ocean() };
        settings.name = name.map(String::from);
        world.add(&settings).unwrap()
    });
    let mut removed = world.body(pond).unwrap().settings().clone();
    world.remove(pond);
    let mut world = reopened(&world);
    assert_eq!(world.bodies().map(|body| body.id()).collect::<Vec<_>>(), [sea, mere]);
    assert_eq!(world.named("Mere").map(|body| body.id()), Some(mere));

    removed.id = Some(pond.index());
    assert_eq!([(); 2].map(|()| world.add(&removed).unwrap().index()), [1, 3], "an id that is taken gives way");
    let unordered: WorldSettings = serde_json::from_value(json!({ "water": [{ "id": 4 }, { "id": 4 }] })).unwrap();
    assert_eq!(World::from_settings(&unordered).unwrap_err().field, "water.1.id");
}

#[test]
fn a_dry_lake_is_refused_unless_it_is_being_put_back() {
    let ground =
        |depth: f64| crate::common::bed(DVec2::splat(-10.0), 1.0, [21, 21], move |at| depth * at.length() / 10.0);
    let (mut world, mut lake) = (World::new(0), BodySettings::brimming([0.0, 0.0]));
    world.set_bed(Some(ground(0.0))).unwrap();
    assert_eq!(world.add(&lake).unwrap_err().field, "fill");
    lake.id = Some(4);
    let id = world.add(&lake).unwrap();
    assert!(world.body(id).unwrap().is_dry());
    world.set_bed(Some(ground(2.0))).unwrap();
    assert_eq!(world.basin_of(id).unwrap().level, 2.0);
}
