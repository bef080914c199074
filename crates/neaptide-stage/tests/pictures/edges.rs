//! Thin rods under anti-aliasing, against a supersampled picture.

use glam::UVec2;

use crate::host::{Eye, Host, Kind};
use crate::{Radiance, Shot, greatest, mean, unlit_box};

/// Samples along each side of a pixel of the truth.
const FINE: u32 = 4;

/// Black rods one or two pixels wide, 10 m from a camera that is 15 m below y = 0.
fn rods(medium: &str) -> Shot {
    let rod = |x: f64| {
        let shape = unlit_box([0.12 + x.abs() / 50.0, 12.0, 0.02], [x, -15.0, 0.0], [0.0; 3]);
        format!("{shape}rotation_deg = [0, 0, 17]\n")
    };
    Shot::new(&format!("[sky]\nmodel = 'uniform'\n{medium}\n{}", [-3.0, -1.4, 0.0, 1.1, 2.7].map(rod).concat()))
        .seen_from([0.0, -15.0, 10.0], [0.0, -15.0, 0.0], 35.0)
        .sized(80, 60)
}

fn under_water() -> Shot {
    let optics = "color = [0.05, 0.3, 0.3], visibility = 100, downwelling = false";
    rods(&format!("[[water]]\nwaves = {{ wind_speed = 0 }}\nreflection = 'sky'\noptics = {{ {optics} }}"))
}

/// A fringe is a pixel that is darker or brighter than all the truth in and next to it.
fn compare(name: &str, shot: &Shot, draw: impl Fn(&Shot) -> Radiance, draw_truth: impl Fn(&Shot) -> Radiance) {
    let size = shot.size * FINE;
    let (drawn, truth, empty) = (draw(shot), draw_truth(&shot.sized(size.x, size.y)), draw(&shot.set("object=[]")));
    let contrast = greatest(drawn.greens().zip(empty.greens()).map(|(drawn, empty)| empty - drawn));
    let fringe = greatest(drawn.pixels().map(|(pixel, color)| {
        let (from, to) = (pixel.saturating_sub(UVec2::ONE) * FINE, ((pixel + 2) * FINE).min(size));
        let places = (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y)));
        let near: Vec<f32> = places.map(|place| truth.0[place][1]).collect();
        let [least, most] = [f32::min, f32::max].map(|pick| near.iter().copied().reduce(pick).unwrap());
        f64::from((least - color.y).max(color.y - most).max(0.0))
    }));
    let weight = (mean(empty.greens()) - mean(drawn.greens())) / (mean(empty.greens()) - mean(truth.greens()));
    println!(
        "{name}: a fringe of {fringe:.4} at a contrast of {contrast:.3}; the rods weigh {weight:.2} of the truth's"
    );
    assert!(contrast > 0.05 && fringe < 0.1 * contrast, "{name}: a fringe of {fringe} in {contrast}");
    assert!((weight - 1.0).abs() < 0.25, "{name}: {weight}");
}

#[test]
fn rods_in_fog_and_under_water_have_no_fringe_under_fxaa() {
    let draw = |shot: &Shot| Radiance(image::DynamicImage::from(shot.picture()).into_rgb32f());
    compare("in fog", &rods("[fog]\nvisibility = 100\nheight = 1e7"), draw, draw);
    compare("under water", &under_water(), draw, draw);
}

#[test]
fn rods_under_water_have_no_fringe_with_four_samples() {
    let draw = |kind: Kind| {
        move |shot: &Shot| Host::lock(kind).draw(&shot.stage(), 0.0, shot.size, &mut [Eye::of(shot)]).radiance()
    };
    compare("four samples", &under_water(), draw(Kind::FourSamples), draw(Kind::Reversed));
}
