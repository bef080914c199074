//! The shape of a high sea in the picture, against rays traced over the queried surface.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use neaptide::sim::Query;

use crate::styles::{compiled, hooked};
use crate::{Shot, greatest, mean};

fn sea() -> Shot {
    Shot::new("[[water]]\nreflection = 'sky'\nwhitecaps = 0\nwaves = { significant_height = 5, peak_period = 8 }\n")
}

/// The steepest slope from a point up to the surface along one bearing, from 2 m away to `reach`. What is nearer shows in
/// the point's own normal.
fn horizon(surface: Query, from: DVec3, way: DVec2, reach: f64) -> f64 {
    let distances = (0..).map(|step| 2.0 * 1.015f64.powi(step)).take_while(|distance| *distance < reach);
    distances.map(|it| (surface.height(from.xz() + way * it).unwrap() - from.y) / it).fold(f64::MIN, f64::max)
}

#[test]
fn the_skyline_is_that_of_the_queried_surface() {
    let shot = sea().set("render.layer=normals").seen_from([0.0, 3.0, 0.0], [-100.0, 3.0, 0.0], 20.0).sized(512, 384);
    let mut pairs = Vec::new();
    for shot in [3.0, 11.0, 22.0].map(|time| shot.at(time)) {
        let (surface, radiance) = (shot.stage().world().surface_at(shot.time), shot.radiance());
        for x in (0..512).step_by(8) {
            let top = (0..384).find(|y| radiance.0[(x, *y)][1] > 0.0).unwrap();
            let ray = shot.ray(DVec2::new(f64::from(x) + 0.5, top.into())).1;
            let traced = horizon(surface.query(), DVec3::Y * 3.0, ray.xz().normalize(), 3000.0).max(0.0);
            pairs.push([ray.y.asin(), traced.atan()].map(f64::to_degrees));
        }
    }
    let [error, relief] = [|[a, b]: [f64; 2]| a - b, |[_, b]: [f64; 2]| b]
        .map(|of: fn(_) -> f64| mean(pairs.iter().map(|pair| of(*pair).powi(2))).sqrt());
    println!("crests stand {relief:.3} degrees RMS over the horizon, and are drawn within {error:.3}");
    let pixel = 20.0 / 384.0;
    assert!(relief > 2.0 * pixel && error < pixel);
}

#[test]
fn a_low_sun_leaves_dark_what_other_waves_hide() {
    const ELEVATION_DEG: f64 = 6.0;
    let wgsl = "fn water_color(at: WaterFragment, material: WaterMaterial) -> vec3f { return at.sunlight; }";
    let shot = sea()
        .set(&format!("sky={{ sun_elevation_deg = {ELEVATION_DEG}, sun_bearing_deg = 270 }}"))
        .set("camera={ position = [0, 20, 0], look_at = [0, 0, 0], ortho_height = 200 }")
        .sized(512, 512);
    let (surface, radiance) = (shot.stage().world().surface_at(0.0), hooked(&shot, &compiled(wgsl).unwrap()));
    let full = greatest(radiance.greens());
    let samples = (0..48 * 48).map(|at| UVec2::new(at % 48, at / 48) * 10).map(|pixel| {
        let point = shot.pixel_ray(pixel).0;
        // Shorter waves than these hide each other within the glitter's own term.
        let long = surface.query().shortest_wavelength(7.0);
        let point = point.with_y(long.height(point.xz()).unwrap());
        let is_hidden = horizon(long, point, DVec2::NEG_X, 100.0) > ELEVATION_DEG.to_radians().tan();
        (is_hidden, f64::from(radiance.at(pixel.as_dvec2()).y) / full)
    });
    let samples: Vec<_> = samples.collect();
    let [hidden, open] = [true, false].map(|is| mean(samples.iter().filter(|it| it.0 == is).map(|it| it.1)));
    println!("traced shadows get {hidden:.2} of the sun, and the rest {open:.2}");
    assert!(hidden < 0.4 && open > 0.75);
}

#[test]
fn light_comes_through_crests_toward_the_sun_and_not_through_troughs() {
    let shot = sea().set("render.layer=refraction").seen_from([0.0, 9.0, 0.0], [-40.0, 0.0, 0.0], 40.0).at(3.0);
    let surface = shot.stage().world().surface_at(shot.time);
    let [toward, away] = [270, 90].map(|bearing| {
        let shot = shot.set(&format!("sky={{ sun_elevation_deg = 15, sun_bearing_deg = {bearing} }}"));
        let (with, without) = (shot.radiance(), shot.set("water.0.look.glow=0").radiance());
        let glows = with.pixels().zip(without.greens()).step_by(23).filter_map(|((pixel, color), plain)| {
            let (start, ray) = shot.pixel_ray(pixel);
            let point = surface.query().raycast(start, ray, 150.0)?.position;
            let is_under = |step: &u32| surface.height(point.xz() - DVec2::X * f64::from(*step)).unwrap() > point.y;
            Some(((1..=30).filter(is_under).count(), f64::from(color.y) - plain))
        });
        let glows: Vec<_> = glows.collect();
        [1..8, 22..31].map(|metres| mean(glows.iter().filter(|it| metres.contains(&it.0)).map(|it| it.1)))
    });
    println!("thin and thick water glow {toward:.4?} toward the sun, and {away:.4?} away from it");
    assert!(toward[0] > 3.0 * toward[1] && toward[0] > 1.5 * away[0]);
}

#[test]
fn clouds_drift_and_shade_the_far_sea() {
    let shot = sea().set("sky={ cloud_cover = 0.4, cloud_velocity = [40, 0] }").sized(96, 96);
    let up = shot.seen_from([0.0, 5.0, 0.0], [0.0, 100.0, -100.0], 50.0);
    let size = |frame: u32| if frame.is_multiple_of(64) { up.size } else { UVec2::new(1, 96) };
    let time = |frame: u32| f64::from(frame.min(32)) * 0.2 + f64::from(frame) * 1e-6;
    let frames =
        up.film((0..=64).map(|frame| (time(frame), size(frame))).chain([(90.0, up.size), (time(64), up.size)]));
    let apart = |a: usize, b: usize| mean(frames[a].greens().zip(frames[b].greens()).map(|(a, b)| (a - b).abs()));
    println!("in 6 s they change by {:.4}, and a jump to that time is within {:.4}", apart(0, 64), apart(64, 66));
    assert!(apart(0, 64) > 0.01 && apart(64, 66) < 0.02 * apart(0, 64));

    let above = shot.set("render.layer=glitter").set("sky.sun_elevation_deg=90").seen_from_above(0.0, 20_000.0, 25.0);
    let [cloudy, clear] = [0.4, 0.0].map(|cover| above.set(&format!("sky.cloud_cover={cover}")).radiance());
    let shaded = mean(cloudy.greens().zip(clear.greens()).map(|(a, b)| f64::from(a < 0.5 * b)));
    assert!((0.25..0.55).contains(&shaded), "{shaded}");
}
