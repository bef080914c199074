//! Fine tiles of the bed, which come and go while the water is drawn.

use glam::dcamera::rh::{proj::directx, view};
use glam::{DVec3, UVec2, Vec3};
use neaptide_sim::HeightField;

use super::{GPU, encoder, finish_and_read, format, target};
use crate::{BodySettings, Camera, Frame, Layer, Lighting, View, Water, Waves, World};

const SIDE: u32 = 32;

/// The mean cover of foam on the west and on the east of x = 0, seen from above.
fn foam(water: &mut Water, world: &World) -> [f32; 2] {
    let [(color, texture), (depth, _kept)] = [format().color, format().depth].map(|it| target(it, UVec2::splat(SIDE)));
    let pose = view::look_at_mat4(DVec3::Y * 60.0, DVec3::ZERO, DVec3::NEG_Z).inverse();
    let camera = Camera::new(pose, directx::perspective_infinite_reverse(1.0, 1.0, 0.1), UVec2::splat(SIDE));
    let (mut view, mut encoder) = (View::default(), encoder());
    view.settings.layer = Layer::Foam;
    water.update(&mut encoder, world, 5.0).unwrap();
    water.plan(&mut view, &camera).unwrap();
    water.draw(&mut encoder, &mut view, &Frame::new(&color, &depth, &Lighting::uniform(Vec3::ONE), &[])).unwrap();
    let pixels = finish_and_read(encoder, &texture);
    let columns = |range: std::ops::Range<usize>| {
        let count = (range.len() * SIDE as usize) as f32;
        pixels.chunks(SIDE as usize).flat_map(|row| &row[range.clone()]).map(|it| it.y).sum::<f32>() / count
    };
    [columns(0..14), columns(18..32)]
}

#[test]
fn waves_whiten_over_a_reef_while_its_tile_is_held() {
    let (mut water, mut world) = (Water::new(&GPU.0, &GPU.1, format()).unwrap(), World::new(1));
    world.set_bed(Some(HeightField::new([-200.0; 2], 100.0, 5, vec![-15.0; 25]))).unwrap();
    let mut sea = BodySettings::ocean().with_waves(Waves::height_and_period(1.0, 8.0));
    sea.whitecaps = Some(0.0);
    world.add(&sea).unwrap();
    let before = foam(&mut water, &world);

    let far = HeightField::new([5000.0; 2], 1.0, 2, vec![-30.0; 4]);
    let reef = HeightField::new([0.0, -50.0], 50.0, 3, vec![-0.6; 9]);
    for _ in 0..63 {
        water.add_bed_tile(&far).unwrap();
    }
    let tile = water.add_bed_tile(&reef).unwrap();
    let [west, east] = foam(&mut water, &world);
    assert!(before[0].max(before[1]) < 1e-3 && west == before[0] && east > 0.1, "{before:?}, then {west} and {east}");
    assert!(water.add_bed_tile(&reef).unwrap_err().to_string().contains("remove a far one"));

    assert!(water.remove_bed_tile(tile) && !water.remove_bed_tile(tile));
    assert_eq!(foam(&mut water, &world), before);
    let large = HeightField::new([0.0; 2], 1.0, 300, vec![0.0; 90_000]);
    assert!(water.add_bed_tile(&large).unwrap_err().to_string().contains("split it"));
    assert_ne!(water.add_bed_tile(&reef).unwrap(), tile);
}
