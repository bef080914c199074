//! Which light dims with depth: daylight does, and that of lamps and of glowing things does not.

use std::f64::consts::PI;

use glam::DVec3;
use serde_json::json;

use crate::ball::write_ball;
use crate::{BLACK_MIRROR, Shot, greatest, unlit_box};

const ABSORPTION: DVec3 = DVec3::new(0.3, 0.1, 0.05);
const DEPTHS: [f64; 3] = [6.0, 30.0, 100.0];
const ALBEDO: f64 = 0.5;

/// The camera looks down on a point `depth` metres under, from 3 m over it, in water that only absorbs.
fn dive(objects: &str, depth: f64, sky: f64) -> Shot {
    Shot::new(&format!("{BLACK_MIRROR}{objects}"))
        .set(&format!("water.0.optics.absorption={:?}", ABSORPTION.to_array()))
        .set(&format!("sky.radiance={:?}", [sky; 3]))
        .seen_from([0.0, 3.0 - depth, 0.0], [0.0, -depth, 0.0], 4.0)
        .sized(33, 33)
}

fn after(metres: f64) -> DVec3 {
    (-ABSORPTION * metres).exp()
}

/// The water begins at the near plane.
fn sight(shot: &Shot, depth: f64) -> DVec3 {
    after(shot.ray(shot.size.as_dvec2() / 2.0).0.y.min(0.0) + depth)
}

fn assert_shows(shot: &Shot, truth: DVec3, tolerance: f64, what: &str) {
    let seen = shot.radiance().middle().as_dvec3();
    let error = (seen / truth - 1.0).abs().max_element();
    println!("{what}: {:.1}% from its truth", 100.0 * error);
    assert!(error < tolerance, "{what}: {seen} against {truth}");
}

fn floor(depth: f64) -> String {
    format!(
        "[[object]]\nshape = 'box'\nsize = [9, 1, 9]\nposition = [0, {}, 0]\ncolor = {:?}\n",
        -depth - 0.5,
        [ALBEDO; 3]
    )
}

fn lamp(place: DVec3) -> String {
    format!("[[light]]\nposition = {:?}\nintensity = 20\n", place.to_array())
}

#[test]
fn a_lamps_light_is_dimmed_by_its_own_path_at_any_depth_by_day_and_by_night() {
    // It is aside, so that the floor's gloss adds little.
    let offset = DVec3::new(2.0, 1.5, 0.0);
    for (depth, sky) in DEPTHS.into_iter().flat_map(|depth| [(depth, 0.0), (depth, 1.0)]) {
        let shot = dive(&(floor(depth) + &lamp(offset - DVec3::Y * depth)), depth, sky);
        let lamplight = 20.0 / PI * offset.y / offset.length().powi(3) * after(offset.length());
        let truth = ALBEDO * (lamplight + sky * after(depth)) * sight(&shot, depth);
        assert_shows(&shot, truth, 0.12, &format!("{depth} m under a sky of {sky}"));
    }
}

#[test]
fn a_lamp_in_the_air_is_dimmed_only_under_the_surface() {
    let (depth, offset) = (4.0, DVec3::new(8.0, 8.0, 0.0));
    let shot = dive(&(floor(depth) + &lamp(offset - DVec3::Y * depth)), depth, 0.0);
    let lamplight = 20.0 / PI * offset.y / offset.length().powi(3) * after(offset.length() / 2.0);
    assert_shows(&shot, ALBEDO * lamplight * sight(&shot, depth), 0.12, "half of the way in water");
}

#[test]
fn what_glows_is_as_bright_at_any_depth_and_its_paint_is_not() {
    const GLOW: DVec3 = DVec3::new(0.2, 0.3, 0.1);
    let paint = |alpha: f64| json!({ "baseColorFactor": [ALBEDO, ALBEDO, ALBEDO, alpha], "metallicFactor": 0 });
    let ball = |name: &str, mode: &str, alpha: f64| {
        let material =
            json!({ "alphaMode": mode, "emissiveFactor": GLOW.to_array(), "pbrMetallicRoughness": paint(alpha) });
        format!("model = {:?}", write_ball(name, material))
    };
    let kinds = [
        (format!("shape = 'sphere'\nscale = 2\nunlit = true\ncolor = {:?}", GLOW.to_array()), 0.0, 1.0),
        (ball("glowing", "OPAQUE", 1.0), ALBEDO, 1.0),
        (ball("glowing-cut-out", "MASK", 1.0), ALBEDO, 1.0),
        (ball("glowing-glass", "BLEND", 0.5), ALBEDO, 0.5),
    ];
    for ((kind, albedo, alpha), depth) in kinds.iter().flat_map(|kind| DEPTHS.map(|depth| (kind, depth))) {
        let shot = dive(&format!("[[object]]\n{kind}\nposition = [0, {}, 0]", -depth - 1.0), depth, 1.0);
        let truth = *alpha * (GLOW + *albedo * after(depth)) * sight(&shot, depth);
        assert_shows(&shot, truth, 0.08, &format!("{} at {depth} m", kind.lines().next().unwrap()));
    }
}

#[test]
fn what_glows_shows_through_the_surface_but_not_through_a_lid() {
    let depth = 12.0;
    let globe = unlit_box([2.0; 3], [0.0, -depth - 1.0, 0.0], [0.5; 3]);
    let from_above = dive(&globe, depth, 0.0).seen_from_above(0.0, 5.0, 2.0);
    assert_shows(&from_above, 0.5 * 0.98 * after(depth), 0.02, "from the air");
    let covered = dive(&(floor(depth) + &unlit_box([2.0; 3], [0.0, -depth - 3.0, 0.0], [0.5; 3])), depth, 1.0);
    assert_shows(&covered, ALBEDO * after(depth) * sight(&covered, depth), 0.1, "the lid");
}

#[test]
fn a_lamp_lights_glass_at_any_depth() {
    let paint = json!({ "baseColorFactor": [ALBEDO, ALBEDO, ALBEDO, 0.5], "metallicFactor": 0 });
    let model = write_ball("lit-glass", json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": paint }));
    let offset = DVec3::new(2.0, 1.5, 0.0);
    for depth in DEPTHS {
        let ball = format!("[[object]]\nmodel = {model:?}\nposition = [0, {}, 0]\n", -depth - 1.0);
        let shot = dive(&(ball + &lamp(offset - DVec3::Y * depth)), depth, 0.0);
        let dry = shot.set("water=[]").radiance().middle().as_dvec3();
        assert_shows(&shot, dry * after(offset.length()) * sight(&shot, depth), 0.03, &format!("{depth} m"));
    }
}

#[test]
fn caustics_fall_only_on_faces_that_see_the_sun() {
    // The sun is in the south, which is +z.
    let slab = |size: [f64; 3], y: f64| format!("[[object]]\nshape = 'box'\nsize = {size:?}\nposition = [0, {y}, 0]\n");
    let (deck, wall) = (slab([6.0, 0.02, 6.0], -2.0), slab([6.0, 3.0, 0.02], -2.5));
    let shelf = slab([6.0, 1.5, 0.02], -2.75) + &deck;
    for (face, objects, eye, look_at, is_sunlit) in [
        ("a ceiling", &deck, [0.0, -4.0, 0.0], [0.0, -2.0, 0.0], false),
        ("a floor", &deck, [0.0, -0.8, 0.0], [0.0, -2.0, 0.0], true),
        ("a wall in the shade", &wall, [0.0, -2.5, -2.0], [0.0, -2.5, 0.0], false),
        ("a wall in the sun", &wall, [0.0, -2.5, 2.0], [0.0, -2.5, 0.0], true),
        ("a wall just under a deck", &shelf, [0.0, -2.3, 1.0], [0.0, -2.2, 0.0], false),
    ] {
        let shot = Shot::new(&format!("[[water]]\npreset = 'tropical'\n{objects}"))
            .set("sky={ sun_bearing_deg = 180, sun_elevation_deg = 45 }")
            .set("render.light_shafts=false")
            .seen_from(eye, look_at, 40.0)
            .sized(64, 64);
        let (with, without) = (shot.radiance(), shot.set("render.caustics=false").radiance());
        let change = greatest(with.greens().zip(without.greens()).map(|(with, without)| (with / without - 1.0).abs()));
        println!("caustics change {face} by up to {:.1}%", 100.0 * change);
        assert!(if is_sunlit { change > 0.2 } else { change < 0.005 }, "{face}");
    }
}
