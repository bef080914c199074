//! What is compiled when.

use glam::{DVec3, UVec2, Vec3};
use neaptide_sim::HeightField;

use super::{GPU, camera, encoder, format, target};
use crate::{BodySettings, Frame, Light, Lighting, Sun, TargetFormat, View, Water, Waves, World};

const SIZE: UVec2 = UVec2::new(32, 24);

fn draw(water: &Water, encoder: &mut wgpu::CommandEncoder, view: &mut View, eye: DVec3, lighting: &Lighting) {
    let [color, depth] = [format().color, format().depth].map(|it| target(it, SIZE));
    water.plan(view, &camera(eye, DVec3::NEG_Z * 40.0, 1.0, SIZE)).unwrap();
    water.draw(encoder, view, &Frame::new(&color.0, &depth.0, lighting, &[])).unwrap();
}

#[test]
fn a_first_frame_compiles_what_it_shows_and_no_later_one_waits_for_the_rest() {
    let (mut water, mut world, mut view) =
        (Water::new(&GPU.0, &GPU.1, format()).unwrap(), World::new(1), View::default());
    world.set_bed(Some(HeightField::new([-200.0; 2], 100.0, 5, vec![-15.0; 25]))).unwrap();
    world.add(&BodySettings::ocean().with_waves(Waves::wind(3.0))).unwrap();
    let mut lighting = Lighting::uniform(Vec3::ONE);
    let mut frame = |water: &mut Water, time: f64, height: f64, lighting: &Lighting| {
        let mut encoder = encoder();
        water.update(&mut encoder, &world, time).unwrap();
        draw(water, &mut encoder, &mut view, DVec3::Y * height, lighting);
        water.context.pipelines().stalls
    };
    assert_eq!(water.context.pipelines().count(), 0);
    let first = frame(&mut water, 0.0, 30.0, &lighting);
    // Four for the waves, two for the scene's copy, the top and wet sand.
    assert_eq!(first, 8);
    assert_eq!(frame(&mut water, 0.0, 30.0, &lighting), first, "a still picture waits for nothing");
    water.finish_compiling();
    assert_eq!(water.context.pipelines().count(), first, "nor does it compile in the background");
    assert_eq!(frame(&mut water, 0.1, 30.0, &lighting), first);
    water.finish_compiling();
    assert_eq!(water.context.pipelines().count(), first + 1);

    water.compile();
    let all = water.context.pipelines().stalls;
    lighting.sun = Some(Sun::new(Vec3::ONE, Vec3::ONE));
    lighting.lights.push(Light::point(DVec3::NEG_Z * 9.0, Vec3::ONE));
    for (time, height) in [(0.2, 30.0), (0.3, 0.0), (0.4, -3.0), (0.5, 30.0)] {
        assert_eq!(frame(&mut water, time, height, &lighting), all, "at {height} m");
    }
}

#[test]
fn a_general_pipeline_stands_in_only_until_a_lean_one_is_ready() {
    let (mut water, mut world, mut view) =
        (Water::new(&GPU.0, &GPU.1, format()).unwrap(), World::new(1), View::default());
    world.add(&BodySettings::ocean().with_waves(Waves::wind(3.0))).unwrap();
    let mut lighting = Lighting::uniform(Vec3::ONE);
    let mut frame = |water: &mut Water, time: f64, lighting: &Lighting| {
        let mut encoder = encoder();
        water.update(&mut encoder, &world, time).unwrap();
        water.finish_compiling();
        draw(water, &mut encoder, &mut view, DVec3::Y * 30.0, lighting);
        let pipelines = water.context.pipelines();
        (pipelines.count(), pipelines.stalls)
    };
    frame(&mut water, 0.0, &lighting);
    water.compile();
    let (all, stalls) = frame(&mut water, 0.1, &lighting);
    lighting.lights.push(Light::point(DVec3::NEG_Z * 9.0, Vec3::ONE));
    let counts = [0.2, 0.3, 0.4, 0.5].map(|time| frame(&mut water, time, &lighting));
    assert_eq!(counts, [all, all + 1, all + 1, all + 1].map(|count| (count, stalls)));
}

#[test]
fn everything_can_be_compiled_before_the_first_frame() {
    let (mut water, mut world, mut encoder) = (Water::new(&GPU.0, &GPU.1, format()).unwrap(), World::new(1), encoder());
    world.add(&BodySettings::ocean().with_waves(Waves::wind(15.0))).unwrap();
    water.update(&mut encoder, &world, 0.0).unwrap();
    water.compile();
    let all = water.context.pipelines().count();
    draw(&water, &mut encoder, &mut View::default(), DVec3::Y, &Lighting::uniform(Vec3::ONE));
    assert_eq!(water.context.pipelines().count(), all);
}

#[test]
fn a_loading_screen_gets_the_same_pipelines_and_waits_for_none() {
    let mut world = World::new(1);
    world.add(&BodySettings::ocean().with_waves(Waves::wind(3.0))).unwrap();
    let [waiting, moving] = [(); 2].map(|()| {
        let mut water = Water::new(&GPU.0, &GPU.1, format()).unwrap();
        water.update(&mut encoder(), &world, 0.0).unwrap();
        water
    });
    waiting.compile();
    let stalls = moving.context.pipelines().stalls;
    while moving.keep_compiling() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let pipelines = moving.context.pipelines();
    assert_eq!((pipelines.count(), pipelines.stalls), (waiting.context.pipelines().count(), stalls));
}

#[test]
fn compiling_covers_frames_with_and_without_the_optional_targets() {
    let (format, mut world) = (TargetFormat { normals: Some(format().color), ..format() }, World::new(1));
    let (mut water, lighting) = (Water::new(&GPU.0, &GPU.1, format).unwrap(), Lighting::uniform(Vec3::ONE));
    world.add(&BodySettings::ocean().with_waves(Waves::wind(3.0))).unwrap();
    water.update(&mut encoder(), &world, 0.0).unwrap();
    draw(&water, &mut encoder(), &mut View::default(), DVec3::Y * 30.0, &lighting);
    water.compile();
    let all = water.context.pipelines().count();

    let [color, normals, depth] = [format.color, format.color, format.depth].map(|it| target(it, SIZE));
    for normals in [Some(&normals.0), None] {
        let (frame, mut view) = (Frame { normals, ..Frame::new(&color.0, &depth.0, &lighting, &[]) }, View::default());
        water.plan(&mut view, &camera(DVec3::ZERO, DVec3::NEG_Z, 1.0, SIZE)).unwrap();
        water.draw(&mut encoder(), &mut view, &frame).unwrap();
        assert_eq!(water.context.pipelines().count(), all);
    }
}
