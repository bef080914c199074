//! An ocean over a bed: its shape against the CPU's, its white water, and the sand that it wets.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::rivers::drawn_error;
use crate::{Shot, greatest, mean};

const SLOPE_DEG: f64 = 2.0;

/// A white beach that rises eastward from a waterline at x = 0.
pub fn beach() -> Shot {
    Shot::new(&format!(
        "[sky]\nmodel = 'uniform'\n\
         [[water]]\nreflection = 'sky'\ncontact_foam = 0\nwhitecaps = 0\n\
         waves = {{ significant_height = 1.5, peak_period = 9, wind_from_deg = 270 }}\n\
         [[object]]\nshape = 'box'\nunlit = true\nbed = true\ncolor = [1, 1, 1]\n\
         size = [800, 2, 800]\nposition = [0, -1, 0]\nrotation_deg = [0, 0, {SLOPE_DEG}]\n"
    ))
    .at(20.0)
}

#[test]
fn the_drawn_surf_is_the_surface_that_queries_see() {
    let points: Vec<_> =
        (0..600).map(|n| DVec2::new(-f64::from(n % 30) * 4.1, f64::from(n / 30) * 9.7 - 100.0)).collect();
    let error = drawn_error(&beach(), 0, &points);
    println!("in the surf the GPU is {error:.4} m RMS from the CPU");
    assert!(error < 0.05, "{error}");
}

#[test]
fn white_water_is_on_the_bores_and_is_not_uniform_along_them() {
    let shot = beach().set("render.layer=foam").seen_from([-45.0, 70.0, 0.0], [-45.0, 0.0, 0.0], 60.0);
    let surface = shot.stage().world().surface_at(shot.time);
    let radiance = shot.radiance();
    let samples = radiance.pixels().step_by(7).filter_map(|(pixel, color)| {
        let point = shot.bounce(pixel)?.0.xz();
        (point.x < -8.0).then_some((surface.sample(point)?.breaking, f64::from(color.y)))
    });
    let samples: Vec<_> = samples.collect();
    let [white, clear] = [0.9..=1.0, 0.0..=0.0]
        .map(|breaking| mean(samples.iter().filter(|sample| breaking.contains(&sample.0)).map(|sample| sample.1)));
    println!("foam covers {white:.2} of the breaking water and {clear:.2} of the rest");
    assert!(white > 0.4 && white > 2.0 * clear);

    let along_shore = |x: f64| (-30..=30).map(move |z| DVec3::new(x, 0.0, z.into()));
    let spreads = (10..70).map(|x| {
        let covers: Vec<_> = along_shore(-f64::from(x)).map(|at| f64::from(radiance.at(shot.project(at)).y)).collect();
        let middle = mean(covers.iter().copied());
        mean(covers.iter().map(|cover| (cover - middle).powi(2))).sqrt()
    });
    assert!(mean(spreads) > 0.1, "the foam lies in stripes");
}

#[test]
fn the_lee_of_an_island_has_no_whitecaps() {
    let island = "[[object]]\nshape = 'box'\nbed = true\nsize = [60, 60, 600]\n";
    let floor = "[[object]]\nshape = 'box'\nbed = true\nsize = [900, 2, 900]\nposition = [0, -31, 0]\n";
    let sea = "[[water]]\ncontact_foam = 0\nwaves = { wind_speed = 15, fetch_km = 30, wind_from_deg = 270 }\n";
    let shot = Shot::new(&[sea, island, floor].concat()).set("render.layer=foam").sized(96, 96);
    let [weather, lee] = [-200.0, 90.0].map(|east| mean(shot.seen_from_above(east, 60.0, 70.0).radiance().greens()));
    assert!(weather > 0.005 && lee < 0.1 * weather, "{weather} to windward and {lee} in the lee");
}

#[test]
fn sand_is_darker_where_the_swash_reaches() {
    let shot = beach().seen_from([10.0, 40.0, 0.0], [10.0, 0.0, 0.0], 60.0);
    let (surface, radiance) = (shot.stage().world().surface_at(shot.time), shot.radiance());
    let uncovered = |x: f64| {
        let line = (-15..=15).map(move |z| DVec3::new(x, x * SLOPE_DEG.to_radians().tan(), z.into()));
        let line = line.filter(|at| surface.height(at.xz()).is_none_or(|height| height < at.y - 0.02));
        line.map(|at| f64::from(radiance.at(shot.project(at)).y)).collect::<Vec<_>>()
    };
    let wet = mean([1.0, 1.5, 2.0].into_iter().flat_map(uncovered));
    assert!((0.45..0.8).contains(&wet), "{wet}");
    assert!(greatest(uncovered(30.0).into_iter().map(|dry| (dry - 1.0).abs())) < 0.01);
}
