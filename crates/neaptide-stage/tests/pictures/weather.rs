//! Rain, and blends from one preset to another.

use glam::{Vec3, Vec3Swizzles};

use crate::{BLACK_MIRROR, Shot, greatest, mean};

#[test]
fn rain_rings_flat_water() {
    let pond = Shot::new(BLACK_MIRROR).seen_from([0.0, 1.5, 1.0], [0.0; 3], 45.0).set("render.layer=normals");
    let tilts = |rain: u32, time: f64| -> Vec<f64> {
        let normals = pond.set(&format!("water.0.rain={rain}")).at(time).radiance();
        normals.pixels().map(|(_, color)| f64::from((color * 2.0 - 1.0).xz().length())).collect()
    };
    assert!(greatest(tilts(0, 5.0)) < 2e-3, "the water is not flat without rain");
    let (now, later) = (tilts(20, 5.0), tilts(20, 5.3));
    let ringed = mean(now.iter().map(|tilt| f64::from(u8::from(*tilt > 0.01))));
    let moved = mean(now.iter().zip(&later).map(|(a, b)| (a - b).abs())) / mean(now.iter().copied());
    println!("20 mm/h tilts {:.0}% of the water by more than 0.01", 100.0 * ringed);
    assert!(ringed > 0.02, "{ringed}");
    assert!(moved > 0.3, "the rings stand still");
}

#[test]
fn a_blend_of_presets_passes_between_their_colours_with_no_jump() {
    // The water stays flat, so that only its colour changes.
    let flat = |preset: &str| {
        Shot::new(&format!("[sky]\nmodel = 'uniform'\n[[water]]\npreset = '{preset}'\nwaves = {{ wind_speed = 0 }}"))
            .set("render.layer=refraction")
            .sized(9, 9)
    };
    let [from, to] = ["tropical", "pond"].map(|preset| flat(preset).radiance().middle());
    let span = from.distance(to);
    assert!(span > 0.01, "{from} and {to}");

    let shot = flat("tropical")
        .set("water.0.weather=[{ start = 1, duration = 10, preset = 'pond', waves = { wind_speed = 0 } }]");
    let frames = shot.film((0..=24).map(|frame| (0.5 * f64::from(frame), shot.size)));
    let colors: Vec<Vec3> = frames.iter().map(|frame| frame.middle()).collect();
    assert!(colors[0].distance(from) < 0.01 * span && colors[24].distance(to) < 0.01 * span, "{colors:?}");
    let is_between = |color: &Vec3| color.distance(color.clamp(from.min(to), from.max(to))) < 0.01 * span;
    assert!(colors.iter().all(is_between), "{colors:?}");
    let step = greatest(colors.windows(2).map(|pair| f64::from(pair[0].distance(pair[1]) / span)));
    println!("a twentieth of the time brings at most {:.1}% of the change", 100.0 * step);
    // A smoothstep is 1.5 times as steep as a straight line, which makes 7.5%.
    assert!(step < 0.1, "{step}");
}
