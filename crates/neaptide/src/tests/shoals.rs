//! A ship's waves and a large splash's where they feel a bank or the bed, against linear theory.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, dvec2};
use neaptide_sim::HeightField;
use neaptide_sim::spectrum::GRAVITY;

use super::pond::{Picture, Pond};
use super::wakes::crossings;
use crate::{BodySettings, WakeSource};

/// A 20 m hull sails along +x for 32 s, to x = 20 m. The camera stays over the origin.
fn sail(mut pond: Pond, speed: f64) -> Picture {
    pond.height = 40.0;
    for tick in 0..=256 {
        let time = f64::from(tick) / 8.0;
        let position = DVec3::X * (20.0 + speed * (time - 32.0));
        pond.wakes.track(1, time, &WakeSource::new(position, DVec2::X * speed, 20.0, 4.0)).unwrap();
        (tick % 8 == 0).then(|| pond.frame(time));
    }
    pond.picture(32.0)
}

fn splash(mut pond: Pond, seconds: u32) -> Picture {
    pond.height = 40.0;
    pond.wakes.splash(0.0, DVec3::ZERO, 1.0, 2.0).unwrap();
    pond.wait(0..seconds)
}

/// Deep water, with land wherever this is true of z.
fn with_land(is_land: impl Fn(f64) -> bool) -> Pond {
    let heights = (0..401 * 401).map(|at| if is_land(f64::from(at / 401) / 2.0 - 100.0) { 2.0 } else { -30.0 });
    let mut pond = Pond::of(BodySettings::ocean());
    pond.world.set_bed(Some(HeightField::new([-100.0; 2], 0.5, 401, heights.collect()))).unwrap();
    pond
}

fn height(picture: &Picture, point: DVec2) -> f64 {
    picture.wake(point).iter().sum::<f32>().into()
}

/// The mean of a value over a box, at every half metre.
fn mean(min: [f64; 2], max: [f64; 2], value: impl Fn(DVec2) -> f64) -> f64 {
    let counts = ((DVec2::from(max) - DVec2::from(min)) * 2.0).as_uvec2();
    let points = (0..counts.element_product()).map(|at| dvec2((at % counts.x).into(), (at / counts.x).into()) / 2.0);
    points.map(|point| value(point + DVec2::from(min))).sum::<f64>() / f64::from(counts.element_product())
}

/// Far from a bank, the stepped waves must be the closed form's, or the change from one to the other would show.
fn assert_alike(name: &str, open: &Picture, near: &Picture, [min, max]: [[f64; 2]; 2]) {
    let product = |a: &Picture, b: &Picture| mean(min, max, |at| height(a, at) * height(b, at));
    let (own, other) = (product(open, open), product(near, near));
    let stepped = mean(min, max, |at| f64::from(near.wake(at)[1].powi(2)));
    let [ratio, correlation, share] =
        [(other / own).sqrt(), product(open, near) / (own * other).sqrt(), (stepped / other).sqrt()];
    println!("{name}: {share:.2} is stepped, with {ratio:.2} of the height and a correlation of {correlation:.2}");
    assert!(open.0.ripples.is_empty() && share > 0.5 && (ratio - 1.0).abs() < 0.15 && correlation > 0.8);
}

#[test]
fn a_stepped_wake_is_the_closed_forms_in_deep_water() {
    for speed in [3.5, 5.0, 8.0] {
        let [open, near] = [false, true].map(|has_land| sail(with_land(|z| has_land && z < -75.0), speed));
        assert_alike(&format!("{speed} m/s"), &open, &near, [[-20.0, -20.0], [5.0, 20.0]]);
    }
}

#[test]
fn a_large_splashs_stepped_rings_are_the_closed_forms_in_deep_water() {
    let [open, near] = [false, true].map(|has_land| splash(with_land(|z| has_land && z < -75.0), 7));
    assert_alike("a splash", &open, &near, [[8.0, -10.0], [25.0, 10.0]]);
}

#[test]
fn a_wakes_waves_are_longer_in_shallow_water() {
    let speed = 4.5;
    for depth in [9.0, 3.0] {
        let picture = sail(Pond::new(depth), speed);
        let truth = TAU / (0..200).fold(1.0, |k: f64, _| GRAVITY * (k * depth).tanh() / (speed * speed));
        let astern = (0..400).map(|step| 15.0 - f64::from(step) / 250.0 * truth);
        let zeros = crossings(astern.map(|x| (x, picture.wake(dvec2(x, 0.0))[1])));
        let found = 2.0 * (zeros[0] - zeros[zeros.len() - 1]) / (zeros.len() - 1) as f64;
        println!("in {depth} m: transverse waves of {found:.2} m, against {truth:.2}");
        assert!((found / truth - 1.0).abs() < 0.1);
    }
}

/// Open water, and the same with a wall a metre thick along z = 12 m.
fn open_and_walled() -> [Pond; 2] {
    [-75.0, 12.0].map(|wall| with_land(|z| (wall..=wall + 1.0).contains(&z)))
}

#[test]
fn long_waves_come_back_from_a_thin_wall() {
    let [open, walled] = open_and_walled().map(|pond| splash(pond, 12));
    let energy = |picture: &Picture, [from, to]: [f64; 2]| {
        mean([-45.0, from], [45.0, to], |at| picture.wake(at)[1].powi(2).into()) * (to - from)
    };
    let (sent, through) = (energy(&open, [12.0, 45.0]), energy(&walled, [14.0, 45.0]));
    let back = energy(&walled, [-45.0, 12.0]) - energy(&open, [-45.0, 12.0]);
    println!("{:.2}% gets through a wall, and {:.0}% comes back", 100.0 * through / sent, 100.0 * back / sent);
    assert!(through < 0.05 * sent && (0.6 * sent..1.3 * sent).contains(&back));
}

#[test]
fn a_wake_piles_up_before_a_thin_wall_and_does_not_cross_it() {
    let pictures = open_and_walled().map(|pond| sail(pond, 5.0));
    let [before, beyond] = [[2.0, 10.0], [14.0, 40.0]]
        .map(|[from, to]| pictures.each_ref().map(|it| mean([-45.0, from], [0.0, to], |at| height(it, at).powi(2))));
    assert!(before[1] > 1.3 * before[0] && beyond[1] < 0.05 * beyond[0], "{before:?} and {beyond:?}");
}

/// A boat goes round and round in a walled basin, which lets no wave out.
fn stays_bounded(seconds: u32) {
    let mut lake = BodySettings::lake(0.0, [[-30.0, -30.0], [30.0, -30.0], [30.0, 30.0], [-30.0, 30.0]]);
    lake.bottom = Some(-4.0);
    let (mut pond, mut first) = (Pond::of(lake), None);
    pond.height = 40.0;
    for second in 1..=seconds {
        for time in (0..8).rev().map(|before| f64::from(second) - f64::from(before) / 8.0) {
            let out = DVec2::from_angle(time / 4.0);
            let position = DVec3::new(out.x, 0.0, out.y) * 16.0;
            pond.wakes.track(1, time, &WakeSource::new(position, out.perp() * 4.0, 8.0, 2.5)).unwrap();
        }
        if second % 50 != 0 {
            pond.frame(second.into());
            continue;
        }
        let picture = pond.picture(second.into());
        let energy = mean([-30.0; 2], [30.0; 2], |at| picture.wake(at)[1].powi(2).into());
        assert!(
            energy > 0.0 && energy < 1.5 * *first.get_or_insert(energy),
            "{energy} at {second} s, against {first:?}"
        );
    }
}

#[test]
fn long_waves_stay_bounded_in_a_closed_basin() {
    stays_bounded(150);
}

#[test]
#[ignore = "it takes a software rasteriser many minutes"]
fn on_a_gpu_long_waves_stay_bounded_through_an_hour() {
    stays_bounded(3600);
}
