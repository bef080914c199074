//! Where water is drawn among ground, bottoms and zones, and that it is the surface that queries see.

use glam::DVec2;

use crate::rivers::drawn_error;
use crate::surf::beach;
use crate::{Shot, mean, unlit_box};

fn grid(corner: [f64; 2], step: f64) -> Vec<DVec2> {
    (0..625).map(|n| DVec2::from(corner) + DVec2::new(f64::from(n % 25), f64::from(n / 25)) * step).collect()
}

fn block(size: [f64; 3], position: [f64; 3]) -> String {
    unlit_box(size, position, [1.0, 0.0, 0.0]).replace("bed = false", "bed = true")
}

#[test]
fn the_drawn_surf_is_the_queried_one_under_a_tide_in_crossing_seas_and_in_mid_change() {
    let swell = "water.0.waves.swell=[{ significant_height = 1, peak_period = 12, from_deg = 200 }]";
    let weather = "water.0.weather=[{ start = 0, duration = 30, level = 1, waves = { beaufort = 6, wind_from_deg = 320 } }, \
                   { start = 15, duration = 30, waves = { beaufort = 3, wind_from_deg = 90 } }]";
    let shot = beach().set(swell).set(weather).set("water.0.tide={ range = 3, period = 70 }");
    for time in [10.0, 33.0, 70.0] {
        let error = drawn_error(&shot.at(time), 0, &grid([-160.0, -60.0], 5.1));
        println!("at {time} s the GPU is {error:.4} m RMS from the CPU");
        assert!(error < 0.05, "{error}");
    }
}

#[test]
fn the_drawn_zones_are_the_queried_ones() {
    let zones = "zone = [{ radius = 30, swirl = 4, wave_scale = 0.3 }, { centre = [40, 0], velocity = [2, 1], radius = 40, wave_scale = 2.5 }]";
    for body in ["", "kind = 'lake'\noutline = [[-200, -200], [200, -200], [200, 200], [-200, 200]]"] {
        let shot =
            Shot::new(&format!("[[water]]\n{body}\nwaves = {{ significant_height = 1.5, peak_period = 7 }}\n{zones}"));
        let error = drawn_error(&shot.at(9.0), 0, &grid([-50.0, -60.0], 6.3));
        println!("in zones the GPU is {error:.4} m RMS from the CPU");
        assert!(error < 0.05, "{error}");
    }
}

#[test]
fn the_waterline_follows_the_tide() {
    let shot = beach().set("water.0.waves.significant_height=0").set("water.0.tide={ range = 2, period = 100 }");
    let shot = shot.set("object.0.color=[1, 0, 0]").set("render.layer=mask").seen_from_above(0.0, 100.0, 60.0);
    for (time, level) in [(0.0, 1.0), (50.0, -1.0)] {
        let wet = shot
            .at(time)
            .radiance()
            .pixels()
            .filter(|(_, color)| color.y > 0.05)
            .map(|(pixel, _)| pixel.x)
            .max()
            .unwrap();
        let truth = shot.project(glam::dvec3(level / 2f64.to_radians().tan(), level, 0.0)).x;
        assert!((f64::from(wet) - truth).abs() < 2.0, "the water ends at pixel {wet}, and should at {truth}");
    }
}

/// The share of a picture that is not the pure red of the blocks.
fn wet_share(shot: &Shot) -> f64 {
    mean(shot.sized(48, 48).radiance().pixels().map(|(_, color)| f64::from(u8::from(color.y > 1e-3 || color.x < 0.4))))
}

const FLAT_SEA: &str = "[sky]\nmodel = 'uniform'\n[[water]]\nwaves = { wind_speed = 0 }\n";

#[test]
fn a_hollow_behind_a_dyke_is_drawn_dry_until_the_sea_tops_it() {
    let walls = [
        ([4.0, 8.0, 64.0], [-30.0, 0.0]),
        ([4.0, 8.0, 64.0], [30.0, 0.0]),
        ([64.0, 8.0, 4.0], [0.0, -30.0]),
        ([64.0, 8.0, 4.0], [0.0, 30.0]),
    ];
    let ground =
        walls.map(|(size, [x, z])| block(size, [x, -2.0, z])).concat() + &block([200.0, 2.0, 200.0], [0.0, -6.0, 0.0]);
    let shot = Shot::new(&format!("{FLAT_SEA}weather = [{{ start = 1, duration = 1, level = 3 }}]\n{ground}"));
    assert_eq!(wet_share(&shot.seen_from_above(0.0, 30.0, 60.0)), 0.0);
    assert_eq!(
        wet_share(&shot.seen_from([0.0, -3.0, 0.0], [5.0, -5.0, 0.0], 40.0)),
        0.0,
        "down in it, the camera is in air"
    );
    assert_eq!(wet_share(&shot.seen_from_above(60.0, 30.0, 60.0)), 1.0);
    assert_eq!(wet_share(&shot.seen_from_above(0.0, 30.0, 60.0).at(3.0)), 1.0);
}

#[test]
fn a_tunnel_under_land_and_a_lake_is_dry() {
    let lake = "[[water]]\nkind = 'lake'\nlevel = 24\noutline = [[-40, -40], [40, -40], [40, 40], [-40, 40]]\n";
    let floor = unlit_box([90.0, 1.0, 90.0], [0.0, -4.0, 0.0], [1.0, 0.0, 0.0]);
    let shot = Shot::new(&[FLAT_SEA, lake, &block([200.0, 2.0, 200.0], [0.0, 19.0, 0.0]), &floor].concat());
    for y in [3.0, -2.0] {
        assert_eq!(wet_share(&shot.seen_from([0.0, y, 0.0], [2.0, -4.0, 0.0], 40.0)), 0.0, "from y = {y}");
    }
    assert_eq!(wet_share(&shot.seen_from([0.0, 23.0, 0.0], [2.0, 20.0, 0.0], 40.0)), 1.0);
}

#[test]
fn under_an_aqueduct_the_camera_is_in_air() {
    let lake =
        "[[water]]\nkind = 'lake'\nlevel = 12\nbottom = 11\noutline = [[-3, -60], [3, -60], [3, 60], [-3, 60]]\n";
    let wall = unlit_box([1.0, 40.0, 40.0], [2.0, 10.0, 0.0], [1.0, 0.0, 0.0]);
    let shot = Shot::new(&[FLAT_SEA, lake, &wall].concat());
    assert_eq!([4.0, 11.5].map(|y| wet_share(&shot.seen_from([0.0, y, 0.0], [2.0, y, 0.0], 15.0))), [0.0, 1.0]);
}
