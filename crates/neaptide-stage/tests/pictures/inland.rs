//! Several bodies in one view: holes, and who gets a mirror.

use glam::{DVec2, DVec3, UVec2};

use crate::{BLACK_MIRROR, GPU, Shot, mean, unlit_box};

const RED: [f64; 3] = [1.0, 0.0, 0.0];
const WHITE_SKY: &str = "[sky]\nmodel = 'uniform'\n";

/// Flat, and from `west` to `east`.
fn pond(west: f64, east: f64, level: f64) -> String {
    let outline = [[west, -10.0], [east, -10.0], [east, 10.0], [west, 10.0]];
    format!("[[water]]\nkind = 'lake'\nlevel = {level}\noutline = {outline:?}\nwaves = {{ wind_speed = 0 }}\n")
}

/// Two ponds under a red roof, which is out of the picture and so only in a mirror. The western one is the larger.
fn ponds() -> Shot {
    let roof = unlit_box([400.0, 1.0, 400.0], [0.0, 45.0, 0.0], RED);
    Shot::new(&format!("{WHITE_SKY}{}{}{roof}", pond(-16.0, -1.0, 0.0), pond(1.0, 9.0, 1.0)))
        .seen_from([0.0, 40.0, 0.0], [0.0; 3], 50.0)
        .set("render.layer=reflection")
        .sized(96, 72)
}

/// Whether the western pond has a mirror, and the eastern.
fn mirrored(shot: &Shot) -> [bool; 2] {
    let radiance = shot.radiance();
    [-5.0, 5.0].map(|x| radiance.at(shot.project(DVec3::X * x)).y < 0.5)
}

#[test]
fn holes_are_dry_in_a_lake_and_in_the_ocean() {
    for water in ["[[water]]\nwaves = { wind_speed = 0 }\n".to_owned(), pond(-20.0, 20.0, 0.0)] {
        let shot = Shot::new(&format!("{water}holes = [[[-4, -4], [4, -4], [4, 4], [-4, 4]]]"))
            .seen_from_above(0.0, 30.0, 50.0)
            .set("render.layer=mask");
        let radiance = shot.radiance();
        let places = [[0.0, 0.0], [3.5, 3.5], [4.5, 0.0], [-4.5, 0.0], [0.0, 6.0], [0.0, -6.0]];
        let wet = places.map(|[x, z]| radiance.at(shot.project(DVec3::new(x, 0.0, z))).y > 0.05);
        assert_eq!(wet, [false, false, true, true, true, true], "{water}");
    }
}

#[test]
fn a_filled_lake_is_drawn_to_the_shore_of_its_basin() {
    let floor = "[[object]]\nshape = 'box'\nbed = true\nsize = [100, 2, 100]\nposition = [0, -3, 0]\n";
    let wall = |size: [f64; 3], position: [f64; 3]| {
        format!("[[object]]\nshape = 'box'\nbed = true\nsize = {size:?}\nposition = {position:?}\n")
    };
    let basin = |east: f64| {
        let across = [-20.0, 20.0].map(|z| wall([60.0, 6.0, 4.0], [0.0, 0.0, z])).concat();
        let along = [-20.0, east].map(|x| wall([4.0, 6.0, 44.0], [x, 0.0, 0.0])).concat();
        let shot = Shot::new(&format!("[[water]]\nkind = 'lake'\nfill = [-10, 0]\n{floor}{across}{along}"));
        let shot = shot.seen_from_above(0.0, 80.0, 50.0).set("render.layer=mask").sized(96, 96);
        let radiance = shot.radiance();
        [-10.0, 10.0, 30.0].map(|x| radiance.at(shot.project(DVec3::X * x)).y > 0.05)
    };
    assert_eq!([basin(0.0), basin(20.0)], [[true, false, false], [true, true, false]]);
}

#[test]
fn a_filled_lake_damps_the_foot_of_its_banks_and_nothing_higher() {
    let block = |size, position| unlit_box(size, position, [1.0; 3]).replace("bed = false", "bed = true");
    let walls =
        [-10.0, 10.0].map(|at| block([24.0, 4.0, 2.0], [0.0, 0.0, at]) + &block([2.0, 4.0, 24.0], [at, 0.0, 0.0]));
    let water = "[[water]]\nkind = 'lake'\nfill = [0, 0]\nlevel = 1\nwaves = { wind_speed = 0 }\n";
    let scene = format!("{WHITE_SKY}{water}{}{}", block([40.0, 2.0, 40.0], [0.0, -2.0, 0.0]), walls.concat());
    let shot = Shot::new(&scene).seen_from([0.0, 1.5, -6.0], [0.0, 1.2, -9.0], 20.0).sized(96, 96);
    let radiance = shot.radiance();
    let [foot, above] = [1.015, 1.35].map(|y| radiance.at(shot.project(DVec3::new(0.0, y, -9.0))).y);
    assert!(foot < 0.5 && (above - 1.0).abs() < 1e-3, "{foot} and {above}");
}

#[test]
fn a_light_air_comes_to_a_lake_in_breaths() {
    let spread = |wind: f64| {
        let outline = [[-90, -90], [90, -90], [90, 90], [-90, 90]];
        let water = format!("[[water]]\nkind = 'lake'\noutline = {outline:?}\nwaves = {{ wind_speed = {wind} }}\n");
        let radiance =
            Shot::new(&format!("{WHITE_SKY}{water}")).seen_from_above(0.0, 200.0, 20.0).sized(64, 64).radiance();
        let greens = || radiance.pixels().map(|(_, color)| f64::from(color.y));
        greens().fold(0.0, f64::max) / greens().fold(f64::MAX, f64::min)
    };
    let (still, default) = (spread(0.0), spread(1.5));
    assert!(still < 1.01 && default > 1.5, "the brightest over the darkest: {still} and {default}");
}

#[test]
fn mirrors_go_by_priority_and_then_by_cover() {
    let shot = ponds();
    assert_eq!(mirrored(&shot), [true, false]);
    assert_eq!(mirrored(&shot.set("water.1.mirror_priority=1")), [false, true]);
    assert_eq!(mirrored(&shot.set("water.1.level=0")), [true, true]);
    assert_eq!(mirrored(&shot.set("render.auto_mirrors=2")), [true, true]);
    assert_eq!(mirrored(&shot.set("water.0.waves={ wind_speed = 12, fetch_km = 5 }")), [false, true]);
}

#[test]
fn a_mirror_fades_from_one_lake_to_the_next_within_the_budget() {
    let shot = ponds();
    let (stage, mut renderer) = (shot.stage(), crate::renderer());
    // From here the eastern pond is much the larger.
    let moved = shot.seen_from([20.0, 40.0, 0.0], [20.0, 0.0, 0.0], 45.0);
    let mut shares = Vec::new();
    for frame in 0..14 {
        let view = if frame == 0 { &shot } else { &moved };
        renderer.draw(&stage, &view.scene.camera, view.size, f64::from(frame) / 10.0).unwrap();
        assert!(renderer.mirrors() <= 1);
        let radiance = crate::Radiance(GPU.radiance(&renderer).unwrap());
        shares.push([[-1.6, 0.0, 0.0], [5.0, 1.0, 0.0]].map(|at| 1.0 - radiance.at(view.project(at.into())).y));
    }
    let is_near = |shares: [f32; 2], [west, east]: [f32; 2]| (shares[0] - west).abs() + (shares[1] - east).abs() < 0.02;
    assert!(is_near(shares[0], [1.0, 0.0]) && is_near(shares[13], [0.0, 1.0]), "{shares:.2?}");
    assert!(shares.windows(2).all(|pair| (0..2).all(|n| (pair[1][n] - pair[0][n]).abs() < 0.22)), "{shares:.2?}");
}

#[test]
fn a_sea_and_a_high_lake_each_reflect_in_their_own_plane() {
    let sea = "[[water]]\nreflection = 'planar'\nwaves = { wind_speed = 0 }\n";
    let markers = [DVec3::new(-8.0, 53.0, -5.0), DVec3::new(40.0, 8.0, -120.0)];
    let boxes = [(markers[0], 1.5), (markers[1], 5.0)].map(|(at, size)| unlit_box([size; 3], at.into(), RED)).concat();
    let shot = Shot::new(&format!("{WHITE_SKY}{sea}{}{boxes}", pond(-16.0, -1.0, 50.0)))
        .seen_from([0.0, 62.0, 25.0], [0.0, 50.0, 0.0], 55.0)
        .set("render={ layer = 'reflection', auto_mirrors = 2 }");
    let red: Vec<DVec2> = shot.radiance().red_pixels().iter().map(|pixel| pixel.as_dvec2() + 0.5).collect();
    for (marker, level) in markers.into_iter().zip([50.0, 0.0]) {
        let truth = shot.project(marker.with_y(2.0 * level - marker.y));
        let near: Vec<_> = red.iter().filter(|pixel| pixel.distance(truth) < 12.0).collect();
        let error = (near.iter().copied().sum::<DVec2>() / near.len() as f64).distance(truth);
        assert!(error < 1.0, "at level {level}: {error} px");
    }
}

#[test]
fn a_figure_before_a_reflected_cliff_is_not_smeared_over_the_water() {
    let cliff = unlit_box([60.0, 12.0, 1.0], [0.0, 5.0, -20.0], [0.0, 0.0, 1.0]);
    let figure = unlit_box([0.5, 1.8, 0.3], [0.0, 3.0, 14.0], RED);
    let shot = Shot::new(&format!("{BLACK_MIRROR}{cliff}{figure}"))
        .seen_from([0.0, 3.0, 20.0], [0.0, 1.5, 0.0], 50.0)
        .set("render.layer=reflection");
    let [mirror, ssr] = ["planar", "ssr"].map(|method| shot.set(&format!("water.0.reflection={method}")).radiance());
    let pairs = mirror.pixels().zip(ssr.pixels()).map(|((pixel, mirror), (_, ssr))| (pixel, mirror, ssr));
    let on_cliff: Vec<(UVec2, _, _)> = pairs.filter(|(_, mirror, _)| mirror.z > 0.9 && mirror.y < 0.1).collect();
    assert!(
        on_cliff.len() > 5000 && on_cliff.iter().all(|(_, _, ssr)| ssr.x <= ssr.y + 0.01),
        "a streak of the figure"
    );
    // What the figure hides cannot be reflected, but the columns beside it lose nothing.
    let beside = on_cliff.iter().filter(|(pixel, ..)| (12..80).contains(&pixel.x.abs_diff(shot.size.x / 2)));
    let missed = mean(beside.map(|(_, _, ssr)| f64::from(u8::from(ssr.y > 0.5))));
    assert!(missed < 0.05, "{missed}");
}
