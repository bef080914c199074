//! What touches the water, the ground and other floats.

use std::f64::consts::PI;

use neaptide_sim::buoyancy::{Ball, Contact, FloatingBody, Hull, Method, Motion, Track, Weight};
use neaptide_sim::glam::{DQuat, DVec2, DVec3, dvec2, dvec3};
use neaptide_sim::{BodySettings, RiverPoint, Surface, Waves, World};

use crate::common::bed;

const DT: f64 = 1.0 / 60.0;

fn calm(ground: Option<&dyn Fn(DVec2) -> f64>) -> Surface {
    let mut world = World::new(1);
    world.add(&BodySettings::ocean().with_waves(Waves::wind(0.0))).unwrap();
    world.set_bed(ground.map(|ground| bed(dvec2(-50.0, -50.0), 0.5, [201, 201], ground))).unwrap();
    world.surface_at(0.0)
}

fn cuboid(size: DVec3, density: f64) -> FloatingBody {
    FloatingBody::new(Hull::cuboid(size).unwrap(), Weight::Density(density), Method::Hull).unwrap()
}

fn run(body: &mut FloatingBody, motion: &mut Motion, surface: &Surface, seconds: u32) {
    (0..60 * seconds).for_each(|_| _ = Track::default().step(body, motion, surface, DT));
}

#[test]
fn a_contact_has_a_caps_volume_and_the_current() {
    let mut world = World::new(1);
    let course = [-50.0, 50.0].map(|x| RiverPoint::new([x, 0.0, 0.0], 20.0));
    world.add(&BodySettings::river(course).with_waves(Waves::wind(0.0))).unwrap();
    let surface = world.surface_at(0.0);
    let contact = Contact::default().next(&surface, &[Ball::new(DVec3::Y * 0.25, 0.5), Ball::new(DVec3::Y * 9.0, 0.5)]);
    let cap = PI * 0.25 * 0.25 * (1.5 - 0.25) / 3.0;
    assert!((contact.depth - 0.25).abs() < 1e-6 && (contact.immersion - cap / (PI / 3.0)).abs() < 1e-6);
    assert!(contact.flow.x > 0.1 && contact.flow.distance(surface.sample(DVec2::ZERO).unwrap().velocity) < 1e-9);
}

#[test]
fn it_enters_and_leaves_once_and_then_dries() {
    let mut world = World::new(1);
    world.add(&BodySettings::ocean().with_waves(Waves::wind(0.0))).unwrap();
    let (mut contact, mut events) = (Contact::default(), Vec::new());
    for (time, y) in (0..).zip([2.0, 0.49, 0.52, 0.0, 0.52, 3.0]) {
        contact = contact.next(&world.surface_at(f64::from(time) / 10.0), &[Ball::new(DVec3::Y * y, 0.5)]);
        events.push((contact.has_entered, contact.has_left));
    }
    assert_eq!(events.iter().map(|it| u8::from(it.0) + 2 * u8::from(it.1)).collect::<Vec<_>>(), [0, 1, 0, 0, 0, 2]);
    assert!(contact.wetness > 0.99 && (contact.wet_height - 3.0).abs() < 0.02);
    assert_eq!(contact.next(&world.surface_at(31.0), &[Ball::new(DVec3::Y * 3.0, 0.5)]).wetness, 0.0);
}

#[test]
fn balls_fill_a_rod_a_plank_and_a_cube() {
    for (size, count) in
        [(dvec3(0.1, 0.6, 0.1), 6), (dvec3(3.0, 0.02, 0.1), 8), (DVec3::ONE, 1), (dvec3(1.0, 1.0, 0.1), 9)]
    {
        let balls: Vec<_> = Ball::filling(-size / 2.0, size / 2.0).collect();
        let volume: f64 = balls.iter().map(|it| 4.0 / 3.0 * PI * it.radius.powi(3)).sum();
        assert!(balls.len() == count && (volume / size.element_product() - PI / 6.0).abs() < 1e-9, "{size}");
        assert!(balls.iter().map(|it| it.centre).sum::<DVec3>().length() < 1e-9);
    }
}

#[test]
fn a_boat_runs_aground_where_its_bow_meets_the_beach_and_a_stone_lies_on_the_bed() {
    let surface = calm(Some(&|at| 0.1 * at.x));
    let (mut boat, mut motion) = (cuboid(dvec3(6.0, 1.0, 2.0), 512.5), Motion::at(DVec3::X * -9.0, DQuat::IDENTITY));
    motion.velocity.x = 1.0;
    run(&mut boat, &mut motion, &surface, 30);
    // It draws 0.5 m, so its bow touches at x = -5, and rides up a little.
    assert!((-8.0..-6.0).contains(&motion.position.x) && motion.velocity.length() < 0.05, "{motion:?}");

    let (mut stone, mut motion) = (cuboid(DVec3::ONE, 2600.0), Motion::at(dvec3(-30.0, 1.0, 0.0), DQuat::IDENTITY));
    run(&mut stone, &mut motion, &surface, 10);
    let over = motion.position.y - 0.1 * motion.position.x;
    assert!((over - 0.5).abs() < 0.02 && (motion.position.x + 30.0).abs() < 0.5, "{motion:?}");
}

#[test]
fn a_crate_stays_on_a_slope_that_friction_holds_and_slides_down_a_steeper_one() {
    let slid = |slope: f64| {
        let surface = calm(Some(&|at| 30.0 + slope * at.x));
        let tilt = DQuat::from_xyzw(0.0, 0.0, (slope.atan() / 2.0).sin(), (slope.atan() / 2.0).cos());
        let (mut body, mut motion) =
            (cuboid(dvec3(1.0, 0.5, 1.0), 500.0), Motion::at(DVec3::Y * 30.0 + tilt * DVec3::Y * 0.25, tilt));
        run(&mut body, &mut motion, &surface, 4);
        -motion.position.x
    };
    assert!(slid(0.2).abs() < 0.06 && slid(0.8) > 5.0, "{} and {}", slid(0.2), slid(0.8));
}

#[test]
fn a_quay_stops_a_boat_and_does_not_lift_it() {
    let surface = calm(Some(&|at| if at.x > 0.0 { 2.0 } else { -4.0 }));
    let (mut boat, mut motion) = (cuboid(dvec3(6.0, 1.0, 2.0), 512.5), Motion::at(DVec3::X * -12.0, DQuat::IDENTITY));
    (boat.helm.throttle, boat.helm.top_speed) = (1.0, 3.0);
    run(&mut boat, &mut motion, &surface, 15);
    assert!(motion.position.x < -2.5 && motion.position.y.abs() < 0.2, "{motion:?}");
}

#[test]
fn floats_keep_their_momentum_and_do_not_pass_through_each_other() {
    let (surface, mut bodies) =
        (calm(None), [cuboid(dvec3(6.0, 1.0, 2.0), 500.0), cuboid(dvec3(3.0, 1.0, 1.0), 500.0)]);
    let across = DQuat::from_xyzw(0.0, 0.5f64.sqrt(), 0.0, 0.5f64.sqrt());
    let start = [Motion::default().moving(DVec3::X * 2.0, DVec3::ZERO), Motion::at(DVec3::X * 3.4, across)];
    let [mut first, mut second] = start;
    assert!(bodies[0].collide(&mut first, &bodies[1], &mut second));
    assert!(
        (4.0 * first.velocity + second.velocity).distance(DVec3::X * 8.0) < 1e-9
            && second.velocity.x > first.velocity.x
    );
    assert!((second.position.x - first.position.x - 3.5).abs() < 1e-9 && second.angular_velocity.length() < 1e-9);

    let [mut first, mut second] = [Motion::default(), Motion::at(DVec3::X * 9.0, across)];
    bodies[0].helm.throttle = 1.0;
    for _ in 0..600 {
        bodies[0].step(&surface, &mut first, DT);
        bodies[1].step(&surface, &mut second, DT);
        bodies[0].collide(&mut first, &bodies[1], &mut second);
        let seen = first.rotation.conjugate() * (second.position - first.position);
        assert!(seen.x > 3.4 || seen.z.abs() > 1.4 || seen.y.abs() > 0.9, "{seen}");
    }
    assert!(second.position.distance(DVec3::X * 9.0) > 1.0);
}

#[test]
fn an_open_boat_floods_only_when_water_comes_over_its_side() {
    let surface = calm(None);
    let end = |flooded: Option<f64>, start: Motion| {
        let (mut boat, mut motion) = (cuboid(dvec3(4.0, 0.6, 1.5), 200.0), start);
        boat.flooded = flooded;
        run(&mut boat, &mut motion, &surface, 20);
        (boat.flooded, motion.position.y)
    };
    let capsized = Motion::at(DVec3::Y * 0.18, DQuat::from_xyzw(1.0, 0.0, 0.0, 0.0));
    let (dry, closed) = (end(Some(0.0), Motion::at(DVec3::Y * 0.18, DQuat::IDENTITY)), end(None, capsized));
    assert!(dry.0 == Some(0.0) && (dry.1 - 0.183).abs() < 0.01 && (closed.1 - 0.183).abs() < 0.01);
    let sunk = end(Some(0.0), capsized);
    assert!(sunk.0 == Some(1.0) && sunk.1 < -2.0, "{sunk:?}");
    // A tenth of its volume in water sinks it by a tenth of its depth, less what its planks take up.
    let laden = end(Some(0.1), Motion::at(DVec3::Y * 0.18, DQuat::IDENTITY));
    assert!(laden.0 == Some(0.1) && (dry.1 - laden.1 - 0.92 * 0.06).abs() < 0.005, "{laden:?}");
}
