//! Ground in tiles and edits, and the land that it keeps dry.

use neaptide_sim::glam::{DVec2, Vec2Swizzles, dvec2};
use neaptide_sim::{BodySettings, HeightField, Sample, Tile, World};
use serde_json::json;

use crate::common::*;

/// A coast along x, with the sea to the north.
fn coast(at: DVec2) -> f64 {
    (at.y + 30.0 * (at.x / 90.0).sin()) / 25.0
}

fn rocky(at: DVec2) -> f64 {
    coast(at) + (at.x / 7.0).sin() * (at.y / 9.0).sin()
}

fn tile(column: i32, ground: impl Fn(DVec2) -> f64) -> Tile {
    Tile::new(column.to_string(), bed(dvec2(f64::from(column) * 256.0, -192.0), 2.0, [129, 129], ground))
}

fn shore() -> World {
    let swell = json!([{ "significant_height": 1, "peak_period": 11, "from_deg": 40 }]);
    let mut world =
        from_json(3, json!([{ "level": 0.3, "waves": { "wind_speed": 7, "wind_from_deg": 310, "swell": swell } }]));
    world.set_bed(Some(bed(dvec2(-5000.0, -1500.0), 50.0, [201, 41], coast))).unwrap();
    world
}

fn samples(world: &World, time: f64, middle: DVec2) -> Vec<Option<Sample>> {
    world.surface_at(time).query().samples(&scatter(300, 240.0, middle)).collect()
}

const MIDDLE: DVec2 = dvec2(128.0, -60.0);

#[test]
fn any_series_of_edits_and_queries_gives_the_bits_of_its_settings() {
    let mut edited = shore();
    let first = edited.bed().cloned();
    for step in [2, -1, 0, 5, 1] {
        edited.set_tile(tile(step, coast)).unwrap();
        samples(&edited, f64::from(step), MIDDLE + f64::from(step) * 30.0);
        edited.set_bed(Some(bed(dvec2(-900.0, -900.0), 9.0, [201, 201], rocky))).unwrap();
        edited.prepare(MIDDLE, 200.0, 1.0);
        edited.set_tile(tile(step, rocky)).unwrap();
        edited.set_bed(first.clone()).unwrap();
    }
    assert!(edited.remove_tile("5") && !edited.remove_tile("5"));
    edited.edit_ground(bed(dvec2(100.0, -80.0), 2.0, [11, 11], |_| -0.5)).unwrap();

    let sent = serde_json::to_string(&edited.settings()).unwrap();
    let mut settings: neaptide_sim::WorldSettings = serde_json::from_str(&sent).unwrap();
    settings.tiles.reverse();
    let fresh = World::from_settings(&settings).unwrap();
    assert_eq!(samples(&edited, 9.0, MIDDLE), samples(&fresh, 9.0, MIDDLE));
    assert_ne!(samples(&edited, 9.0, MIDDLE), samples(&shore(), 9.0, MIDDLE));
    assert_eq!(fresh.ground_height(dvec2(110.0, -70.0), 0.0), Some(-0.5));
}

#[test]
fn a_player_with_the_near_tiles_agrees_with_a_server_that_has_them_all() {
    let [mut player, mut server] = [shore(), shore()];
    (-18..18).for_each(|column| server.set_tile(tile(column, rocky)).unwrap());
    // All within 1.5 km of the points.
    (-6..=6).for_each(|column| player.set_tile(tile(column, rocky)).unwrap());
    assert_eq!(samples(&player, 4.0, MIDDLE), samples(&server, 4.0, MIDDLE));
}

#[test]
fn an_edit_leaves_the_far_coast_solved() {
    let mut world = shore();
    let calls = |world: &World| (1..).find(|_| world.prepare(MIDDLE, 200.0, 0.0)).unwrap();
    let cold = calls(&world);
    world.set_tile(tile(12, rocky)).unwrap();
    let after_a_tile = calls(&world);
    let (ocean, mut settings) = world.bodies().map(|body| (body.id(), body.settings().clone())).next().unwrap();
    settings.level = 1.1;
    world.set(ocean, &settings).unwrap();
    let after_a_level = calls(&world);
    assert!(after_a_tile.max(after_a_level) * 8 < cold, "{cold} calls, then {after_a_tile} and {after_a_level}");
}

#[test]
fn the_surface_has_no_seam_between_pages_or_tiles() {
    let mut world = shore();
    (-2..3).for_each(|column| world.set_tile(tile(column, rocky)).unwrap());
    let surface = world.surface_at(5.0);
    for (seam, across) in
        (-3..=5).map(|page| (dvec2(128.0 * f64::from(page), -300.0), DVec2::X)).chain([(dvec2(0.0, -128.0), DVec2::Y)])
    {
        let side =
            |side: f64| (0..250).map(|step| seam + across.yx() * f64::from(step) + across * side).collect::<Vec<_>>();
        // Waves move the water by less than 3 m, so the water that rests on the seam is within that of it.
        let jumps = (-3..=3).map(|metres| {
            largest_jump([-0.5, 0.5].map(|end| f64::from(metres) + end), |at| heights(&surface, &side(at)))
        });
        assert_under(0.001, largest(jumps), &format!("the greatest jump across {seam}"));
    }
}

#[test]
fn a_tile_with_a_start_waits_for_it() {
    let [mut timed, mut before, mut after] = [shore(), shore(), shore()];
    timed.set_tile(tile(0, coast)).unwrap();
    timed.set_tile(tile(0, rocky).starting_at(30.0)).unwrap();
    before.set_tile(tile(0, coast)).unwrap();
    after.set_tile(tile(0, rocky)).unwrap();
    let joined = World::from_settings(&timed.settings()).unwrap();
    for world in [&timed, &joined] {
        assert_eq!(samples(world, 30.0, MIDDLE), samples(&after, 30.0, MIDDLE));
        assert_eq!(samples(world, 29.9, MIDDLE), samples(&before, 29.9, MIDDLE));
    }
    (31..300).for_each(|start| timed.set_tile(tile(0, rocky).starting_at(start.into())).unwrap());
    assert_eq!(timed.settings().tiles.len(), 12, "the last 10 s, and the version that they began with");
}

#[test]
fn bad_ground_is_refused_and_the_world_stays_as_it_was() {
    let mut world = shore();
    world.set_tile(tile(0, rocky)).unwrap();
    let before = world.settings();
    let field =
        |cell: f64, columns: u32, heights: Vec<f32>| Tile::new("0", HeightField::new([0.0; 2], cell, columns, heights));
    for (tile, name) in [
        (field(0.0, 2, vec![0.0; 4]), "tile.ground.cell"),
        (field(1.0, 2, vec![0.0; 5]), "tile.ground.heights"),
        (field(1.0, 2, vec![0.0, f32::NAN, 0.0, 0.0]), "tile.ground.heights"),
        (field(1.0, 2000, vec![0.0; 4_000_000]), "tile.ground.heights"),
        (field(1.0, 2, vec![0.0; 4]).starting_at(f64::NAN), "tile.start"),
    ] {
        assert_eq!(world.set_tile(tile).unwrap_err().field, name);
    }
    assert_eq!(world.edit_ground(HeightField::new([9e4; 2], 1.0, 2, vec![0.0; 4])).unwrap_err().field, "patch.origin");
    assert_eq!(
        world.edit_ground(HeightField::new([0.0; 2], 1.0, 2, vec![f32::MAX; 4])).unwrap_err().field,
        "patch.heights"
    );
    assert_eq!(world.settings(), before);
    let mut twice = before;
    twice.tiles.push(tile(0, coast));
    assert_eq!(World::from_settings(&twice).unwrap_err().field, "tiles.1.name");
}

/// A ring of land 2 m high round a hollow, in a sea 5 m deep.
fn atoll(at: DVec2) -> f64 {
    (2.0 - (at.length() - 100.0).abs() / 4.0).max(-5.0)
}

#[test]
fn there_is_no_sea_under_dry_land_or_in_a_hollow_that_it_cannot_reach() {
    let whole = |world: &mut World, ground: &dyn Fn(DVec2) -> f64| {
        world.set_bed(Some(bed(DVec2::splat(-256.0), 2.0, [257, 257], ground))).unwrap();
    };
    let tiled = |world: &mut World, ground: &dyn Fn(DVec2) -> f64| {
        world.set_bed(Some(bed(DVec2::splat(-1000.0), 100.0, [21, 21], |_| -5.0))).unwrap();
        for corner in [[-256.0, -256.0], [0.0, -256.0], [-256.0, 0.0], [0.0, 0.0]].map(DVec2::from) {
            world.set_tile(Tile::new(corner.to_string(), bed(corner, 2.0, [129, 129], ground))).unwrap();
        }
    };
    for lay in [&whole as &dyn Fn(&mut World, &dyn Fn(DVec2) -> f64), &tiled] {
        let body_at =
            |world: &World, time: f64, x: f64| world.surface_at(time).sample(dvec2(x, 3.0)).map(|it| it.body.index());
        let mut world = from_json(1, json!([{ "weather": [{ "start": 10, "duration": 10, "level": 2.5 }] }]));
        lay(&mut world, &atoll);
        assert_eq!([0.0, -60.0, 100.0, 150.0].map(|x| body_at(&world, 0.0, x)), [None, None, None, Some(0)]);
        assert_eq!([0.0, 100.0].map(|x| body_at(&world, 20.0, x)), [Some(0); 2], "a flood tops the ring");

        let mut with_lake = world.clone();
        with_lake.add(&BodySettings::lake(-2.0, [[-95.0, -95.0], [95.0, -95.0], [95.0, 95.0], [-95.0, 95.0]])).unwrap();
        assert_eq!([0.0, 90.0].map(|x| body_at(&with_lake, 0.0, x)), [Some(1), None]);

        lay(&mut world, &|at| if at.x < 0.0 && (at.y + 40.0).abs() < 2.0 { -1.0 } else { atoll(at) });
        assert_eq!([0.0, 60.0].map(|x| body_at(&world, 0.0, x)), [Some(0); 2], "a channel lets the sea in");
    }
}
