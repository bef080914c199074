//! The picture of a coast while its ground changes and its camera moves.

use glam::dcamera::rh::{proj::directx, view};
use glam::{DVec2, DVec3, UVec2, Vec3, Vec4};
use neaptide_sim::{HeightField, Tide};

use super::{GPU, encoder, finish_and_read, format, target};
use crate::{BodySettings, Camera, Frame, Layer, Lighting, View, Water, Waves, World};

const SIDE: u32 = 32;
const RATE_HZ: f64 = 60.0;

struct Player(Water, View);

impl Player {
    fn new() -> Self {
        let mut view = View::default();
        view.settings.layer = Layer::Normals;
        Self(Water::new(&GPU.0, &GPU.1, format()).unwrap(), view)
    }

    /// The normals of the 80 m round an x, z, from above.
    fn frame(&mut self, world: &World, frame: u32, middle: DVec2) -> Vec<Vec4> {
        let [(color, texture), (depth, _kept)] =
            [format().color, format().depth].map(|it| target(it, UVec2::splat(SIDE)));
        let below = DVec3::new(middle.x, 0.0, middle.y);
        let pose = view::look_at_mat4(below + DVec3::Y * 75.0, below, DVec3::NEG_Z).inverse();
        let camera = Camera::new(pose, directx::perspective_infinite_reverse(1.0, 1.0, 0.1), UVec2::splat(SIDE));
        let (Self(water, view), mut encoder) = (self, encoder());
        water.update(&mut encoder, world, f64::from(frame) / RATE_HZ).unwrap();
        water.plan(view, &camera).unwrap();
        water.draw(&mut encoder, view, &Frame::new(&color, &depth, &Lighting::uniform(Vec3::ONE), &[])).unwrap();
        finish_and_read(encoder, &texture)
    }
}

fn field(origin: DVec2, cell: f64, [columns, rows]: [u32; 2], ground: impl Fn(DVec2) -> f64) -> HeightField {
    let at = |index: u32| origin + DVec2::new(f64::from(index % columns), f64::from(index / columns)) * cell;
    HeightField::new(origin.into(), cell, columns, (0..columns * rows).map(|index| ground(at(index)) as f32).collect())
}

fn sea_over(bed: HeightField, tide: Option<Tide>) -> World {
    let (mut world, mut sea) = (World::new(1), BodySettings::ocean().with_waves(Waves::height_and_period(1.5, 8.0)));
    sea.tide = tide;
    world.set_bed(Some(bed)).unwrap();
    world.add(&sea).unwrap();
    world
}

fn distance(a: &[Vec4], b: &[Vec4]) -> f32 {
    (a.iter().zip(b).map(|(a, b)| a.distance_squared(*b)).sum::<f32>() / a.len() as f32).sqrt()
}

#[test]
fn the_picture_follows_an_edit_within_a_second_and_fades_to_it() {
    let island = field(DVec2::splat(-512.0), 2.0, [513, 513], |at| ((300.0 - at.length()) / 25.0).max(-30.0));
    let before = sea_over(island, Some(Tide::new(1.0, 1000.0)));
    let (mut after, middle) = (before.clone(), DVec2::new(-380.0, 0.0));
    after.edit_ground(field(DVec2::new(-440.0, -60.0), 2.0, [6, 61], |_| 3.0)).unwrap();

    // A world of its own, so that it solves nothing for the others.
    let unshared = World::from_settings(&after.settings()).unwrap();
    let [mut live, mut old, mut new] = [(); 3].map(|()| Player::new());
    let mut left = Vec::new();
    for frame in 0..3 * RATE_HZ as u32 {
        let seen = live.frame(if frame < 2 { &before } else { &after }, frame, middle);
        let [from, to] = [old.frame(&before, frame, middle), new.frame(&unshared, frame, middle)];
        left.extend((frame >= 2).then(|| distance(&seen, &to) / distance(&from, &to)));
    }
    println!("of the edit's effect, there is still to come: {left:.2?}");
    assert!(left[0] > 0.9, "the work must be spread over frames");
    assert!(left[RATE_HZ as usize] < 0.1 && left[left.len() - 1] == 0.0);
    let steepest = left.windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f32::max);
    assert!(steepest < 0.15, "{steepest} of the change came in one frame");
}

#[test]
fn a_flight_along_a_coast_sees_the_finished_picture_under_it() {
    let beach = field(DVec2::new(-2000.0, 0.0), 20.0, [111, 251], |at| (at.x + 40.0 * (at.y / 150.0).sin()) / 30.0);
    let (world, mut live) = (sea_over(beach, None), Player::new());
    for frame in 0..=180 {
        let middle = DVec2::new(-90.0, 2000.0 + 100.0 * f64::from(frame) / RATE_HZ);
        let seen = live.frame(&world, frame, middle);
        if frame % 45 == 0 {
            let finished = Player::new().frame(&World::from_settings(&world.settings()).unwrap(), frame, middle);
            assert!(distance(&seen, &finished) < 1e-3, "frame {frame} is {} off", distance(&seen, &finished));
        }
    }
}
