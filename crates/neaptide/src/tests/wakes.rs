//! The wake field as the surface shader reads it, against Kelvin's and Cauchy's theory.

use std::f64::consts::TAU;

use glam::dcamera::rh::{proj::directx, view};
use glam::{DVec2, DVec3, UVec2, Vec4};
use neaptide_sim::spectrum::GRAVITY;

use super::{context, encoder, finish_and_read};
use crate::fields::Viewer;
use crate::fields::wakes::WakeFields;
use crate::plan::Focus;
use crate::{Camera, Quality, WakeSource, Wakes};

/// The level whose texels are a metre wide, or with a lower one, a quarter or a sixteenth of that.
const METRE_LEVEL: usize = 2;

struct Field {
    texels: Vec<Vec4>,
    centre: DVec2,
}

impl Field {
    fn draw(wakes: &Wakes, time: f64, centre: DVec2) -> Self {
        Self::draw_in(&crate::World::new(0), wakes, time, centre)
    }

    fn draw_in(world: &crate::World, wakes: &Wakes, time: f64, centre: DVec2) -> Self {
        let pose = view::look_to_mat4(DVec3::new(centre.x, 10.0, centre.y), DVec3::NEG_Y, DVec3::NEG_Z).inverse();
        let camera = Camera::new(pose, directx::perspective_infinite_reverse(1.0, 1.0, 0.1), UVec2::ONE);
        let viewer =
            Viewer { owner: &Default::default(), camera: &camera, quality: Quality::Medium, is_running: false };
        let (mut fields, mut encoder, focus) =
            (WakeFields::default(), encoder(), Focus { offset: DVec2::ZERO, height: 10.0 });
        let field = fields.get((&context(), &mut encoder), viewer, focus, wakes, &world.still_at(time)).unwrap();
        Self { texels: finish_and_read(encoder, field.view.texture()), centre }
    }

    fn at(&self, level: usize, point: DVec2) -> Vec4 {
        let texel = ((point - self.centre) * 16.0 / 4f64.powi(level as i32) + 256.0).as_uvec2();
        self.texels[(level / 2 * 512 + texel.y as usize) * 1024 + level % 2 * 512 + texel.x as usize]
    }
}

/// A 10 m hull that sails along +x and reaches the origin at time zero.
fn sail(speed: f64, step: f64) -> Wakes {
    let mut wakes = Wakes::default();
    for time in (0..=(130.0 / step) as u32).rev().map(|before| -f64::from(before) * step) {
        wakes.track(1, time, &WakeSource::new(DVec3::X * speed * time, DVec2::X * speed, 10.0, 3.0)).unwrap();
    }
    wakes
}

pub(super) fn crossings(heights: impl Iterator<Item = (f64, f32)> + Clone) -> Vec<f64> {
    let pairs = heights.clone().zip(heights.skip(1));
    pairs.filter(|(a, b)| a.1 * b.1 < 0.0).map(|(a, b)| a.0 + (b.0 - a.0) * f64::from(a.1 / (a.1 - b.1))).collect()
}

#[test]
fn a_wake_has_kelvins_angle_and_wavelength() {
    for speed in [3.0, 5.0] {
        let wavelength = TAU * speed * speed / GRAVITY;
        let field = Field::draw(&sail(speed, 1.0 / 60.0), 0.0, DVec2::new((-9.0 * wavelength).round(), 0.0));
        let astern = (0..=600).map(|step| (6.0 + f64::from(step) / 100.0) * wavelength);
        let rms = |degrees: f64| {
            let along =
                astern.clone().map(|x| field.at(METRE_LEVEL, DVec2::new(-x, x * degrees.to_radians().tan())).x.powi(2));
            (along.sum::<f32>() / 601.0).sqrt()
        };
        for side in [1.0, -1.0] {
            let angles: Vec<_> =
                (0..=140).map(|step| f64::from(step) / 4.0).map(|angle| (angle, rms(side * angle))).collect();
            let most = angles.iter().map(|(_, rms)| *rms).fold(0.0, f32::max);
            let (edge, _) = angles.iter().rfind(|(_, rms)| *rms >= 0.5 * most).unwrap();
            println!("{speed} m/s: half the greatest RMS height, {most:.3} m, at {edge} degrees");
            assert!(most > 0.005 && (edge - 20.0).abs() <= 3.0);
        }
        let zeros = crossings(astern.map(|x| (x, field.at(METRE_LEVEL, DVec2::new(-x, 0.0)).x)));
        let found = 2.0 * (zeros[zeros.len() - 1] - zeros[0]) / (zeros.len() - 1) as f64;
        println!("{speed} m/s: transverse wavelength {found:.2} m, against {wavelength:.2}");
        assert!((found / wavelength - 1.0).abs() < 0.1);
    }
}

#[test]
fn a_bow_wave_has_noblesses_height_and_a_hollow_and_a_stern_wave_follow() {
    for (length, beam, draft, speed) in
        [(24.0, 4.0, 2.0, 4.0), (20.0, 3.0, 0.8, 3.0), (12.0, 4.0, 1.0, 3.0), (60.0, 9.0, 3.0, 6.0)]
    {
        let mut wakes = Wakes::default();
        for time in (-160..=0).map(|tick| f64::from(tick) / 8.0) {
            let mut source = WakeSource::new(DVec3::X * speed * time, DVec2::X * speed, length, beam);
            source.draft = draft;
            wakes.track(1, time, &source).unwrap();
        }
        let field = &Field::draw(&wakes, 0.0, DVec2::ZERO);
        let along = |from: f64, to: f64, out: f64| {
            let shares = (0..200).map(move |step| from + (to - from) * f64::from(step) / 200.0);
            shares
                .map(move |x| DVec2::new(x * length, out * beam * (0.5 - 2.0 * x * x)))
                .map(|at| f64::from(field.at(1, at).x))
                .collect::<Vec<_>>()
        };
        let (angle, head) = ((2.0 * beam / length).atan(), speed * speed / GRAVITY);
        let truth = (head * 2.2 / (1.0 + speed / (GRAVITY * draft).sqrt()) * angle.tan() / angle.cos()).min(head / 2.0);
        let crest = along(0.5, 0.25, 1.0).into_iter().fold(0.0, f64::max);
        println!("a bow wave of {crest:.2} m, against {truth:.2}");
        assert!((crest / truth - 1.0).abs() < 0.25);
        assert!(along(0.25, -0.3, 1.0).into_iter().any(|height| height < -0.1 * truth));
        assert!(along(-0.5, -0.8, 0.0).into_iter().any(|height| height > 0.15 * truth));
    }
}

#[test]
fn a_wake_stops_at_a_breakwater() {
    let heights = (0..301 * 301).map(|at| if (160..=163).contains(&(at / 301)) { 1.0 } else { -20.0 }).collect();
    let mut world = crate::World::new(0);
    world.add(&crate::BodySettings::ocean()).unwrap();
    world.set_bed(Some(neaptide_sim::HeightField::new([-250.0, -150.0], 1.0, 301, heights))).unwrap();
    let field = Field::draw_in(&world, &sail(5.0, 0.125), 0.0, DVec2::new(-80.0, 0.0));
    let highest =
        |z: f64| (-110..0).map(|x| field.at(METRE_LEVEL, DVec2::new(x.into(), z)).x.abs()).fold(0.0, f32::max);
    assert!(highest(-20.0) > 0.05 && highest(5.0) > 0.05 && highest(15.0) == 0.0 && highest(30.0) == 0.0);
}

#[test]
fn a_wake_is_the_same_at_any_frame_rate_and_through_hitches() {
    let [smooth, hitching] = [1.0 / 256.0, 1.0].map(|step| Field::draw(&sail(4.0, step), 0.0, DVec2::new(-30.0, 0.0)));
    let worst =
        smooth.texels.iter().zip(&hitching.texels).map(|(a, b)| (*a - *b).abs().max_element()).fold(0.0, f32::max);
    assert!(worst < 0.01, "{worst}");
}

#[test]
fn an_idle_boat_with_hitches_leaves_bounded_ripples() {
    let mut wakes = Wakes::default();
    for time in (0..600).map(f64::from) {
        let sway = DVec2::from_angle(time * 2.1);
        wakes
            .track(0, time, &WakeSource::new(DVec3::new(sway.x, 0.0, sway.y) * 0.3, sway.perp() * 0.6, 10.0, 3.0))
            .unwrap();
    }
    let field = Field::draw(&wakes, 599.0, DVec2::ZERO);
    assert!(field.texels.iter().all(|texel| texel.is_finite() && texel.x.abs() < 0.05));
    assert!(wakes.tracks[0].samples.len() < 100);
}

#[test]
fn the_foam_trail_spreads_and_fades() {
    let field = Field::draw(&sail(5.0, 0.125), 0.0, DVec2::new(-40.0, 0.0));
    let across =
        |x: f64| (-60..60).map(move |step| DVec2::new(x, f64::from(step) / 4.0)).map(|point| field.at(1, point).w);
    // The crests beside it have foam too.
    let width = |x: f64| across(x).skip(60).take_while(|foam| *foam > 0.03).count();
    let [near, far] = [-10.0, -80.0].map(|x| (across(x).fold(0.0, f32::max), width(x.min(-20.0))));
    assert!(far.0 > 0.0 && far.0 < 0.5 * near.0 && far.1 > near.1, "{near:?} and {far:?}");
}

#[test]
fn a_falling_source_makes_rings_with_the_long_waves_in_front() {
    let (mut wakes, mut source) = (Wakes::default(), WakeSource::new(DVec3::ZERO, DVec2::ZERO, 0.6, 0.6));
    source.fall_speed = 6.0;
    for (time, draft) in [(-0.1, 0.0), (0.0, 0.1)] {
        source.draft = draft;
        wakes.track(0, time, &source).unwrap();
    }
    let field = Field::draw(&wakes, 4.0, DVec2::ZERO);
    let zeros =
        crossings((40..110).map(|step| (f64::from(step) + 0.5) / 16.0).map(|r| (r, field.at(0, DVec2::new(r, 0.0)).x)));
    assert!(zeros.len() >= 3, "{zeros:?}");
    // The phase g t² / 4r falls by half a turn from each zero to the next.
    for pair in zeros.windows(2) {
        let step = GRAVITY * 4.0 * (1.0 / pair[0] - 1.0 / pair[1]);
        assert!((step / (TAU / 2.0) - 1.0).abs() < 0.05, "{zeros:?}");
    }
}

#[test]
fn a_hundred_sources_all_leave_wakes_and_a_teleport_leaves_none() {
    let mut wakes = Wakes::default();
    let start = |id: u32| DVec2::new(f64::from(id % 10), f64::from(id / 10)) * 10.0 - 50.0;
    for (time, id) in (0..=16).flat_map(|tick| (0..=100).map(move |id| (f64::from(tick) / 8.0, id))) {
        let at = if id < 100 {
            start(id) + DVec2::X * 3.0 * time
        } else {
            DVec2::new(if time < 1.0 { -200.0 } else { 200.0 }, 200.0)
        };
        wakes.track(id.into(), time, &WakeSource::new(DVec3::new(at.x, 0.0, at.y), DVec2::X * 3.0, 2.0, 1.0)).unwrap();
    }
    let field = Field::draw(&wakes, 2.0, DVec2::ZERO);
    assert!((0..100).all(|id| field.at(1, start(id) + DVec2::X * 3.0).w > 0.1));
    assert_eq!(field.at(METRE_LEVEL, DVec2::new(0.0, 200.0)), Vec4::ZERO);
    let nowhere = WakeSource::new(DVec3::NAN, DVec2::X, 1.0, 1.0);
    assert_eq!(wakes.track(0, 3.0, &nowhere).unwrap_err().field, "position");
}

#[test]
fn the_fastest_boat_is_not_taken_for_a_teleport() {
    let wakes = sail(200.0, 0.5);
    let samples = &wakes.tracks[0].samples;
    assert!(samples.len() > 1 && samples.iter().skip(1).all(|sample| sample.joined));
}
