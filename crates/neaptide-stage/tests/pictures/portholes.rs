//! The view out of a hull, and out of one body of water toward another.

use glam::{DVec3, Vec3};

use crate::{BLACK_MIRROR, Shot, unlit_box};

const ABSORPTION: DVec3 = DVec3::new(0.3, 0.1, 0.05);
const HALF_SIDE: f64 = 3.0;

/// A mask that reaches 3 m each way from the origin, with no walls to see, in water that only absorbs.
fn glass_cabin(others: &str) -> Shot {
    let mask = unlit_box([2.0 * HALF_SIDE; 3], [0.0; 3], [0.0; 3]);
    Shot::new(&format!("{BLACK_MIRROR}{mask}mask = true\n{others}"))
        .set(&format!("water.0.optics.absorption={:?}", ABSORPTION.to_array()))
        .set("water.0.reflection=sky")
        .sized(64, 96)
}

#[test]
fn a_window_shows_sky_above_the_waterline_and_water_under_it_wherever_the_eye_is() {
    for eye in [-2.0, -0.1, 0.1, 2.0] {
        let shot = glass_cabin("").seen_from([0.0, eye, 0.0], [0.0, 0.0, -HALF_SIDE], 60.0);
        let (mut sky, mut water) = (0, 0);
        for (pixel, color) in shot.radiance().pixels() {
            let (start, way) = shot.pixel_ray(pixel);
            let leaves = start.y + way.y * (-HALF_SIDE - start.z) / way.z;
            // The meniscus lies between them.
            if leaves > 0.1 && way.y > 0.0 {
                sky += 1;
                assert!(color.abs_diff_eq(Vec3::ONE, 0.01), "from {eye} m, {pixel} is {color} and not sky");
            } else if leaves < -0.1 && way.y < 0.0 {
                water += 1;
                assert!(color.max_element() < 0.01, "from {eye} m, {pixel} is {color} and not deep water");
            }
        }
        assert!(sky + water > 2500, "from {eye} m: {sky} and {water} pixels");
    }
}

#[test]
fn the_air_in_a_cabin_dims_nothing() {
    let wall = unlit_box([40.0, 20.0, 1.0], [0.0, -10.0, -7.5], [1.0; 3]);
    for eye in [-2.0, 1.0] {
        let shot = glass_cabin(&wall).seen_from([0.0, eye, 0.0], [0.0, -2.0, -HALF_SIDE], 2.0);
        let path = 4.0 * (2.0 + eye).hypot(HALF_SIDE) / HALF_SIDE;
        let error = (shot.radiance().middle().as_dvec3() / (-ABSORPTION * path).exp() - 1.0).abs().max_element();
        println!("from {eye} m: {:.1}% from Beer-Lambert over {path:.2} m", 100.0 * error);
        assert!(error < 0.03);
    }
}

#[test]
fn another_body_is_fogged_by_the_water_that_it_is_seen_through() {
    let optics = format!("optics = {{ absorption = {:?}, scattering = [0, 0, 0] }}", ABSORPTION.to_array());
    let pool = "kind = 'lake'\nlevel = 5\noutline = [[-50, -50], [50, -50], [50, 50], [-50, 50]]";
    let river =
        "kind = 'river'\ncourse = [{ position = [0, 5, 60], width = 40 }, { position = [0, 5, -60], width = 40 }]";
    let below = Shot::new(BLACK_MIRROR).set("water.0.reflection=sky").seen_from([0.0, 4.0, 0.0], [0.0, 0.0, -8.0], 2.0);
    let truth = below.radiance().middle().as_dvec3() * (-ABSORPTION * 4f64.hypot(8.0)).exp();
    for upper in [pool, river] {
        let both = Shot::new(&format!("{BLACK_MIRROR}[[water]]\n{upper}\n{optics}\nwaves = {{ wind_speed = 0 }}"));
        let shot = both.set("water.0.reflection=sky").seen_from([0.0, 4.0, 0.0], [0.0, 0.0, -8.0], 2.0);
        let error = (shot.radiance().middle().as_dvec3() / truth - 1.0).abs().max_element();
        println!("{:.1}% from Beer-Lambert", 100.0 * error);
        assert!(error < 0.05, "{upper}");
    }
}
