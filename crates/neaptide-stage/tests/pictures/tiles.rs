//! Nothing repeats in the view from 2 km up.

use glam::UVec2;
use image::{Rgb, Rgb32FImage};
use neaptide::sim::internal::hash;

use crate::{Radiance, Shot, mean};

const HEIGHT_M: f64 = 2000.0;
const TILES_M: [f64; 3] = [61.0, 251.0, 1021.0];
/// Pixels to a tile. The shortest of that tile's waves are then two pixels long, and make up the finest detail.
const TILE_PIXELS: u32 = 64;

fn from_above(layer: &str, pixel_m: f64, side: u32) -> Radiance {
    let fov_deg = 2.0 * (0.5 * pixel_m * f64::from(side) / HEIGHT_M).atan().to_degrees();
    Shot::new("[sky]\nmodel = 'uniform'\n[[water]]\nreflection = 'sky'\nwaves = { wind_speed = 16 }")
        .set(&format!("water.0.whitecaps={}", u8::from(layer == "foam")))
        .set(&format!("render.layer={layer}"))
        .seen_from_above(0.0, HEIGHT_M, fov_deg)
        .sized(side, side)
        .at(30.0)
        .radiance()
}

/// The autocorrelation of the steps from pixel to pixel, or `None` for a featureless picture. Long waves correlate
/// the pixels themselves even on a real sea, while a repeat correlates the steps just as much as the pixels.
fn correlation(picture: &Radiance, lag: UVec2) -> Option<f64> {
    let red = |at: UVec2| f64::from(picture.0[(at.x, at.y)].0[0]);
    let step = |at: UVec2| red(at + UVec2::X) - red(at);
    let end = UVec2::from(picture.0.dimensions()) - lag - UVec2::X;
    let places = (0..end.y).flat_map(|y| (0..end.x).map(move |x| UVec2::new(x, y)));
    let pairs: Vec<(f64, f64)> = places.map(|at| (step(at), step(at + lag))).collect();
    let variance = mean(pairs.iter().map(|(a, b)| 0.5 * (a * a + b * b)));
    assert!(variance.is_finite());
    (variance > 1e-9).then(|| mean(pairs.iter().map(|(a, b)| a * b)) / variance)
}

/// How far the correlation at a period stands above that to either side of it, along the worse axis. A broad patch
/// of foam correlates at every short lag, and a repeat only at its own.
fn peak(picture: &Radiance, period: u32) -> f64 {
    let [across, down] = [UVec2::X, UVec2::Y].map(|axis| {
        let [before, at, after] = [3, 4, 5].map(|quarters| correlation(picture, axis * (period * quarters / 4)));
        at.unwrap_or(0.0) - (0.5 * (before.unwrap_or(0.0) + after.unwrap_or(0.0))).max(0.0)
    });
    across.max(down)
}

#[test]
fn a_repeating_pattern_is_found_and_noise_is_not() {
    let [tiled, endless] = [32, 1000].map(|period: u32| {
        let noise = Rgb32FImage::from_fn(128, 128, |x, y| Rgb([(hash(x % period, y % period, 1) % 256) as f32; 3]));
        peak(&Radiance(noise), 32)
    });
    assert!(tiled > 0.9 && endless.abs() < 0.05, "{tiled} and {endless}");
}

#[test]
fn slopes_do_not_repeat_with_the_tiles() {
    for tile_m in TILES_M {
        let normals = from_above("normals", tile_m / f64::from(TILE_PIXELS), 4 * TILE_PIXELS);
        let found = [UVec2::X, UVec2::Y, UVec2::ONE].map(|axis| correlation(&normals, axis * TILE_PIXELS).unwrap());
        println!("slopes {tile_m} m apart to the east, south and south-east correlate by {found:.3?}");
        assert!(found.iter().all(|it| it.abs() < 0.2), "{found:?} at {tile_m} m");
    }
}

#[test]
fn foam_does_not_repeat_with_the_tiles_or_with_its_texture() {
    let tiles = TILES_M.map(|tile_m| (tile_m / f64::from(TILE_PIXELS), 4 * TILE_PIXELS, vec![TILE_PIXELS]));
    let texture = (0.5, 448, vec![8, 16, 32, 64, 128, 256]);
    for (pixel_m, side, periods) in tiles.into_iter().chain([texture]) {
        let foam = from_above("foam", pixel_m, side);
        assert!(mean(foam.greens()) > 0.005, "there is no foam");
        for period in periods {
            let (found, period_m) = (peak(&foam, period), pixel_m * f64::from(period));
            println!("foam's correlation has a peak of {found:.3} at {period_m} m");
            assert!(found < 0.2, "{found} at {period_m} m");
        }
    }
}
