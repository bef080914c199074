//! Shimmer under the horizon, against the same frames with 16 samples to a pixel.

use glam::UVec2;

use crate::{Radiance, Shot, mean};

/// The four degrees under the horizon, with the pixels of a 55 degree view that is 660 pixels tall.
const BAND: UVec2 = UVec2::new(160, 48);
const BAND_DEG: f64 = 4.0;
const FRAMES: u32 = 8;

/// The mean change of a pixel from frame to frame at 60 fps, with `side` x `side` samples in each.
fn flicker(shot: &Shot, side: u32) -> f64 {
    let brightness = |frame: &Radiance, x: u32, y: u32| {
        let block = (0..side * side).map(|index| frame.0[(x * side + index % side, y * side + index / side)].0[1]);
        // Reinhard's curve stands in for a display, or a few sparkles would outweigh all the rest.
        let radiance = mean(block.map(f64::from));
        radiance / (1.0 + radiance)
    };
    let frames = shot.film((0..FRAMES).map(|frame| (30.0 + f64::from(frame) / 60.0, BAND * side)));
    mean(frames.windows(2).map(|pair| {
        let pixels = (0..BAND.y).flat_map(|y| (0..BAND.x).map(move |x| (x, y)));
        mean(pixels.map(|(x, y)| (brightness(&pair[1], x, y) - brightness(&pair[0], x, y)).abs()))
    }))
}

#[test]
fn the_horizon_flickers_little_more_than_a_supersampled_one() {
    let fall = 100.0 * (0.5 * BAND_DEG).to_radians().tan();
    let sea = Shot::new("[[water]]\nwaves = { wind_speed = 10 }").seen_from(
        [0.0, 5.0, 0.0],
        [0.0, 5.0 - fall, -100.0],
        BAND_DEG,
    );
    let ratios = [("toward", 0), ("away from", 180)].map(|(facing, bearing)| {
        let shot = sea.set(&format!("sky={{ sun_elevation_deg = 20, sun_bearing_deg = {bearing} }}"));
        let (drawn, truth) = (flicker(&shot, 1), flicker(&shot, 4));
        let (ratio, excess) = (drawn / truth, drawn - truth);
        println!(
            "{facing} the sun: {drawn:.5} against {truth:.5}, a ratio of {ratio:.2} and an excess of {excess:+.5}"
        );
        ratio
    });
    // One sample of unfiltered detail would change four times as much as the mean of 16, so 2 is halfway there
    // by ratio. Far below 1, the filter would be hiding motion that a pixel can show.
    assert!(ratios.iter().all(|ratio| (0.25..2.0).contains(ratio)), "{ratios:?}");
}
