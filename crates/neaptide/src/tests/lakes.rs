//! What a view plans for lakes, with nothing drawn.

use glam::dcamera::rh::{proj::directx, view};
use glam::{DMat4, DVec2, DVec3, UVec2, Vec3Swizzles};

use super::GPU;
use crate::view::Patch;
use crate::{BodySettings, Camera, DepthConvention, TargetFormat, View, Water, Waves, World, gpu};

const SIZE: UVec2 = UVec2::new(640, 480);

fn pond(middle: DVec2, wind_speed: f64) -> BodySettings {
    let corners = [[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]];
    BodySettings::lake(0.0, corners.map(|corner| (middle + DVec2::from(corner)).to_array()))
        .with_waves(Waves::wind(wind_speed))
}

fn updated(world: &World) -> Water {
    let (device, queue) = &*GPU;
    let format = TargetFormat::new(gpu::HDR, wgpu::TextureFormat::Depth32Float, DepthConvention::Reversed);
    let mut water = Water::new(device, queue, format).unwrap();
    water.update(&mut device.create_command_encoder(&Default::default()), world, 1.0).unwrap();
    water
}

/// Looking north at the origin.
fn camera(shift: DVec2) -> Camera {
    let pose = view::look_at_mat4(DVec3::new(0.0, 20.0, 80.0), DVec3::ZERO, DVec3::Y).inverse();
    let projection = directx::perspective_infinite_reverse(1.0, 4.0 / 3.0, 0.1);
    Camera::new(pose, DMat4::from_translation(shift.extend(0.0)) * projection, SIZE)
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
    assert_eq!(water.fields.resident(), 0);
    water.plan(&mut View::default(), &camera(DVec2::ZERO)).unwrap();
    assert_eq!(water.fields.resident(), 5);
}

#[test]
fn a_deferred_tops_rectangle_holds_all_of_its_water() {
    let mut world = World::new(1);
    let id = world.add(&pond(DVec2::ZERO, 3.0)).unwrap();
    let water = updated(&world);
    let entry = water.entry(id).unwrap();
    // From afar, from just over the water with the horizon out of view, and from its bank.
    let poses =
        [([0.0, 20.0, 80.0], [0.0; 3]), ([0.0, 1.0, 4.0], [0.0, -2.0, 0.0]), ([7.0, 0.3, 0.0], [0.0, 0.0, 6.0])];
    let areas = poses.map(|(from, to)| {
        let mut camera = camera(DVec2::ZERO);
        camera.world_from_view = view::look_at_mat4(DVec3::from(from), DVec3::from(to), DVec3::Y).inverse();
        let top = Patch::new(&water, &camera, entry, 1).unwrap();
        let points = (0..41 * 41).map(|it| DVec3::new(f64::from(it % 41 - 20), 0.0, f64::from(it / 41 - 20)) / 4.0);
        let ahead = points.filter(|point| (camera.clip_from_around(DVec3::ZERO) * point.extend(1.0)).w > 0.0);
        let holds = |corner: UVec2, size: UVec2, place: DVec2| {
            place.cmpge(corner.as_dvec2()).all() && place.cmplt((corner + size).as_dvec2()).all()
        };
        let seen: Vec<_> = ahead.map(|it| project(&camera, it)).filter(|it| holds(UVec2::ZERO, SIZE, *it)).collect();
        assert!(!seen.is_empty() && seen.iter().all(|it| holds(top.corner, top.size, *it)), "{top:?} from {from:?}");
        top.size.x * top.size.y
    });
    println!("the rectangles have {areas:?} pixels");
    assert!(areas[0] < SIZE.x * SIZE.y / 20, "{areas:?}");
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
