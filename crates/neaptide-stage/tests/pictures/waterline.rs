//! A camera within half a metre of the surface, at any field of view and any roll.

use glam::{DVec2, DVec3, UVec2};
use neaptide::World;

use crate::{Shot, greatest, mean, unlit_box};

/// The water has no red of its own, so red can only come from what it should hide.
const SEA: &str = r#"
[sky]
model = "uniform"
[[water]]
reflection = "sky"
waves = { wind_speed = 0 }
optics = { color = [0, 0.2, 0.3], visibility = 8 }
whitecaps = 0
"#;
/// Fields of view and rolls, in degrees.
const LENSES: [(f64, f64); 4] = [(10.0, 0.0), (55.0, 35.0), (90.0, 180.0), (120.0, -100.0)];
/// The meniscus' greatest width, as a share of the picture's height.
const MENISCUS: f64 = 0.015;

/// Looking north from this height, with the line of sight rising by `slope`.
fn looking(shot: &Shot, height: f64, slope: f64, (fov_deg, roll_deg): (f64, f64)) -> Shot {
    shot.seen_from([0.0, height, 0.0], [0.0, height + 10.0 * slope, -10.0], fov_deg)
        .set(&format!("camera.roll_deg={roll_deg}"))
        .sized(128, 96)
}

/// The height of the near plane, in metres.
fn lens_height(shot: &Shot) -> f64 {
    shot.ray(DVec2::ZERO).0.distance(shot.ray(DVec2::new(0.0, shot.size.y.into())).0)
}

#[test]
fn a_camera_rolled_clockwise_has_the_zenith_on_its_left() {
    let shot = looking(&Shot::new(""), 0.0, 0.0, (90.0, 90.0));
    let place = shot.project(DVec3::new(0.0, 5.0, -10.0));
    assert!(place.distance(DVec2::new(40.0, 48.0)) < 1e-6, "{place}");
}

#[test]
fn the_waterline_lies_where_the_lens_meets_flat_water() {
    let sea = Shot::new(SEA);
    for lens in LENSES {
        let span = lens_height(&looking(&sea, 0.0, 0.0, lens));
        for height in [-0.3 * span, 0.0, 0.3 * span] {
            let shot = looking(&sea, height, 0.0, lens);
            let (mut wet, mut dry) = (Vec::new(), Vec::new());
            for (pixel, color) in shot.radiance().pixels() {
                let (start, direction) = shot.pixel_ray(pixel);
                if start.y < -MENISCUS * span && direction.y < 0.6 {
                    // It is outside Snell's window, so it sees only water.
                    wet.push(f64::from(color.x));
                } else if start.y > MENISCUS * span && direction.y > 0.01 {
                    dry.push(f64::from((color - 1.0).abs().max_element()));
                }
            }
            let (sky_below, fog_above) = (greatest(wet), greatest(dry));
            assert!(sky_below < 0.1 && fog_above < 0.02, "{sky_below} and {fog_above} at {height} m with {lens:?}");
        }
    }
}

#[test]
fn the_meniscus_is_a_thin_dark_line() {
    let sea = Shot::new(SEA);
    for fov_deg in [10.0, 55.0, 120.0] {
        // Just under the surface, the line has water below it and sky above, and is clear of the horizon.
        let span = lens_height(&looking(&sea, 0.0, 0.0, (fov_deg, 0.0)));
        let shot = looking(&sea, -0.1 * span, 0.0, (fov_deg, 0.0)).sized(16, 600);
        let radiance = shot.radiance();
        let green = |row: u32| radiance.0[(8, row)].0[1];
        let (line, search) = (240, 12);
        let water = green(line + search);
        let dark = (line - search..line).filter(|row| green(*row) < 0.9).count()
            + (line..line + search).filter(|row| green(*row) < 0.9 * water).count();
        let share = dark as f64 / 600.0;
        println!("{fov_deg} degrees: the meniscus is {:.2}% of the picture's height", 100.0 * share);
        assert!(dark > 0 && share < 1.2 * MENISCUS, "{dark} rows at {fov_deg} degrees");
    }
}

#[test]
fn no_gap_opens_at_the_waterline_among_waves() {
    // The bed is five visibilities down and far brighter than the sky, so it shows only where the fog is missing.
    let bed = unlit_box([2e4, 1.0, 2e4], [0.0, -40.0, 0.0], [100.0, 0.0, 0.0]);
    let sea = Shot::new(&format!("{SEA}{bed}")).set("water.0.waves={ wind_speed = 6, fetch_km = 20 }");
    let bare = |shot: &Shot| shot.radiance().pixels().filter(|(_, color)| color.x > 3.0).count();
    assert!(bare(&looking(&sea, 0.0, -0.05, LENSES[0]).set("water=[]")) > 5000);

    let world = World::from_settings(&sea.scene.world_settings()).unwrap();
    for (lens, time) in LENSES.into_iter().zip([1.0, 2.7, 4.1, 6.6]) {
        let surface = world.surface_at(time).height(DVec2::new(0.0, -0.05)).unwrap();
        for above in [-0.45, -0.03, -0.003, 0.003, 0.03, 0.45] {
            let shot = looking(&sea, surface + above, -0.05, lens).at(time);
            assert_eq!(bare(&shot), 0, "{above} m above the surface with {lens:?}");
        }
    }
}

#[test]
fn no_line_marks_the_horizon_under_water() {
    for (lens, height) in LENSES.into_iter().zip([-0.02, -0.1, -0.25, -0.5]) {
        let shot = looking(&Shot::new(SEA), height, 0.0, lens);
        let radiance = shot.radiance();
        let green = |pixel: UVec2| f64::from(radiance.0[(pixel.x, pixel.y)].0[1]);
        let is_level = |pixel: &UVec2| pixel.min_element() > 0 && shot.pixel_ray(*pixel).1.y.abs() < 0.08;
        let band: Vec<UVec2> = radiance.pixels().map(|(pixel, _)| pixel).filter(is_level).collect();
        let steps = band.iter().flat_map(|at| [UVec2::X, UVec2::Y].map(|step| (green(*at) - green(*at - step)).abs()));
        let jump = greatest(steps) / mean(band.iter().copied().map(green));
        println!("{height} m with {lens:?}: neighbours at the horizon differ by at most {:.1}%", 100.0 * jump);
        assert!(jump < 0.1, "{jump} at {height} m with {lens:?}");
    }
}
