//! Any scene, camera and clock give finite pixels and no validation error.

use glam::{DVec3, UVec2};
use image::Rgb32FImage;
use neaptide::Layer;

use crate::dice::{Dice, for_each_case};
use crate::{GPU, Shot, greatest};

const HOUR: f64 = 3600.0;
const HIGH_M: f64 = 100_000.0;

/// Draws the shots' cameras, sizes and times on the first one's stage, as the viewer would.
fn film(shots: &[Shot]) -> Vec<Rgb32FImage> {
    let stage = shots[0].stage();
    let mut renderer = crate::renderer();
    renderer.set_live(true);
    let draw = |shot: &Shot| {
        renderer.draw(&stage, &shot.scene.camera, shot.size, shot.time).and_then(|_| GPU.radiance(&renderer))
    };
    let frames: Vec<_> = shots.iter().map(draw).collect();
    renderer.set_live(false);
    drop(renderer);

    let frames: Vec<_> = frames.into_iter().map(Result::unwrap).collect();
    let faults = shots.iter().zip(&frames).filter_map(|(shot, frame)| {
        let count = frame.iter().filter(|value| !value.is_finite()).count();
        (count > 0).then(|| format!("{count} values are not finite at {} s from {:?}", shot.time, shot.scene.camera))
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{faults:#?}");
    frames
}

#[test]
fn cameras_at_water_level_straight_down_or_up_and_100_km_high_see_finite_pixels() {
    let flat = Shot::new("[[water]]\nreflection = 'planar'\nwaves = { wind_speed = 0 }").sized(25, 15);
    let rough = flat.set("water.0={ waves = { beaufort = 6 } }");
    // The sizes are odd, so that the middle pixel looks exactly along the axis.
    let look = |shot: &Shot, height: f64, way: DVec3| {
        shot.seen_from([0.0, height, 0.0], (DVec3::Y * height + way * 10.0).into(), 60.0)
    };
    let (ahead, down, up) = (DVec3::NEG_Z, DVec3::NEG_Y, DVec3::Y);
    let level = look(&flat, 0.0, ahead);
    film(&[level.set("camera.ortho_height=4"), level, look(&flat, 0.0, down), look(&flat, -3.0, up)]);
    let views = [(0.0, ahead), (0.0, up), (5.0, down), (HIGH_M, down), (HIGH_M, ahead)];
    film(&views.map(|(height, way)| look(&rough, height, way)));
}

#[test]
fn a_boat_and_its_wake_come_through_a_clock_that_stops_jumps_and_runs_backwards() {
    let boat = "shape = 'box'\nsize = [5, 1, 2]\nfloat = { density = 400 }\ncourse = { speed = 4 }";
    let sea = "reflection = 'ssr'\nwaves = { beaufort = 5 }";
    let shot = Shot::new(&format!("[camera]\nfollow = 0\n[[water]]\n{sea}\n[[object]]\n{boat}")).sized(24, 16);
    let frames = film(&[1.0, 1.0, 1.0 + HOUR, 0.9 + HOUR, -HOUR, 1e9, 1.0].map(|time| shot.at(time)));
    let change =
        |index: usize| greatest(frames[0].iter().zip(frames[index].iter()).map(|(a, b)| f64::from(a - b).abs()));
    let [stopped, later, returned] = [1, 2, 6].map(change);
    println!("greatest change: {stopped} when stopped, {later} an hour later, {returned} back at the start");
    assert!(stopped < 1e-3 && returned < 1e-3 && later > 1e-3);
}

fn any_water(dice: &mut Dice) -> String {
    let size = dice.magnitude(5.0, 2000.0);
    let shape = match dice.pick(&["ocean", "coast", "lake", "river"]) {
        "lake" => format!("kind = 'lake'\noutline = {:?}", [[-size, -size], [size, -size], [0.0, size]]),
        "river" => {
            let (fall, width) = (dice.between(0.0, size / 2.0), dice.magnitude(0.2, size));
            let end = |side: f64| format!("{{ position = {:?}, width = {width:?} }}", [0.0, side * fall, -side * size]);
            format!("kind = 'river'\ncourse = [{}, {}]", end(1.0), end(-1.0))
        }
        "coast" => {
            "[bed]\nresolution = 32\n[[object]]\nshape = 'sphere'\nsize = [80, 9, 80]\nposition = [0, -4, -30]".into()
        }
        _ => String::new(),
    };
    let period = dice.magnitude(0.2, 30.0);
    let height = dice.between(0.0, (0.22 * period * period).min(30.0));
    let sea = match dice.pick(&[0, 1, 2]) {
        0 => format!("wind_speed = {:?}", dice.between(0.0, 70.0)),
        1 => format!("beaufort = {:?}", dice.between(0.0, 12.0)),
        _ => format!("significant_height = {height:?}, peak_period = {period:?}"),
    };
    let (choppiness, depth) = (dice.between(0.0, 2.0), dice.magnitude(0.1, 12_000.0));
    let [absorption, scattering] = [(); 2].map(|()| [(); 3].map(|()| dice.pick(&[0.0, 0.01, 0.3, 1000.0])));
    let visibility = dice.sometimes(|dice| format!(", visibility = {:?}", dice.magnitude(0.01, 1000.0)));
    let [whitecaps, contact_foam, rain] = [10.0, 10.0, 200.0].map(|most| dice.pick(&[0.0, 1.0, most]));
    format!(
        "[[water]]\nreflection = '{}'\nwaves = {{ {sea}, choppiness = {choppiness:?}, depth = {depth:?} }}\n\
         optics = {{ absorption = {absorption:?}, scattering = {scattering:?}{} }}\n\
         whitecaps = {whitecaps:?}\ncontact_foam = {contact_foam:?}\nrain = {rain:?}\n{shape}\n",
        dice.pick(&["auto", "planar", "ssr", "sky"]),
        visibility.unwrap_or_default(),
    )
}

fn any_view(dice: &mut Dice) -> String {
    let position = DVec3::Y * dice.pick(&[0.0, 1e-4, -1e-4, 0.3, -0.3, 2.0, 30.0, -30.0, -5000.0, HIGH_M]);
    let (pitch, bearing) = (dice.between(-90.0, 90.0), dice.between(0.0, 360.0).to_radians());
    let pitch = dice.pick(&[0.0, pitch, pitch]).to_radians();
    let look_at = position + 10.0 * DVec3::new(pitch.cos() * bearing.sin(), pitch.sin(), -pitch.cos() * bearing.cos());
    let lens = match dice.sometimes(|dice| dice.magnitude(0.001, 1e6)) {
        Some(height) => format!("ortho_height = {height:?}"),
        None => format!("fov_deg = {:?}\nnear = {:?}", dice.between(0.1, 170.0), dice.magnitude(0.001, 0.1)),
    };
    let (roll, sun, haze) = (dice.between(0.0, 360.0), dice.between(-90.0, 90.0), dice.between(0.0, 20.0));
    let (quality, scale) = (dice.pick(&["low", "medium", "high", "ultra"]), dice.between(0.05, 1.0));
    let layer = dice.sometimes(|dice| dice.pick(Layer::ALL).1).unwrap_or("final");
    format!(
        "[camera]\nposition = {position}\nlook_at = {look_at}\nroll_deg = {roll:?}\n{lens}\n\
         [sky]\nsun_elevation_deg = {sun:?}\nhaze = {haze:?}\n\
         [render]\nquality = '{quality}'\nmirror_scale = {scale:?}\nlayer = '{layer}'\n"
    )
}

#[test]
fn any_scene_from_any_camera_has_finite_pixels() {
    for_each_case(8, |dice| {
        let text = any_view(dice) + &any_water(dice);
        let size = dice.pick(&[UVec2::new(24, 16), UVec2::new(25, 15), UVec2::new(3, 41), UVec2::ONE]);
        let time = dice.pick(&[0.0, 12.5, -12.5, 720.0 * HOUR]);
        println!("# {size} pixels at {time} s\n{text}");
        film(&[Shot::new(&text).sized(size.x, size.y).at(time)]);
    });
}
