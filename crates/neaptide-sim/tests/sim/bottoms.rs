//! Water at several heights: aqueducts, tunnels and caves.

use neaptide_sim::World;
use neaptide_sim::buoyancy::{FloatingBody, Hull, Method, Motion, Weight};
use neaptide_sim::glam::{DVec2, DVec3, dvec2, dvec3};
use serde_json::{Value, json};

use crate::common::*;

const STRIP: [[f64; 2]; 4] = [[-3.0, -60.0], [3.0, -60.0], [3.0, 60.0], [-3.0, 60.0]];

fn body_at(world: &World, point: DVec3) -> Option<u32> {
    world.surface_at(0.0).immersion(point).map(|found| found.sample.body.index())
}

/// The y of a box after it has floated for 10 s from a start.
fn settled(world: &World, start: DVec3) -> f64 {
    let mut boat = FloatingBody::new(Hull::cuboid(DVec3::ONE).unwrap(), Weight::Density(500.0), Method::Hull).unwrap();
    let (surface, mut motion) = (world.surface_at(0.0), Motion::default());
    motion.position = start;
    (0..600).for_each(|_| _ = boat.step(&surface, &mut motion, 1.0 / 60.0));
    motion.position.y
}

#[test]
fn under_an_aqueduct_there_is_air_and_then_the_sea() {
    let point = |z: f64| json!({ "position": [0.0, 12.0, z], "width": 6, "speed": 0.05 });
    let aqueducts: [Value; 4] = [
        json!({ "kind": "lake", "level": 12, "bottom": 11, "outline": STRIP, "waves": { "wind_speed": 0 } }),
        json!({ "kind": "lake", "level": 12, "outline": STRIP, "waves": { "wind_speed": 0, "depth": 1 } }),
        json!({ "kind": "river", "bottom": 11, "course": [point(-60.0), point(60.0)], "waves": { "wind_speed": 0 } }),
        json!({ "kind": "river", "course": [point(-60.0), point(60.0)], "waves": { "wind_speed": 0, "depth": 1 } }),
    ];
    for aqueduct in aqueducts {
        let world = from_json(1, json!([{ "waves": { "wind_speed": 0 } }, aqueduct]));
        let found = [13.0, 11.5, 10.0, 1.0, -1.0].map(|y| body_at(&world, dvec3(0.0, y, 0.0)));
        assert_eq!(found, [None, Some(1), None, None, Some(0)], "{aqueduct}");
        let surface = world.surface_at(0.0);
        assert_eq!(surface.sample(DVec2::ZERO).map(|it| (it.height, it.depth)), Some((12.0, 1.0)));
        assert_eq!(
            surface.query().from_height(3.0).sample(DVec2::ZERO).map(|it| (it.height, it.depth)),
            Some((0.0, f64::INFINITY))
        );
        assert_under(0.02, settled(&world, dvec3(0.0, 0.2, 0.0)), "a boat's height under it");
        assert_under(
            0.02,
            settled(&world, dvec3(0.0, 20.0, 0.0)) - 12.0,
            "that of one dropped into it, through its bottom",
        );
    }
}

#[test]
fn a_tunnel_under_a_lake_is_dry_and_a_cave_has_its_pool() {
    let flat = json!({ "wind_speed": 0 });
    let mut world = World::new(1);
    // A plateau 30 m high, with a bowl 10 m deep at its middle.
    world.set_bed(Some(bed(DVec2::splat(-200.0), 4.0, [101, 101], |at| (20.0 + at.length() / 5.0).min(30.0)))).unwrap();
    let bodies = json!([{ "waves": flat }, { "kind": "lake", "level": 28, "fill": [0, 0], "waves": flat },
        { "kind": "lake", "level": 5, "outline": STRIP, "waves": { "wind_speed": 0, "depth": 3 } }]);
    serde_json::from_value::<Vec<_>>(bodies).unwrap().iter().for_each(|body| _ = world.add(body).unwrap());

    let found = [29.0, 21.0, 19.0, 6.0, 4.0, 1.0, -1.0].map(|y| body_at(&world, dvec3(0.0, y, 0.0)));
    assert_eq!(found, [None, Some(1), None, None, Some(2), None, None]);
    assert_eq!(world.surface_at(0.0).sample(dvec2(20.0, 0.0)).unwrap().depth, 4.0);
    assert_under(0.02, settled(&world, dvec3(0.0, 5.5, 0.0)) - 5.0, "a boat's height over the cave's pool");
    assert!(settled(&world, dvec3(20.0, 10.0, 0.0)) < -100.0, "a box in the tunnel only falls");
}

#[test]
fn a_point_has_its_depth_and_the_flow_there() {
    let surface = rough_sea().surface_at(7.0);
    for place in scatter(50, 300.0, DVec2::ZERO) {
        let (found, height) =
            (surface.immersion(dvec3(place.x, -6.0, place.y)).unwrap(), surface.height(place).unwrap());
        assert_eq!(
            (found.depth, Some(found.sample)),
            (height + 6.0, surface.query().depth(height + 6.0).sample(place))
        );
        assert_eq!(surface.immersion(dvec3(place.x, height + 0.01, place.y)), None);
    }
    assert_eq!([f64::NAN, f64::NEG_INFINITY].map(|y| surface.immersion(dvec3(0.0, y, 0.0))), [None; 2]);
}
