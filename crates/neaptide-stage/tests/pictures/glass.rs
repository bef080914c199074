//! Transparent objects on either side of the surface.

use std::path::PathBuf;
use std::sync::LazyLock;

use glam::{DVec3, Vec3};
use serde_json::json;

use crate::ball::write_ball;
use crate::{BLACK_MIRROR, Shot, mean, unlit_box};

static BALL: LazyLock<PathBuf> = LazyLock::new(|| {
    write_ball("glass", json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 0.5] } }))
});

/// The ball is the first object, in flat water that only absorbs.
fn ball_in_water(others: &str) -> Shot {
    Shot::new(&format!("{BLACK_MIRROR}[[object]]\nmodel = {:?}\nunlit = true\n{others}", *BALL))
        .set("water.0.reflection=sky")
}

/// The heights of the eye and of the ball.
fn cases() -> impl Iterator<Item = (f64, f64)> {
    [-7.0, 7.0].into_iter().flat_map(|eye| [-2.0, 0.0, 2.0].map(|height| (eye, height)))
}

#[test]
fn a_glass_ball_shows_under_in_and_over_the_surface_from_both_sides() {
    let bed = unlit_box([100.0, 1.0, 100.0], [0.0, -9.0, 0.0], [0.0; 3]);
    let clear = ball_in_water(&bed)
        .set("object.0.color=[1, 0, 0]")
        .set("water.0.optics.absorption=[0.01, 0.01, 0.01]")
        .sized(96, 96);
    // All but the ball is grey.
    let red = |shot: &Shot| mean(shot.radiance().pixels().map(|(_, color)| f64::from(color.x - color.y)));
    let mut shares = Vec::new();
    for (eye, height) in cases() {
        let shot = clear.set(&format!("object.0.position=[0, {height}, 0]"));
        let shot = shot.seen_from([0.0, eye, 2.0], [0.0, height, 0.0], 40.0);
        let share = red(&shot) / red(&shot.set("water=[]"));
        println!("a ball at {height} m, from {eye} m: {share:.2} of its light with no water");
        shares.push(share);
    }
    // The water takes up to a fifth, and the view from below multiplies radiance by at most n².
    assert!(shares.iter().all(|share| (0.6..2.0).contains(share)), "{shares:?}");
}

#[test]
fn glass_with_no_bed_behind_it_is_dimmed_by_its_own_path() {
    // Blue passes untouched, and so measures what the surface and the ball's alpha take.
    const ABSORPTION: DVec3 = DVec3::new(0.3, 0.1, 0.0001);
    let dark = ball_in_water("")
        .set("sky.radiance=[0, 0, 0]")
        .set(&format!("water.0.optics.absorption={:?}", ABSORPTION.to_array()))
        .set("water.0.optics.downwelling=false")
        .sized(33, 33);
    for (eye, height) in cases() {
        let shot = dark.set(&format!("object.0.position=[0, {height}, 0]"));
        let seen = shot.seen_from([0.0, eye, 0.0], [0.0, height, 0.0], 10.0).radiance().middle().as_dvec3();
        let nearest = height + eye.signum();
        let path = (nearest.min(0.0) - eye.min(0.0)).abs();
        let error = (seen / seen.z / (-ABSORPTION * path).exp() - 1.0).abs().max_element();
        println!("a ball at {height} m, from {eye} m: {:.1}% from Beer-Lambert over {path} m", 100.0 * error);
        assert!((0.45..0.9).contains(&seen.z) && error < 0.05, "{seen}");
    }
}

#[test]
fn glass_under_water_is_hidden_by_what_is_opaque_in_front_of_it() {
    let lid = unlit_box([4.0, 0.1, 4.0], [0.0, -0.5, 0.0], [0.0; 3]);
    let shot = ball_in_water(&lid).set("object.0.position=[0, -2, 0]").set("sky.radiance=[0, 0, 0]");
    let shot = shot.seen_from_above(0.0, 7.0, 10.0).sized(33, 33);
    assert_eq!(shot.radiance().middle(), Vec3::ZERO);
    assert!(shot.set("object.1.position=[0, -4, 0]").radiance().middle().y > 0.02);
    // With no water in view, the opaque depth of the frame before must not be used.
    assert_eq!(shot.set("water=[]").radiance().middle(), Vec3::ZERO);
}

#[test]
fn a_mirror_shows_the_glass_above_its_plane_alone() {
    // The ball is over or under a second lake, which is higher than the camera.
    let shot = ball_in_water("[[water]]\nkind = 'lake'\nlevel = 5\noutline = [[-2, -12], [2, -12], [2, -8], [-2, -8]]")
        .set("object.0.color=[1, 0, 0]")
        .set("sky.radiance=[0.1, 0.1, 0.1]")
        .set("water.0.reflection=planar")
        .set("render.layer=mirror");
    let [over, under] = [8.0, -2.0]
        .map(|height: f64| shot.set(&format!("object.0.position=[0, {height}, -10]")).radiance().red_pixels().len());
    println!("the mirror has {over} pixels of a ball over its plane, and {under} of one under it");
    assert!(over > 60 && under == 0);
}
