//! Waves over a bed, against linear theory and the breaking limit.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use neaptide_sim::glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use neaptide_sim::spectrum::{GRAVITY, wavenumber};
use neaptide_sim::{BodySettings, HeightField, Sample, Surface, Swell, Waves, World};

use crate::common::*;

/// The beach rises eastward, and its waterline is at x = 0.
const SLOPE: f64 = 1.0 / 30.0;

fn swell_over(bed: HeightField, height: f64, period: f64, from_deg: f64) -> World {
    let (mut waves, mut swell) = (Waves::wind(0.0), Swell::new(height, period, from_deg));
    swell.spread_deg = Some(5.0);
    waves.swell = Some(vec![swell]);
    let mut world = ocean(1, waves);
    world.set_bed(Some(bed)).unwrap();
    world
}

fn beach(height: f64, period: f64, from_deg: f64) -> World {
    swell_over(bed(dvec2(-4500.0, -2000.0), 10.0, [466, 401], |at| at.x * SLOPE), height, period, from_deg)
}

fn contour(depth: f64) -> Vec<DVec2> {
    (-30..=30).map(|step| dvec2(-depth / SLOPE, f64::from(step) * 50.0)).collect()
}

/// For each set of points, its samples at times far enough apart to be unrelated.
fn records<const N: usize>(world: &World, shortest_wavelength: f64, sets: [Vec<DVec2>; N]) -> [Vec<Sample>; N] {
    let (mut surface, mut records) = (Surface::default(), [const { Vec::new() }; N]);
    for step in 0..200 {
        surface.advance(world, f64::from(step) * 37.3);
        let query = surface.query().shortest_wavelength(shortest_wavelength);
        for (record, points) in records.iter_mut().zip(&sets) {
            record.extend(query.samples(points).flatten());
        }
    }
    records
}

fn height_of(record: &[Sample]) -> f64 {
    significant_height(&record.iter().map(|sample| sample.height).collect::<Vec<_>>())
}

#[test]
fn a_swell_has_grown_by_the_shoaling_coefficient_at_two_metres() {
    let [shallow] = records(&beach(0.5, 12.0, 270.0), 0.0, [contour(2.0)]);
    assert_within(0.1, height_of(&shallow) / 0.5, 1.45, "growth of a 12 s swell at 2 m");
}

#[test]
fn crests_turn_as_snells_law_says() {
    const PERIOD: f64 = 12.0;
    let depths = [40.0, 20.0, 10.0, 5.0, 2.0];
    // The spectrum's tail turns less, as it should, so only the band that holds the peak is measured.
    let records = records(&beach(0.5, PERIOD, 225.0), 128.0, depths.map(contour));
    for (depth, record) in depths.into_iter().zip(records) {
        // The water rises on the side of a crest that faces the way it travels.
        let heading: DVec2 = record.iter().map(|sample| sample.normal.xz() * sample.velocity.y).sum();
        let found = (-heading.y).atan2(heading.x).to_degrees();
        let slowing = TAU * TAU / (GRAVITY * PERIOD * PERIOD) / wavenumber(PERIOD, depth);
        let truth = (FRAC_1_SQRT_2 * slowing).asin().to_degrees();
        assert_under(5.0, found - truth, &format!("degrees from Snell's {truth:.1} at {depth} m"));
    }
}

#[test]
fn surf_is_as_high_as_its_depth_allows() {
    let depths = [0.5, 1.0, 2.0, 3.5];
    for (depth, record) in depths.into_iter().zip(records(&beach(2.0, 10.0, 270.0), 0.0, depths.map(contour))) {
        let ratio = height_of(&record) / depth;
        println!("significant height over depth at {depth} m: {ratio:.3}");
        assert!((0.3..=0.78).contains(&ratio), "{ratio} at {depth} m");
    }
}

#[test]
fn broken_waves_have_steep_white_fronts_and_run_up_the_beach() {
    const GROUND_M: f64 = 0.05;
    let [deep, surf, swash] = records(&beach(2.0, 10.0, 270.0), 0.0, [30.0, 1.5, -GROUND_M].map(contour));
    let skewness = |record: &[Sample]| {
        let rises = || record.iter().map(|sample| sample.velocity.y);
        mean(rises().map(|rise| rise.powi(3))) / rms(rises()).powi(3)
    };
    assert_under(0.2, skewness(&deep), "skewness of the rate of rise at sea");
    assert!(skewness(&surf) > 1.0, "a bore rises fast and falls slowly: {}", skewness(&surf));

    assert!(deep.iter().all(|sample| sample.breaking == 0.0));
    assert!(surf.iter().filter(|sample| sample.height > 0.45).all(|sample| sample.breaking > 0.8));
    assert!(surf.iter().filter(|sample| sample.height < -0.15).all(|sample| sample.breaking < 0.1));

    let wet = mean(swash.iter().map(|sample| f64::from(u8::from(sample.height > GROUND_M))));
    assert!((0.02..0.5).contains(&wet), "sand just above the level is wet {wet} of the time");
}

#[test]
fn velocity_and_normal_in_the_surf_agree_with_its_height() {
    let (world, points) = (beach(2.0, 10.0, 250.0), scatter(2000, 100.0, dvec2(-70.0, 0.0)));
    let (surface, rates) = (world.surface_at(20.0), rise_rates(&world, 20.0, &points));
    let rise = |it: Sample| it.velocity.dot(it.normal) / it.normal.y;
    let implied: Vec<f64> = surface.query().samples(&points).flatten().map(rise).collect();
    assert_under(0.15, rms(differences(&implied, &rates)) / rms(rates.iter().copied()), "error in the rate of rise");
    assert!(surface.query().heights(&points).eq(points.iter().map(|at| surface.sample(*at).map(|it| it.height))));
    for point in &points[..50] {
        let hit = surface.query().raycast(dvec3(point.x, 20.0, point.y), DVec3::NEG_Y, 100.0).unwrap();
        assert!((hit.position.y - surface.height(*point).unwrap()).abs() < 1e-3);
    }
}

#[test]
fn water_does_not_flow_through_the_bed() {
    let (world, points) = (beach(1.0, 10.0, 270.0), contour(5.0));
    let rise = |depth: f64| {
        let surfaces = (0..20).map(|step| world.surface_at(f64::from(step) * 37.3));
        rms(surfaces.flat_map(|it| {
            it.query().depth(depth).samples(&points).flatten().map(|it| it.velocity.y).collect::<Vec<_>>()
        }))
    };
    // sinh(k (h - d)) / sinh(k h) is at most (h - d) / h, for any k.
    assert_under(0.2 / 5.0, rise(4.8) / rise(0.0), "vertical speed 0.2 m over the bed, over that at the surface");
    let sample = world.surface_at(1.0).sample(points[3]).unwrap();
    assert_under(1e-5, sample.depth - (sample.height + 5.0), "the error in the depth to the bed");
}

#[test]
fn a_known_depth_limits_the_sea_with_no_bed() {
    let points = scatter(20_000, 8000.0, DVec2::ZERO);
    for body in [
        serde_json::json!({ "preset": "storm", "waves": { "depth": 2 } }),
        serde_json::json!({ "waves": { "significant_height": 4, "depth": 2 } }),
        serde_json::json!({ "waves": { "significant_height": 4 }, "bottom": -2 }),
        serde_json::json!({ "waves": { "significant_height": 4 }, "bottom": -4, "tide": { "range": 4, "period": 20 } }),
    ] {
        let found = heights(&world(1, &[serde_json::from_value(body.clone()).unwrap()]).surface_at(10.0), &points);
        let (height, level) = (significant_height(&found), mean(found.iter().copied()));
        assert!((0.5..0.78 * 2.0).contains(&height), "{height} m in 2 m of water: {body}");
        assert!(found.iter().all(|it| *it > level - 2.0), "{body}");
    }
}

#[test]
fn a_wide_lake_breaks_on_its_shallows() {
    let mut world = world(
        1,
        &[BodySettings::lake(0.0, [[-900.0, -900.0], [90.0, -900.0], [90.0, 900.0], [-900.0, 900.0]])
            .with_waves(Waves::height_and_period(1.5, 5.0))],
    );
    world.set_bed(Some(bed(DVec2::splat(-1000.0), 10.0, [121, 201], |at| at.x * SLOPE))).unwrap();
    let [deep, shallow] = records(&world, 0.0, [20.0, 1.0].map(contour));
    assert_within(0.05, height_of(&deep), 1.5, "height in 20 m");
    assert!((0.3..0.78).contains(&height_of(&shallow)), "{} m in 1 m", height_of(&shallow));
}

#[test]
fn the_lee_of_an_island_is_calm_and_the_far_sea_is_untouched() {
    let island = bed(DVec2::splat(-800.0), 10.0, [161, 161], |at| ((200.0 - at.length()) / 4.0).max(-60.0));
    let mut world = swell_over(island, 1.0, 8.0, 270.0);
    let [weather, lee] = records(&world, 0.0, [-260.0, 260.0].map(|x| scatter(40, 40.0, dvec2(x, 0.0))));
    assert_under(0.4, height_of(&lee) / height_of(&weather), "height in the lee over that to windward");

    let with_bed = world.surface_at(3.0).sample(FAR_AWAY);
    world.set_bed(None).unwrap();
    assert_eq!(world.surface_at(3.0).sample(FAR_AWAY), with_bed);
}

#[test]
fn a_bed_that_is_not_a_grid_of_heights_is_refused() {
    for (bed, field) in [
        (HeightField::new([0.0; 2], 0.0, 2, vec![0.0; 4]), "bed.cell"),
        (HeightField::new([0.0; 2], 1.0, 0, vec![0.0; 4]), "bed.columns"),
        (HeightField::new([0.0; 2], 1.0, 2, vec![0.0; 5]), "bed.heights"),
        (HeightField::new([0.0; 2], 1.0, 2, vec![f32::NAN; 4]), "bed.heights"),
    ] {
        let mut world = rough_sea();
        assert_eq!(world.set_bed(Some(bed)).unwrap_err().field, field);
        assert!(world.bed().is_none());
    }
}
