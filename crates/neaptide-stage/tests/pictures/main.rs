//! Pictures held against computed truth. They need a GPU adapter, and fail without one.

mod ball;
mod breakers;
mod device;
#[path = "../../../neaptide-sim/tests/sim/dice.rs"]
mod dice;
mod edges;
mod energy;
mod falls;
mod faults;
mod first_release;
mod flicker;
mod foam;
mod frame;
mod glass;
mod glitter;
mod grounds;
mod host;
mod hulls;
mod inland;
mod lights;
mod map;
mod mesh;
mod motion;
mod pool;
mod portholes;
mod reflection;
mod refraction;
mod relief;
mod relighting;
mod rivers;
mod sky;
mod ssr;
mod styles;
mod sunlight;
mod surf;
mod tiles;
mod touches;
mod tracer;
mod underwater;
mod views;
mod waterline;
mod weather;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use glam::{DVec2, DVec3, UVec2, Vec3};
use neaptide_stage::{Files, Gpu, Renderer, Scene, Stage};

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::open(wgpu::Features::empty()).unwrap());

/// It is shared, so that the shaders are compiled once. Make the stage first, while another test draws.
fn renderer() -> MutexGuard<'static, Renderer> {
    static RENDERER: LazyLock<Mutex<Renderer>> =
        LazyLock::new(|| Mutex::new(Renderer::new(&GPU.device, &GPU.queue).unwrap()));
    RENDERER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A scene, the size of its picture and its time.
#[derive(Clone)]
struct Shot {
    scene: Scene,
    size: UVec2,
    time: f64,
}

impl Shot {
    fn new(text: &str) -> Self {
        Self {
            scene: Scene::parse("test.toml", &format!("version = 1\n{text}")).unwrap(),
            size: UVec2::new(256, 192),
            time: 0.0,
        }
    }

    fn set(&self, assignment: &str) -> Self {
        let mut changed = self.clone();
        changed.scene.set(assignment).unwrap();
        changed
    }

    fn at(&self, time: f64) -> Self {
        Self { time, ..self.clone() }
    }

    fn sized(&self, width: u32, height: u32) -> Self {
        Self { size: UVec2::new(width, height), ..self.clone() }
    }

    fn seen_from(&self, position: [f64; 3], look_at: [f64; 3], fov_deg: f64) -> Self {
        let mut changed = self.clone();
        let camera = &mut changed.scene.camera;
        (camera.position, camera.look_at, camera.fov_deg) = (position, look_at, fov_deg);
        changed
    }

    /// Looking straight down on the water, `east` metres from the origin.
    fn seen_from_above(&self, east: f64, height: f64, fov_deg: f64) -> Self {
        self.seen_from([east, height, 0.0], [east, 0.0, 0.0], fov_deg)
    }

    fn stage(&self) -> Stage {
        Stage::new(self.scene.clone(), Files::default()).unwrap()
    }

    /// Frames of one stage, each with its time and size, so that foam keeps its history from one to the next.
    fn film(&self, frames: impl IntoIterator<Item = (f64, UVec2)>) -> Vec<Radiance> {
        let (stage, mut renderer) = (self.stage(), renderer());
        let frames = frames.into_iter().map(|(time, size)| {
            renderer.draw(&stage, &self.scene.camera, size, time).unwrap();
            Radiance(GPU.radiance(&renderer).unwrap())
        });
        frames.collect()
    }

    fn draw<T>(&self, read: impl FnOnce(&Renderer) -> T) -> T {
        let (stage, mut renderer) = (self.stage(), renderer());
        renderer.draw(&stage, &self.scene.camera, self.size, self.time).unwrap();
        read(&renderer)
    }

    fn radiance(&self) -> Radiance {
        Radiance(self.draw(|renderer| GPU.radiance(renderer).unwrap()))
    }

    fn picture(&self) -> image::RgbImage {
        self.draw(|renderer| GPU.picture(renderer).unwrap())
    }

    /// Where a point falls in the picture, in pixels.
    fn project(&self, point: DVec3) -> DVec2 {
        let ndc = self.scene.camera.camera(self.size).clip_from_around(DVec3::ZERO).project_point3(point);
        DVec2::new(0.5 + 0.5 * ndc.x, 0.5 - 0.5 * ndc.y) * self.size.as_dvec2()
    }

    /// Where the ray through a place in the picture leaves the near plane, and its direction.
    fn ray(&self, place: DVec2) -> (DVec3, DVec3) {
        let ndc = (place / self.size.as_dvec2() - 0.5) * DVec2::new(2.0, -2.0);
        let world_from_clip = self.scene.camera.camera(self.size).clip_from_around(DVec3::ZERO).inverse();
        let [near, far] = [1.0, 0.5].map(|depth| world_from_clip.project_point3(ndc.extend(depth)));
        (near, (far - near).normalize())
    }

    fn pixel_ray(&self, pixel: UVec2) -> (DVec3, DVec3) {
        self.ray(pixel.as_dvec2() + 0.5)
    }

    /// Where a pixel's ray meets the plane y = 0, and the direction that it leaves a flat mirror there.
    fn bounce(&self, pixel: UVec2) -> Option<(DVec3, DVec3)> {
        let (near, direction) = self.pixel_ray(pixel);
        (direction.y < 0.0).then(|| (near - direction * near.y / direction.y, direction.with_y(-direction.y)))
    }
}

struct Radiance(image::Rgb32FImage);

impl Radiance {
    fn at(&self, pixel: DVec2) -> Vec3 {
        self.0[(pixel.x as u32, pixel.y as u32)].0.into()
    }

    fn middle(&self) -> Vec3 {
        self.0[(self.0.width() / 2, self.0.height() / 2)].0.into()
    }

    fn pixels(&self) -> impl Iterator<Item = (UVec2, Vec3)> {
        self.0.enumerate_pixels().map(|(x, y, pixel)| (UVec2::new(x, y), pixel.0.into()))
    }

    fn greens(&self) -> impl Iterator<Item = f64> {
        self.0.pixels().map(|pixel| f64::from(pixel[1]))
    }

    fn red_pixels(&self) -> Vec<UVec2> {
        self.pixels().filter(|(_, color)| color.x > 2.0 * color.y.max(color.z) + 1e-3).map(|(pixel, _)| pixel).collect()
    }
}

/// Flat, black water under a white sky, so that all its light is reflection.
const BLACK_MIRROR: &str = r#"
[sky]
model = "uniform"
[[water]]
kind = "lake"
outline = [[-500, -500], [500, -500], [500, 500], [-500, 500]]
waves = { wind_speed = 0 }
optics = { absorption = [1, 1, 1], scattering = [0, 0, 0] }
"#;

/// NaN for no values, which fails every bound.
fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// Unlike `f64::max`, it lets no NaN go unnoticed.
fn greatest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().inspect(|value| assert!(!value.is_nan())).reduce(f64::max).expect("there are no values")
}

/// It is no part of the bed, so that the waves stay those of the open sea.
fn unlit_box(size: [f64; 3], position: [f64; 3], color: [f64; 3]) -> String {
    let place = format!("size = {size:?}\nposition = {position:?}");
    format!("[[object]]\nshape = 'box'\nunlit = true\nbed = false\n{place}\ncolor = {color:?}\n")
}
