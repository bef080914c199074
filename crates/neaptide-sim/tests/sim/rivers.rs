//! A river from a lake to the sea: its level, its current and its seams.

use neaptide_sim::buoyancy::{FloatingBody, Hull, Method, Motion, Weight};
use neaptide_sim::glam::{DQuat, DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use neaptide_sim::{BodySettings, RiverPoint, Surface, Waves, World};

use crate::common::*;

/// It leaves the lake at z = -200, and is steep from the third point to the fourth.
const COURSE: [[f64; 3]; 7] = [
    [0., 7., -215.],
    [0., 7., -190.],
    [10., 6., -150.],
    [-5., 2., -100.],
    [-15., 0.4, -60.],
    [-10., 0., -20.],
    [-10., 0., 20.],
];

fn valley(still_water: Waves) -> World {
    let lake = BodySettings::lake(7.0, [[-50.0, -260.0], [50.0, -260.0], [50.0, -200.0], [-50.0, -200.0]]);
    let course = COURSE.map(|at| RiverPoint::new(at, 12.0).with_speed(if at[1] == 2.0 { 3.0 } else { 1.5 }));
    let [sea, lake] = [BodySettings::ocean(), lake].map(|body| body.with_waves(still_water.clone()));
    world(1, &[sea, lake, BodySettings::river(course)])
}

fn flat(position: [f64; 3]) -> DVec2 {
    DVec3::from(position).xz()
}

fn straight(fall: f64, speed: Option<f64>) -> World {
    let mut course = [[0.0, fall, 0.0], [200.0, 0.0, 0.0]].map(|at| RiverPoint::new(at, 10.0));
    for point in &mut course {
        point.speed = speed;
    }
    world(1, &[BodySettings::river(course)])
}

#[test]
fn a_barrel_floats_from_the_lake_to_the_sea() {
    const STEP: f64 = 1.0 / 30.0;
    let (world, mut surface, mut time) = (valley(Waves::wind(0.0)), Surface::default(), 0.0);
    let hull = Hull::cuboid(DVec3::splat(0.7)).unwrap();
    let mut barrel = FloatingBody::new(hull, Weight::Density(450.0), Method::Hull).unwrap();
    let mut motion = Motion::at(dvec3(15.0, 7.2, -235.0), DQuat::IDENTITY);
    while motion.position.z < 20.0 {
        surface.advance(&world, time);
        barrel.step(&surface, &mut motion, STEP);
        time += STEP;
        let water = surface.height(motion.position.xz()).unwrap();
        assert!((motion.position.y - water).abs() < 0.7, "it left the water at {:.1}", motion.position);
        assert!(time < 400.0, "it got no further than {:.1}", motion.position);
    }
    println!("the barrel reached the sea after {time:.0} s");
    assert_eq!(surface.sample(motion.position.xz()).unwrap().body.index(), 0);
}

#[test]
fn there_is_no_step_where_a_river_meets_a_lake_or_the_sea() {
    const STEP_M: f64 = 0.002;
    let surface = valley(Waves::height_and_period(0.4, 4.0)).surface_at(5.0);
    let down = COURSE.windows(2).map(|pair| [flat(pair[0]), flat(pair[1])]);
    let across = [-205.0, 0.0].map(|z| [dvec2(-30.0, z), dvec2(30.0, z)]);
    for [from, to] in down.chain(across) {
        let count = (from.distance(to) / STEP_M) as u32;
        let points: Vec<_> = (0..=count).map(|step| from.lerp(to, f64::from(step) / f64::from(count))).collect();
        let heights = heights(&surface, &points);
        assert_under(0.005, largest(differences(&heights[1..], &heights)), &format!("step from {from} to {to}"));
    }
}

#[test]
fn a_river_passes_through_its_points_and_is_white_where_it_is_steep() {
    let surface = valley(Waves::wind(0.0)).surface_at(5.0);
    let query = surface.query().shortest_wavelength(f64::INFINITY);
    for position in &COURSE[..4] {
        assert_under(0.03, query.height(flat(*position)).unwrap() - position[1], "metres from a point's level");
    }
    let breaking = |point: DVec2| query.sample(point).unwrap().breaking;
    assert!(breaking(dvec2(3.0, -125.0)) > 0.9 && breaking(dvec2(0.0, -192.0)) < 0.05);
    let hit = surface.query().raycast(dvec3(-17.0, 24.0, -125.0), dvec3(1.0, -1.0, 0.0), f64::INFINITY).unwrap();
    assert_eq!(hit.sample.body.index(), 2);
    assert_under(0.001, hit.position.y - surface.height(hit.position.xz()).unwrap(), "metres from a ray's hit");
}

#[test]
fn ripples_travel_with_the_current() {
    const TIME: f64 = 9.0;
    let [slow, fast] = [1.0, 3.0].map(|speed| {
        let points = scatter(200, 8.0, dvec2(50.0 + speed * TIME, 0.0));
        heights(&straight(0.0, Some(speed)).surface_at(TIME), &points)
    });
    assert!(rms(slow.iter().copied()) > 0.005);
    assert_under(1e-4, largest(differences(&slow, &fast)), "metres between the same water in two currents");
}

#[test]
fn the_current_follows_mannings_formula_and_the_surface() {
    let surface = straight(2.0, None).surface_at(0.0);
    let query = surface.query().shortest_wavelength(f64::INFINITY);
    let [middle, side] = [0.0, 4.5].map(|z| query.sample(dvec2(100.0, z)).unwrap());
    // A depth of 1 m, a slope of 0.01 and a roughness of 0.04.
    assert_within(1e-6, middle.velocity.x, 2.5, "speed in the middle");
    assert_under(1e-9, middle.velocity.dot(middle.normal), "speed through the surface");
    assert!(side.velocity.x < middle.velocity.x && side.velocity.z < 0.0);
    assert_eq!(query.sample(dvec2(100.0, 5.1)), None);
}
