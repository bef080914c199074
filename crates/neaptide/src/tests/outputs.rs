//! The targets that are written with the colour.

use glam::{DVec3, UVec2, Vec3, Vec4, Vec4Swizzles};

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
