//! The pictures of the examples.

use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::render::camera::TemporalJitter;
use bevy_neaptide::prelude::*;

use crate::lake::scenery::BEACON;
use crate::studio::{Picture, SIZE, Studio, assert_centred, is_red};
use crate::{lake, ocean, split_screen};

fn assert_beacon_is_mirrored(studio: &Studio, picture: &Picture, camera: Entity, level: f32) {
    let expected = studio.project(camera, BEACON.with_y(2.0 * level - BEACON.y));
    assert_centred("the beacon's reflection", expected, 1.5, |place| is_red(picture.at(place)));
}

#[test]
fn the_lake_mirrors_the_beacon_with_no_frame_of_lag() {
    let mut studio = Studio::new(lake::scene);
    let camera = studio.all::<WaterCamera>()[0];
    let picture = studio.picture("lake");
    assert_centred("the beacon", studio.project(camera, BEACON), 1.0, |place| is_red(picture.at(place)));
    assert_beacon_is_mirrored(&studio, &picture, camera, 0.0);

    // The beacon leaves the screen, so only a mirror can show it.
    studio.edit::<Transform>(|pose| {
        *pose = Transform::from_xyz(-4.0, 2.0, 20.0).looking_to(vec3(0.1, -0.4, -1.0), Vec3::Y)
    });
    let picture = studio.picture("lake-moved");
    assert!(studio.project(camera, BEACON).y < -10.0);
    assert_beacon_is_mirrored(&studio, &picture, camera, 0.0);

    let lake = studio.all::<WaterBody>()[0];
    studio.app.world_mut().get_mut::<WaterBody>(lake).unwrap().level = 0.75;
    let picture = studio.picture("lake-raised");
    assert_beacon_is_mirrored(&studio, &picture, camera, 0.75);

    studio.app.world_mut().despawn(lake);
    let picture = studio.picture("lake-drained");
    assert_eq!(picture.count(is_red), 0);
    assert!(studio.all::<MirrorCamera>().is_empty());
}

#[test]
fn the_boat_sails_on_the_drawn_sea_and_stays_dry() {
    let mut studio = Studio::new(ocean::scene);
    studio.wait(10);
    let (camera, boat) = (studio.all::<WaterCamera>()[0], studio.all::<Floating>()[0]);
    let picture = studio.picture("ocean");
    let place = studio.app.world().get::<Transform>(boat).unwrap().translation;
    let height = move |water: WaterQuery| water.height_at(place);
    let height: Option<f32> = studio.app.world_mut().run_system_once(height).unwrap();
    println!("the boat is at {place}, and the sea at {height:?}");
    assert!(place.xz().length() > 10.0 && (place.y - height.unwrap()).abs() < 0.6);
    assert!(picture.count(is_red) > 300, "the hull covers {} pixels", picture.count(is_red));
    let near = picture.at(vec2(290.0, 180.0));
    assert!(near.z > 1.3 * near.x, "the sea is {near}");

    let lower_half = Rect::new(0.0, 100.0, 320.0, 200.0);
    *studio.app.world_mut().resource_mut::<WaterWakes>() = WaterWakes::default();
    let wake = picture.difference(&studio.picture("ocean-without-wake"), lower_half);
    println!("the wake changes the picture by {wake:.4}");
    assert!(wake > 0.0005);

    studio.edit::<WaterCamera>(|camera| camera.layer = Layer::Mask);
    let is_masked = |color: Vec3| color.min_element() > 0.3;
    let masked = studio.picture("ocean-mask").count(is_masked);
    studio.app.world_mut().entity_mut(boat).remove::<DryHull>();
    let unmasked = studio.picture("ocean-without-mask").count(is_masked);
    println!("{masked} pixels are masked, and {unmasked} without the component");
    assert!(masked > 30 && unmasked == 0);

    // The camera as TAA sets it up.
    studio.edit::<WaterCamera>(|camera| camera.layer = Layer::Final);
    let temporal = (Msaa::Off, DepthPrepass, MotionVectorPrepass, TemporalJitter { offset: vec2(0.25, -0.25) });
    studio.app.world_mut().entity_mut(camera).insert(temporal);
    studio.settle();
    let change = picture.difference(&studio.picture("ocean-jittered"), Rect::new(240.0, 140.0, 320.0, 200.0));
    println!("jitter, motion vectors and one sample change the sea by {change:.4}");
    assert!(change < 0.04);
}

#[test]
fn each_half_of_a_split_screen_equals_its_solo_picture() {
    let mut studio = Studio::new(split_screen::scene);
    let mut cameras = studio.all::<WaterCamera>();
    cameras.sort_by_key(|camera| studio.app.world().get::<Camera>(*camera).unwrap().order);
    let both = studio.picture("split-screen");
    assert_beacon_is_mirrored(&studio, &both, cameras[1], 0.0);
    let diver = both.at(vec2(20.0, 100.0));
    assert!(diver.y > 1.3 * diver.x, "under water the picture is {diver}");

    for (solo, name) in ["split-screen-left", "split-screen-right"].into_iter().enumerate() {
        for (index, camera) in cameras.iter().enumerate() {
            studio.app.world_mut().get_mut::<Camera>(*camera).unwrap().is_active = index == solo;
        }
        studio.settle();
        let left = (solo as u32 * SIZE.x / 2) as f32;
        let half = Rect::new(left, 0.0, left + (SIZE.x / 2) as f32, SIZE.y as f32);
        let difference = both.difference(&studio.picture(name), half);
        println!("{name} differs by {difference:.5}");
        assert!(difference < 0.003);
    }
}
