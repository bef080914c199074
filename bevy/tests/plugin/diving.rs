//! Bevy's own materials, seen from deep in water that only absorbs.

use bevy::prelude::*;
use bevy::render::view::Tonemapping;
use bevy_neaptide::prelude::*;

use crate::studio::Studio;

const ABSORPTION: Vec3 = Vec3::new(0.3, 0.1, 0.05);
const DEPTH: f32 = 100.0;
const GLOW: Vec3 = Vec3::new(0.9, 0.6, 0.3);
const RANGE: f32 = 4.0;

fn scene(app: &mut App) {
    app.insert_resource(ClearColor(Color::WHITE));
    app.add_systems(Startup, |mut commands: Commands| {
        let mut sea = BodySettings::ocean().with_waves(Waves::beaufort(0.0));
        (sea.optics.absorption, sea.optics.scattering) = (Some(ABSORPTION.as_dvec3().into()), Some([0.0; 3]));
        commands.spawn(WaterBody(sea));
        commands.spawn((WaterCamera::default(), Tonemapping::None, Transform::from_xyz(0.0, -DEPTH, 0.0)));
        commands.spawn(DirectionalLight::default());
    });
}

#[test]
fn what_glows_is_dimmed_by_its_path_alone_and_glass_is_fogged() {
    let mut studio = Studio::new(scene);
    let camera = studio.all::<WaterCamera>()[0];
    let glow = LinearRgba::from_vec3(GLOW);
    let unlit =
        |alpha_mode, alpha| StandardMaterial { unlit: true, alpha_mode, ..Color::from(glow.with_alpha(alpha)).into() };
    let cards = [
        ("unlit", unlit(AlphaMode::Opaque, 1.0), 1.0),
        ("emissive", StandardMaterial { emissive: glow, ..default() }, 1.0),
        ("sunlit", StandardMaterial::default(), 0.0),
        ("unlit glass", unlit(AlphaMode::Blend, 0.5), 0.5),
        ("additive", unlit(AlphaMode::Add, 1.0), 1.0),
        ("sunlit glass", Color::WHITE.with_alpha(0.5).into(), 0.0),
    ];
    let place = |index: usize| vec3(0.6 * index as f32 - 1.5, -DEPTH, -RANGE);
    let world = studio.app.world_mut();
    let mesh = world.resource_mut::<Assets<Mesh>>().add(Rectangle::new(0.5, 0.5));
    let mut handles = Vec::new();
    for (index, (_, material, _)) in cards.iter().enumerate() {
        handles.push(world.resource_mut::<Assets<StandardMaterial>>().add(material.clone()));
        world.spawn((
            Mesh3d(mesh.clone()),
            MeshMaterial3d(handles[index].clone()),
            Transform::from_translation(place(index)),
        ));
    }
    let check = |studio: &mut Studio, name: &str, shares: [f32; 6]| {
        studio.settle();
        let picture = studio.picture(name);
        for (index, share) in shares.into_iter().enumerate() {
            let seen = picture.at(studio.project(camera, place(index)));
            let truth = share * GLOW * (-ABSORPTION * (place(index).xz().length() - 0.1)).exp();
            println!("{name}, {}: {seen}, and by Beer-Lambert {truth}", cards[index].0);
            assert!(seen.abs_diff_eq(truth, 0.02));
        }
    };
    check(&mut studio, "diving", cards.each_ref().map(|card| card.2));

    // A material may become glass, cease to be, or change.
    let mut materials = studio.app.world_mut().resource_mut::<Assets<StandardMaterial>>();
    for (index, mode, alpha) in [(0, AlphaMode::Blend, 0.3), (3, AlphaMode::Opaque, 1.0), (4, AlphaMode::Add, 0.6)] {
        materials.insert(&handles[index], unlit(mode, alpha)).unwrap();
    }
    check(&mut studio, "diving-changed", [0.3, 1.0, 0.0, 1.0, 0.6, 0.0]);
}
