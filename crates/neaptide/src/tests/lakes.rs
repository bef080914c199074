//! What a view plans and keeps for lakes.

use glam::{DMat4, DVec2, DVec3, UVec2, Vec3, Vec3Swizzles};

use super::{GPU, encoder, format, target};
use crate::{BodySettings, Camera, Frame, Lighting, View, Water, Waves, World};

const SIZE: UVec2 = UVec2::new(640, 480);

fn pond(middle: DVec2, wind_speed: f64) -> BodySettings {
    let corners = [[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]];
    BodySettings::lake(0.0, corners.map(|corner| (middle + DVec2::from(corner)).to_array()))
        .with_waves(Waves::wind(wind_speed))
}

fn updated(world: &World) -> Water {
    let mut water = Water::new(&GPU.0, &GPU.1, format()).unwrap();
    water.update(&mut encoder(), world, 1.0).unwrap();
    water
}

/// Looking north at the origin.
fn camera(shift: DVec2) -> Camera {
    let mut camera = super::camera(DVec3::new(0.0, 20.0, 80.0), DVec3::ZERO, 1.0, SIZE);
    camera.clip_from_view = DMat4::from_translation(shift.extend(0.0)) * camera.clip_from_view;
    camera
}

/// In pixels.
fn project(camera: &Camera, point: DVec3) -> DVec2 {
    let ndc = camera.clip_from_around(DVec3::ZERO).project_point3(point).xy();
    (ndc * DVec2::new(0.5, -0.5) + 0.5) * camera.size.as_dvec2()
}

#[test]
fn only_the_lakes_in_view_get_wave_textures() {
    let mut world = World::new(1);
    for lake in 0..500 {
        let (column, row) = (f64::from(lake % 5), f64::from(lake / 5));
        // Each has its own sea state, and all but the first row lie behind the camera.
        world.add(&pond(DVec2::new(12.0 * column - 24.0, 200.0 * row), 1.0 + f64::from(lake) / 500.0)).unwrap();
    }
    let water = updated(&world);
    let resident = || water.fields().waves.states.used(0).count();
    assert_eq!(resident(), 0);
    let (mut view, targets) = (View::default(), [format().color, format().depth].map(|it| target(it, SIZE)));
    view.settings.auto_mirrors = 0;
    water.plan(&mut view, &camera(DVec2::ZERO)).unwrap();
    let lighting = Lighting::uniform(Vec3::ONE);
    water.draw(&mut encoder(), &mut view, &Frame::new(&targets[0].0, &targets[1].0, &lighting, &[])).unwrap();
    assert_eq!(resident(), 5);
}

#[test]
fn an_off_centre_cameras_mirror_lines_up_and_is_scissored_to_the_lake() {
    let mut world = World::new(1);
    world.add(&pond(DVec2::new(20.0, 0.0), 0.0)).unwrap();
    let (water, mut view, camera) = (updated(&world), View::default(), camera(DVec2::new(0.2, -0.3)));
    let mirror = water.plan(&mut view, &camera).unwrap()[0];

    let marker = DVec3::new(18.0, 1.0, -3.0);
    let (in_mirror, reflected) = (project(&mirror.camera, marker), project(&camera, marker.with_y(-marker.y)));
    assert!(in_mirror.with_x(f64::from(SIZE.x) - in_mirror.x).distance(reflected) < 1e-6);

    let [x, y, width, height] = mirror.scissor.map(f64::from);
    for corner in [[15.0, 0.0, -5.0], [25.0, 0.0, -5.0], [25.0, 0.0, 5.0], [15.0, 0.0, 5.0]] {
        let place = project(&mirror.camera, corner.into());
        assert!((x..x + width).contains(&place.x) && (y..y + height).contains(&place.y), "{place}");
    }
    assert!(width * height < 0.1 * f64::from(SIZE.x * SIZE.y), "{:?}", mirror.scissor);
}
