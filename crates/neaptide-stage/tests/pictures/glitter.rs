//! The sea's slope variance, measured from the sun's glitter as Cox and Munk measured it from photographs.

use glam::DVec3;

use crate::tracer::{INDEX, fresnel};
use crate::{Shot, mean};

const SUN_ZENITH_DEG: f64 = 5.0;
/// The squared slopes that are measured reach this many times the expected variance.
const REACH: f64 = 4.0;
const BINS: usize = 16;

/// For each pixel, the squared slope of the facets that mirror the sun into it, and how common they are.
fn facets(shot: &Shot) -> Vec<(f64, f64)> {
    let (sin, cos) = SUN_ZENITH_DEG.to_radians().sin_cos();
    let sun = DVec3::new(sin, cos, 0.0);
    let radiance = shot.radiance();
    let facets = radiance.pixels().map(|(pixel, color)| {
        let to_eye = -shot.pixel_ray(pixel).1;
        let facet = (sun + to_eye).normalize();
        let density = f64::from(color.y) * to_eye.y * facet.y.powi(4) / fresnel(facet.dot(to_eye), 1.0 / INDEX);
        (facet.y.powi(-2) - 1.0, density)
    });
    facets.collect()
}

/// The variance of the Gaussian slopes that have the same mean square below `limit`. Unlike a fit to logarithms,
/// a moment is not biased by sparse sparkles.
fn slope_variance(facets: &[(f64, f64)], limit: f64) -> f64 {
    // Equal steps of squared slope are rings of equal area.
    let width = limit / BINS as f64;
    let centres: [f64; BINS] = std::array::from_fn(|bin| (bin as f64 + 0.5) * width);
    let moment = |shares: [f64; BINS]| {
        shares.iter().zip(centres).map(|(share, centre)| share * centre).sum::<f64>() / shares.iter().sum::<f64>()
    };
    let measured = moment(
        centres.map(|centre| mean(facets.iter().filter(|it| (it.0 - centre).abs() < 0.5 * width).map(|it| it.1))),
    );
    assert!(measured.is_finite(), "there is no glitter");
    let (low, _) = (0..40).fold((0.0, limit), |(low, high): (f64, f64), _| {
        let middle = 0.5 * (low + high);
        if moment(centres.map(|centre| (-centre / middle).exp())) < measured { (middle, high) } else { (low, middle) }
    });
    low
}

#[test]
fn the_glitter_is_as_wide_as_cox_and_munk_found() {
    let mut errors = Vec::new();
    for wind_speed in [3.0, 8.0, 14.0] {
        let law: f64 = 0.003 + 0.00512 * wind_speed;
        // A facet turns the sun's ray by twice its own tilt.
        let fov_deg = 2.0 * (2.0 * (REACH * law).sqrt().atan().to_degrees() + SUN_ZENITH_DEG);
        let sea = Shot::new(&format!("[[water]]\nwaves = {{ wind_speed = {wind_speed} }}\nwhitecaps = 0"))
            .set(&format!("sky={{ sun_elevation_deg = {}, sun_bearing_deg = 90 }}", 90.0 - SUN_ZENITH_DEG))
            .set("water.0.reflection=sky")
            .set("render.layer=glitter")
            .sized(128, 128);
        // A low view holds part of one long wave and of one patch of wind, so it needs more places.
        for (height, places) in [(10.0, 40), (100.0, 8), (2000.0, 1)] {
            let shots = (0..places).map(|place| sea.seen_from_above(1370.0 * f64::from(place), height, fov_deg));
            let found = slope_variance(&shots.flat_map(|shot| facets(&shot)).collect::<Vec<_>>(), REACH * law);
            let error = found / law - 1.0;
            println!("{wind_speed} m/s from {height} m: {found:.4} against {law:.4}, {:+.1}%", 100.0 * error);
            errors.push(error);
        }
    }
    assert!(errors.iter().all(|error| error.abs() < 0.2), "{errors:?}");
}
