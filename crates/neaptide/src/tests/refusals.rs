//! The checks on viewports, resolved colour, motion vectors and lighting. None of them needs a pipeline.

use glam::{DMat4, DVec2, DVec3, UVec2, Vec3};
use wgpu::TextureFormat::{Depth32Float, R16Float, Rg16Float, Rg32Float};
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::GPU;
use crate::gpu::HDR;
use crate::host::check_lighting;
use crate::{Camera, DepthConvention, Error, Fog, Frame, Light, Lighting, Motion, Shadows, Sun, TargetFormat, Water};

const SIZE: UVec2 = UVec2::new(8, 6);
const DRAWN: TextureUsages = TextureUsages::RENDER_ATTACHMENT;
const READ: TextureUsages = DRAWN.union(TextureUsages::TEXTURE_BINDING);

fn format(sample_count: u32, motion: Option<TextureFormat>) -> TargetFormat {
    TargetFormat { sample_count, motion, ..super::format() }
}

fn target(format: TextureFormat, size: UVec2, sample_count: u32, usage: TextureUsages) -> TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    };
    GPU.0.create_texture(&descriptor).create_view(&Default::default())
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, words: &str) {
    let message = result.err().expect("a refusal").to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn formats_that_cannot_work_are_refused_with_the_fix() {
    let (device, queue) = &*GPU;
    let logarithmic = TargetFormat::new(HDR, Depth32Float, DepthConvention::Logarithmic);
    assert_refused(Water::new(device, queue, logarithmic), "use reversed depth");
    assert_refused(Water::new(device, queue, format(1, Some(R16Float))), "use Rg16Float");
    assert_refused(Water::new(device, queue, format(4, Some(Rg32Float))), "Rg32Float with 4 samples");
    assert_eq!(format(4, Some(Rg16Float)).check(device.features()), Ok(()));
}

#[test]
fn a_viewport_must_lie_within_the_targets() {
    let (color, depth) = (target(HDR, 2 * SIZE, 1, READ), target(Depth32Float, 2 * SIZE, 1, READ));
    let lighting = Lighting::uniform(Vec3::ONE);
    let check = |viewport: Option<UVec2>, depth: &TextureView| {
        let mut frame = Frame::new(&color, depth, &lighting, &[]);
        frame.viewport = viewport;
        frame.check(GPU.0.features(), &format(1, None), SIZE)
    };
    assert_eq!(check(Some(SIZE), &depth), Ok(()));
    assert_refused(check(None, &depth), "set a viewport");
    assert_refused(check(Some(SIZE + UVec2::X), &depth), "leaves the colour target");
    assert_refused(check(Some(UVec2::MAX), &depth), "leaves the colour target");
    assert_refused(check(Some(UVec2::ZERO), &target(Depth32Float, SIZE, 1, READ)), "but the colour target is");
}

#[test]
fn a_resolved_colour_is_read_in_place_of_the_multisampled_one() {
    let lighting = Lighting::uniform(Vec3::ONE);
    let check = |samples: u32, resolved: Option<TextureView>| {
        let (color, depth) = (target(HDR, SIZE, samples, DRAWN), target(Depth32Float, SIZE, samples, READ));
        let mut frame = Frame::new(&color, &depth, &lighting, &[]);
        frame.resolved = resolved.as_ref();
        frame.check(GPU.0.features(), &format(samples, None), SIZE)
    };
    assert_eq!(check(4, Some(target(HDR, SIZE, 1, READ))), Ok(()));
    assert_refused(check(4, None), "colour target needs the usage TEXTURE_BINDING");
    assert_refused(check(4, Some(target(HDR, SIZE, 1, DRAWN))), "resolved colour needs the usage TEXTURE_BINDING");
    assert_refused(check(4, Some(target(HDR, SIZE, 4, READ))), "resolved colour is Rgba16Float with 4 samples");
    assert_refused(check(1, Some(target(HDR, SIZE, 1, READ))), "leave `resolved` out");
}

#[test]
fn motion_needs_floats_with_the_depths_samples_and_a_finite_previous_camera() {
    let (color, depth) = (target(HDR, SIZE, 1, READ), target(Depth32Float, SIZE, 1, READ));
    let lighting = Lighting::uniform(Vec3::ONE);
    let check = |format: TextureFormat, samples: u32, jitter: DVec2| {
        let (vectors, mut previous) =
            (target(format, SIZE, samples, DRAWN), Camera::new(DMat4::IDENTITY, DMat4::IDENTITY, SIZE));
        previous.jitter = jitter;
        let mut frame = Frame::new(&color, &depth, &lighting, &[]);
        frame.motion = Some(Motion::new(&vectors, previous));
        frame.check(GPU.0.features(), &frame.format(DepthConvention::Reversed), SIZE)
    };
    assert_eq!(check(Rg16Float, 1, DVec2::ZERO), Ok(()));
    assert_refused(check(TextureFormat::Rgba8Unorm, 1, DVec2::ZERO), "use Rg16Float");
    assert_refused(check(Rg16Float, 4, DVec2::ZERO), "motion target is Rg16Float with 4 samples");
    assert_refused(check(Rg16Float, 1, DVec2::NAN), "previous camera");
}

fn check_lit(change: impl FnOnce(&mut Lighting)) -> Result<(), Error> {
    let mut lighting = Lighting::uniform(Vec3::ONE);
    change(&mut lighting);
    check_lighting(&lighting, GPU.0.features())
}

#[test]
fn normals_need_half_floats() {
    let format = TargetFormat { normals: Some(Rg16Float), ..super::format() };
    assert_refused(format.check(GPU.0.features()), "use Rgba16Float");
}

#[test]
fn a_bad_light_is_named_with_its_fault() {
    let good = Light::point(DVec3::Y, Vec3::ONE);
    let check = |light: Light| check_lit(|lighting| lighting.lights = vec![good, light]);
    let [mut unbounded, mut hollow] = [good; 2];
    (unbounded.range, hollow.radius) = (f32::NAN, -1.0);
    assert_eq!(check(Light::spot(DVec3::Y, Vec3::ONE, Vec3::NEG_Y, 0.5, 0.5)), Ok(()));
    assert_refused(check(Light::point(DVec3::NAN, Vec3::ONE)), "light 1 needs a finite position");
    assert_refused(check(Light::point(DVec3::Y, Vec3::NEG_ONE)), "intensity");
    assert_refused(check(unbounded), "range");
    assert_refused(check(hollow), "radius");
    assert_refused(check(Light::spot(DVec3::Y, Vec3::ONE, Vec3::ZERO, 0.2, 0.5)), "direction");
    assert_refused(check(Light::spot(DVec3::Y, Vec3::ONE, Vec3::NEG_Y, 0.6, 0.5)), "inner_rad <= outer_rad");
}

#[test]
fn the_sun_must_be_finite() {
    let check = |irradiance: Vec3| check_lit(|lighting| lighting.sun = Some(Sun::new(Vec3::Y, irradiance)));
    assert_eq!(check(Vec3::ONE), Ok(()));
    assert_refused(check(Vec3::NAN), "the sun");
    assert_refused(check(Vec3::INFINITY), "the sun");
}

#[test]
fn fog_may_reach_to_infinity_but_may_hold_no_nan() {
    let check = |fog: Fog| check_lit(|lighting| lighting.fog = Some(fog));
    assert_eq!(check(Fog::exponential(Vec3::ONE, 0.0, 2.0)), Ok(()));
    assert_eq!(check(Fog::smooth(Vec3::ONE, 10.0, f32::INFINITY)), Ok(()));
    for make in [Fog::exponential, Fog::smooth] {
        assert_refused(check(make(Vec3::NAN, 1.0, 2.0)), "the fog");
        assert_refused(check(make(Vec3::INFINITY, 1.0, 2.0)), "the fog");
        assert_refused(check(make(Vec3::ONE, f32::NAN, 2.0)), "the fog");
        assert_refused(check(make(Vec3::ONE, 1.0, f32::NAN)), "the fog");
    }
}

#[test]
fn a_shadow_matrix_must_be_finite() {
    let check = |matrix: DMat4| {
        let shadows = Shadows::new(target(Depth32Float, SIZE, 1, READ), vec![matrix]);
        check_lit(|lighting| lighting.shadows = Some(shadows))
    };
    assert_eq!(check(DMat4::IDENTITY), Ok(()));
    assert_refused(check(DMat4::NAN), "shadow matrix");
    assert_refused(check(DMat4::from_translation(DVec3::INFINITY)), "shadow matrix");
}
