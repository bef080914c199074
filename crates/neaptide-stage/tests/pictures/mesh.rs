use glam::{DVec2, UVec2};
use neaptide::World;

use crate::{Shot, greatest, unlit_box};

const STORM: &str = "[sky]\nmodel = 'uniform'\n[[water]]\nreflection = 'sky'\nwaves = { beaufort = 9 }\n";

#[test]
fn no_crack_opens_between_levels() {
    // This layer is black wherever no water is drawn, so a crack shows whatever the water lets through.
    let shot = Shot::new(STORM).set("render.layer=normals");
    for step in 0..24 {
        // Just either side of the places where one level or many snap, near the origin and far from it.
        let boundary = [0.25, 0.5, 4.0, 64.0, 4096.0, 1e7][step % 6];
        let (x, y) = (boundary + if step % 12 < 6 { 1e-4 } else { -1e-4 }, [9.0, 19.999, 20.001, 700.0][step / 6]);
        let quality = ["low", "medium", "high"][step % 3];
        let shot = shot
            .set(&format!(
                "camera={{ position = [{x}, {y}, {x}], look_at = [{}, 0, {}], fov_deg = 70 }}",
                x + y * 1.1,
                x + y * 0.6
            ))
            .set(&format!("render.quality={quality}"));
        let holes = shot
            .radiance()
            .pixels()
            .filter(|(pixel, color)| color.y == 0.0 && shot.bounce(*pixel).is_some_and(|(_, up)| up.y > 0.05))
            .count();
        assert_eq!(holes, 0, "from {x}, {y} on {quality}");
    }
}

#[test]
fn the_sea_reaches_the_horizon_from_any_height() {
    for height in [2.0, 300.0, 100_000.0] {
        let shot = Shot::new(STORM)
            .set("water.0.waves.beaufort=1")
            .set("render.layer=normals")
            .set(&format!("camera={{ position = [0, {height}, 0], look_at = [10, {height}, 3] }}"));
        assert!(
            shot.radiance().pixels().all(|(pixel, color)| (color.y > 0.0) == (pixel.y >= shot.size.y / 2)),
            "from {height} m"
        );
    }
}

#[test]
fn a_marker_pinned_to_the_query_is_on_the_drawn_surface_of_the_same_frame() {
    const BELOW: f64 = 1.0;
    let world = World::from_settings(&Shot::new(STORM).scene.world_settings()).unwrap();
    for (fps, quality, x, start) in
        [(15.0, "low", 0.0, 0.0), (30.0, "medium", 1e7, 2_592_000.0), (144.0, "ultra", -77.0, 50.0)]
    {
        for frame in 0..3 {
            let time = start + f64::from(frame) / fps;
            let height = world.surface_at(time).height(DVec2::new(x, 5.0)).unwrap();
            let mut shot =
                Shot::new(&format!("{STORM}{}", unlit_box([2.0, 0.2, 2.0], [x, height - BELOW - 0.1, 5.0], [1.0; 3])))
                    .set(&format!(
                        "camera={{ position = [{x}, {}, 5], look_at = [{x}, -50, 5], fov_deg = 5 }}",
                        height + 4.0
                    ))
                    .set(&format!("render={{ layer = 'water-depth', quality = '{quality}' }}"));
            (shot.time, shot.size) = (time, UVec2::splat(65));
            let error = f64::from(shot.radiance().middle().x) - BELOW;
            println!("{fps} fps on {quality}: {error:.3} m");
            assert!(error.abs() < 0.06, "{error} m at {time} s");
        }
    }
}

#[test]
fn waves_meet_a_floating_thing_through_a_long_lens() {
    const AWAY_M: f64 = 2000.0;
    let world = World::from_settings(&Shot::new(STORM).scene.world_settings()).unwrap();
    for time in [0.0, 7.0, 31.0] {
        // A wall facing the camera is cut by the surface, so its lowest dry pixel in each column is on the waterline.
        let wall = unlit_box([40.0, 60.0, 0.1], [0.0, 0.0, -AWAY_M], [1.0, 0.0, 0.0]);
        let (surface, place) = (world.surface_at(time), |x: f64| DVec2::new(x, -AWAY_M));
        let middle = surface.height(place(0.0)).unwrap();
        let shot = Shot::new(&format!("{STORM}{wall}")).set("render.layer=normals").at(time);
        let shot = shot.seen_from([0.0, 600.0, 0.0], [0.0, middle, -AWAY_M], 0.3);
        let radiance = shot.radiance();
        let errors = (0..shot.size.x).step_by(8).map(|column| {
            let wet = (0..shot.size.y).find(|row| radiance.0[(column, *row)][1] > 0.0).unwrap();
            let (start, direction) = shot.ray(DVec2::new(f64::from(column) + 0.5, wet.into()));
            let on_wall = start + direction * (0.05 - AWAY_M - start.z) / direction.z;
            (on_wall.y - surface.height(place(on_wall.x)).unwrap()).abs()
        });
        let worst = greatest(errors);
        println!("at {time} s the waterline is up to {worst:.3} m from the queries");
        assert!(worst < 0.2);
    }
}

#[test]
fn a_lake_is_drawn_exactly_where_queries_find_it() {
    let shot = Shot::new(
        "[[water]]\nkind = 'lake'\noutline = [[-9, -8], [9, -7], [8, 8], [1, -2], [-7, 9]]\nwaves = { wind_speed = 0 }",
    )
    .set("camera={ position = [3, 25, 6], look_at = [0, 0, 0] }")
    .set("render.layer=normals");
    let surface = World::from_settings(&shot.scene.world_settings()).unwrap().surface_at(0.0);
    let radiance = shot.radiance();
    let is_wet =
        |pixel| shot.bounce(pixel).is_some_and(|(point, _)| surface.height(DVec2::new(point.x, point.z)).is_some());
    let wrong = radiance.pixels().filter(|(pixel, color)| (color.y > 0.0) != is_wet(*pixel)).count();
    // The rasteriser snaps vertices to a fraction of a pixel, which can move a pixel that lies on the edge.
    assert!(wrong <= 3 && radiance.pixels().filter(|(pixel, _)| is_wet(*pixel)).count() > 5000, "{wrong}");
}
