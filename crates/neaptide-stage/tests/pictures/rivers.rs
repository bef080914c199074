//! Rivers: their shape against the CPU's, their white water, their mouths, and the view from within.

use glam::{DVec2, DVec3};

use crate::{GPU, Shot, greatest, mean};

/// A river along +z, from a lake that ends at z = -100, down rapids round z = -50, and into the sea.
const VALLEY: &str = r#"
[sky]
model = "uniform"
[[water]]
waves = { significant_height = 0.3, peak_period = 4 }
optics = { color = [0, 0, 0.3], visibility = 5 }
[[water]]
kind = "lake"
level = 5
outline = [[-40, -160], [40, -160], [40, -100], [-40, -100]]
optics = { color = [0.3, 0, 0], visibility = 5 }
[[water]]
kind = "river"
optics = { color = [0, 0.3, 0], visibility = 5 }
course = [
    { position = [0, 5, -120], width = 10, speed = 1.5 },
    { position = [0, 5, -70], width = 10, speed = 1.5 },
    { position = [0, 1, -35], width = 10, speed = 1.5 },
    { position = [0, 0, 50], width = 10, speed = 1.5 },
    { position = [0, 0, 90], width = 10, speed = 1.5 },
]
"#;

/// The root mean square of the GPU's heights less the CPU's, where the body at this place in the scene answers.
pub fn drawn_error(shot: &Shot, body: usize, points: &[DVec2]) -> f64 {
    let stage = shot.stage();
    let (surface, id) = (stage.world().surface_at(shot.time), stage.world().bodies().nth(body).unwrap().id());
    let drawn = GPU.probe(&stage, id, points, shot.time).unwrap();
    let pairs = points.iter().zip(drawn).filter_map(|(point, drawn)| Some((surface.sample(*point)?, drawn.0)));
    mean(pairs.filter(|(sample, _)| sample.body == id).map(|(sample, drawn)| (sample.height - drawn).powi(2))).sqrt()
}

fn from_above(z: f64, level: f64, height: f64) -> Shot {
    Shot::new(VALLEY).seen_from([0.0, level + height, z], [0.0, level, z], 50.0).sized(128, 128).at(7.0)
}

#[test]
fn the_drawn_river_is_the_surface_that_queries_see() {
    let points: Vec<_> = (0..800).map(|n| DVec2::new(f64::from(n % 9) - 4.0, f64::from(n) * 0.2 - 100.0)).collect();
    let error = drawn_error(&Shot::new(VALLEY).at(7.0), 2, &points);
    println!("on a river the GPU is {error:.4} m RMS from the CPU");
    assert!(error < 0.05, "{error}");
}

#[test]
fn a_river_is_white_where_it_is_steep() {
    let cover = |z, level| mean(from_above(z, level, 8.0).set("render.layer=foam").radiance().greens());
    let (level, steep) = (cover(-78.0, 5.0), cover(-52.0, 3.0));
    assert!(level < 0.05 && steep > 0.3, "{level} on the level and {steep} in the rapids");
}

#[test]
fn foam_travels_with_the_current() {
    const SPEED: f64 = 1.5;
    let seen = |z: f64, time: f64| from_above(z, 0.9, 6.0).at(time).set("render.layer=foam").radiance();
    let (first, later) = (seen(-30.0, 7.0), 0.5);
    let [following, fixed] = [SPEED * later, 0.0]
        .map(|moved| mean(seen(-30.0 + moved, 7.0 + later).greens().zip(first.greens()).map(|(a, b)| (a - b).abs())));
    assert!(following < 0.6 * fixed, "it changes by {following} when followed, and by {fixed} in one place");
}

#[test]
fn a_rivers_colour_blends_into_the_lake_and_the_sea() {
    for (z, level, other) in [(-95.0, 5.0, 0), (5.0, 0.3, 2)] {
        let shot = from_above(z, level, 70.0).set("render.layer=refraction");
        let radiance = shot.radiance();
        let share = |step: i32| {
            let color = radiance.at(shot.project(DVec3::new(0.0, level, z + f64::from(step))));
            f64::from(color[other] / (color[other] + color.y))
        };
        let shares: Vec<_> = (-25..=25).map(share).collect();
        assert!((shares[0] - shares[50]).abs() > 0.4, "{shares:.2?}");
        assert!(greatest(shares.windows(2).map(|pair| (pair[1] - pair[0]).abs())) < 0.2, "{shares:.2?}");
    }
}

#[test]
fn a_ribbon_has_no_cracks() {
    let shot = Shot::new(VALLEY).seen_from([0.0, 7.0, -95.0], [0.0, 5.0, -85.0], 40.0).set("render.layer=mask");
    let shot = shot.set("water.0.level=-5000").set("water.0.holes=[[[-1e6, -1e6], [1e6, -1e6], [0, 1e6]]]");
    let inside = |pixel| {
        let (start, direction) = shot.pixel_ray(pixel);
        let point = start + direction * (5.0 - start.y) / direction.y;
        direction.y < 0.0 && point.x.abs() < 4.5 && point.z < -75.0
    };
    let covers: Vec<_> = shot.radiance().pixels().filter(|(pixel, _)| inside(*pixel)).map(|(_, it)| it.y).collect();
    assert!(covers.len() > 10_000 && covers.iter().all(|cover| *cover > 0.09));
}

#[test]
fn a_camera_in_a_river_sees_its_water() {
    let riverbed = crate::unlit_box([20.0, 1.0, 20.0], [0.0, 0.5, -76.0], [0.0; 3]);
    let color = Shot::new(&[VALLEY, &riverbed].concat())
        .seen_from([0.0, 4.0, -76.0], [1.0, 3.0, -76.0], 30.0)
        .sized(32, 32)
        .radiance()
        .middle();
    assert!(color.y > 2.0 * color.x.max(color.z), "{color}");
}
