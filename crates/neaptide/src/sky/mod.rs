//! An optional sky, baked into a cube map that lights the water and serves the host as backdrop and environment.

pub(crate) mod atmosphere;
mod settings;

pub use settings::{SkyModel, SkySettings};

use glam::Vec3;
use wgpu::BindingResource::{Sampler, TextureView as Tex};
use wgpu::{TextureUsages, TextureViewDimension as Dimension};

use crate::gpu::{self, Kernel, wgsl};
use crate::{Error, Lighting, Sun};
use atmosphere::Atmosphere;

const BOUNCE_SIZE: [u32; 3] = [32, 16, 1];
const VIEW_SIZE: [u32; 3] = [64, 96, 1];
/// The side of the last mip, which is blurred enough to stand for diffuse light.
const LAST_MIP_SIZE: u32 = 8;

/// A sky. It costs nothing while its settings stay the same.
pub struct Sky {
    queue: wgpu::Queue,
    uniform: gpu::Buffer,
    kernels: [Kernel; 4],
    /// Each dispatch: its kernel, its bind group and its size in texels.
    steps: Vec<(usize, wgpu::BindGroup, [u32; 3])>,
    cube: wgpu::TextureView,
    _textures: [gpu::Texture; 3],
    baked: Option<SkySettings>,
    sun: Option<Sun>,
}

impl Sky {
    /// `face_size` is rounded up to a power of two from 16 to 2048: 128 is enough for a clear sky, 512 for clouds.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, face_size: u32) -> Self {
        let size = face_size.clamp(16, 2048).next_power_of_two();
        let mips = (size / LAST_MIP_SIZE).ilog2() + 1;
        let texture =
            |label, size, mips| gpu::texture(device, label, size, mips, gpu::HDR, TextureUsages::STORAGE_BINDING);
        let textures = [
            texture("sky bounce", BOUNCE_SIZE, 1),
            texture("sky view", VIEW_SIZE, 1),
            texture("sky", [size, size, 6], mips),
        ];
        let [bounce, sky_view] = [0, 1].map(|index| gpu::view(&textures[index], Dimension::D2, None));
        let cube = &textures[2];
        let tables = gpu::shader(device, "sky tables", wgsl!("sky_tables"));
        let kernels = [
            Kernel::new(device, &tables, "bake_bounce"),
            Kernel::new(device, &tables, "bake_view"),
            Kernel::new(device, &gpu::shader(device, "sky cube", wgsl!("sky_cube")), "bake_cube"),
            Kernel::new(device, &gpu::shader(device, "sky blur", wgsl!("sky_blur")), "blur"),
        ];
        let uniform = gpu::buffer(device, "sky", size_of::<Atmosphere>(), wgpu::BufferUsages::UNIFORM);
        let sampler = device.create_sampler(&gpu::linear("sky", wgpu::AddressMode::ClampToEdge));
        let step = |kernel: usize, source: Option<&wgpu::TextureView>, target: &wgpu::TextureView, size| {
            let air = (kernel < 3).then(|| (0, uniform.as_entire_binding()));
            let source = source.into_iter().flat_map(|view| [(2, Tex(view)), (3, Sampler(&sampler))]);
            (kernel, kernels[kernel].bind(device, "sky", air.into_iter().chain([(1, Tex(target))]).chain(source)), size)
        };
        let faces = |mip| gpu::view(cube, Dimension::D2Array, Some(mip));
        let mut steps = vec![
            step(0, None, &bounce, BOUNCE_SIZE),
            step(1, Some(&bounce), &sky_view, VIEW_SIZE),
            step(2, Some(&sky_view), &faces(0), [size, size, 6]),
        ];
        steps.extend((1..mips).map(|mip| {
            step(3, Some(&gpu::view(cube, Dimension::Cube, Some(mip - 1))), &faces(mip), [size >> mip, size >> mip, 6])
        }));
        let cube = gpu::view(cube, Dimension::Cube, None);
        Self { queue: queue.clone(), uniform, kernels, steps, cube, _textures: textures, baked: None, sun: None }
    }

    /// Records the baking of the cube map, if the settings have changed.
    pub fn update(&mut self, encoder: &mut wgpu::CommandEncoder, settings: &SkySettings) -> Result<(), Error> {
        if self.baked == Some(*settings) {
            return Ok(());
        }
        settings.check()?;
        let air = Atmosphere::new(settings);
        self.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&air));
        let mut pass = gpu::compute_pass(encoder, "sky");
        for (kernel, group, [width, height, layers]) in &self.steps {
            self.kernels[*kernel].dispatch(&mut pass, group, [width / 8, height / 8, *layers]);
        }
        // Only a nearly closed layer of cloud is likely to cover the sun.
        let clear = 1.0 - 0.95 * air.cloud_cover.powi(4);
        self.sun =
            (settings.model == SkyModel::Rayleigh).then(|| Sun::new(air.sun_direction, air.sunlight(0.0) * clear));
        self.baked = Some(*settings);
        Ok(())
    }

    /// The `Rgba16Float` cube map. It has no sun disc; alpha is how much of one would show through the clouds.
    pub fn environment(&self) -> &wgpu::TextureView {
        &self.cube
    }

    /// The sun and the environment as of the last update.
    pub fn lighting(&self) -> Lighting {
        Lighting { sun: self.sun, environment: Some(self.cube.clone()), ..Lighting::uniform(Vec3::ONE) }
    }
}
