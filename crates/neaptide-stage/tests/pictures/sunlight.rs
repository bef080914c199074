//! Sunlight in the water: caustics and shadows.

use glam::DVec3;

use crate::{Shot, greatest, mean, unlit_box};

/// The sun is well away from the line of sight. Along its own rays, the waves would magnify what they also light.
fn lagoon(depth: f64) -> Shot {
    let sky = "[sky]\nsun_elevation_deg = 50\n";
    let water = "[[water]]\npreset = 'tropical'\nreflection = 'sky'\nwaves = { wind_speed = 3, fetch_km = 2 }\n";
    let bed =
        format!("[[object]]\nshape = 'box'\nbed = false\nsize = [60, 1, 60]\nposition = [0, {}, 0]\n", -depth - 0.5);
    Shot::new(&format!("{sky}{water}{bed}")).seen_from_above(0.0, 5.0, 40.0)
}

#[test]
fn caustics_only_move_light() {
    let figures = [0.5, 2.0, 6.0].map(|depth| {
        let shot = lagoon(depth).set("render.layer=caustics");
        let frames = shot.film([0.0, 3.1, 7.7, 12.3].map(|time| (time, shot.size)));
        let factors: Vec<f64> = frames.iter().flat_map(|frame| frame.greens()).collect();
        let average = mean(factors.iter().copied());
        let deviation = mean(factors.iter().map(|factor| (factor - average).powi(2))).sqrt();
        println!("{depth} m down: a mean of {average:.3}, and a standard deviation of {deviation:.3}");
        (average, deviation)
    });
    assert!(figures.iter().all(|(average, _)| (average - 1.0).abs() < 0.05), "{figures:?}");
    assert!(figures[1].1 > 0.15, "ripples focus no light 2 m down");
}

#[test]
fn flat_water_casts_no_caustics() {
    let shot = lagoon(2.0).set("water.0.waves.wind_speed=0").set("render.layer=caustics");
    let worst = greatest(shot.radiance().greens().map(|factor| (factor - 1.0).abs()));
    assert!(worst < 0.02, "{worst}");
}

#[test]
fn caustics_are_absent_in_shadow() {
    let changes = |shot: &Shot| -> Vec<f64> {
        let [with, without] = [true, false].map(|on| shot.set(&format!("render.caustics={on}")).radiance());
        with.greens().zip(without.greens()).map(|(a, b)| (a / b - 1.0).abs()).collect()
    };
    let open = lagoon(2.0);
    // The roof is over the camera, and wide enough to shade all that is in view along straight or refracted rays.
    let roofed = open.set("object.1={ shape = 'box', bed = false, size = [40, 0.2, 40], position = [0, 6, 0] }");
    let (sunlit, shaded) = (mean(changes(&open)), greatest(changes(&roofed)));
    println!(
        "caustics change a sunlit bed by {:.1}%, and a shaded one by at most {:.2}%",
        100.0 * sunlit,
        100.0 * shaded
    );
    assert!(sunlit > 0.05 && shaded < 0.01, "{sunlit} and {shaded}");
}

#[test]
fn a_shadow_darkens_the_waters_own_colour() {
    let water = "[[water]]\npreset = 'north-sea'\nwaves = { wind_speed = 0 }\n";
    let shot = Shot::new(&format!("{water}{}", unlit_box([5.0, 0.2, 5.0], [0.0, 5.0, 0.0], [1.0; 3])))
        .set("sky={ sun_elevation_deg = 45, sun_bearing_deg = 90 }")
        .set("camera.position=[0, 15, 20]")
        .set("render.layer=refraction");
    let (shaded, open) = (shot.radiance(), shot.set("object=[]").radiance());
    let [west, east] = [-5.0, 5.0].map(|x| shot.project(DVec3::X * x)).map(|at| shaded.at(at).y / open.at(at).y);
    println!("the water keeps {:.0}% of its colour in the shadow, and {:.0}% beside it", 100.0 * west, 100.0 * east);
    assert!((0.05..0.85).contains(&west) && (east - 1.0).abs() < 0.02, "{west} and {east}");
}

#[test]
fn a_shadow_puts_out_the_glitter() {
    // The roof is over the camera, and shades all the water in view.
    let roof = unlit_box([40.0, 0.2, 40.0], [0.0, 6.0, 0.0], [1.0; 3]);
    let shot = Shot::new(&format!("[[water]]\nreflection = 'sky'\nwaves = {{ wind_speed = 3 }}\n{roof}"))
        .set("sky.sun_elevation_deg=80")
        .set("render.layer=glitter")
        .seen_from_above(0.0, 5.0, 60.0)
        .sized(64, 64);
    let (shaded, open) = (mean(shot.radiance().greens()), mean(shot.set("object=[]").radiance().greens()));
    println!("the glitter's mean radiance is {open:.4} in the open, and {shaded:.6} in shadow");
    assert!(open > 0.0 && shaded < 0.001 * open, "{shaded} and {open}");
}
