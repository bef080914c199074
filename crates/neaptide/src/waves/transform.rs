//! The dispatches that turn a field's modes into its texture and that texture's mips. `fft.wesl` has the method.

use neaptide_sim::internal::CASCADES;
use wgpu::BindingResource::{Sampler, TextureView as Tex};
use wgpu::{BindGroup, BufferUsages, TextureViewDimension::D2Array};

use super::{FieldTextures, MIPS, MODES, TEXELS};
use crate::gpu::{self, Kernel, wgsl};

pub(crate) struct WavePipelines {
    modes: Kernel,
    rows: Kernel,
    columns: Kernel,
    mip: Kernel,
    bilinear: wgpu::Sampler,
    /// A field before the FFT, and between its two passes. All fields use them in turn.
    evolved: gpu::Buffer,
    half_done: gpu::Buffer,
}

/// One field's bind group for each dispatch.
pub(super) struct Groups {
    modes: BindGroup,
    rows: BindGroup,
    columns: BindGroup,
    /// From mip 1 on.
    mips: Vec<BindGroup>,
}

impl WavePipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let fft = gpu::shader(device, "wave FFT", wgsl!("waves_fft"));
        let buffer = |label, width: usize| {
            gpu::buffer(device, label, 2 * CASCADES * MODES * width * size_of::<[f32; 4]>(), BufferUsages::STORAGE)
        };
        Self {
            modes: Kernel::new(device, &fft, "evolve_modes"),
            rows: Kernel::new(device, &fft, "transform_rows"),
            columns: Kernel::new(device, &fft, "transform_columns"),
            mip: Kernel::new(device, &gpu::shader(device, "wave mips", wgsl!("waves_mips")), "reduce"),
            bilinear: device.create_sampler(&gpu::linear("wave mips", wgpu::AddressMode::ClampToEdge)),
            evolved: buffer("wave modes", MODES),
            half_done: buffer("wave rows", TEXELS as usize),
        }
    }

    /// `inputs` are a field's evolution, phases and amplitudes.
    pub(super) fn bind(&self, device: &wgpu::Device, inputs: [&wgpu::Buffer; 3], texture: &wgpu::Texture) -> Groups {
        let [evolution, phases, amplitudes] = inputs.map(wgpu::Buffer::as_entire_binding);
        let [evolved, half_done] = [&self.evolved, &self.half_done].map(|it| it.as_entire_binding());
        let levels = Vec::from_iter((0..MIPS).map(|mip| gpu::view(texture, D2Array, Some(mip))));
        let modes = [(0, evolution.clone()), (1, evolved.clone()), (2, phases), (3, amplitudes)];
        let mips = levels.windows(2).map(|pair| {
            self.mip.bind(device, "wave mips", (0..).zip([Tex(&pair[0]), Sampler(&self.bilinear), Tex(&pair[1])]))
        });
        Groups {
            modes: self.modes.bind(device, "wave modes", modes),
            rows: self.rows.bind(device, "wave rows", [(1, half_done.clone()), (4, evolved)]),
            columns: self.columns.bind(device, "wave columns", [(0, evolution), (4, half_done), (5, Tex(&levels[0]))]),
            mips: mips.collect(),
        }
    }

    /// Fills every mip of the cascades that have waves.
    pub(super) fn record(&self, pass: &mut wgpu::ComputePass, textures: &FieldTextures) {
        let cascades = CASCADES as u32 - textures.first_cascade();
        if cascades > 0 {
            self.transform(pass, textures, cascades);
            for (mip, group) in (1..).zip(&textures.groups.mips) {
                let across = (TEXELS >> mip) / 8;
                self.mip.dispatch(pass, group, [across, across, 2 * cascades]);
            }
        }
    }

    /// Fills the top mip of this many cascades, counted from the longest that has waves.
    pub fn transform(&self, pass: &mut wgpu::ComputePass, textures: &FieldTextures, cascades: u32) {
        let (groups, modes) = (&textures.groups, MODES as u32);
        self.modes.dispatch(pass, &groups.modes, [1, modes, cascades]);
        // A workgroup has 16 by 4 threads, and a line of texels takes 16.
        self.rows.dispatch(pass, &groups.rows, [1, modes / 4, 2 * cascades]);
        self.columns.dispatch(pass, &groups.columns, [TEXELS / 16, 16 / 4, 2 * cascades]);
    }
}
