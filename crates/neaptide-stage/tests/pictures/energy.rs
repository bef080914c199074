//! Water that absorbs nothing, under a white sky of radiance 1, can only pass light on.

use crate::tracer::INDEX;
use crate::{Shot, greatest, mean, unlit_box};

/// Room for the rounding of 16-bit floats.
const ROUNDING: f64 = 1.005;

/// A whitecapping sea over a white bed.
fn furnace() -> Shot {
    let water = "waves = { wind_speed = 14 }\noptics = { absorption = [0, 0, 0], scattering = [0, 0, 0] }\n";
    let bed = unlit_box([1e4, 1.0, 1e4], [0.0, -20.0, 0.0], [1.0; 3]);
    Shot::new(&format!("[sky]\nmodel = 'uniform'\n[[water]]\n{water}{bed}"))
        .seen_from([0.0, 12.0, 0.0], [0.0, 0.0, -25.0], 60.0)
        .at(30.0)
}

fn brightest(radiance: &crate::Radiance) -> f64 {
    greatest(radiance.0.as_raw().iter().copied().map(f64::from))
}

#[test]
fn the_surface_adds_no_light_and_loses_little() {
    for method in ["planar", "ssr", "sky"] {
        let shot = furnace().set(&format!("water.0.reflection={method}"));
        let radiance = shot.radiance();
        let over_the_bed = radiance.pixels().filter(|(pixel, _)| shot.pixel_ray(*pixel).1.y < -0.1);
        let (most, average) = (brightest(&radiance), mean(over_the_bed.map(|(_, color)| f64::from(color.y))));
        println!("{method}: at most {most:.4} of the sky's radiance, and {average:.4} on average");
        assert!(most < ROUNDING && average > 0.9, "{method}: {most} and {average}");
    }
}

#[test]
fn scattering_adds_no_light() {
    let most = brightest(&furnace().set("water.0.optics.scattering=[0.2, 0.2, 0.2]").radiance());
    println!("with scattering: at most {most:.4} of the sky's radiance");
    assert!(most < ROUNDING, "{most}");
}

#[test]
fn from_below_the_sky_is_at_most_n_squared_times_as_bright() {
    let most = brightest(&furnace().seen_from([0.0, -10.0, 0.0], [0.0, 0.0, -8.0], 100.0).radiance());
    println!("from below: at most {most:.4}, against {:.4}", INDEX * INDEX);
    assert!(most > 1.0 && most < ROUNDING * INDEX * INDEX, "{most}");
}
