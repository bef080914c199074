//! The kind of breaker against the Iribarren number (Battjes 1974).

use std::f64::consts::TAU;

use glam::{DVec3, UVec2, Vec3, Vec3Swizzles};
use neaptide::Hook;
use neaptide::sim::spectrum::GRAVITY;

use crate::styles::{compiled, hooked};
use crate::{Shot, mean};

const HEIGHT_M: f64 = 1.5;
const PERIOD_S: f64 = 12.0;

/// A beach that rises eastward from a waterline at x = 0, seen from straight above the surf.
fn beach(iribarren: f64) -> Shot {
    let slope = iribarren * (HEIGHT_M * TAU / (GRAVITY * PERIOD_S * PERIOD_S)).sqrt();
    let (angle, middle) = (slope.atan(), -2.0 / slope);
    let size = format!("size = [{}, 2, 400]\nposition = [0, {}, 0]", 60.0 / slope, -1.0 / angle.cos());
    let swell = format!("significant_height = {HEIGHT_M}, peak_period = {PERIOD_S}, from_deg = 255, spread_deg = 5");
    Shot::new(&format!(
        "[sky]\nmodel = 'uniform'\n[floor]\ndepth = 25\n\
         [camera]\nposition = [{middle}, 30, 0]\nlook_at = [{middle}, 0, 0]\northo_height = 40\n\
         [[water]]\nreflection = 'sky'\ncontact_foam = 0\nwaves = {{ wind_speed = 0, swell = [{{ {swell} }}] }}\n\
         [[object]]\nshape = 'box'\nunlit = true\nbed = true\n{size}\nrotation_deg = [0, 0, {}]\n",
        angle.to_degrees()
    ))
    .sized(320, 320)
}

/// The square metres of sea that are drawn 0.3 m or more over the queried surface, and the foam where it is 0.5 to 2 m deep.
fn lips_and_foam(iribarren: f64, height: &Hook) -> [f64; 2] {
    let (shot, times) = (beach(iribarren), || (0..8).map(|step| 20.0 + 1.7 * f64::from(step)));
    let (stage, shot) = (shot.stage(), shot.set("render.spray=false"));
    let lips = mean(times().map(|time| {
        let (surface, drawn) = (stage.world().surface_at(time), hooked(&shot.at(time), height));
        let is_over = |(pixel, color): &(UVec2, Vec3)| {
            color.z == 0.0
                && surface.height(shot.pixel_ray(*pixel).0.xz()).is_some_and(|it| f64::from(color.x) - 10.0 > it + 0.3)
        };
        drawn.pixels().step_by(7).filter(is_over).count() as f64 * 7.0 / 64.0
    }));
    let foam = shot.set("render.layer=foam").film(times().map(|time| (time, shot.size)));
    let slope = -2.0 / shot.scene.camera.position[0];
    let surf =
        (0..400).map(|at| DVec3::new(-(0.5 + 0.075 * f64::from(at % 20)) / slope, 0.0, f64::from(at / 20 - 10) * 1.9));
    let surf: Vec<_> = surf.map(|at| shot.project(at)).filter(|it| (0.0..320.0).contains(&it.x)).collect();
    [lips, mean(foam.iter().flat_map(|frame| surf.iter().map(|at| f64::from(frame.at(*at).y))))]
}

#[test]
fn waves_spill_plunge_and_surge_by_the_iribarren_number() {
    let wgsl =
        "fn water_color(at: WaterFragment, m: WaterMaterial) -> vec3f { return vec3(at.height + 10.0, 0.0, 0.0); }";
    let height = compiled(wgsl).unwrap();
    let [spilling, plunging, surging] = [0.3, 1.2, 5.0].map(|iribarren| lips_and_foam(iribarren, &height));
    println!("lips and foam: spilling {spilling:.2?}, plunging {plunging:.2?}, surging {surging:.2?}");
    assert!(plunging[0] > 10.0 && spilling[0].max(surging[0]) < 0.1 * plunging[0]);
    assert!(spilling[1].min(plunging[1]) > 0.1 && surging[1] < 0.5 * spilling[1].min(plunging[1]));
}

#[test]
fn waves_burst_on_a_wall_and_a_calm_sea_does_not() {
    let [calm, rough] = [0.1, 2.5].map(|height| {
        let shot = Shot::new(&format!(
            "[sky]\nmodel = 'uniform'\n[floor]\ndepth = 9\n\
             [[water]]\nwhitecaps = 0\nwaves = {{ significant_height = {height}, peak_period = 9, wind_from_deg = 270 }}\n\
             [[object]]\nshape = 'box'\nsize = [40, 30, 300]\nposition = [20, 5, 0]\nunlit = true\ncolor = [0, 0, 0]\n"
        ))
        .seen_from([-30.0, 4.0, 0.0], [0.0, 4.0, 0.0], 40.0)
        .sized(192, 128);
        // No crest reaches the eye's height, so the wall above it is black but for spray.
        let frames = shot.film((0..24).map(|step| (0.8 * f64::from(step), shot.size)));
        let is_spray = |(pixel, color): &(UVec2, Vec3)| pixel.y < 64 && color.y > 0.1;
        frames.iter().flat_map(|frame| frame.pixels().filter(is_spray)).count()
    });
    println!("spray stands over 4 m up the wall in {calm} and {rough} pixels");
    assert!(calm == 0 && rough > 100);
}
