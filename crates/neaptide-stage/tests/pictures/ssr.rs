use std::ops::Range;

use glam::{DQuat, DVec2, DVec3, UVec2, Vec3, Vec3Swizzles};

use crate::{BLACK_MIRROR, Shot, greatest, mean, unlit_box};

/// The front of a wall that is turned, so that its depth changes across the picture.
const HALF_SIZE: DVec2 = DVec2::new(9.0, 5.0);
const TURN_DEG: f64 = 25.0;

/// Where a ray meets the wall, and how far inside its edges that is.
fn trace(origin: DVec3, direction: DVec3) -> (DVec3, f64) {
    let to_wall = DQuat::from_rotation_y(-TURN_DEG.to_radians());
    let (start, along) = (to_wall * origin, to_wall * direction);
    let distance = -start.z / along.z;
    let inside = (HALF_SIZE - (start + along * distance).xy().abs()).min_element();
    (origin + direction * distance, if distance > 0.0 { inside } else { f64::MIN })
}

#[test]
fn hits_lie_where_traced_rays_do_with_no_bands() {
    let wall = unlit_box([2.0 * HALF_SIZE.x, 2.0 * HALF_SIZE.y, 0.001], [0.0; 3], [1.0; 3]);
    for quality in ["low", "medium", "high", "ultra"] {
        let mut shot = Shot::new(&format!("{BLACK_MIRROR}{wall}rotation_deg = [0, {TURN_DEG}, 0]"))
            .set("water.0.reflection=ssr")
            .set(&format!("render={{ layer = 'ssr-hits', quality = '{quality}' }}"));
        shot.size *= 2;
        let (mut visible, mut missed, mut hits, mut close) = (0, 0, 0, 0);
        for (pixel, color) in shot.radiance().pixels() {
            let Some((origin, direction)) = shot.bounce(pixel) else { continue };
            let (point, inside) = trace(origin, direction);
            let truth = shot.project(point);
            if color.z > 0.0 {
                hits += 1;
                close += usize::from((color.xy().as_dvec2() * shot.size.as_dvec2()).distance(truth) <= 1.5);
            }
            // A band is a run of misses where the wall should be. The margin is 1.5 pixels.
            if inside > 0.09 && point.y > 0.09 {
                visible += 1;
                missed += usize::from(color.z < 0.99);
            }
        }
        println!("{quality}: {close} of {hits} hits within 1.5 px; {missed} of {visible} missed");
        assert!(visible > 20_000 && close * 100 >= hits * 95, "{quality}");
        assert_eq!(missed, 0, "{quality}");
    }
}

#[test]
fn hits_fade_into_the_sky_at_the_edge_of_the_screen() {
    let shot = Shot::new(&format!("{BLACK_MIRROR}{}", unlit_box([40.0, 100.0, 1.0], [0.0; 3], [0.0; 3])))
        .set("camera={ position = [0, 3, 20], look_at = [0, -3, 0], fov_deg = 50 }")
        .set("water.0.reflection=ssr")
        .set("render.layer=reflection");
    let radiance = shot.radiance();
    let first = shot.project(DVec3::new(0.0, -0.5, 0.5)).y as u32;
    let column: Vec<_> = (first..shot.size.y).map(|y| radiance.at(DVec2::new(128.0, y.into())).x).collect();
    assert!(column[0] < 0.01 && column[column.len() - 1] > 0.99, "{column:?}");
    assert!(column.windows(2).all(|pair| (-0.01..0.25).contains(&(pair[1] - pair[0]))), "{column:?}");
}

/// The pixels of a flat lake where screen-space reflection shows sky and the mirror does not, and the mirror's total.
fn holes(shot: &Shot) -> (usize, usize) {
    let [ssr, planar] = ["ssr", "planar"].map(|method| {
        shot.set(&format!("water.0.reflection={method}"))
            .set("render={ layer = 'reflection', quality = 'high' }")
            .radiance()
    });
    let is_red = |color: Vec3| color.x > 0.9 && color.y < 0.1;
    let deep_inside = |pixel: UVec2| {
        let around =
            |offset: DVec2| planar.at((pixel.as_dvec2() + offset).clamp(DVec2::ZERO, shot.size.as_dvec2() - 1.0));
        [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].iter().all(|way| is_red(around(*way * 3.0)))
    };
    let wall = || ssr.pixels().filter(|(pixel, _)| deep_inside(*pixel) && is_red(planar.at(pixel.as_dvec2())));
    (wall().filter(|(_, color)| color.y > 0.25).count(), wall().count())
}

#[test]
fn what_is_in_front_cuts_no_hole_in_a_reflection() {
    let wall = unlit_box([200.0, 12.0, 2.0], [0.0, 5.0, -30.0], [1.0, 0.0, 0.0]);
    for (size, place) in
        [([1.5; 3], [4.0, 2.0, -8.0]), ([5.0, 0.3, 0.3], [-1.0, 3.0, -2.0]), ([2.0; 3], [0.0, 4.0, -24.0])]
    {
        let shot = Shot::new(&format!("{BLACK_MIRROR}{wall}{}", unlit_box(size, place, [0.0; 3])));
        let shot = shot.seen_from([0.0, 2.5, 8.0], [0.0, 0.5, -10.0], 50.0);
        // In a small picture, rays that pass near the box half hit it.
        let [(small_holes, _), (holes, wall)] = [holes(&shot.sized(200, 112)), holes(&shot)];
        println!("a box at {place:?}: {holes} of {wall} pixels show sky, and {small_holes} in a small picture");
        assert!(wall > 8000 && holes < 5 && small_holes < 5);
    }
}

#[test]
fn a_reflection_reaches_the_sides_of_the_screen() {
    let wall = unlit_box([400.0, 14.0, 2.0], [0.0, 6.0, -40.0], [1.0, 0.0, 0.0]);
    for look_at in [[0.0, -2.0, -30.0], [10.0, 2.0, -30.0]] {
        let shot = Shot::new(&format!("{BLACK_MIRROR}{wall}")).seen_from([0.0, 6.0, 0.0], look_at, 70.0);
        let (holes, wall) = holes(&shot);
        println!("{holes} of {wall} pixels show sky");
        assert!(wall > 8000 && holes < 5);
    }
}

#[test]
fn rough_water_reflects_a_far_mountain_by_the_share_of_its_rays_that_meet_it() {
    // At 16 times the size, the same sea has little slope left that its pixels do not resolve.
    let mountain = unlit_box([6000.0, 700.0, 100.0], [0.0, 0.0, -1550.0], [0.0; 3]);
    let sea = Shot::new(&format!("[sky]\nmodel = 'uniform'\n[[water]]\nwaves = {{ wind_speed = 5 }}\n{mountain}"))
        .seen_from([0.0, 10.0, 0.0], [0.0, 10.0, -100.0], 50.0)
        .set("render.layer=reflection");
    let sky_share = |shot: Shot| {
        let rows = shot.size.y * 13 / 25..shot.size.y * 15 / 25;
        mean(shot.radiance().pixels().filter(|(pixel, _)| rows.contains(&pixel.y)).map(|(_, color)| color.y.into()))
    };
    let (coarse, fine) = (sky_share(sea.sized(50, 100)), sky_share(sea.sized(200, 1600)));
    println!("the sky's share is {coarse:.3} in a small picture and {fine:.3} in a large one");
    assert!(coarse < 0.6 && (coarse - fine).abs() < 0.12);
}

#[test]
fn a_sun_behind_a_mountain_neither_glitters_nor_glows_in_the_sea() {
    let mountain = "[[object]]\nshape = 'sphere'\nsize = [1900, 1000, 600]\nposition = [0, 0, -1800]\nbed = false\n";
    let shot = Shot::new(&format!("[sky]\nsun_bearing_deg = 0\nsun_elevation_deg = 6\n[[water]]\n{mountain}"))
        .seen_from([0.0, 4.0, 0.0], [0.0, 4.0, -100.0], 50.0)
        .set("render.layer=reflection");
    let radiance = shot.radiance();
    let red = |columns: Range<u32>| {
        let band = radiance.pixels().filter(|(pixel, _)| columns.contains(&pixel.x) && (99..115).contains(&pixel.y));
        mean(band.map(|(_, color)| color.x.into()))
    };
    let (under, aside) = (red(113..143), red(0..12));
    println!("the sea reflects {under:.3} under the mountain and {aside:.3} beside it");
    assert!(under < aside);
    assert_eq!(greatest(shot.set("render.layer=glitter").radiance().greens()), 0.0);
}
