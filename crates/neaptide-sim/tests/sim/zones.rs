//! Zones, as queries answer them.

use neaptide_sim::glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use neaptide_sim::spectrum::GRAVITY;
use serde_json::json;

use crate::common::*;

#[test]
fn a_zone_scales_the_waves_within_it_and_moves() {
    let waves = json!({ "significant_height": 1, "peak_period": 7 });
    let plain = from_json(1, json!([{ "waves": waves }])).surface_at(100.0);
    for scale in [0.0, 0.2, 3.0] {
        let zone =
            json!({ "centre": [500, 0], "velocity": [2, -1], "radius": 600, "falloff": 100, "wave_scale": scale });
        let surface = from_json(1, json!([{ "waves": waves, "zone": [zone] }])).surface_at(100.0);
        let [inside, outside] = [dvec2(700.0, -100.0), dvec2(700.0, 1100.0)].map(|middle| scatter(4000, 800.0, middle));
        let ratio = significant_height(&heights(&surface, &inside)) / significant_height(&heights(&plain, &inside));
        assert_under(0.01 + 0.03 * scale, ratio - scale, "the error in the scale");
        assert_eq!(heights(&surface, &outside), heights(&plain, &outside));
        let out: Vec<DVec2> = (0..30_000).map(|step| dvec2(1250.0 + 0.01 * f64::from(step), -100.0)).collect();
        let found = heights(&surface, &out);
        assert_under(
            0.01,
            largest(differences(&found[1..], &found)),
            "the greatest step in 1 cm, out through its edge",
        );
    }
}

#[test]
fn a_current_is_whole_within_the_radius_and_gone_past_the_falloff() {
    let zone = json!({ "radius": 20, "falloff": 10, "current": [0, 1.5] });
    let surface =
        from_json(1, json!([{ "kind": "lake", "outline": HORSESHOE, "waves": { "wind_speed": 0 }, "zone": [zone] }]))
            .surface_at(3.0);
    let speeds = [15.0, 20.0, 25.0, 30.0].map(|x| surface.sample(dvec2(x, 0.0)).unwrap().velocity);
    assert_eq!(speeds, [1.5, 1.5, 0.75, 0.0].map(|z| dvec3(0.0, 0.0, z)));
}

#[test]
fn a_whirlpools_slope_holds_its_water_on_circles() {
    let surface =
        from_json(1, json!([{ "waves": { "wind_speed": 0 }, "zone": [{ "radius": 30, "swirl": 4 }] }])).surface_at(0.0);
    for radius in [2.0, 10.0, 25.0] {
        let sample = surface.sample(dvec2(radius, 0.0)).unwrap();
        assert!(sample.velocity.z > 0.0 && sample.velocity.x == 0.0, "clockwise from above, it runs south on its east");
        let needed = sample.velocity.length_squared() / (GRAVITY * radius);
        assert_within(0.01, slope(&surface, dvec2(radius, 0.0)).x, needed, "the slope");
        assert_within(0.01, -sample.normal.x / sample.normal.y, needed, "the normal's slope");
    }
    assert_within(1e-9, surface.sample(dvec2(0.0, 10.0)).unwrap().velocity.xz().length(), 4.0, "the greatest speed");
    let hit = surface.query().raycast(dvec3(0.0, 5.0, 0.0), DVec3::NEG_Y, 50.0).unwrap();
    assert_within(1e-4, hit.position.y, -2.0 * 16.0 / GRAVITY, "the funnel's depth");
}
