//! Any settings that are accepted, on any clock, give finite water and finite forces.

use neaptide_sim::buoyancy::{FloatingBody, Hull, Method, Motion, Weight};
use neaptide_sim::glam::{DQuat, DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use neaptide_sim::{BodySettings, RiverPoint, Sample, Surface, Swell, Waves, WeatherChange, World};

use crate::common::*;
use crate::dice::{Dice, for_each_case};

const HOUR: f64 = 3600.0;

fn height_and_period(dice: &mut Dice) -> (f64, f64) {
    let period = dice.magnitude(0.2, 30.0);
    // Just under the height at which waves of this period break.
    (dice.between(0.0, (0.22 * period * period).min(30.0)), period)
}

fn any_waves(dice: &mut Dice) -> Waves {
    let (height, period) = height_and_period(dice);
    let mut waves = match dice.pick(&[0, 1, 2]) {
        0 => Waves::wind(dice.between(0.0, 70.0)).with_fetch_km(dice.magnitude(0.001, 20_000.0)),
        1 => Waves::beaufort(dice.between(0.0, 12.0)),
        _ => Waves::height_and_period(height, period),
    };
    waves.peak_enhancement = dice.sometimes(|dice| dice.between(1.0, 10.0));
    waves.choppiness = dice.sometimes(|dice| dice.between(0.0, 2.0));
    waves.swell = dice.sometimes(height_and_period).map(|(height, period)| vec![Swell::new(height, period, 10.0)]);
    waves.coming_from(dice.between(-720.0, 720.0))
}

/// One body, and a point at its mean level that it covers.
fn any_world(dice: &mut Dice) -> (World, DVec3) {
    let (centre, level) = (dice.pick(&[DVec2::ZERO, FAR_AWAY]), dice.pick(&[0.0, -430.0, 9000.0]));
    let size = dice.magnitude(10.0, 2000.0);
    let mut world = World::new(dice.pick(&[0, 7, u64::MAX]));
    let mut body = match dice.pick(&["ocean", "coast", "lake", "river"]) {
        "lake" => {
            let corners = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), DVec2::Y];
            BodySettings::lake(level, corners.map(|corner| (centre + corner * size).to_array()))
        }
        "river" => {
            let (fall, width) = (dice.between(0.0, size / 2.0), dice.magnitude(0.2, size));
            let end = |side: f64| RiverPoint::new([centre.x + side * size, level - side * fall, centre.y], width);
            BodySettings::river([end(-1.0), end(1.0)])
        }
        kind => {
            let slope = dice.magnitude(0.001, 2.0);
            let beach = bed(centre - size, size / 8.0, [17, 17], |at| level - 1.0 + slope * (at - centre).x);
            world.set_bed((kind == "coast").then_some(beach)).unwrap();
            let mut ocean = BodySettings::ocean();
            ocean.level = level;
            ocean
        }
    };
    body.waves = any_waves(dice);
    body.waves.depth = dice.sometimes(|dice| dice.magnitude(0.1, 12_000.0));
    body.weather.extend(dice.sometimes(|dice| WeatherChange::new(0.0, dice.magnitude(0.001, 1e5), any_waves(dice))));
    println!("{}", serde_json::to_string(&body).unwrap());
    world.add(&body).unwrap();
    (world, dvec3(centre.x, level, centre.y))
}

/// A clock may tick, stop, jump or run backwards.
fn any_step(dice: &mut Dice) -> f64 {
    dice.pick(&[1.0 / 240.0, 1.0 / 60.0, 1.0 / 15.0, 1.0, 0.0, 1e-9, -1.0 / 60.0, HOUR, -HOUR, THIRTY_DAYS])
}

fn any_vector(dice: &mut Dice, reach: f64) -> DVec3 {
    DVec3::from([(); 3].map(|()| dice.between(-reach, reach)))
}

#[track_caller]
fn assert_sound(water: Sample) {
    let is_finite = water.height.is_finite() && water.velocity.is_finite();
    assert!(is_finite && water.normal.is_normalized() && (0.0..=1.0).contains(&water.breaking), "{water:?}");
}

#[test]
fn any_water_on_any_clock_is_finite_and_keeps_nothing_of_its_past() {
    for_each_case(24, |dice| {
        let (world, centre) = any_world(dice);
        let (mut surface, mut time) = (Surface::default(), 0.0);
        for _ in 0..6 {
            time += any_step(dice);
            surface.advance(&world, time);
            let points = scatter(64, dice.magnitude(0.1, 3000.0), centre.xz());
            let query = surface.query().depth(dice.pick(&[0.0, 0.5, 1e4]));
            let query = query.shortest_wavelength(dice.pick(&[0.0, 3.0, 1e4]));
            assert_sound(query.sample(centre.xz()).unwrap());
            query.samples(&points).flatten().for_each(assert_sound);
            assert!(query.heights(&points).flatten().all(f64::is_finite));
            for direction in [DVec3::X, DVec3::Y, DVec3::NEG_Y, any_vector(dice, 1.0)] {
                if let Some(hit) = query.raycast(centre + DVec3::Y * dice.pick(&[0.0, -2.0, 20.0]), direction, 30.0) {
                    assert!(hit.position.is_finite() && (0.0..=30.0).contains(&hit.distance), "{hit:?}");
                    assert_sound(hit.sample);
                }
            }
        }
        assert_eq!(surface.sample(centre.xz()), world.surface_at(time).sample(centre.xz()));
    });
}

#[test]
fn any_body_at_any_step_has_finite_forces() {
    for_each_case(24, |dice| {
        let (world, centre) = any_world(dice);
        let size = (any_vector(dice, 0.4) + 0.6) * dice.magnitude(0.1, 300.0);
        let hull = if dice.pick(&[true, false]) { Hull::cuboid(size) } else { Hull::ellipsoid(size) };
        let weight = Weight::Density(dice.magnitude(1.0, 20_000.0));
        let method = dice.pick(&[Method::Hull, Method::PROBES, Method::Probes(4)]);
        let mut body = FloatingBody::new(hull.unwrap(), weight, method).unwrap();
        (body.helm.throttle, body.helm.rudder) = (dice.between(-1.0, 1.0), dice.between(-1.0, 1.0));
        let rotation = DQuat::from_scaled_axis(dice.sometimes(|dice| any_vector(dice, 3.0)).unwrap_or_default());
        let place = Motion::at(centre + DVec3::Y * size.y * dice.pick(&[0.0, 0.5, -0.5, -3.0]), rotation);
        body.moor(dice.sometimes(|_| place));
        let mut motion = place.moving(any_vector(dice, 20.0), any_vector(dice, 3.0));
        let (mut surface, mut time) = (Surface::default(), 0.0);
        for _ in 0..12 {
            let dt = any_step(dice);
            surface.advance(&world, time);
            let forces = body.step(&surface, &mut motion, dt);
            let vectors = [forces.force, forces.torque, motion.position, motion.velocity, motion.angular_velocity];
            let is_finite = vectors.iter().all(|vector| vector.is_finite()) && motion.rotation.is_normalized();
            assert!(is_finite && forces.draft >= 0.0, "{size} m, {weight:?}, {dt} s: {forces:?}, {motion:?}");
            time += dt;
        }
    });
}

#[test]
fn a_barge_rides_on_after_its_clock_skips_an_hour_either_way() {
    const DT: f64 = 1.0 / 30.0;
    let (world, mut surface, mut motion) = (rough_sea(), Surface::default(), Motion::default());
    let hull = Hull::cuboid(dvec3(10.0, 2.0, 4.0)).unwrap();
    let mut barge = FloatingBody::new(hull, Weight::Density(500.0), Method::Hull).unwrap();
    for start in [0.0, HOUR, 0.0] {
        let speeds = (0..300).map(|step| {
            surface.advance(&world, start + f64::from(step) * DT);
            barge.step(&surface, &mut motion, DT);
            motion.velocity.length()
        });
        // A fall from this sea's highest crest into its deepest trough, 7 m, would end at 12 m/s.
        assert_under(12.0, largest(speeds), "greatest speed, m/s");
        let water = surface.height(motion.position.xz()).unwrap();
        assert_under(1.0, motion.position.y - water, "metres from the surface after 10 s");
    }
}
