//! Fixed steps under a game's frames: slow frames, teleports, and wakes from places alone.

use neaptide_sim::buoyancy::{Clock, FloatingBody, Hull, Method, Motion, Pose, Swimmer, Track, WakeSource, Weight};
use neaptide_sim::glam::{DQuat, DVec2, DVec3, Vec3Swizzles, dvec3};
use neaptide_sim::{BodySettings, RiverPoint, Waves, World};

use crate::common::*;

struct Game {
    world: World,
    clock: Clock,
    body: FloatingBody,
    motion: Motion,
    track: Track,
    object: Pose,
}

impl Game {
    /// A raft whose origin is on its waterline.
    fn new(world: World) -> Self {
        let body = FloatingBody::new(Hull::cuboid(dvec3(3.0, 0.6, 2.0)).unwrap(), Weight::Density(512.5), Method::Hull);
        let (clock, motion, track, object) = Default::default();
        Self { world, clock, body: body.unwrap(), motion, track, object }
    }

    fn frame(&mut self, time: f64) -> DVec3 {
        let Self { world, clock, body, motion, track, object } = self;
        track.follow(body, motion, *object);
        let steps = clock.advance(time);
        if let Some([from, to]) = steps.jump {
            track.carry(body, motion, &world.surface_at(from), &world.surface_at(to));
        }
        for number in steps.numbers {
            track.step(body, motion, &world.surface_at(number as f64 / 60.0), 1.0 / 60.0);
        }
        *object = track.pose(motion, steps.share);
        track.shown(*object);
        object.0
    }
}

fn river(speed: f64) -> World {
    let mut course = [-100.0, 5000.0].map(|x| RiverPoint::new([x, 0.0, 0.0], 80.0));
    course.iter_mut().for_each(|point| point.speed = Some(speed));
    world(1, &[BodySettings::river(course).with_waves(Waves::wind(0.0))])
}

#[test]
fn a_float_stays_on_the_waves_at_any_frame_rate_and_when_time_runs_back() {
    for interval in [0.05, 0.4, 1.0, 3.7, 600.0, -1.3] {
        let mut game = Game::new(ocean(5, Waves::height_and_period(4.0, 9.0)));
        (0..100).for_each(|frame| _ = game.frame(0.1 * f64::from(frame)));
        let gap = |frame: u32| {
            let time = 10.0 + interval * f64::from(frame);
            let at = game.frame(time);
            at.y - game.world.surface_at(time).height(at.xz()).unwrap()
        };
        assert_under(0.3, largest((0..25).map(gap)), &format!("metres off a 4 m sea, with frames {interval} s apart"));
    }
}

#[test]
fn a_float_drifts_in_real_time_between_steps_and_in_slow_frames() {
    for interval in [1.0 / 144.0, 1.0 / 47.0, 0.7] {
        let mut game = Game::new(river(2.0));
        game.motion.velocity = DVec3::X * 2.0;
        for time in (0..40).map(|frame| interval * f64::from(frame)) {
            assert_under(0.01, (game.frame(time).x - 2.0 * time).abs(), "metres from where the current puts it");
        }
    }
}

#[test]
fn a_teleport_takes_the_mooring_along() {
    let mut game = Game::new(ocean(1, Waves::wind(0.0)));
    game.body.moor(Some(Motion::default()));
    game.frame(0.0);
    game.object = (dvec3(500.0, 0.0, 0.0), DQuat::from_rotation_y(2.0));
    (0..50).for_each(|frame| _ = game.frame(0.21 * f64::from(frame)));
    assert!(game.object.0.abs_diff_eq(dvec3(500.0, 0.0, 0.0), 0.01), "{:?}", game.object);
    assert!(game.object.1.abs_diff_eq(DQuat::from_rotation_y(2.0), 0.001), "{:?}", game.object);
}

#[test]
fn a_swimmer_has_its_speed_through_the_water_however_fast_and_across_a_teleport() {
    let (world, size) = (river(1.5), WakeSource::new(DVec3::ZERO, DVec2::ZERO, 2.0, 0.5));
    for speed in [1.5, 4.0, 400.0] {
        let mut swimmer = Swimmer::default();
        for frame in 0..8 {
            let time = f64::from(frame) / 60.0;
            let position = DVec3::X * (speed * time + if frame < 5 { 0.0 } else { 900.0 });
            let source = swimmer.source(&world.surface_at(time), position, size).unwrap();
            assert!(frame < 2 || (source.velocity.x - speed + 1.5).abs() < 1e-6, "{source:?} in frame {frame}");
        }
    }
}

#[test]
fn a_falling_swimmer_is_dry_until_it_touches() {
    let (world, size) = (ocean(1, Waves::wind(0.0)), WakeSource::new(DVec3::ZERO, DVec2::ZERO, 2.0, 1.0));
    let mut swimmer = Swimmer::default();
    for time in (0..40).map(|frame| f64::from(frame) / 60.0) {
        let height = 3.02 - 5.0 * time;
        let source = swimmer.source(&world.surface_at(time), DVec3::Y * height, size).unwrap();
        assert_eq!(source.draft > 0.0, height < size.draft, "at a height of {height}");
        assert!(time == 0.0 || (source.fall_speed - 5.0).abs() < 1e-6);
    }
}
