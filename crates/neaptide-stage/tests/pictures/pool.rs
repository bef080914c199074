//! Each way of reflecting, against traced rays, by NVIDIA's FLIP: 0 for equal pictures, and at most 1.

use nv_flip::{DEFAULT_PIXELS_PER_DEGREE, FlipImageRgb8, FlipPool};

use crate::tracer::trace;
use crate::{Radiance, Shot, unlit_box};

/// Under a peak period of 0.77 s even the shortest cascade moves the mesh, so the queries hold every wave that is drawn.
/// Ripples this low imply no wind, which would add roughness of its own.
const WATER: &str = r#"
[sky]
model = "uniform"
radiance = [0.7, 0.8, 1]
[[water]]
kind = "lake"
outline = [[-4.1, -4.1], [4.1, -4.1], [4.1, 4.1], [-4.1, 4.1]]
waves = { significant_height = 0.008, peak_period = 0.75 }
optics = { absorption = [0.34, 0.0565, 0.0092], scattering = [0, 0, 0], downwelling = false }
contact_foam = 0
"#;

fn pool() -> Shot {
    let (wall, line) = ([0.35, 0.2, 0.12], [0.15, 0.2, 0.3]);
    let ball = |size: f64, position, color| unlit_box([size; 3], position, color).replace("'box'", "'sphere'");
    let mut objects = vec![
        unlit_box([9.0, 0.2, 9.0], [0.0, -1.3, 0.0], [0.4; 3]),
        unlit_box([9.0, 2.2, 0.5], [0.0, -0.2, -4.25], wall),
        unlit_box([0.5, 2.2, 9.0], [-4.25, -0.2, 0.0], wall),
        unlit_box([0.5, 2.2, 9.0], [4.25, -0.2, 0.0], wall),
        unlit_box([0.5, 2.6, 0.5], [1.1, 0.1, -1.0], [0.05, 0.4, 0.1]),
        // Above the frame, where only a mirror can find it.
        unlit_box([6.0, 0.5, 0.5], [0.0, 2.8, -3.0], [0.05, 0.05, 0.2]),
        ball(1.0, [-1.2, 0.8, -1.5], [0.8, 0.05, 0.05]),
        ball(0.7, [-0.2, -0.7, 0.3], [0.9, 0.7, 0.1]),
    ];
    for place in (-3..=3).map(f64::from) {
        objects.push(unlit_box([0.12, 0.02, 8.0], [place, -1.2, 0.0], line));
        objects.push(unlit_box([8.0, 0.02, 0.12], [0.0, -1.2, place], line));
    }
    Shot::new(&format!("{WATER}{}", objects.concat())).seen_from([0.0, 1.8, 3.8], [0.0, 0.0, -0.5], 50.0).at(3.0)
}

/// No radiance in the pool is above 1, so the pictures need no tone mapping.
fn flip(truth: &Radiance, drawn: &Radiance) -> f64 {
    let srgb = |linear: f32| if linear < 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    let [truth, drawn] = [truth, drawn].map(|Radiance(image)| {
        let bytes: Vec<u8> = image.as_raw().iter().map(|linear| (255.0 * srgb(*linear)).round() as u8).collect();
        FlipImageRgb8::with_data(image.width(), image.height(), &bytes)
    });
    f64::from(FlipPool::from_image(&nv_flip::flip(truth, drawn, DEFAULT_PIXELS_PER_DEGREE)).mean())
}

#[test]
fn the_tracer_and_the_renderer_agree_on_a_dry_pool() {
    let shot = pool().set("water=[]");
    let error = flip(&trace(&shot).picture, &shot.radiance());
    println!("with no water, jagged edges alone give a mean FLIP of {error:.3}");
    assert!(error < 0.04, "{error}");
}

#[test]
fn a_mirror_is_nearest_to_traced_rays_and_the_sky_alone_is_farthest() {
    let shot = pool();
    let truth = trace(&shot);
    let [planar, ssr, sky] = ["planar", "ssr", "sky"].map(|method| {
        let shot = shot.set(&format!("water.0.reflection={method}"));
        let reflection = flip(&truth.reflection, &shot.set("render.layer=reflection").radiance());
        let picture = flip(&truth.picture, &shot.radiance());
        println!("{method}: a mean FLIP of {reflection:.3} for the reflection, and {picture:.3} for the whole picture");
        (reflection, picture)
    });
    assert!(planar.0 < ssr.0 && ssr.0 < sky.0, "the reflections are out of order");
    assert!(planar.0 < 0.15 && ssr.0 < 0.3, "a reflection is far from the truth");
    // Screen-space refraction does not lift the floor as Snell's law does, and all three share that error.
    assert!(planar.1 < sky.1 && ssr.1 < sky.1, "the whole pictures are out of order");
    assert!(planar.1 < 0.3 && sky.1 < 0.35, "a whole picture is far from the truth");
}
