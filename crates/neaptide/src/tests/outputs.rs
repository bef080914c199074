//! The targets that are written with the colour.

use glam::{DVec3, UVec2, Vec3, Vec4, Vec4Swizzles};
use wgpu::TextureFormat;

use super::{GPU, camera, encoder, finish_and_read, format, target};
use crate::{BodySettings, Frame, Layer, Lighting, View, Water, Waves, World, gpu};

const SIZE: UVec2 = UVec2::new(64, 48);

/// The colour and the normals of a sea with a lake above its right half.
fn draw(layer: Layer, has_normals: bool) -> [Vec<Vec4>; 2] {
    let mut world = World::new(1);
    world.add(&BodySettings::ocean().with_waves(Waves::wind(6.0))).unwrap();
    world.add(&BodySettings::lake(4.0, [[0.0, -900.0], [900.0, -900.0], [900.0, 9.0], [0.0, 9.0]])).unwrap();
    let (mut format, mut view, mut recording) = (format(), View::default(), encoder());
    (format.normals, view.settings.layer, view.settings.auto_mirrors) = (Some(gpu::HDR), layer, 0);
    let mut water = Water::new(&GPU.0, &GPU.1, format).unwrap();
    let [color, normals, depth] = [gpu::HDR, gpu::HDR, format.depth].map(|it| target(it, SIZE));
    let lighting = Lighting::uniform(Vec3::ONE);
    let mut frame = Frame::new(&color.0, &depth.0, &lighting, &[]);
    frame.normals = has_normals.then_some(&normals.0);
    water.update(&mut recording, &world, 2.0).unwrap();
    water.plan(&mut view, &camera(DVec3::Y * 9.0, DVec3::NEG_Z * 40.0, 1.0, SIZE)).unwrap();
    water.draw(&mut recording, &mut view, &frame).unwrap();
    [finish_and_read(recording, &color.1), finish_and_read(encoder(), &normals.1)]
}

#[test]
fn the_target_of_normals_gets_each_bodys_normal_and_number() {
    let ([color, normals], [plain, _], [shown, _]) =
        (draw(Layer::Final, true), draw(Layer::Final, false), draw(Layer::Normals, false));
    assert!(color.iter().zip(&plain).all(|(a, b)| a.abs_diff_eq(*b, 1e-3)), "the colour is the same");
    let row = SIZE.x as usize;
    assert!(normals[..row].iter().all(|sky| *sky == Vec4::ZERO));
    for place in normals.len() / 2..normals.len() {
        assert_eq!(normals[place].w, if place % row < row / 2 { 1.0 } else { 2.0 });
        assert!(normals[place].xyz().abs_diff_eq(2.0 * shown[place].xyz() - 1.0, 3e-3), "pixel {place}");
    }
}

/// One view of one water, drawn in whichever way `change` asks. Returns the colour and the normals.
fn redraw(water: &Water, view: &mut View, depth: TextureFormat, change: impl Fn(&mut Frame)) -> [Vec<Vec4>; 2] {
    let [color, normals, depth] = [gpu::HDR, gpu::HDR, depth].map(|it| target(it, SIZE));
    let (lighting, mut recording) = (Lighting::uniform(Vec3::ONE), encoder());
    let mut frame = Frame::new(&color.0, &depth.0, &lighting, &[]);
    frame.normals = Some(&normals.0);
    change(&mut frame);
    water.plan(view, &camera(DVec3::Y * 9.0, DVec3::NEG_Z * 9.0, 1.0, SIZE)).unwrap();
    water.draw(&mut recording, view, &frame).unwrap();
    [finish_and_read(recording, &color.1), finish_and_read(encoder(), &normals.1)]
}

#[test]
fn a_frame_may_have_other_targets_a_scissor_or_no_colour() {
    let mut world = World::new(1);
    world.add(&BodySettings::ocean().with_waves(Waves::wind(6.0))).unwrap();
    let (mut water, mut view, mut recording) =
        (Water::new(&GPU.0, &GPU.1, format()).unwrap(), View::default(), encoder());
    view.settings.auto_mirrors = 0;
    water.update(&mut recording, &world, 2.0).unwrap();
    GPU.1.submit([recording.finish()]);
    let same = |a: &[Vec4], b: &[Vec4]| a.iter().zip(b).all(|(a, b)| a.abs_diff_eq(*b, 3e-3));
    let [color, normals] = redraw(&water, &mut view, format().depth, |_| ());
    assert!(normals.iter().all(|it| it.w == 1.0));

    let [other, _] = redraw(&water, &mut view, TextureFormat::Depth24PlusStencil8, |_| ());
    assert!(same(&other, &color), "another depth format");

    let [untouched, early] = redraw(&water, &mut view, format().depth, |frame| frame.is_prepass = true);
    assert!(untouched.iter().all(|it| *it == Vec4::ZERO) && same(&early, &normals), "a prepass");

    let [confined, _] = redraw(&water, &mut view, format().depth, |frame| frame.scissor = Some([10, 20, 30, 99]));
    let is_inside = |place: u32| (10..40).contains(&(place % SIZE.x)) && place / SIZE.x >= 20;
    let expected: Vec<_> =
        (0..).zip(&color).map(|(place, it)| if is_inside(place) { *it } else { Vec4::ZERO }).collect();
    assert!(same(&confined, &expected), "a scissor");
}
