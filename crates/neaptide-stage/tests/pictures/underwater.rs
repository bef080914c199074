//! The view from below the surface.

use glam::DVec3;

use crate::tracer::{INDEX, fresnel};
use crate::{BLACK_MIRROR, Shot, greatest, unlit_box};

/// Each pixel's angle from the zenith in degrees, and its radiance, under flat and all but clear water.
fn looking_up() -> Vec<(f64, f64)> {
    let shot = Shot::new(BLACK_MIRROR)
        .set("water.0.optics.absorption=[0.0001, 0.0001, 0.0001]")
        .seen_from([0.0, -2.0, 0.0], [0.0, 10.0, 0.0], 120.0)
        .sized(256, 256);
    let radiance = shot.radiance();
    let angle = |pixel| shot.pixel_ray(pixel).1.angle_between(DVec3::Y).to_degrees();
    radiance.pixels().map(|(pixel, color)| (angle(pixel), f64::from(color.y))).collect()
}

#[test]
fn snells_window_ends_at_the_critical_angle() {
    let critical = (1.0 / INDEX).asin().to_degrees();
    let (lit, dark): (Vec<_>, Vec<_>) = looking_up().into_iter().partition(|(_, radiance)| *radiance > 0.2);
    let (last_lit, first_dark) = (greatest(lit.iter().map(|it| it.0)), -greatest(dark.iter().map(|it| -it.0)));
    println!("the window's edge lies at {first_dark:.2} to {last_lit:.2} degrees, against {critical:.2}");
    assert!((last_lit - critical).abs() < 1.0 && (first_dark - critical).abs() < 1.0);
}

#[test]
fn the_window_passes_what_fresnel_says_and_none_outside_it() {
    // At the edge itself, radiance changes too fast for a pixel to stand for its centre.
    let clear_of_the_edge = looking_up().into_iter().filter(|(angle, _)| !(46.0..51.0).contains(angle));
    let worst = greatest(clear_of_the_edge.map(|(angle, radiance)| {
        (radiance / (INDEX * INDEX) - (1.0 - fresnel(angle.to_radians().cos(), INDEX))).abs()
    }));
    println!("the share that passes is at worst {worst:.4} from Fresnel's");
    assert!(worst < 0.03, "{worst}");
}

#[test]
fn visibility_is_the_path_that_leaves_two_percent_of_the_contrast() {
    for visibility in [8.0, 30.0] {
        let [white, black] = [1.0, 0.0].map(|grey| {
            let board = unlit_box([4.0, 4.0, 0.1], [0.0, -5.0, -visibility - 0.05], [grey; 3]);
            let optics = format!("color = [0.02, 0.2, 0.25], visibility = {visibility}, downwelling = false");
            Shot::new(&format!("{BLACK_MIRROR}{board}"))
                .set(&format!("water.0.optics={{ {optics} }}"))
                .seen_from([0.0, -5.0, 0.0], [0.0, -5.0, -10.0], 20.0)
                .sized(65, 65)
                .radiance()
                .middle()
        });
        let contrast = (white - black).max_element();
        println!("a visibility of {visibility} m leaves {:.2}% at that distance", 100.0 * contrast);
        assert!((contrast / 0.02 - 1.0).abs() < 0.1, "{contrast} at {visibility} m");
    }
}
