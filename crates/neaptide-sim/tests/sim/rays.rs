//! Ray casts against a fine march and against plane geometry.

use neaptide_sim::glam::{DVec2, DVec3, Vec3Swizzles, dvec3};
use neaptide_sim::{BodySettings, Waves};

use crate::common::*;

#[test]
fn a_ray_stops_at_its_first_crossing_from_above_or_below() {
    const MARCH_STEP: f64 = 0.02;
    let surface = rough_sea().surface_at(9.0);
    let clearance = |point: DVec3| point.y - surface.height(point.xz()).unwrap();
    for (centre, side) in [(DVec2::ZERO, 1f64), (DVec2::ZERO, -1.0), (FAR_AWAY, 1.0)] {
        let (mut misses, mut overshoots) = (Vec::new(), Vec::new());
        for (index, start) in scatter(100, 2000.0, centre).into_iter().enumerate() {
            let (heading, dip) = (DVec2::from_angle(index as f64), [0.02, 0.1, 0.5, 2.0, 100.0][index % 5]);
            let (origin, direction) = (dvec3(start.x, 7.0 * side, start.y), dvec3(heading.x, -dip * side, heading.y));
            let hit = surface.query().raycast(origin, direction, f64::INFINITY).unwrap();
            let at = |distance: f64| origin + direction.normalize() * distance;
            assert!(hit.position.distance(at(hit.distance)) < 1e-6);
            assert_eq!(Some(hit.sample), surface.sample(hit.position.xz()));
            misses.push(clearance(hit.position));
            let march = (0..(hit.distance / MARCH_STEP) as u32).map(|step| at(f64::from(step) * MARCH_STEP));
            overshoots.push(largest(march.map(|point| (side * clearance(point)).min(0.0))));
        }
        assert_under(0.001, largest(misses), "metres between a hit and the surface");
        assert_under(0.005, largest(overshoots), "metres through the surface before a hit");
    }
}

#[test]
fn a_ray_that_cannot_reach_the_water_misses() {
    let (surface, origin) = (rough_sea().surface_at(9.0), DVec3::Y * 20.0);
    let query = surface.query();
    for direction in [DVec3::Y, DVec3::X, dvec3(1.0, 0.01, 0.0), DVec3::ZERO] {
        assert_eq!(query.raycast(origin, direction, f64::INFINITY), None, "{direction}");
    }
    let drop = origin.y - surface.height(DVec2::ZERO).unwrap();
    for limit in [drop - 0.01, 0.0, -1.0, f64::NAN] {
        assert_eq!(query.raycast(origin, DVec3::NEG_Y, limit), None, "{limit}");
    }
    assert_within(1e-6, query.raycast(origin, DVec3::NEG_Y, drop + 0.01).unwrap().distance, drop, "straight down");
}

#[test]
fn a_ray_meets_a_concave_lake_only_inside_its_outline() {
    let sea = BodySettings::ocean().with_waves(Waves::wind(0.0));
    let origin = dvec3(-80.0, 60.0, 10.0);
    // A flat lake is a plane. Ripples move a hit along the ray by a few of their heights.
    for (wind, tolerance) in [(0.0, 1e-6), (2.0, 0.01)] {
        let lake = BodySettings::lake(50.0, HORSESHOE).with_waves(Waves::wind(wind));
        let surface = world(1, &[sea.clone(), lake]).surface_at(1.0);
        for (x, in_lake) in [(-60.0, false), (-30.0, true), (0.0, false), (30.0, true), (70.0, false)] {
            let direction = dvec3(x, 50.0, 10.0) - origin;
            let hit = surface.query().raycast(origin, direction, f64::INFINITY).unwrap();
            assert_eq!(hit.sample.body.index(), u32::from(in_lake), "aimed at x = {x}");
            let truth = direction.length() * if in_lake { 1.0 } else { 6.0 };
            assert_within(tolerance, hit.distance, truth, &format!("aimed at x = {x} in a wind of {wind} m/s"));
        }
        let from_below = surface.query().raycast(dvec3(30.0, 20.0, 0.0), DVec3::Y, 100.0).unwrap();
        assert_within(tolerance, from_below.distance, 30.0, "from below");
    }
}
