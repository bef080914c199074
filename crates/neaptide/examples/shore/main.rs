//! Adds water to a small wgpu renderer, and writes one frame to `shore.png`, or to the path that is given.
//!
//! `cargo run --release -p neaptide --example shore`
//!
//! This file has every call to the water. `renderer.rs` and `shapes.rs` stand for your own engine.

mod renderer;
mod shapes;

use neaptide::glam::dcamera::rh::{proj::directx, view};
use neaptide::glam::{DVec3, UVec2, dvec3};
use neaptide::sim::Preset;
use neaptide::{
    BodySettings, Camera, DepthConvention, Frame, MirrorImage, Reflection, Sky, SkySettings, TargetFormat, View, Water,
    Waves, World,
};
use renderer::{COLOR, DEPTH, Renderer};

/// Tone mapping halves it, which smooths the edges.
const SIZE: UVec2 = UVec2::new(1920, 1080);
const TIME: f64 = 12.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let renderer = Renderer::new(&device, &queue, &shapes::island());
    let pose = view::look_at_mat4(dvec3(26.0, 4.5, 66.0), dvec3(0.0, 3.5, 0.0), DVec3::Y).inverse();
    let camera = Camera::new(pose, directx::perspective_infinite_reverse(0.8, 16.0 / 9.0, 0.1), SIZE);

    // Once, while loading.
    let mut sea = BodySettings::ocean().with_waves(Waves::height_and_period(0.06, 1.8));
    (sea.preset, sea.reflection) = (Some(Preset::Tropical), Reflection::Planar);
    let mut world = World::new(7);
    world.add(&sea)?;
    let mut water = Water::new(&device, &queue, TargetFormat::new(COLOR, DEPTH, DepthConvention::Reversed))?;
    let mut view = View::default();
    let (mut sky, mut weather) = (Sky::new(&device, &queue, 512), SkySettings::default());
    weather.cloud_cover = 0.3;

    // In each frame.
    let mut encoder = device.create_command_encoder(&Default::default());
    sky.update(&mut encoder, &weather)?;
    let lighting = sky.lighting();
    water.update(&mut encoder, &world, TIME)?;
    let mut mirrors = Vec::new();
    for mirror in water.plan(&mut view, &camera)? {
        let (color, depth) = renderer.draw(&mut encoder, &mirror.camera, &sky);
        mirrors.push(MirrorImage::new(color, Some(depth)));
    }
    let (color, depth) = renderer.draw(&mut encoder, &camera, &sky);
    water.draw(&mut encoder, &mut view, &Frame::new(&color, &depth, &lighting, &mirrors))?;
    let picture = renderer.tone_map(&mut encoder, &color);

    let path = std::env::args().nth(1).unwrap_or_else(|| "shore.png".into());
    renderer.submit_and_save(encoder, picture.texture(), &path)?;
    println!("Wrote {path}");
    Ok(())
}
