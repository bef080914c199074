//! The WGSL that hosts' materials call, against queries.

use glam::{DVec3, Vec3, Vec3Swizzles, Vec4};
use neaptide::{Lighting, Sun, WaterMap};
use wgpu::BindingResource::TextureView;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::host::{Eye, Host, Kind};
use crate::{GPU, Shot, greatest, mean};

const TIME: f64 = 7.0;

const PROBE: &str = "
    @group(0) @binding(0) var water: texture_2d<f32>;
    @group(0) @binding(1) var<storage> points: array<vec4f>;
    @group(0) @binding(2) var readings: texture_storage_2d<rgba32float, write>;
    @compute @workgroup_size(1) fn probe(@builtin(global_invocation_id) id: vec3u) {
        let at = points[id.x].xyz;
        let beyond = f32(neaptide_is_beyond(water, at));
        textureStore(readings, id.xy, vec4(neaptide_height(water, at), neaptide_caustics(water, at), neaptide_wetness(water, at), beyond));
    }";

pub struct Reading {
    pub height: f64,
    caustics: f64,
    wetness: f64,
    is_beyond: bool,
}

fn read(shot: &Shot, points: &[DVec3]) -> Vec<Reading> {
    read_in(shot, shot.stage().world(), points)
}

pub fn read_in(shot: &Shot, world: &neaptide::World, points: &[DVec3]) -> Vec<Reading> {
    let (device, mut host, mut eye) = (&GPU.device, Host::lock(Kind::Reversed), Eye::of(shot));
    let mut encoder = device.create_command_encoder(&Default::default());
    let (mut map, mut lighting) = (WaterMap::new(&host.water), Lighting::uniform(Vec3::splat(0.2)));
    lighting.sun = Some(Sun::new(Vec3::new(0.3, 1.0, 0.2), Vec3::splat(3.0)));
    host.water.update(&mut encoder, world, TIME).unwrap();
    host.water.plan(&mut eye.view, &eye.camera).unwrap();
    host.water.record_map(&mut encoder, &mut eye.view, &mut map, &lighting).unwrap();

    let source = wgpu::ShaderSource::Wgsl(format!("{}{PROBE}", WaterMap::WGSL).into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let inputs: Vec<Vec4> = points.iter().map(|point| point.as_vec3().extend(1.0)).collect();
    let (contents, usage) = (bytemuck::cast_slice(&inputs), wgpu::BufferUsages::STORAGE);
    let buffer = device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
    let readings = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: points.len() as u32, height: 1, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let [input, output] = [map.texture(), &readings].map(|texture| texture.create_view(&Default::default()));
    let entries = &[(0, TextureView(&input)), (1, buffer.as_entire_binding()), (2, TextureView(&output))]
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
    let layout = &pipeline.get_bind_group_layout(0);
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.dispatch_workgroups(points.len() as u32, 1, 1);
    drop(pass);
    GPU.queue.submit([encoder.finish()]);

    let reading = |[height, caustics, wetness, beyond]: [f32; 4]| Reading {
        height: height.into(),
        caustics: caustics.into(),
        wetness: wetness.into(),
        is_beyond: beyond > 0.5,
    };
    GPU.read_texture::<[f32; 4]>(&readings).unwrap().into_iter().map(reading).collect()
}

/// 1600 points at one height, over 12 m each way in front of the camera.
fn grid(y: f64) -> Vec<DVec3> {
    let point = |index: u32| DVec3::new(0.3 * f64::from(index % 40) - 6.0, y, 0.3 * f64::from(index / 40) - 6.0);
    (0..1600).map(point).collect()
}

fn sea() -> Shot {
    Shot::new("[[water]]\npreset = 'tropical'").seen_from([0.0, 4.0, 9.0], [0.0; 3], 60.0)
}

#[test]
fn the_maps_height_is_that_of_queries() {
    let (points, surface) = (grid(0.0), sea().stage().world().surface_at(TIME));
    let truth: Vec<f64> = points.iter().map(|point| surface.height(point.xz()).unwrap()).collect();
    let readings = read(&sea(), &points);
    let error = mean(readings.iter().zip(&truth).map(|(it, truth)| (it.height - truth).powi(2))).sqrt();
    let waves = mean(truth.iter().map(|height| height * height)).sqrt();
    println!("the map is {error:.4} m RMS from queries, in waves of {waves:.3} m RMS");
    assert!(error < 0.15 * waves, "{error} of {waves}");
}

#[test]
fn each_lake_has_its_own_level_in_the_map_and_dry_land_has_none() {
    let lake = |level: f64, [west, east]: [f64; 2]| {
        let outline = [[west, -6.0], [east, -6.0], [east, 6.0], [west, 6.0]];
        format!("[[water]]\nkind = 'lake'\nlevel = {level:?}\noutline = {outline:?}\nwaves = {{ wind_speed = 0 }}\n")
    };
    let shot = Shot::new(&format!("{}{}", lake(0.0, [-12.0, -2.0]), lake(3.0, [2.0, 12.0])));
    let points = [-7.0, 0.0, 7.0].map(|x| DVec3::new(x, 2.0, 0.0));
    let readings = read(&shot.seen_from([0.0, 12.0, 9.0], [0.0; 3], 70.0), &points);
    let [low, dry, high] = [0, 1, 2].map(|index: usize| &readings[index]);
    assert!(low.height.abs() < 0.01 && dry.height < -1e8 && (high.height - 3.0).abs() < 0.01);
    assert_eq!([low.is_beyond, dry.is_beyond, high.is_beyond], [false, false, true]);
    assert_eq!([low.wetness, dry.wetness, high.wetness], [0.0, 0.0, 1.0]);
}

#[test]
fn under_the_waves_it_is_wet_and_dappled_and_over_them_it_is_neither() {
    let readings = read(&sea(), &[grid(-2.0), grid(2.0)].concat());
    let (below, above) = readings.split_at(readings.len() / 2);
    assert!(below.iter().all(|it| it.wetness == 1.0 && it.is_beyond));
    assert!(above.iter().all(|it| it.wetness == 0.0 && !it.is_beyond));
    assert!(greatest(above.iter().map(|it| (it.caustics - 1.0).abs())) < 1e-6);
    let average = mean(below.iter().map(|it| it.caustics));
    let spread = mean(below.iter().map(|it| (it.caustics - average).powi(2))).sqrt();
    println!("2 m down, caustics have a mean of {average:.3} and a standard deviation of {spread:.3}");
    assert!((average - 1.0).abs() < 0.1 && spread > 0.03);
}
