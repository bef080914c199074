//! Runs a scene off screen with a clock that stands still, and takes pictures of it.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

use bevy::app::PluginsState;
use bevy::asset::RenderAssetUsages;
use bevy::camera::RenderTarget;
use bevy::light::DirectionalLightShadowMap;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{Extent3d, PipelineCache, TextureDimension, TextureFormat, TextureUsages};
use bevy::render::settings::{WgpuSettings, WgpuSettingsPriority, settings_priority_from_env};
use bevy::render::{Render, RenderApp, RenderPlugin, RenderSystems};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy_neaptide::prelude::*;

/// A row of this width needs no padding when it is read back.
pub const SIZE: UVec2 = UVec2::new(320, 200);
const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
/// The most frames to wait for shaders or for a picture.
const PATIENCE: u32 = 60;

static HAS_LOGGER: AtomicBool = AtomicBool::new(false);

pub struct Studio {
    pub app: App,
    target: Handle<Image>,
    is_compiling: Arc<AtomicBool>,
}

#[derive(Resource)]
struct Developed(Vec<u8>);

impl Studio {
    /// Rendering is pipelined, as in a game, and held to WebGPU's default limits.
    pub fn new(scene: fn(&mut App)) -> Self {
        let priority = settings_priority_from_env().unwrap_or(WgpuSettingsPriority::WebGPU);
        Self::on(WgpuSettings { priority, ..default() }, scene)
    }

    pub fn on(device: WgpuSettings, scene: fn(&mut App)) -> Self {
        let render_creation = device.into();
        let mut plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() });
        if HAS_LOGGER.swap(true, Ordering::SeqCst) {
            plugins = plugins.disable::<LogPlugin>();
        }
        #[cfg(feature = "window")]
        let plugins = plugins.disable::<bevy::winit::WinitPlugin>();

        let mut app = App::new();
        app.add_plugins((plugins, WaterPlugin::default()))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
            .insert_resource(DirectionalLightShadowMap { size: 512 });
        scene(&mut app);

        let mut image = Image::new_target_texture(SIZE.x, SIZE.y, FORMAT, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let shared = target.clone();
        app.add_systems(PreUpdate, move |mut cameras: Query<&mut RenderTarget, Added<WaterCamera>>| {
            for mut camera in &mut cameras {
                *camera = shared.clone().into();
            }
        });
        let is_compiling = Arc::new(AtomicBool::new(true));
        let shared = is_compiling.clone();
        let watch = move |cache: Res<PipelineCache>| {
            shared.store(cache.waiting_pipelines().next().is_some(), Ordering::SeqCst);
        };
        app.sub_app_mut(RenderApp).add_systems(Render, watch.in_set(RenderSystems::Cleanup));

        while app.plugins_state() == PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        let mut studio = Self { app, target, is_compiling };
        studio.settle();
        studio
    }

    fn frame(&mut self) {
        self.app.update();
        assert_eq!(self.app.should_exit(), None, "the renderer stopped the app: see its log");
    }

    /// Draws until new shaders have loaded and compiled.
    pub fn settle(&mut self) {
        let mut quiet = 0;
        for _ in 0..PATIENCE {
            self.frame();
            quiet = if self.is_compiling.load(Ordering::SeqCst) { 0 } else { quiet + 1 };
            if quiet == 3 {
                return;
            }
        }
        println!("pipelines are still waiting after {PATIENCE} frames");
    }

    /// Lets time pass with the cameras off.
    pub fn wait(&mut self, seconds: u32) {
        self.edit::<Camera>(|camera| camera.is_active = false);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(125)));
        for _ in 0..seconds * 8 {
            self.frame();
        }
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        self.edit::<Camera>(|camera| camera.is_active = true);
        self.settle();
    }

    /// The entities that have this component.
    pub fn all<T: Component>(&mut self) -> Vec<Entity> {
        let world = self.app.world_mut();
        world.query_filtered::<Entity, With<T>>().iter(world).collect()
    }

    /// Changes a component of every water camera.
    pub fn edit<T: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self, change: impl Fn(&mut T)) {
        for camera in self.all::<WaterCamera>() {
            change(self.app.world_mut().get_mut::<T>(camera).expect("a component of the camera").into_inner());
        }
    }

    /// Where a camera showed a point in the last frame, in pixels of the whole picture.
    pub fn project(&self, camera: Entity, point: Vec3) -> Vec2 {
        let camera = self.app.world().entity(camera);
        let (lens, pose) = (camera.get::<Camera>().unwrap(), camera.get::<GlobalTransform>().unwrap());
        lens.world_to_viewport(pose, point).expect("a point in front of the camera")
    }

    /// The very next frame. It is also written to `name.png` in the target folder.
    pub fn picture(&mut self, name: &str) -> Picture {
        let keep = |event: On<ReadbackComplete>, mut commands: Commands| {
            commands.insert_resource(Developed(event.event().data.clone()));
        };
        let reader = self.app.world_mut().spawn(Readback::texture(self.target.clone())).observe(keep).id();
        self.frame();
        self.app.world_mut().entity_mut(reader).remove::<Readback>();
        for _ in 0..PATIENCE {
            self.frame();
            if let Some(Developed(bytes)) = self.app.world_mut().remove_resource::<Developed>() {
                self.app.world_mut().despawn(reader);
                let picture = Picture(bytes);
                picture.save(name);
                return picture;
            }
            thread::sleep(Duration::from_millis(20));
        }
        panic!("the picture `{name}` was not read back");
    }
}

pub struct Picture(Vec<u8>);

impl Picture {
    /// The linear colour of the pixel that holds this place.
    pub fn at(&self, place: Vec2) -> Vec3 {
        let pixel = place.as_uvec2();
        assert!(place.min_element() >= 0.0 && pixel.cmplt(SIZE).all(), "{place} is outside the picture");
        let bytes = &self.0[4 * (pixel.y * SIZE.x + pixel.x) as usize..];
        Color::srgb_u8(bytes[0], bytes[1], bytes[2]).to_linear().to_vec3()
    }

    pub fn count(&self, matches: impl Fn(Vec3) -> bool) -> usize {
        pixels().filter(|place| matches(self.at(*place))).count()
    }

    /// The mean difference from another picture, over the pixels in `area`.
    pub fn difference(&self, other: &Self, area: Rect) -> f32 {
        let inside = || pixels().filter(|place| area.contains(*place));
        let sum: f32 = inside().map(|place| (self.at(place) - other.at(place)).abs().max_element()).sum();
        sum / inside().count() as f32
    }

    fn save(&self, name: &str) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pictures");
        fs::create_dir_all(&folder).unwrap();
        let size = Extent3d { width: SIZE.x, height: SIZE.y, depth_or_array_layers: 1 };
        let image = Image::new(size, TextureDimension::D2, self.0.clone(), FORMAT, RenderAssetUsages::default());
        image.try_into_dynamic().unwrap().to_rgb8().save(folder.join(format!("{name}.png"))).unwrap();
    }
}

fn pixels() -> impl Iterator<Item = Vec2> {
    (0..SIZE.x * SIZE.y).map(|index| uvec2(index % SIZE.x, index / SIZE.x).as_vec2() + 0.5)
}

/// Checks that the matching pixels near `expected` are centred on it.
pub fn assert_centred(what: &str, expected: Vec2, tolerance: f32, matches: impl Fn(Vec2) -> bool) {
    let found: Vec<Vec2> = pixels().filter(|place| place.distance(expected) < 25.0 && matches(*place)).collect();
    assert!(!found.is_empty(), "{what} is not near {expected}");
    let miss = (found.iter().sum::<Vec2>() / found.len() as f32).distance(expected);
    println!("{what}: {} pixels, centred {miss:.2} px from {expected}", found.len());
    assert!(miss < tolerance, "{what} is {miss} px from {expected}");
}

pub fn is_red(color: Vec3) -> bool {
    color.x > 0.1 && color.x > 1.8 * color.y.max(color.z)
}
