//! A river with a spring: its drawn surface, its foam, and its fall.

use glam::{DVec2, DVec3, Vec3Swizzles};
use neaptide::sim::SoundKind;

use crate::{Shot, greatest, mean};

/// Black ground: a flume along +x with a block in it at x = -20, which drops 6 m at x = 0 into a deep pool.
fn flume() -> Shot {
    let solid = |size: [f64; 3], position: [f64; 3]| {
        crate::unlit_box(size, position, [0.0; 3]).replace("bed = false", "bed = true")
    };
    let ground = [
        solid([60.0, 10.0, 12.0], [-30.0, -5.0, 0.0]),
        solid([1.5, 2.0, 1.5], [-20.0, 0.0, 1.0]),
        solid([30.0, 1.0, 12.0], [15.0, -9.5, 0.0]),
        solid([4.0, 4.0, 12.0], [32.0, -8.0, 0.0]),
        solid([2.0, 14.0, 12.0], [-60.0, -3.0, 0.0]),
        solid([94.0, 14.0, 2.0], [-13.0, -3.0, -5.0]),
        solid([94.0, 14.0, 2.0], [-13.0, -3.0, 5.0]),
    ];
    let water = "[sky]\nmodel = 'uniform'\n[[water]]\nkind = 'river'\nspring = [-54, 0]\ndischarge = 9\n";
    let shot = Shot::new(&[water, &ground.concat()].concat()).sized(128, 128).at(7.0);
    shot.set("water.0.optics={ absorption = [9, 9, 9], scattering = [0, 0, 0] }")
}

#[test]
fn the_drawn_river_is_the_surface_that_queries_see() {
    let shot = flume().seen_from([-17.0, 12.0, 0.0], [-17.0, 0.0, 0.0], 60.0);
    let (stage, places) =
        (shot.stage(), (0..400).map(|n| DVec2::new(f64::from(n) * 0.02 - 19.0, f64::from(n % 11) * 0.5 - 2.5)));
    let surface = stage.world().surface_at(7.0);
    let points: Vec<_> = places.filter_map(|at| Some(at.extend(surface.height(at)?).xzy())).collect();
    let drawn = crate::map::read_in(&shot, stage.world(), &points);
    let error = mean(points.iter().zip(drawn).map(|(point, drawn)| (point.y - drawn.height).powi(2))).sqrt();
    println!("on a solved river the GPU is {error:.4} m RMS from the CPU");
    assert!(points.len() > 350 && error < 0.01, "{error}");
}

#[test]
fn the_river_is_white_in_its_pool_and_not_above_its_fall() {
    let seen =
        |x: f64, y: f64| flume().seen_from([x, y + 3.0, 0.0], [x, y, 0.0], 30.0).set("render.layer=foam").radiance();
    let (above, pool) = (mean(seen(-8.0, 0.7).greens()), mean(seen(4.0, -5.2).greens()));
    assert!(above < 0.03 && pool > 0.4, "{above} above it and {pool} in the pool");
}

#[test]
fn a_fall_is_drawn_where_it_is_heard_and_is_seen_from_behind_and_in_its_pool() {
    let flume = flume().set("render.spray=false");
    let fall = flume.stage().world().surface_at(0.0).sounds(DVec2::ZERO, 10.0)[0];
    assert_eq!(fall.kind, SoundKind::Fall);
    let row = |shot: &Shot, x: f64, y: f64| {
        let radiance = shot.radiance();
        mean((-10..=10).map(|z| f64::from(radiance.at(shot.project(DVec3::new(x, y, 0.2 * f64::from(z)))).y)))
    };
    let (foot, front) = (fall.position, flume.seen_from([26.0, -4.0, 0.0], [0.0, -5.0, 0.0], 40.0));
    let (low, lip) = (row(&front, foot.x, foot.y + 1.0), row(&front, 0.5, 0.2));
    assert!(low > 0.4 && lip < 0.7 * low, "it is {lip} at its lip and {low} at its foot");

    let behind = flume.seen_from([0.4, foot.y + 1.5, 0.0], [foot.x, foot.y + 1.5, 0.0], 40.0);
    assert!(mean(behind.radiance().greens()) > 0.4);

    let mirrored = |shot: &Shot| greatest([2.5, 3.0, 3.5].map(|down| row(shot, foot.x, foot.y - down)));
    let shot = front.seen_from([26.0, foot.y + 1.5, 0.0], [0.0, foot.y, 0.0], 40.0);
    assert!(mirrored(&shot) > 0.1, "{}", mirrored(&shot));
}
