//! The field of ripples as the surface shader reads it, against linear theory.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles, Vec4Swizzles, dvec2, dvec3};
use neaptide_sim::spectrum::GRAVITY;
use neaptide_sim::{HeightField, RiverPoint};

use super::pond::{Picture, Pond};
use crate::{Ball, BodySettings, WakeSource};

impl Pond {
    /// A small stone at time 0, and the picture at a whole number of seconds.
    fn stone(&mut self, radius: f64, seconds: u32) -> Picture {
        self.wakes.splash(0.0, DVec3::ZERO, radius, 1.5).unwrap();
        self.wait(0..seconds)
    }

    fn stir(&mut self, time: f64, centre: DVec3) {
        let hand = centre + dvec3(0.5 * (3.0 * time).cos(), 0.05 * (5.0 * time).sin(), 0.5 * (3.0 * time).sin());
        self.wakes.disturb(1, &self.world.surface_at(time), &[Ball::new(hand, 0.08)]).unwrap();
    }
}

impl Picture {
    /// The places of a square, with the square of the slope at each.
    fn energies(&self, half_width: f64) -> impl Iterator<Item = (DVec2, f64)> {
        let places =
            (0..400 * 400).map(move |at| (dvec2(f64::from(at % 400), f64::from(at / 400)) / 200.0 - 1.0) * half_width);
        places.map(|place| (place, f64::from(self.at(place).yz().length_squared())))
    }

    fn energy(&self, is_counted: impl Fn(DVec2) -> bool) -> f64 {
        self.energies(8.0).filter(|it| is_counted(it.0)).map(|it| it.1).sum()
    }

    /// The distance from the origin and the length of the wave that is nearest to a distance, in one direction.
    fn wave_near(&self, distance: f64, way: DVec2) -> [f64; 2] {
        let slopes = (1..4000)
            .map(|step| f64::from(step) * distance / 2000.0)
            .map(|r| (r, self.at(way * r).yz().dot(way.as_vec2())));
        let zeros = super::wakes::crossings(slopes);
        let nearest =
            zeros.windows(3).min_by(|a, b| (a[1] - distance).abs().total_cmp(&(b[1] - distance).abs())).unwrap();
        [nearest[1], nearest[2] - nearest[0]]
    }
}

#[test]
fn a_stones_rings_travel_at_their_group_speed() {
    for (depth, wavelength, radius, seconds) in
        [(20.0, 0.25, 0.04, 6), (20.0, 0.5, 0.08, 6), (20.0, 1.6, 0.25, 10), (0.06, 0.4, 0.06, 5), (0.25, 1.6, 0.25, 9)]
    {
        let picture = Pond::new(depth).stone(radius, seconds);
        let group_speed = |wavelength: f64| {
            let k = TAU / wavelength;
            (GRAVITY * (k * depth).tanh() / k).sqrt() * (0.5 + k * depth / (2.0 * k * depth).sinh())
        };
        for way in [DVec2::X, DVec2::from_angle(2.3)] {
            let [distance, length] = picture.wave_near(group_speed(wavelength) * f64::from(seconds), way);
            let (found, truth) = (distance / f64::from(seconds), group_speed(length));
            println!("{length:.2} m waves in {depth} m: {found:.3} m/s, against {truth:.3}");
            assert!((found / truth - 1.0).abs() < 0.1 && (length / wavelength - 1.0).abs() < 0.3);
        }
    }
}

#[test]
fn near_the_camera_rings_of_centimetres_travel_as_surface_tension_has_them() {
    let mut pond = Pond::new(2.0);
    pond.height = 1.5;
    let picture = pond.stone(0.01, 3);
    for (distance, way) in [0.6, 0.72].into_iter().flat_map(|it| [(it, DVec2::X), (it, DVec2::from_angle(2.3))]) {
        let [distance, length] = picture.wave_near(distance, way);
        let (k, tension) = (TAU / length, 0.0728 / 998.0);
        let truth = (GRAVITY + 3.0 * tension * k * k) / (2.0 * (GRAVITY * k + tension * k.powi(3)).sqrt());
        println!("{length:.3} m waves: {:.3} m/s, against {truth:.3}", distance / 3.0);
        assert!((distance / 3.0 / truth - 1.0).abs() < 0.1 && length < 0.17);
    }
}

#[test]
fn rings_come_back_from_a_wall_and_do_not_cross_it() {
    let heights = (0..241 * 241).map(|at| if (135..=141).contains(&(at % 241)) { 0.3 } else { -3.0 }).collect();
    let (mut open, mut walled) = (Pond::new(3.0), Pond::new(3.0));
    walled.world.set_bed(Some(HeightField::new([-12.0; 2], 0.1, 241, heights))).unwrap();
    let [open, walled] = [&mut open, &mut walled].map(|pond| pond.stone(0.1, 6));
    let (sent, through) = (open.energy(|it| it.x > 1.5), walled.energy(|it| it.x > 2.1));
    let back = walled.energy(|it| it.x < 1.5) - open.energy(|it| it.x < 1.5);
    println!("{:.2}% gets through a wall, and {:.0}% comes back", 100.0 * through / sent, 100.0 * back / sent);
    assert!(through < 0.05 * sent && (0.6 * sent..1.3 * sent).contains(&back));
}

#[test]
fn rings_come_back_from_a_hull() {
    let energies = [false, true].map(|has_hull| {
        let mut pond = Pond::new(3.0);
        pond.wakes.splash(0.0, DVec3::ZERO, 0.1, 1.5).unwrap();
        for time in (0..6).map(f64::from).filter(|_| has_hull) {
            pond.wakes.track(0, time, &WakeSource::new(DVec3::Z * 2.5, DVec2::ZERO, 12.0, 3.0)).unwrap();
            pond.frame(time);
        }
        let picture = pond.picture(5.0);
        [picture.energy(|it| it.y < 1.0), picture.energy(|it| it.y > 4.0 && it.x.abs() < 2.0)]
    });
    assert!(energies[1][0] > 1.2 * energies[0][0] && energies[1][1] < 0.05 * energies[0][1], "{energies:?}");
}

#[test]
fn foam_lies_well_within_the_part_that_is_drawn_with_it() {
    let mut pond = Pond::new(2.0);
    pond.wakes.splash(0.0, DVec3::X * 3.0, 0.3, 8.0).unwrap();
    for second in 0..4 {
        (1..=30).for_each(|frame| pond.stir(f64::from(second) + f64::from(frame) / 30.0, DVec3::ZERO));
        let picture = pond.picture(f64::from(second + 1));
        let [min, max] = picture.0.ripples.stirred.0;
        let foamy: Vec<_> = picture.energies(8.0).map(|it| it.0).filter(|at| picture.at(*at).w > 0.0).collect();
        assert!(!foamy.is_empty() && foamy.iter().all(|at| (*at - min).min(max - *at).min_element() > 0.5));
        assert!((max - min).max_element() < 14.0, "{min} to {max}");
    }
}

#[test]
fn rings_drift_with_a_river() {
    let course = [-200.0, 200.0].map(|x| RiverPoint::new([x, 0.0, 0.0], 100.0));
    let mut pond = Pond::of(BodySettings::river(course));
    let (picture, current) = (pond.stone(0.15, 2), pond.world.surface_at(0.0).sample(DVec2::ZERO).unwrap().velocity);
    let (moment, energy) =
        picture.energies(8.0).fold((DVec2::ZERO, 0.0), |sum, it| (sum.0 + it.0 * it.1, sum.1 + it.1));
    assert!((moment / energy).distance(current.xz() * 2.0) < 0.1 * 2.0 * current.length(), "{}", moment / energy);
}

#[test]
fn the_field_is_the_same_at_30_and_144_frames_a_second_and_in_a_still() {
    let pictures = [(30, 3.0), (144, 3.0), (60, -1.0), (60, 0.5)].map(|(rate, drawn_until)| {
        let mut pond = Pond::new(2.0);
        for time in (0..=3 * rate).map(|frame| f64::from(frame) / f64::from(rate)) {
            pond.stir(time, DVec3::ZERO);
            (time < drawn_until).then(|| pond.frame(time));
        }
        pond.picture(3.0)
    });
    for other in &pictures[1..] {
        let apart = pictures[0]
            .energies(4.0)
            .map(|(at, _)| f64::from((pictures[0].at(at) - other.at(at)).yz().length_squared()));
        let share = (apart.sum::<f64>() / pictures[0].energies(4.0).map(|it| it.1).sum::<f64>()).sqrt();
        println!("the slopes differ by {:.2}% RMS", 100.0 * share);
        assert!(share < 0.05);
    }
}

#[test]
fn a_host_that_rolls_back_and_steps_again_makes_the_same_ripples() {
    let energies = [0, 3].map(|rolled| {
        let mut pond = Pond::new(2.0);
        for frame in 0..=60 {
            (frame - rolled..=frame).for_each(|again| pond.stir(f64::from(again.max(0)) / 30.0, DVec3::ZERO));
        }
        pond.picture(2.0).energy(|_| true)
    });
    assert!((energies[1] / energies[0] - 1.0).abs() < 0.01, "{energies:?}");
}

/// Stirs for so many seconds beside a sloping shore, in frames of a second, with a teleport and a shift of the origin
/// now and then.
fn stays_bounded(seconds: u32) {
    let mut pond = Pond::new(2.0);
    let heights = (0..41 * 41).map(|at| (at % 41 - 22) as f32 * 0.4).collect();
    pond.world.set_bed(Some(HeightField::new([-20.0; 2], 1.0, 41, heights))).unwrap();
    let mut first = None;
    // It is near enough for the finest level.
    pond.height = 3.0;
    for second in 0..seconds {
        pond.target = DVec3::Z * if second % 20 == 4 { 600.0 } else { 0.0 };
        pond.origin = DVec3::X * f64::from(second / 7) * 1e3;
        (1..=30).for_each(|frame| pond.stir(f64::from(second) + f64::from(frame) / 30.0, pond.target));
        if second % 20 != 15 {
            pond.frame(f64::from(second + 1));
            continue;
        }
        let picture = pond.picture(f64::from(second + 1));
        let energy = picture.energy(|_| true);
        assert!(picture.1.iter().all(|texel| texel.is_finite()) && energy > 0.0);
        assert!(energy < 1.5 * *first.get_or_insert(energy), "after {second} s it has {energy}, against {first:?}");
    }
}

#[test]
fn it_stays_bounded_through_hitches_teleports_and_shifts_of_the_origin() {
    stays_bounded(36);
}

#[test]
#[ignore = "it takes a software rasteriser many minutes"]
fn on_a_gpu_it_stays_bounded_through_an_hour_of_stirring() {
    stays_bounded(3600);
}

#[test]
fn what_lies_still_or_is_teleported_makes_none_and_they_end() {
    let mut pond = Pond::new(2.0);
    for (time, x) in [(0.0, 0.0), (0.1, 0.0), (0.2, 300.0), (0.3, 0.0), (0.4, 0.0)] {
        let contact = pond.wakes.disturb(0, &pond.world.surface_at(time), &[Ball::new(DVec3::X * x, 0.2)]).unwrap();
        assert!((contact.immersion - 0.5).abs() < 1e-6 && contact.has_entered == (time == 0.0));
        assert!(pond.frame(time).is_none());
    }
    pond.wakes.splash(1.0, DVec3::ZERO, 0.1, 3.0).unwrap();
    let last = (1..30).filter(|second| pond.frame(f64::from(*second)).is_some()).last();
    assert!((10..20).contains(&last.unwrap()));
    let nowhere = [Ball::new(DVec3::NAN, 1.0)];
    assert_eq!(pond.wakes.disturb(0, &pond.world.surface_at(40.0), &nowhere).unwrap_err().field, "centre");
}
