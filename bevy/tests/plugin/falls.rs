//! A river that rises at a spring, among Bevy's passes.

use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::render::view::Tonemapping;
use bevy_neaptide::prelude::*;
use bevy_neaptide::sim::SoundKind;
use bevy_neaptide::sim::glam::DVec2;

use crate::studio::Studio;

/// A valley along +x that drops 8 m at x = 0. Its ground is not drawn, so all that is seen is water.
fn ledge(app: &mut App) {
    let height = |x: f32, z: f32| z * z / 20.0 - x / 50.0 - if x > 0.0 { 8.0 } else { 0.0 };
    let heights = (0..61 * 31).map(|at| height((at % 61 - 40) as f32, (at / 61 - 15) as f32)).collect();
    app.insert_resource(WaterBed(HeightField::new([-40.0, -15.0], 1.0, 61, heights)));
    app.insert_resource(ClearColor(Color::BLACK));
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn(WaterBody(BodySettings::spring([-30.0, 0.0], 12.0)));
        commands
            .spawn((DirectionalLight::default(), Transform::from_xyz(1.0, 1.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y)));
        let pose = Transform::from_xyz(26.0, -2.0, 0.0).looking_at(vec3(0.0, -4.0, 0.0), Vec3::Y);
        commands.spawn((WaterCamera::default(), Tonemapping::None, pose));
    });
}

#[test]
fn a_fall_is_drawn_where_it_is_heard_with_msaa_and_with_every_prepass() {
    let mut studio = Studio::new(ledge);
    let listen = |water: WaterQuery| {
        while !water.world().prepare(DVec2::ZERO, 100.0, 0.0) {}
        water.sounds(DVec2::ZERO, 20.0)[0]
    };
    let fall = studio.app.world_mut().run_system_once(listen).unwrap();
    assert_eq!(fall.kind, SoundKind::Fall);

    let (camera, foot) = (studio.all::<WaterCamera>()[0], Vec3::from(fall.position.as_vec3().to_array()));
    for name in ["falls-msaa", "falls-prepass"] {
        studio.settle();
        let picture = studio.picture(name);
        let row = |z: f32| {
            (-5..=5)
                .map(|on| picture.at(studio.project(camera, foot + vec3(0.0, 2.0, z + 0.2 * on as f32))).y)
                .sum::<f32>()
                / 11.0
        };
        assert!(row(0.0) > 0.3 && row(11.0) < 0.02, "{name}: {} on it and {} beside it", row(0.0), row(11.0));
        studio.app.world_mut().entity_mut(camera).insert((Msaa::Off, DepthPrepass, NormalPrepass, MotionVectorPrepass));
    }
}
