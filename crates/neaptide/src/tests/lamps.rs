use glam::dcamera::rh::proj::directx;
use glam::{DMat4, DVec3, UVec2, Vec3};

use crate::plan::lamps::choose;
use crate::{Camera, Light};

fn camera() -> Camera {
    Camera::new(DMat4::IDENTITY, directx::perspective(1.0, 1.0, 0.1, 100.0), UVec2::splat(64))
}

#[test]
fn the_brightest_lights_that_reach_into_the_view_are_chosen() {
    let mut lights: Vec<Light> =
        (1..=20).rev().map(|metres| Light::point(DVec3::NEG_Z * f64::from(metres), Vec3::ONE)).collect();
    let mut short = Light::point(DVec3::Z * 5.0, Vec3::splat(1e6));
    short.range = 1.0;
    lights.push(short);
    lights.push(Light::point(DVec3::Z * 50.0, Vec3::splat(1e6)));
    let (lamps, count) = choose(&camera(), &lights);
    let expected: Vec<f32> = [50.0].into_iter().chain((1..=15u8).map(|metres| -f32::from(metres))).collect();
    assert_eq!(count, 16);
    assert_eq!(lamps.iter().map(|lamp| lamp.position.z).collect::<Vec<_>>(), expected);
}

#[test]
fn a_spot_fades_from_its_inner_cone_to_its_outer() {
    let (lamps, _) = choose(&camera(), &[Light::spot(DVec3::NEG_Z, Vec3::ONE, Vec3::X * 3.0, 0.3, 0.7)]);
    let share = |angle: f32| lamps[0].cone_axis.dot(Vec3::new(angle.cos(), angle.sin(), 0.0)) + lamps[0].cone_offset;
    assert!((share(0.3) - 1.0).abs() < 1e-5 && share(0.7).abs() < 1e-5, "{} and {}", share(0.3), share(0.7));
}
