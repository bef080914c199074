//! Each wave system is sheltered apart, by any wall that the ground holds.

use neaptide_sim::glam::{DQuat, DVec2, DVec3, dvec2, dvec3};
use neaptide_sim::{HeightField, Tile, Waves, World};
use serde_json::{Value, json};

use crate::common::*;

fn over(ground: HeightField, sea: Value) -> World {
    let mut world = ocean(1, waves(sea));
    world.set_bed(Some(ground)).unwrap();
    world
}

fn swell(height: f64, period: f64, from_deg: f64) -> Value {
    json!({ "significant_height": height, "peak_period": period, "from_deg": from_deg })
}

/// It rises eastward at 1 in 50, to its waterline at x = 0.
fn beach() -> HeightField {
    bed(dvec2(-3000.0, -2000.0), 20.0, [161, 201], |at| at.x / 50.0)
}

#[test]
fn a_wind_from_the_land_leaves_the_swell_at_the_beach() {
    let points = scatter(200, 100.0, dvec2(-200.0, 0.0));
    for (swell_height, wind_speed) in [(1.0, 10.0), (0.3, 22.0)] {
        let sea =
            |wind: f64| json!({ "wind_speed": wind, "wind_from_deg": 90, "swell": [swell(swell_height, 8.0, 270.0)] });
        let [alone, both] = [0.0, wind_speed].map(|wind| height_among(&over(beach(), sea(wind)), &points));
        let wind = height_among(&over(beach(), json!({ "wind_speed": wind_speed, "wind_from_deg": 90 })), &points);
        assert_within(0.1, alone, 1.03 * swell_height, "the swell alone, in 3 to 5 m");
        assert_within(0.1, both, alone.hypot(wind), "with the wind, against the two in squares");
    }
}

#[test]
fn two_swells_have_two_lees_and_add_in_squares() {
    let island = || bed(DVec2::splat(-800.0), 10.0, [161, 161], |at| ((250.0 - at.length()) / 2.0).clamp(-80.0, 20.0));
    let [west, north] = [swell(1.0, 8.0, 270.0), swell(0.7, 8.0, 0.0)];
    let worlds = [json!([west]), json!([north]), json!([west, north])]
        .map(|it| over(island(), json!({ "wind_speed": 0, "swell": it })));
    for (side, open, sheltered) in [(dvec2(330.0, 0.0), 1, 0), (dvec2(0.0, 330.0), 0, 1)] {
        let found = worlds.each_ref().map(|world| height_among(world, &scatter(150, 50.0, side)));
        assert!(found[sheltered] < 0.5 * found[open], "{found:?} at {side}");
        assert_within(0.15, found[2], found[0].hypot(found[1]), "both, against each in squares");
    }
}

#[test]
fn the_two_peaks_of_a_measured_spectrum_are_sheltered_apart() {
    let from = |from_deg: f64| json!({ "from_deg": from_deg, "r1": 0.9, "principal_deg": from_deg, "r2": 0 });
    let sea = |offshore: f64| {
        let directions = [270.0, 270.0, 270.0, 90.0, 90.0, 90.0].map(from);
        let (frequencies, densities) = ([0.11, 0.125, 0.14, 0.16, 0.18, 0.2], [0.0, 4.0, 0.0, 0.0, offshore, 0.0]);
        json!({ "measured": { "frequencies": frequencies, "densities": densities, "directions": directions } })
    };
    let [alone, both] =
        [0.0, 8.0].map(|it| height_among(&over(beach(), sea(it)), &scatter(200, 100.0, dvec2(-200.0, 0.0))));
    assert!(alone > 0.8 && both > 0.85 * alone, "{alone} m, and {both} m with waves from the land too");
}

fn cuboid(size: DVec3, middle: DVec3, turn_deg: f64) -> Vec<[DVec3; 3]> {
    let turn = DQuat::from_rotation_y(turn_deg.to_radians());
    let face = |(axis, side): (usize, f64)| {
        let [out, u, v] = [0, 1, 2].map(|step| DVec3::AXES[(axis + step) % 3]);
        let [a, b, c, d] = [-u - v * side, u - v * side, u + v * side, v * side - u]
            .map(|corner| turn * (middle + (out * side + corner) * size / 2.0));
        [[a, b, c], [a, c, d]]
    };
    (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]).flat_map(face).collect()
}

/// In the lee of a wall along z at x = 0 that has been turned by this angle, over that in a sea with no wall.
fn lee(ground: impl Fn(&mut World), turn_deg: f64) -> f64 {
    let mut world = ocean(1, Waves::height_and_period(2.0, 8.0).coming_from(270.0 - turn_deg));
    ground(&mut world);
    let middle = DQuat::from_rotation_y(turn_deg.to_radians()) * dvec3(70.0, 0.0, 0.0);
    height_among(&world, &scatter(100, 50.0, dvec2(middle.x, middle.z))) / 2.0
}

#[test]
fn a_wall_of_a_model_shelters_however_thin_and_wherever_it_stands() {
    for (floor_m, thickness, x, turn_deg) in
        [(4000.0, 10.0, 0.0, 0.0), (4000.0, 0.5, 3.0, 30.0), (9000.0, 2.0, -7.0, 45.0), (1200.0, 0.3, 1.0, 80.0)]
    {
        let mut triangles = cuboid(dvec3(floor_m, 2.0, floor_m), dvec3(0.0, -11.0, 0.0), 0.0);
        // Of blocks, each shorter than a cell.
        let block = |index: i32| cuboid(dvec3(thickness, 15.0, 3.0), dvec3(x, -3.5, 3.0 * f64::from(index)), turn_deg);
        triangles.extend((-150..=150).flat_map(block));
        let ground = |world: &mut World| world.set_bed(HeightField::from_triangles(&triangles, 256)).unwrap();
        assert_under(
            0.25,
            lee(ground, turn_deg),
            &format!("the lee of {thickness} m on {floor_m} m, turned by {turn_deg}"),
        );
    }
}

#[test]
fn posts_and_bridges_do_not_grow_into_walls() {
    let mut triangles = cuboid(dvec3(1000.0, 2.0, 1000.0), dvec3(0.0, -11.0, 0.0), 0.0);
    triangles.extend(cuboid(dvec3(2.0, 1.0, 900.0), dvec3(1.0, 8.0, 0.0), 0.0));
    // Each crosses a line between samples, and covers none.
    triangles.extend(
        (-4..4).flat_map(|index| cuboid(dvec3(0.5, 15.0, 0.5), dvec3(105.0, -3.5, 100.0 * f64::from(index)), 0.0)),
    );
    assert!(HeightField::tile_from_triangles(&triangles, 101).unwrap().heights.iter().all(|height| *height == -10.0));
}

#[test]
fn the_sea_comes_up_to_a_quay_that_is_the_whole_model() {
    let quay = cuboid(dvec3(40.0, 14.0, 300.0), dvec3(20.0, -3.0, 0.0), 0.0);
    let mut world = ocean(1, Waves::height_and_period(2.0, 9.0).coming_from(270.0));
    world.set_bed(HeightField::from_triangles(&quay, 256)).unwrap();
    let depth = world.surface_at(0.0).sample(dvec2(-3.0, 0.0)).expect("there is water 3 m from the wall").depth;
    assert!(depth > 8.0, "the wall goes 10 m down, and the water {depth} m");
    let height = height_among(&world, &(-50..50).map(|z| dvec2(-4.0, 2.0 * f64::from(z))).collect::<Vec<_>>());
    assert!((1.5..2.6).contains(&height), "2 m waves are {height} m high at the wall");

    // A tile's skirt is no wall, and a bed as fine as may be still has room for its edge.
    assert!(HeightField::tile_from_triangles(&quay, 256).unwrap().heights.iter().all(|height| *height == 4.0));
    assert_eq!(HeightField::from_triangles(&quay, 4097).unwrap().check(), Ok(()));
}

#[test]
fn a_wall_of_single_samples_shelters_on_a_large_bed_and_in_a_tile() {
    let wall = |x: f64, z_share: f64| {
        move |at: DVec2| if at.x == x + z_share * at.y && at.y.abs() < 450.0 { 4.0 } else { -10.0 }
    };
    let large = |ground: &dyn Fn(DVec2) -> f64| bed(DVec2::splat(-2000.0), 2.0, [2001, 2001], ground);
    assert_under(
        0.25,
        lee(|world| world.set_bed(Some(large(&wall(2.0, 0.0)))).unwrap(), 0.0),
        "the lee on 2001² samples",
    );
    assert_under(
        0.25,
        lee(|world| world.set_bed(Some(large(&wall(2.0, 1.0)))).unwrap(), 45.0),
        "the lee of a diagonal",
    );
    for has_bed in [true, false] {
        let tiled = |world: &mut World| {
            world.set_bed(has_bed.then(|| bed(DVec2::splat(-20_000.0), 200.0, [201, 201], |_| -10.0))).unwrap();
            world.set_tile(Tile::new("mole", bed(dvec2(-64.0, -512.0), 1.0, [257, 1025], wall(3.0, 0.0)))).unwrap();
        };
        assert_under(0.25, lee(tiled, 0.0), "the lee of a wall in a tile");
    }
}

#[test]
fn what_a_reef_has_broken_stays_low_in_the_lagoon() {
    let reef = bed(DVec2::splat(-1000.0), 5.0, [401, 401], |at| if at.x.abs() < 20.0 { -1.0 } else { -8.0 });
    let world = over(reef, json!({ "wind_speed": 0, "swell": [swell(3.0, 10.0, 270.0)] }));
    let height = height_among(&world, &scatter(100, 60.0, dvec2(90.0, 0.0)));
    assert!((0.2..0.78).contains(&height), "{height} m behind a reef 1 m deep");
}
