//! Point and spot lights, on the water and on the stage's own materials.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use neaptide_stage::{Files, Stage};

use crate::{BLACK_MIRROR, Shot, unlit_box};

const LAMP: DVec3 = DVec3::new(2.0, 3.0, -4.0);

/// One lamp is all the light there is.
fn lit(scene: &str) -> Shot {
    let lamp = format!("[[light]]\nposition = {:?}\nintensity = 10\nradius = 0.4", LAMP.to_array());
    Shot::new(&format!("{scene}{lamp}")).set("sky={ model = 'uniform', radiance = [0, 0, 0] }")
}

#[test]
fn a_lamp_glints_where_a_mirror_would_show_it_unless_it_points_away() {
    let shot = lit(BLACK_MIRROR).set("water.0.reflection=sky").seen_from([0.0, 6.0, 8.0], [0.0; 3], 40.0);
    let radiance = shot.radiance();
    let total: f64 = radiance.greens().sum();
    let moment: DVec2 = radiance.pixels().map(|(pixel, color)| (pixel.as_dvec2() + 0.5) * f64::from(color.y)).sum();
    let miss = (moment / total).distance(shot.project(LAMP.with_y(-LAMP.y)));
    println!("the glint's centre is {miss:.2} pixels from the lamp's mirror image");
    assert!(miss < 1.0, "{miss}");

    // The light bounces a third of the way to the camera, which is twice as high as the lamp.
    let toward = (LAMP + (DVec3::new(0.0, 0.0, 8.0) - LAMP) / 3.0).with_y(0.0) - LAMP;
    let share = |setting: String| shot.set(&format!("light.0.{setting}")).radiance().greens().sum::<f64>() / total;
    let spot =
        |axis: DVec3| share(format!("spot={{ direction = {:?}, inner_deg = 20, outer_deg = 30 }}", axis.to_array()));
    let (at, away, out_of_range) = (spot(toward), spot(toward.with_z(-toward.z)), share("range=2.5".into()));
    println!("a spot gives {at:.3} of that glint, {away:.5} turned away, and a lamp out of range {out_of_range:.5}");
    assert!((at - 1.0).abs() < 0.05 && away < 1e-3 && out_of_range < 1e-3);
}

#[test]
fn a_lamp_lights_the_ground_by_the_inverse_square_within_its_cone() {
    const ALBEDO: f64 = 0.8;
    let ground = format!("shape = 'box'\nsize = [40, 1, 40]\nposition = [0, -0.5, 0]\ncolor = {:?}", [ALBEDO; 3]);
    let point = lit(&format!("[[object]]\n{ground}\n")).seen_from_above(0.0, 20.0, 50.0);
    let spot = point.set("light.0.spot={ inner_deg = 35, outer_deg = 40 }");
    let (from_point, from_spot) = (point.radiance(), spot.radiance());
    for (aside, is_in_cone) in [(0.0, true), (1.5, true), (3.0, false), (6.0, false)] {
        let pixel = point.project(LAMP.with_y(0.0) - DVec3::X * aside);
        let (place, _) = point.bounce(pixel.as_uvec2()).unwrap();
        let lambert = ALBEDO / PI * 10.0 * LAMP.y / place.distance(LAMP).powi(3);
        let [point_share, spot_share] = [&from_point, &from_spot].map(|it| f64::from(it.at(pixel).y) / lambert);
        println!("{aside} m aside: {point_share:.3} of Lambert's radiance, and {spot_share:.3} from a spot");
        // The ground's gloss adds a little.
        assert!((0.99..1.07).contains(&point_share), "{point_share}");
        assert!((spot_share - if is_in_cone { point_share } else { 0.0 }).abs() < 0.01, "{spot_share}");
    }
}

#[test]
fn a_bad_light_is_refused_by_name() {
    let too_many = format!("light=[{}]", ["{}"; 65].join(", "));
    for (setting, named) in [
        ("light.0.intensity=-1", "`light.0.intensity`"),
        ("light.0.range=0", "`light.0.range`"),
        ("light.0.position=[0, nan, 0]", "`light.0.position`"),
        ("light.0.spot.direction=[0, 0, 0]", "`light.0.spot.direction`"),
        ("light.0.spot.inner_deg=60", "`light.0.spot.inner_deg`"),
        (too_many.as_str(), "at most 64"),
    ] {
        let message = Stage::new(lit("").set(setting).scene, Files::default()).err().unwrap().to_string();
        assert!(message.contains(named), "{setting}: {message}");
    }
}

#[test]
fn a_lamp_behind_a_wall_has_no_glint_and_one_over_it_has() {
    let eye = DVec3::new(0.0, 6.0, 8.0);
    for method in ["sky", "ssr", "planar"] {
        let glint = |wall: &str| {
            let shot = lit(&format!("{BLACK_MIRROR}{wall}")).set(&format!("water.0.reflection={method}"));
            shot.set("render.layer=glitter").seen_from(eye.to_array(), [0.0; 3], 60.0).radiance().greens().sum::<f64>()
        };
        // The light passes z = -2 at a height of 1.5 m.
        let wall = |height: f64| unlit_box([12.0, height, 0.2], [0.0, height / 2.0, -2.0], [0.0; 3]);
        let housing = unlit_box([0.6; 3], LAMP.to_array(), [0.0; 3]);
        let [hidden, over, housed] = [wall(2.5), wall(0.8), housing].map(|it| glint(&it) / glint(""));
        println!("{method}: {hidden:.4} of the glint behind a wall, {over:.3} over one, {housed:.3} in a housing");
        assert!(hidden < 0.01 && over > 0.95 && housed > 0.95);
    }
}
