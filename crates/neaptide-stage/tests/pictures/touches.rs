//! What splashes and hulls add to the picture.

use glam::{DVec2, DVec3};
use neaptide::{WakeSource, Wakes};

use crate::{GPU, Radiance, Shot, mean, unlit_box};

const POND: &str = "[[water]]\nkind = 'lake'\nreflection = 'sky'\nwaves = { wind_speed = 0 }\n\
                    outline = [[-500, -500], [500, -500], [500, 500], [-500, 500]]\n";

/// The picture at the shot's time, after these things have happened.
fn after(shot: &Shot, happen: impl FnOnce(&mut Wakes)) -> Radiance {
    let (stage, mut renderer) = (shot.stage(), crate::renderer());
    renderer.draw(&stage, &shot.scene.camera, glam::UVec2::ONE, -100.0).unwrap();
    happen(renderer.wakes().unwrap());
    renderer.draw(&stage, &shot.scene.camera, shot.size, shot.time).unwrap();
    *renderer.wakes().unwrap() = Wakes::default();
    Radiance(GPU.radiance(&renderer).unwrap())
}

fn splash(speed: f64) -> impl Fn(&mut Wakes) {
    move |wakes| wakes.splash(0.0, DVec3::ZERO, 0.3, speed).unwrap()
}

/// A 7 m boat that reaches the origin from the west at time 0.
fn boat(speed: f64) -> impl Fn(&mut Wakes) {
    move |wakes| {
        for time in (-160..=0).map(|step| f64::from(step) / 8.0) {
            wakes.track(0, time, &WakeSource::new(DVec3::X * speed * time, DVec2::X * speed, 7.0, 2.2)).unwrap();
        }
    }
}

/// The pixels that spray changes.
fn sprayed(shot: &Shot, happen: impl Fn(&mut Wakes)) -> Vec<DVec2> {
    let [with, without] = [true, false].map(|spray| after(&shot.set(&format!("render.spray={spray}")), &happen));
    let changed = with.pixels().zip(without.greens()).filter(|((_, a), b)| (f64::from(a.y) - b).abs() > 0.1 * b);
    changed.map(|((pixel, _), _)| pixel.as_dvec2()).collect()
}

#[test]
fn a_crown_rises_with_the_speed_of_the_fall_and_bubbles_go_under() {
    let shot = Shot::new(POND).seen_from([0.0, 2.5, 3.0], [0.0; 3], 50.0).at(0.25);
    let [slow, fast] = [1.2, 7.0].map(|speed| sprayed(&shot, splash(speed)).len());
    assert!(fast > 500 && slow < fast / 20, "{slow} and {fast}");

    let below = shot.seen_from([0.0, -0.8, 2.0], [0.0, -0.8, 0.0], 50.0).set("water.0.preset=alpine");
    let level = below.project(DVec3::NEG_Y * 0.2).y;
    let [early, late] =
        [0.6, 5.0].map(|time| sprayed(&below.at(time), splash(7.0)).iter().filter(|it| it.y > level).count());
    assert!(early > 50 && late == 0, "{early} and {late}");
}

#[test]
fn a_fast_boat_throws_a_sheet_to_each_side() {
    let shot = Shot::new(POND).seen_from([12.0, 4.0, 0.0], [0.0; 3], 50.0);
    let [slow, fast] = [1.5, 11.0].map(|speed| sprayed(&shot, boat(speed)));
    let port = fast.iter().filter(|pixel| pixel.x > 128.0).count() as f64 / fast.len() as f64;
    assert!(
        slow.len() < 10 && fast.len() > 500 && (0.35..0.65).contains(&port),
        "{}, {}, {port}",
        slow.len(),
        fast.len()
    );
}

#[test]
fn the_lane_behind_a_boat_is_smoother_than_the_water_beside_it() {
    let shot = Shot::new(POND).set("water.0.waves={ wind_speed = 5, fetch_km = 0.05 }").set("render.layer=normals");
    let shot = shot.seen_from_above(-60.0, 8.0, 60.0);
    let [plain, sailed] = [after(&shot, |_| ()), after(&shot, boat(5.0))].map(|radiance| {
        let lane = radiance.pixels().filter(|(pixel, _)| shot.bounce(*pixel).unwrap().0.z.abs() < 1.0 && pixel.x > 0);
        mean(lane.map(|(pixel, color)| f64::from(color.distance(radiance.at(pixel.as_dvec2() - DVec2::X)))))
    });
    assert!(sailed < 0.8 * plain, "{plain} and {sailed}");
}

#[test]
fn ripples_focus_sunlight_on_the_bed_and_add_none() {
    let shot =
        Shot::new(&format!("{POND}preset = 'alpine'\n{}", unlit_box([90.0, 1.0, 90.0], [0.0, -1.5, 0.0], [0.5; 3])));
    let shot =
        shot.set("sky.sun_elevation_deg=80").set("render.layer=caustics").seen_from_above(0.0, 4.0, 60.0).at(2.0);
    let shot = shot.set("water.0.waves={ significant_height = 0.0005, peak_period = 1.3 }");
    let [still, stirred] = [after(&shot, |_| ()), after(&shot, splash(4.0))].map(|radiance| {
        let middle = mean(radiance.greens());
        [middle, mean(radiance.greens().map(|it| (it - middle).powi(2))).sqrt()]
    });
    assert!(
        stirred[1] > 0.05 && stirred[1] > 4.0 * still[1] && (stirred[0] - 1.0).abs() < 0.05,
        "{still:?} {stirred:?}"
    );
}
