//! Tiles of the sunlight that three of the cascades focus.

use glam::Vec4;
use neaptide_sim::internal::{CASCADES, CascadeState};
use wgpu::{BindingResource as Resource, BufferUsages, TextureUsages, TextureView, TextureViewDimension::D2Array};

use crate::Water;
use crate::gpu::{self, Cached, Kernel, wgsl};
use crate::waves::{Cascade, typical_wavenumber};

/// As in `focus.wesl` and `splat.wesl`.
const FIRST_CASCADE: usize = 3;
const LAYERS: u32 = 3;
const PHOTONS: u32 = 2;
/// A small slope turns a ray of sunlight by this share of itself: 1 - 1 / 1.333.
const BENDING: f32 = 0.25;
/// The crests that focus light first are this much more curved than the cascade's typical wave.
const SHARPEST: f32 = 1.15;
const MAX_FOCAL_DEPTH_M: f32 = 1e4;

/// The depth in metres at which a cascade, its slopes scaled by `gain`, brings sunlight to a focus.
pub(crate) fn focal_depth(cascade: &CascadeState, gain: f32) -> f32 {
    let curvature = SHARPEST * gain * cascade.slope_variance.sqrt() * typical_wavenumber(cascade);
    (1.0 / (BENDING * curvature)).min(MAX_FOCAL_DEPTH_M)
}

pub(crate) struct CausticKernels {
    splat: Kernel,
    gather: Kernel,
}

impl CausticKernels {
    pub fn new(device: &wgpu::Device) -> Self {
        let module = gpu::shader(device, "water caustics", wgsl!("underwater_splat"));
        Self { splat: Kernel::new(device, &module, "splat"), gather: Kernel::new(device, &module, "gather") }
    }
}

#[derive(Default)]
pub(crate) struct Caustics {
    tiles: Cached<u32, Tiles>,
    /// Whether they have been recorded since the view's last plan.
    pub is_current: bool,
}

struct Tiles {
    view: TextureView,
    deflections: gpu::Buffer,
    counts: gpu::Buffer,
    splat: Cached<TextureView, wgpu::BindGroup>,
    gather: wgpu::BindGroup,
    _texture: gpu::Texture,
}

impl Caustics {
    /// `side` is a power of two.
    pub fn record(
        &mut self,
        water: &Water,
        encoder: &mut wgpu::CommandEncoder,
        waves: &TextureView,
        cascades: &[Cascade; CASCADES],
        side: u32,
    ) -> TextureView {
        let (Water { device, queue, caustics: kernels, .. }, label) = (water, "water caustics");
        let tiles = self.tiles.get(side, |_| {
            self.is_current = false;
            let texture =
                gpu::texture(device, label, [side, side, LAYERS], 1, gpu::HDR, TextureUsages::STORAGE_BINDING);
            let view = gpu::view(&texture, D2Array, None);
            let size = (side * side * LAYERS) as usize * size_of::<[u32; 2]>();
            let counts = gpu::buffer(device, label, size, BufferUsages::STORAGE);
            Tiles {
                gather: kernels.gather.bind(
                    device,
                    label,
                    [(1, counts.as_entire_binding()), (4, Resource::TextureView(&view))],
                ),
                deflections: gpu::buffer(device, label, size_of::<[Vec4; LAYERS as usize]>(), BufferUsages::UNIFORM),
                splat: Cached::default(),
                counts,
                view,
                _texture: texture,
            }
        });
        if std::mem::replace(&mut self.is_current, true) {
            return tiles.view.clone();
        }
        let deflections: [Vec4; LAYERS as usize] = std::array::from_fn(|layer| {
            let cascade = &cascades[FIRST_CASCADE + layer];
            Vec4::splat(BENDING * cascade.gain * cascade.focal_depth * cascade.tiles_per_m)
        });
        queue.write_buffer(&tiles.deflections, 0, bytemuck::bytes_of(&deflections));
        let splat = tiles.splat.get(waves.clone(), |waves| {
            let resources = [
                tiles.deflections.as_entire_binding(),
                tiles.counts.as_entire_binding(),
                Resource::TextureView(waves),
                Resource::Sampler(water.surface.repeating()),
            ];
            kernels.splat.bind(device, label, (0..).zip(resources))
        });
        let mut pass = gpu::compute_pass(encoder, label, &water.timer);
        kernels.splat.dispatch(&mut pass, splat, [PHOTONS * side / 8, PHOTONS * side / 8, LAYERS]);
        kernels.gather.dispatch(&mut pass, &tiles.gather, [side / 8, side / 8, LAYERS]);
        tiles.view.clone()
    }
}
