//! Pictures held against computed truth. They need a GPU adapter, and fail without one.

mod frame;
mod hulls;
mod mesh;
mod reflection;
mod refraction;
mod ssr;

use std::sync::{LazyLock, Mutex, PoisonError};

use glam::{DVec2, DVec3, UVec2, Vec3};
use neaptide_stage::{Files, Gpu, Renderer, Scene, Stage};

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::open(wgpu::Features::empty()).unwrap());
/// Shared, so that the shaders are compiled once.
static RENDERER: LazyLock<Mutex<Renderer>> =
    LazyLock::new(|| Mutex::new(Renderer::new(&GPU.device, &GPU.queue).unwrap()));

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

    fn draw<T>(&self, read: impl FnOnce(&Renderer) -> T) -> T {
        let mut renderer = RENDERER.lock().unwrap_or_else(PoisonError::into_inner);
        let stage = Stage::new(self.scene.clone(), Files::default()).unwrap();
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

    /// Where a pixel's ray meets the plane y = 0, and the direction that it leaves a flat mirror there.
    fn bounce(&self, pixel: UVec2) -> Option<(DVec3, DVec3)> {
        let ndc = ((pixel.as_dvec2() + 0.5) / self.size.as_dvec2() - 0.5) * DVec2::new(2.0, -2.0);
        let world_from_clip = self.scene.camera.camera(self.size).clip_from_around(DVec3::ZERO).inverse();
        let [near, far] = [1.0, 0.5].map(|depth| world_from_clip.project_point3(ndc.extend(depth)));
        let direction = (far - near).normalize();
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

fn unlit_box(size: [f64; 3], position: [f64; 3], color: [f64; 3]) -> String {
    format!("[[object]]\nshape = 'box'\nunlit = true\nsize = {size:?}\nposition = {position:?}\ncolor = {color:?}\n")
}
