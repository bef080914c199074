//! Whitecaps, contact foam and spray.

use glam::{DVec2, UVec2, Vec3Swizzles};

use crate::{Shot, greatest, mean, unlit_box};

fn sea(wind_speed: f64) -> Shot {
    Shot::new(&format!("[sky]\nmodel = 'uniform'\n[[water]]\nwaves = {{ wind_speed = {wind_speed} }}\n"))
        .set("water.0.reflection=sky")
        .set("render.layer=foam")
}

#[test]
fn whitecaps_cover_as_much_as_monahans_law_says() {
    let mut ratios = Vec::new();
    for wind_speed in [8.0, 14.0, 20.0] {
        // Monahan and O'Muircheartaigh 1980.
        let law = 3.84e-6 * f64::powf(wind_speed, 3.41);
        // Whitecaps come in groups, so a low view needs several places.
        for (height, places) in [(80.0, 3), (2000.0, 1)] {
            let cover = mean((0..places).map(|place| {
                let shot = sea(wind_speed).seen_from_above(1700.0 * f64::from(place), height, 90.0);
                mean(shot.at(30.0).radiance().greens())
            }));
            println!("{wind_speed} m/s from {height} m: {:.2}% against Monahan's {:.2}%", 100.0 * cover, 100.0 * law);
            ratios.push(cover / law);
        }
    }
    assert!(ratios.iter().all(|ratio| (0.5..=2.0).contains(ratio)), "{ratios:?}");
}

#[test]
fn lace_covers_about_as_much_as_the_same_foam_in_pixels_too_large_to_show_it() {
    // The pixels are about 1 m and 0.1 m wide.
    let shot = sea(20.0).seen_from_above(0.0, 40.0, 60.0);
    let frames = shot.film([UVec2::new(64, 48), UVec2::new(640, 480)].map(|size| (30.0, size)));
    let (coarse, fine) = (mean(frames[0].greens()), mean(frames[1].greens()));
    println!("the same foam covers {:.2}% in 1 m pixels, and {:.2}% in 0.1 m pixels", 100.0 * coarse, 100.0 * fine);
    assert!(coarse > 0.005 && (0.5..=2.0).contains(&(fine / coarse)), "{coarse} and {fine}");
}

#[test]
fn a_light_breeze_raises_no_whitecaps() {
    for height in [10.0, 80.0, 2000.0] {
        let most = greatest(sea(3.0).seen_from_above(0.0, height, 90.0).at(30.0).radiance().greens());
        println!("3 m/s from {height} m: the most foam in a pixel is {most:.5}");
        assert!(most < 1e-3, "{most} from {height} m");
    }
}

fn assert_cover_ignores_the_frame_rate(seconds: u32) {
    let shot = sea(15.0).seen_from_above(0.0, 40.0, 90.0).set("render.quality=low");
    let [slow, fast] = [30, 300].map(|fps| {
        let last = seconds * fps;
        let size = |frame| if frame == last { shot.size } else { UVec2::new(4, 3) };
        let frames = shot.film((0..=last).map(|frame| (f64::from(frame) / f64::from(fps), size(frame))));
        mean(frames[last as usize].greens())
    });
    println!("after {seconds} s: {:.3}% at 30 fps, and {:.3}% at 300 fps", 100.0 * slow, 100.0 * fast);
    assert!(slow > 0.005 && (fast / slow - 1.0).abs() < 0.02, "{slow} and {fast}");
}

#[test]
fn one_second_leaves_the_same_foam_at_30_and_300_fps() {
    assert_cover_ignores_the_frame_rate(1);
}

#[test]
#[ignore = "its 3300 frames take minutes on a software GPU"]
fn on_a_gpu_ten_seconds_leave_the_same_foam_at_30_and_300_fps() {
    assert_cover_ignores_the_frame_rate(10);
}

/// A sea with no whitecaps, and an upright post whose foot is at this height.
fn post(foot: f64) -> Shot {
    let water = "[[water]]\nwaves = { wind_speed = 5, fetch_km = 20 }\nwhitecaps = 0\n";
    let post = unlit_box([0.6, 5.0, 0.6], [0.0, foot + 2.5, 0.0], [1.0, 0.0, 0.0]);
    Shot::new(&format!("[sky]\nmodel = 'uniform'\n{water}{post}"))
        .seen_from([3.0, 7.0, 6.0], [0.0; 3], 55.0)
        .set("render.layer=foam")
        .at(5.0)
}

#[test]
fn foam_rings_a_post_that_pierces_the_waves() {
    let shot = post(-3.0);
    let foam = shot.radiance();
    let [near, far] = [0.0..0.8, 4.0..1e3].map(|ring: std::ops::Range<f64>| {
        let is_inside = |pixel| shot.bounce(pixel).is_some_and(|(point, _)| ring.contains(&point.xz().length()));
        mean(foam.pixels().filter(|(pixel, _)| is_inside(*pixel)).map(|(_, color)| f64::from(color.y)))
    });
    println!("foam covers {:.1}% within 0.8 m of the post, and {:.3}% beyond 4 m", 100.0 * near, 100.0 * far);
    assert!(near > 0.02 && far < 1e-4, "{near} and {far}");
    assert!(greatest(shot.set("water.0.contact_foam=0").radiance().greens()) < 1e-3, "it cannot be turned off");
}

#[test]
fn a_pole_above_the_water_gets_no_foam() {
    let shot = post(1.0);
    assert!(shot.set("render.layer=final").radiance().red_pixels().len() > 300);
    let most = greatest(shot.radiance().greens());
    assert!(most < 1e-3, "{most}");
}

#[test]
fn crests_throw_spray_in_a_gale_and_not_in_a_breeze() {
    let [breeze, gale] = [8, 25].map(|wind_speed| {
        let shot = Shot::new(&format!("[[water]]\nwaves = {{ wind_speed = {wind_speed}, fetch_km = 100 }}"))
            .seen_from([0.0, 8.0, 0.0], [0.0, 0.0, -30.0], 55.0)
            .at(30.0);
        let [with, without] = [true, false].map(|spray| shot.set(&format!("render.spray={spray}")).radiance());
        let changed = with.greens().zip(without.greens()).filter(|(a, b)| (a - b).abs() > 0.02 * b).count();
        println!("{wind_speed} m/s: spray changes {changed} pixels");
        changed
    });
    assert!(breeze == 0 && gale > 30, "{breeze} and {gale}");
}

#[test]
fn spray_is_hidden_in_the_water_and_comes_back_over_it() {
    let shot = Shot::new("[[water]]\nwhitecaps = 3\nwaves = { wind_speed = 25, fetch_km = 100 }").at(30.0);
    let under = shot.stage().world().surface_at(shot.time).height(DVec2::ZERO).unwrap() - 1.0;
    let [wet, dry] = [under, 15.0].map(|y| {
        let shot = shot.seen_from([0.0, y, 0.0], [0.0, under, -30.0], 55.0);
        let [with, without] = [true, false].map(|spray| shot.set(&format!("render.spray={spray}")).radiance());
        greatest(with.greens().zip(without.greens()).map(|(a, b)| (a - b).abs()))
    });
    assert!(wet == 0.0 && dry > 0.01, "{wet} and {dry}");
}
