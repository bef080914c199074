use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use crate::{BLACK_MIRROR, Shot, unlit_box};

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
