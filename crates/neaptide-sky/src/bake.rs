//! The textures and compute passes that fill the sky's cube map.

use glam::UVec2;
use neaptide_core::gpu;
use wgpu::BindingResource::{Sampler, TextureView as Tex};
use wgpu::{AddressMode, BindingResource, Device, TextureUsages, TextureViewDimension as Dimension};

use super::Panorama;
use super::atmosphere::Atmosphere;
use crate::kernel::{Kernel, wgsl};

const BOUNCE_SIZE: [u32; 3] = [64, 16, 1];
const VIEW_SIZE: [u32; 3] = [64, 96, 2];
const WEATHER_SIZE: [u32; 3] = [512, 512, 1];
const BILLOWS_SIZE: [u32; 3] = [64, 64, 64];
/// The side of the last mip, which is blurred enough to stand for diffuse light.
const LAST_MIP_SIZE: u32 = 8;
/// While clouds drift, each frame bakes one texel of each block of so many.
const DRIFT_BLOCK: UVec2 = UVec2::new(8, 4);
const DRIFT_TURNS: u32 = DRIFT_BLOCK.x * DRIFT_BLOCK.y;

/// A kernel, and the bind group and workgroup counts of each of its dispatches.
struct Job {
    kernel: Kernel,
    runs: Vec<(wgpu::BindGroup, [u32; 3])>,
}

/// The kernels that a sky has compiled, by entry point. They outlast a change of its size or of its panorama.
#[derive(Clone, Default)]
pub(super) struct Kernels(Vec<(&'static str, Kernel)>);

impl Kernels {
    fn job(&mut self, device: &Device, source: &str, entry_point: &'static str) -> Job {
        let place = self.0.iter().position(|it| it.0 == entry_point).unwrap_or_else(|| {
            self.0.push((entry_point, Kernel::new(device, &gpu::shader(device, "sky", source), entry_point)));
            self.0.len() - 1
        });
        Job { kernel: self.0[place].1.clone(), runs: Vec::new() }
    }
}

impl Job {
    /// Adds a dispatch over every texel of one mip, which takes binding 1.
    fn filling(
        mut self,
        device: &Device,
        texture: &wgpu::Texture,
        mip: u32,
        inputs: &[(u32, BindingResource)],
    ) -> Self {
        let target = gpu::view(texture, Dimension::D2Array, Some(mip));
        let mut resources = inputs.to_vec();
        resources.push((1, Tex(&target)));
        let groups = [(texture.width() >> mip) / 8, (texture.height() >> mip) / 8, texture.depth_or_array_layers()];
        self.runs.push((self.kernel.bind(device, "sky", resources), groups));
        self
    }

    fn record(&self, pass: &mut wgpu::ComputePass) {
        for (group, counts) in &self.runs {
            self.kernel.dispatch(pass, group, *counts);
        }
    }
}

/// What clouds and a panorama need is made when they are first asked for.
pub(super) struct Baker {
    device: Device,
    queue: wgpu::Queue,
    kernels: Kernels,
    uniform: gpu::Buffer,
    clamping: wgpu::Sampler,
    cube: gpu::Texture,
    _bounce: gpu::Texture,
    sky_view: gpu::Texture,
    tables: [Job; 2],
    clear: Job,
    blur: Job,
    clouds: Option<(Job, [gpu::Texture; 2])>,
    panorama: Option<(Job, gpu::Texture)>,
}

fn storage(device: &Device, label: &str, size: [u32; 3], mips: u32) -> gpu::Texture {
    gpu::texture(device, label, size, mips, gpu::HDR, TextureUsages::STORAGE_BINDING)
}

impl Baker {
    /// `size` is a power of two.
    pub fn new(device: &Device, queue: &wgpu::Queue, size: u32, mut kernels: Kernels) -> Self {
        let mips = (size / LAST_MIP_SIZE).ilog2() + 1;
        let cube = storage(device, "sky cube", [size, size, 6], mips);
        let bounce = storage(device, "sky bounce", BOUNCE_SIZE, 1);
        let sky_view = storage(device, "sky view", VIEW_SIZE, 1);
        let uniform = gpu::buffer(device, "sky", size_of::<Atmosphere>(), wgpu::BufferUsages::UNIFORM);
        let clamping = device.create_sampler(&gpu::linear("sky", AddressMode::ClampToEdge));

        let shader = wgsl!("tables");
        let source = gpu::view(&bounce, Dimension::D2, None);
        let inputs = [(0, uniform.as_entire_binding()), (2, Tex(&source)), (3, Sampler(&clamping))];
        let tables = [
            kernels.job(device, shader, "bake_bounce").filling(device, &bounce, 0, &inputs[..1]),
            kernels.job(device, shader, "bake_view").filling(device, &sky_view, 0, &inputs),
        ];

        let source = gpu::view(&sky_view, Dimension::D2Array, None);
        let inputs = [(0, uniform.as_entire_binding()), (2, Tex(&source)), (3, Sampler(&clamping))];
        let clear = kernels.job(device, wgsl!("cube"), "bake_cube").filling(device, &cube, 0, &inputs);

        let mut blur = kernels.job(device, wgsl!("blur"), "blur");
        for mip in 1..mips {
            let sharper = gpu::view(&cube, Dimension::Cube, Some(mip - 1));
            blur = blur.filling(device, &cube, mip, &[(2, Tex(&sharper)), (3, Sampler(&clamping))]);
        }
        Self {
            device: device.clone(),
            queue: queue.clone(),
            kernels,
            uniform,
            clamping,
            cube,
            _bounce: bounce,
            sky_view,
            tables,
            clear,
            blur,
            clouds: None,
            panorama: None,
        }
    }

    /// One of another size, with the same kernels and no panorama.
    pub fn resized(&self, size: u32) -> Self {
        Self::new(&self.device, &self.queue, size, self.kernels.clone())
    }

    pub fn cube(&self) -> wgpu::TextureView {
        gpu::view(&self.cube, Dimension::Cube, None)
    }

    pub fn set_panorama(&mut self, panorama: Option<&Panorama>) {
        self.panorama = panorama.map(|panorama| self.upload(panorama));
    }

    /// Records a bake of the panorama that was set, or else of the atmosphere.
    pub fn record(&mut self, encoder: &mut wgpu::CommandEncoder, air: &Atmosphere, is_panorama: bool) {
        self.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(air));
        let mut pass =
            encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("sky"), timestamp_writes: None });
        let cloudy = air.cloud_cover > 0.0;
        if cloudy && self.clouds.is_none() {
            self.clouds = Some(self.make_clouds(&mut pass));
        }
        if let Some((job, _)) = self.panorama.as_ref().filter(|_| is_panorama) {
            job.record(&mut pass);
        } else {
            for job in &self.tables {
                job.record(&mut pass);
            }
            self.clouds.as_ref().filter(|_| cloudy).map_or(&self.clear, |(job, _)| job).record(&mut pass);
        }
        self.blur.record(&mut pass);
    }

    /// Records the share `turn` of a bake of the clouds, which are all done after [`DRIFT_TURNS`] of them.
    pub fn record_part(&self, encoder: &mut wgpu::CommandEncoder, air: &Atmosphere, turn: u32) {
        let Some((Job { kernel, runs }, _)) = &self.clouds else { return };
        // Neighbouring texels take their turns far apart, so that no edge is seen to sweep across a block.
        let place = turn % DRIFT_TURNS * 13;
        let air = Atmosphere { phase: UVec2::new(place, place / DRIFT_BLOCK.x) % DRIFT_BLOCK, ..*air };
        self.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&air));
        let mut pass =
            encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("sky"), timestamp_writes: None });
        for (group, [x, y, z]) in runs {
            kernel.dispatch(&mut pass, group, [x.div_ceil(DRIFT_BLOCK.x), y.div_ceil(DRIFT_BLOCK.y), *z]);
        }
        if turn % DRIFT_TURNS == DRIFT_TURNS - 1 {
            self.blur.record(&mut pass);
        }
    }

    fn make_clouds(&mut self, pass: &mut wgpu::ComputePass) -> (Job, [gpu::Texture; 2]) {
        let device = &self.device;
        let weather = storage(device, "cloud weather", WEATHER_SIZE, 1);
        let billows = storage(device, "cloud billows", BILLOWS_SIZE, 1);
        let shader = wgsl!("shapes");
        self.kernels.job(device, shader, "bake_weather").filling(device, &weather, 0, &[]).record(pass);
        self.kernels.job(device, shader, "bake_billows").filling(device, &billows, 0, &[]).record(pass);

        let sky_view = gpu::view(&self.sky_view, Dimension::D2Array, None);
        let weather_view = gpu::view(&weather, Dimension::D2, None);
        let billows_view = gpu::view(&billows, Dimension::D2Array, None);
        let tiling = device.create_sampler(&gpu::linear("cloud shapes", AddressMode::Repeat));
        let inputs = [
            (0, self.uniform.as_entire_binding()),
            (2, Tex(&sky_view)),
            (3, Sampler(&self.clamping)),
            (4, Tex(&weather_view)),
            (5, Tex(&billows_view)),
            (6, Sampler(&tiling)),
        ];
        let job = self.kernels.job(device, wgsl!("cube"), "bake_cloudy_cube");
        (job.filling(device, &self.cube, 0, &inputs), [weather, billows])
    }

    fn upload(&mut self, panorama: &Panorama) -> (Job, gpu::Texture) {
        let (device, [width, height]) = (&self.device, panorama.size());
        let format = wgpu::TextureFormat::Rgb9e5Ufloat;
        let picture = gpu::texture(device, "panorama", [width, height, 1], 1, format, TextureUsages::COPY_DST);
        self.queue.write_texture(
            picture.as_image_copy(),
            bytemuck::cast_slice(panorama.texels()),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
            picture.size(),
        );
        let view = gpu::view(&picture, Dimension::D2, None);
        let wrapping = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: AddressMode::Repeat,
            ..gpu::linear("panorama", AddressMode::ClampToEdge)
        });
        let inputs = [(0, self.uniform.as_entire_binding()), (2, Tex(&view)), (3, Sampler(&wrapping))];
        let job = self.kernels.job(device, wgsl!("panorama_bake"), "bake_panorama");
        (job.filling(device, &self.cube, 0, &inputs), picture)
    }
}
