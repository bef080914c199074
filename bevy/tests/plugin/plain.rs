//! Still water with nothing set up, to which Bevy's own things are added one by one.

use std::f32::consts::FRAC_PI_2;

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::camera::Exposure;
use bevy::light::Skybox;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
};
use bevy::render::view::Tonemapping;
use bevy::shader::ShaderRef;
use bevy_neaptide::prelude::*;

use crate::studio::{Studio, assert_centred, is_red};

const SKY: Vec3 = Vec3::new(0.1, 0.2, 0.4);
const IN_THE_SKY: Vec2 = Vec2::new(160.0, 10.0);
const ON_THE_WATER: Vec2 = Vec2::new(160.0, 70.0);

const GAUGE_SHADER: Handle<Shader> = uuid_handle!("5d1c2a52-7e0b-4c1f-9a36-0b8f4d7e21c9");
const GAUGE_SOURCE: &str = "
import bevy_pbr::render::forward_io::VertexOutput;
import bevy_neaptide::map::neaptide_height;

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var water: texture_2d<f32>;

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let is_low = mesh.world_position.y < neaptide_height(water, mesh.world_position.xyz) + 1.0;
    return select(vec4(0.0, 1.0, 0.0, 1.0), vec4(1.0, 0.0, 0.0, 1.0), is_low);
}";

/// Red up to a metre above the water, and green from there.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Gauge {
    #[texture(0, sample_type = "float", filterable = false)]
    water: Handle<Image>,
}

impl Material for Gauge {
    fn fragment_shader() -> ShaderRef {
        GAUGE_SHADER.into()
    }
}

fn scene(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Gauge>::default());
    let world = app.world_mut();
    world
        .resource_mut::<Assets<Shader>>()
        .insert(&GAUGE_SHADER, Shader::from_wesl(GAUGE_SOURCE, "gauge.wesl"))
        .unwrap();
    app.insert_resource(ClearColor(Color::linear_rgb(SKY.x, SKY.y, SKY.z)));
    app.add_systems(Startup, |mut commands: Commands| {
        let mut sea = BodySettings::ocean().with_waves(Waves::height_and_period(0.002, 0.7));
        (sea.preset, sea.reflection) = (Some(Preset::Calm), Reflection::Sky);
        commands.spawn(WaterBody(sea));
        let pose = Transform::from_xyz(0.0, 3.0, 0.0).looking_at(vec3(0.0, 0.0, -10.0), Vec3::Y);
        commands.spawn((WaterCamera::default(), Tonemapping::None, pose));
    });
}

/// They share one app, because compiling its pipelines takes most of the time.
#[test]
fn water_takes_bevys_sky_lamps_fog_glass_and_materials() {
    let mut studio = Studio::new(scene);
    let camera = studio.all::<WaterCamera>()[0];
    reflects_the_clear_colour(&mut studio);
    reflects_a_turned_skybox(&mut studio, camera);
    glints_under_a_lamp(&mut studio, camera);
    fades_into_fog(&mut studio, camera);
    shows_glass_that_sinks(&mut studio);
    tells_a_material_its_height(&mut studio, camera);
    compiles_when_asked(&mut studio);
    keeps_the_last_good_hook(&mut studio);
}

fn keeps_the_last_good_hook(studio: &mut Studio) {
    let (body, beside) = (studio.all::<WaterBody>()[0], ON_THE_WATER - Vec2::X * 100.0);
    let color =
        |body: &str| format!("fn water_color(at: WaterFragment, material: WaterMaterial) -> vec3f {{ {body} }}");
    let shows = |studio: &mut Studio, is_wanted: &dyn Fn(Vec3) -> bool| {
        (0..50).any(|_| is_wanted(studio.picture("plain-hook").at(beside)))
    };
    let mut hook = WaterHook::new(color("return water_uniform(1).rgb;"));
    hook.uniforms[1] = Vec4::X;
    studio.app.world_mut().entity_mut(body).insert(hook);
    assert!(shows(studio, &is_red));
    let mut hook = studio.app.world_mut().get_mut::<WaterHook>(body).unwrap();
    (hook.wgsl, hook.uniforms[1]) = (color("return oops;").into(), Vec4::Y);
    studio.settle();
    assert!(studio.picture("plain-hook").at(beside).abs_diff_eq(Vec3::Y, 0.02));
    studio.app.world_mut().entity_mut(body).remove::<WaterHook>();
    assert!(shows(studio, &|color| color.z > color.y));
}

fn compiles_when_asked(studio: &mut Studio) {
    let pipelines = studio.app.world().resource::<WaterPipelines>().clone();
    assert!(!pipelines.is_compiling());
    pipelines.compile();
    assert!(pipelines.is_compiling());
    // Each round is three frames or more.
    for _ in (0..1000).take_while(|_| pipelines.is_compiling()) {
        studio.settle();
    }
    assert!(!pipelines.is_compiling());
}

fn reflection(studio: &mut Studio, name: &str) -> Vec3 {
    studio.edit::<WaterCamera>(|camera| camera.layer = Layer::Reflection);
    let color = studio.picture(name).at(ON_THE_WATER);
    studio.edit::<WaterCamera>(|camera| camera.layer = Layer::Final);
    color
}

fn reflects_the_clear_colour(studio: &mut Studio) {
    let reflected = reflection(studio, "plain-reflection");
    println!("the clear colour {SKY} is reflected as {reflected}");
    assert!(reflected.abs_diff_eq(SKY, 0.03));
}

fn reflects_a_turned_skybox(studio: &mut Studio, camera: Entity) {
    let faces: [[u8; 4]; 6] =
        [[255, 0, 0, 255], [0, 255, 0, 255], [255; 4], [255; 4], [0, 0, 255, 255], [255, 255, 0, 255]];
    let texels = faces.iter().flat_map(|face| face.repeat(32 * 32)).collect();
    let size = Extent3d { width: 32, height: 32, depth_or_array_layers: 6 };
    let mut cube =
        Image::new(size, TextureDimension::D2, texels, TextureFormat::Rgba8Unorm, RenderAssetUsages::default());
    cube.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::Cube), ..default() });
    let cube = studio.app.world_mut().resource_mut::<Assets<Image>>().add(cube);
    for (name, turn) in [("plain-skybox", 0.0), ("plain-skybox-turned", FRAC_PI_2)] {
        let (brightness, rotation) = (0.8 / Exposure::default().exposure(), Quat::from_rotation_y(turn));
        studio.app.world_mut().entity_mut(camera).insert(Skybox { image: Some(cube.clone()), brightness, rotation });
        studio.settle();
        let seen = studio.picture(name).at(IN_THE_SKY);
        let reflected = reflection(studio, &format!("{name}-reflection"));
        println!("a sky of {seen} is reflected as {reflected}");
        assert!(seen.max_element() > 0.7 && reflected.abs_diff_eq(seen, 0.1));
    }
    studio.app.world_mut().entity_mut(camera).remove::<Skybox>();
}

fn glints_under_a_lamp(studio: &mut Studio, camera: Entity) {
    let place = vec3(3.0, 3.0, -20.0);
    let lamp = (PointLight { range: 200.0, ..default() }, Transform::from_translation(place));
    let lamp = studio.app.world_mut().spawn(lamp).id();
    let picture = studio.picture("plain-lamp");
    let expected = studio.project(camera, place.with_y(-place.y));
    assert_centred("the lamp's glint", expected, 4.0, |place| picture.at(place).min_element() > 0.8);
    studio.app.world_mut().despawn(lamp);
}

fn fades_into_fog(studio: &mut Studio, camera: Entity) {
    const DENSITY: f32 = 0.07;
    let place = studio.project(camera, vec3(0.0, 0.0, -10.0));
    let clear = studio.picture("plain").at(place);
    let fog = DistanceFog { color: Color::WHITE, falloff: FogFalloff::Exponential { density: DENSITY }, ..default() };
    studio.app.world_mut().entity_mut(camera).insert(fog);
    let fogged = studio.picture("plain-fog").at(place);
    let expected = Vec3::ONE.lerp(clear, (-DENSITY * 10f32.hypot(3.0)).exp());
    println!("fog gives {fogged}, and its law {expected}");
    assert!(fogged.abs_diff_eq(expected, 0.03));
    studio.app.world_mut().entity_mut(camera).remove::<DistanceFog>();
}

fn spawn_shape(studio: &mut Studio, mesh: Mesh, material: impl Bundle, place: Vec3) -> Entity {
    let world = studio.app.world_mut();
    let mesh = Mesh3d(world.resource_mut::<Assets<Mesh>>().add(mesh));
    world.spawn((mesh, material, Transform::from_translation(place))).id()
}

fn shows_glass_that_sinks(studio: &mut Studio) {
    let colors = [Color::BLACK, Color::linear_rgba(0.0, 1.5, 0.0, 0.6)];
    // A colour with alpha makes a blended material.
    let [dark, glass] = colors.map(|color| {
        let material = StandardMaterial { unlit: true, ..color.into() };
        MeshMaterial3d(studio.app.world_mut().resource_mut::<Assets<StandardMaterial>>().add(material))
    });
    spawn_shape(studio, Cuboid::new(40.0, 0.2, 40.0).into(), dark, vec3(0.0, -1.6, -10.0));
    let ball = spawn_shape(studio, Sphere::new(0.5).into(), glass, vec3(0.0, 1.0, -8.0));
    studio.settle();
    for (name, y) in [("plain-glass-above", 1.0), ("plain-glass-below", -0.7)] {
        studio.app.world_mut().get_mut::<Transform>(ball).unwrap().translation.y = y;
        let green = studio.picture(name).count(|color| color.y > 0.15 && color.y > 1.5 * color.z);
        println!("at y = {y} the glass covers {green} pixels");
        assert!(green > 150);
    }
    studio.app.world_mut().despawn(ball);
}

fn tells_a_material_its_height(studio: &mut Studio, camera: Entity) {
    let world = studio.app.world_mut();
    let map = WaterMapImage::new(world.resource_mut::<Assets<Image>>().into_inner());
    let gauge = MeshMaterial3d(world.resource_mut::<Assets<Gauge>>().add(Gauge { water: map.image().clone() }));
    world.entity_mut(camera).insert(map);
    spawn_shape(studio, Cuboid::new(2.0, 6.0, 0.02).into(), gauge, vec3(0.0, 0.0, -10.0));
    studio.settle();
    let picture = studio.picture("plain-map");
    let [low, high] = [0.85, 1.15].map(|y| picture.at(studio.project(camera, vec3(0.0, y, -10.0))));
    assert!(is_red(low) && high.y > 0.9, "the gauge is {low} under its mark and {high} above");
}
