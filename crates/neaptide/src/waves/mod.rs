//! The GPU's copy of the waves: the modes of `neaptide-sim`, evolved and transformed into textures.

mod fields;
mod probe;
mod transform;

pub(crate) use fields::{Fields, IDLE_FRAMES};
#[cfg(test)]
pub(crate) use probe::Probe;
pub use probe::ProbedPoint;
pub(crate) use transform::WavePipelines;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use neaptide_sim::internal::{
    BAND_LIMIT, CASCADES, CascadeState, MAX_ORBIT_RATIO, Mode, TILE_M, WaveField, WaveState, clock,
};
use wgpu::{BufferUsages, TextureUsages, TextureViewDimension::D2Array};

use crate::gpu;
use crate::motion::PastWaves;

/// Texels along a tile: eight to a cascade's shortest wave.
const TEXELS: u32 = 256;
/// In the last mip a cascade's longest wave spans two texels.
const MIPS: u32 = 5;
/// Modes along each axis.
const MODES: usize = 2 * BAND_LIMIT as usize;
/// Any depth past this is deep for the longest tile.
const DEEP_M: f64 = 1e5;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Evolution {
    pub tile_m: [[f32; 4]; CASCADES],
    pub clock: u32,
    pub stride: u32,
    pub first_cascade: u32,
    pub choppiness: f32,
    pub depth: f32,
    pub max_orbit_ratio: f32,
    pub padding: [f32; 2],
}

/// One cascade as seen from an origin near the camera.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Cascade {
    pub tile: [u32; 2],
    pub fraction: [f32; 2],
    pub tiles_per_m: f32,
    pub salt: u32,
    pub solid: f32,
    pub lift: f32,
    pub slope_variance: f32,
    pub gain: f32,
    pub breaking: f32,
    pub focal_depth: f32,
}

/// One wave field. Layer 2r holds cascade r's displacement, and layer 2r + 1 its slopes and strains.
pub(crate) struct FieldTextures {
    pub field: Arc<WaveField>,
    pub state: WaveState,
    pub view: wgpu::TextureView,
    /// For a host that wants motion vectors.
    pub past: Option<PastWaves>,
    _texture: gpu::Texture,
    evolution: gpu::Buffer,
    amplitudes: gpu::Buffer,
    _phases: gpu::Buffer,
    groups: transform::Groups,
}

impl FieldTextures {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        pipelines: &WavePipelines,
        field: &Arc<WaveField>,
        time: f64,
    ) -> Self {
        let state = field.state(time);
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
        let texture = gpu::texture(device, "waves", [TEXELS, TEXELS, 2 * CASCADES as u32], MIPS, gpu::HDR, usage);
        let phase_table =
            scatter(field, |cascade| field.modes(cascade).iter().map(|it| it.phases.map(|phase| [phase, it.cycles])));
        let phases = gpu::filled(device, queue, "wave phases", &phase_table, BufferUsages::STORAGE);
        let amplitude_table = scatter(field, |cascade| state.amplitudes(cascade));
        let amplitudes = gpu::filled(device, queue, "wave amplitudes", &amplitude_table, BufferUsages::STORAGE);
        let evolution = gpu::buffer(device, "wave evolution", size_of::<Evolution>(), BufferUsages::UNIFORM);
        let groups = pipelines.bind(device, [&evolution, &phases, &amplitudes], &texture);
        let view = gpu::view(&texture, D2Array, None);
        Self {
            field: field.clone(),
            state,
            view,
            past: None,
            _texture: texture,
            evolution,
            amplitudes,
            _phases: phases,
            groups,
        }
    }

    /// Moves the inputs of its FFT to `time`.
    fn write(&mut self, queue: &wgpu::Queue, time: f64) {
        let state = self.field.state(time);
        if !state.same_amplitudes(&self.state) {
            let table = scatter(&self.field, |cascade| state.amplitudes(cascade));
            queue.write_buffer(&self.amplitudes, 0, bytemuck::cast_slice(&table));
        }
        self.state = state;
        let first_cascade = self.first_cascade();
        let evolution = Evolution {
            tile_m: TILE_M.map(|size| [size as f32; 4]),
            clock: gpu_clock(time),
            stride: 0,
            first_cascade,
            choppiness: self.state.choppiness,
            depth: self.field.depth().min(DEEP_M) as f32,
            max_orbit_ratio: MAX_ORBIT_RATIO as f32,
            padding: [0.0; 2],
        };
        queue.write_buffer(&self.evolution, 0, bytemuck::bytes_of(&evolution));
    }

    /// Records a change of time for the transforms that follow, to the clock and stride at `offset` in `source`.
    pub fn set_clock(&self, encoder: &mut wgpu::CommandEncoder, source: &wgpu::Buffer, offset: u64) {
        let place = std::mem::offset_of!(Evolution, clock) as u64;
        encoder.copy_buffer_to_buffer(source, offset, &self.evolution, place, size_of::<[u32; 2]>() as u64);
    }

    /// The longest cascade that has waves.
    pub fn first_cascade(&self) -> u32 {
        self.state.cascades.iter().take_while(|cascade| cascade.variance == 0.0).count() as u32
    }

    /// The cascades for positions measured from `origin`, which is reduced here in f64.
    pub fn cascades(&self, origin: DVec2) -> [Cascade; CASCADES] {
        std::array::from_fn(|cascade| {
            let (tiles, state) = (origin / TILE_M[cascade], &self.state.cascades[cascade]);
            Cascade {
                tile: tiles.floor().to_array().map(|tile| tile as i64 as u32),
                fraction: (tiles - tiles.floor()).as_vec2().into(),
                tiles_per_m: (1.0 / TILE_M[cascade]) as f32,
                salt: self.field.tiling_salt(cascade),
                solid: state.solid,
                lift: state.lift * self.state.choppiness,
                slope_variance: state.slope_variance,
                gain: 1.0,
                breaking: 0.0,
                focal_depth: 0.0,
            }
        })
    }
}

pub(crate) fn gpu_clock(time: f64) -> u32 {
    (clock(time) >> 32) as u32
}

/// The root mean square wavenumber of a cascade's waves, in rad/m.
pub(crate) fn typical_wavenumber(cascade: &CascadeState) -> f32 {
    (cascade.slope_variance / cascade.variance.max(1e-30)).sqrt()
}

/// Lays the two values of each mode out on square grids, one a cascade, with negative indices wrapped.
fn scatter<T: Pod, I: Iterator<Item = [T; 2]>>(field: &WaveField, values: impl Fn(usize) -> I) -> Vec<T> {
    let mut table = vec![T::zeroed(); CASCADES * MODES * MODES];
    for (cascade, grid) in table.chunks_mut(MODES * MODES).enumerate() {
        for (&Mode { index: [x, z], .. }, pair) in field.modes(cascade).iter().zip(values(cascade)) {
            for (sign, value) in [1, -1].into_iter().zip(pair) {
                grid[(sign * z) as usize % MODES * MODES + (sign * x) as usize % MODES] = value;
            }
        }
    }
    table
}
