//! The water among Bevy's own passes, and on a device that cannot draw it.

use std::sync::Mutex;

use bevy::asset::uuid_handle;
use bevy::core_pipeline::Core3d;
use bevy::core_pipeline::prepass::{DepthPrepass, NormalPrepass};
use bevy::light::Atmosphere;
use bevy::light::atmosphere::ScatteringMedium;
use bevy::pbr::AtmosphereSettings;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::render::settings::{WgpuFeatures, WgpuLimits, WgpuSettings, WgpuSettingsPriority};
use bevy::render::view::Tonemapping;
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::shader::ShaderRef;
use bevy_neaptide::prelude::*;

use crate::studio::Studio;

const EYE: Vec3 = Vec3::new(0.0, 300.0, 0.0);
const SPOT: Vec3 = Vec3::new(0.0, 0.0, -2000.0);

const PANE_SHADER: Handle<Shader> = uuid_handle!("0c6f3f1e-52b7-4d0a-8d53-7e1a9b64c2f8");
const PANE_SOURCE: &str = "
import bevy_pbr::render::forward_io::VertexOutput;
import bevy_pbr::prepass::utils::{prepass_depth, prepass_normal};

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    return vec4(0.5 * prepass_normal(mesh.position, 0u).xy + 0.25, 1e4 * prepass_depth(mesh.position, 0u), 1.0);
}";

/// Shows the prepass behind it: the normal's x and y, and the depth.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Pane {}

impl Material for Pane {
    fn fragment_shader() -> ShaderRef {
        PANE_SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }
}

fn still_sea(app: &mut App) {
    app.insert_resource(ClearColor(Color::BLACK));
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn(WaterBody(BodySettings::ocean().with_waves(Waves::wind(0.0)).with_reflection(Reflection::Sky)));
        let lens = Projection::from(PerspectiveProjection { far: 1e4, ..default() });
        let pose = Transform::from_translation(EYE).looking_at(SPOT, Vec3::Y);
        commands.spawn((WaterCamera::default(), Tonemapping::None, Msaa::Off, lens, pose));
    });
}

fn spawn<M: Material>(studio: &mut Studio, mesh: Mesh, material: M, pose: Transform) -> Entity {
    let world = studio.app.world_mut();
    let parts = (Mesh3d(world.add_asset(mesh)), MeshMaterial3d::<M>(world.add_asset(material)), pose);
    world.spawn(parts).id()
}

fn black() -> StandardMaterial {
    StandardMaterial { unlit: true, ..Color::BLACK.into() }
}

#[test]
fn the_water_is_in_the_prepass_and_comes_before_the_atmosphere() {
    static PASSES: Mutex<Vec<String>> = Mutex::new(Vec::new());
    fn list_passes(schedules: Res<Schedules>) {
        let passes = schedules.get(Core3d).and_then(|it| it.systems().ok()).into_iter().flatten();
        *PASSES.lock().unwrap() = passes.map(|(_, pass)| pass.name().to_string()).collect();
    }
    let mut studio = Studio::new(|app| {
        still_sea(app);
        app.add_plugins(MaterialPlugin::<Pane>::default());
        let shader = Shader::from_wesl(PANE_SOURCE, "pane.wesl");
        app.world_mut().resource_mut::<Assets<Shader>>().insert(&PANE_SHADER, shader).unwrap();
        app.sub_app_mut(RenderApp).add_systems(Render, list_passes.in_set(RenderSystems::Cleanup));
    });
    let place = |name: &str| PASSES.lock().unwrap().iter().position(|it| it.ends_with(name)).expect(name);
    assert!(place("draw::water") < place("render_sky"));

    let camera = studio.all::<WaterCamera>()[0];
    studio.app.world_mut().entity_mut(camera).insert((DepthPrepass, NormalPrepass));
    let slope = Transform::from_translation(SPOT.with_y(-200.0)).with_rotation(Quat::from_rotation_z(0.2));
    spawn(&mut studio, Cuboid::new(1000.0, 1.0, 4000.0).into(), black(), slope);
    spawn(&mut studio, Sphere::new(2.0).into(), Pane {}, Transform::from_translation(EYE.lerp(SPOT, 0.01)));
    studio.settle();
    let seen = studio.picture("effects-prepass").at(studio.project(camera, SPOT));
    let expected = vec3(0.25, 0.75, 1e4 * PerspectiveProjection::default().near / EYE.distance(SPOT));
    println!("the prepass holds {seen}, and level water is {expected}");
    assert!(seen.abs_diff_eq(expected, 0.02));
}

#[test]
#[ignore = "Bevy's atmosphere crashes lavapipe 22, with or without water"]
fn on_a_gpu_the_water_is_as_hazy_as_land() {
    let mut device = WgpuSettings { priority: WgpuSettingsPriority::WebGPU, ..default() };
    device.features |= WgpuFeatures::FLOAT32_FILTERABLE;
    let mut studio = Studio::on(device, still_sea);
    let camera = studio.all::<WaterCamera>()[0];
    let world = studio.app.world_mut();
    let air = world.add_asset(ScatteringMedium::earth(64, 64));
    world.spawn(Atmosphere::earth(air));
    let sun = DirectionalLight { illuminance: 1e5, ..default() };
    world.spawn((sun, Transform::from_xyz(1.0, 1.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y)));
    world.entity_mut(camera).insert(AtmosphereSettings::default());
    // Still water has no foam, so this layer is black.
    studio.edit::<WaterCamera>(|camera| camera.layer = Layer::Foam);
    studio.settle();
    let place = studio.project(camera, SPOT);
    let water = studio.picture("effects-haze").at(place);
    spawn(&mut studio, Cuboid::new(900.0, 2.0, 900.0).into(), black(), Transform::from_translation(SPOT));
    studio.settle();
    let land = studio.picture("effects-haze-land").at(place);
    println!("haze makes black water {water}, and black land {land}");
    assert!(land.z > 0.1 && water.abs_diff_eq(land, 0.02));
}

#[test]
fn without_compute_shaders_the_game_runs_and_its_queries_are_answered() {
    let limits = WgpuLimits::downlevel_webgl2_defaults();
    let device = WgpuSettings { priority: WgpuSettingsPriority::WebGL2, limits, ..default() };
    let mut studio = Studio::on(device, |app| {
        still_sea(app);
        app.init_resource::<WaterSky>();
    });
    let pipelines = studio.app.world().resource::<WaterPipelines>().clone();
    pipelines.compile();
    studio.settle();
    assert!(!pipelines.is_compiling());
    let height = studio.app.world_mut().run_system_cached(|water: WaterQuery| water.height_at(SPOT)).unwrap();
    assert!(height.unwrap().abs() < 1e-3);
}
