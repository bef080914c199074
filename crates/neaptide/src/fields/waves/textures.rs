//! One sea state's modes and textures.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use neaptide_sim::internal::{CASCADES, MAX_ORBIT_RATIO, Mode, TILE_M, WaveField, WaveState};
use wgpu::{BufferUsages, CommandEncoder, TextureUsages, TextureView, TextureViewDimension::D2Array};

use super::transform::{Modes, Scratch, Transform};
use super::{gpu_clock, solid_cascades};
use crate::gpu::shaders::{self, CASCADE_TEXELS, Evolution, MipsGroup};
use crate::gpu::{self, Bound, Context, Kernel};

/// In the last mip a cascade's longest wave spans two texels.
const MIPS: usize = 5;
const MODES: usize = shaders::MODES as usize;
/// Any depth past this is deep for the longest tile.
const DEEP_M: f64 = 1e5;

pub(crate) static MIP: Kernel = Kernel { shader: &shaders::FIELDS_WAVES_MIPS, entry_point: "reduce" };

/// As `waves` and `past_waves` in `body.wesl`, and what they were made from.
#[derive(Clone)]
pub(crate) struct WaveTextures {
    pub view: TextureView,
    pub past: Option<TextureView>,
    pub modes: Modes,
    pub evolution: Evolution,
}

pub(crate) struct SeaState {
    pub(super) textures: WaveTextures,
    /// The state whose amplitudes have been uploaded.
    uploaded: Option<WaveState>,
    /// Whether it has been recorded for this update, and whether it was for the one before.
    is_current: bool,
    was_current: bool,
    transform: Transform,
    levels: [TextureView; MIPS],
    mips: [Bound<MipsGroup>; MIPS - 1],
    _owned: (gpu::Texture, Option<gpu::Texture>, [gpu::Buffer; 2]),
}

impl SeaState {
    pub(super) fn new(
        Context { device, queue, .. }: &Context,
        field: &WaveField,
        scratch: &Scratch,
        keeps_past: bool,
    ) -> Self {
        let texture = |layers: usize, usage| {
            gpu::texture(device, "waves", [CASCADE_TEXELS, CASCADE_TEXELS, layers as u32], MIPS as u32, gpu::HDR, usage)
        };
        let waves = texture(2 * CASCADES, TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC);
        let past = keeps_past.then(|| texture(CASCADES, TextureUsages::COPY_DST));
        let table =
            scatter(field, |index| field.modes(index).iter().map(|it| it.phases.map(|phase| [phase, it.cycles])));
        let phases = gpu::filled(device, queue, "wave phases", &table, BufferUsages::STORAGE);
        let amplitudes = gpu::buffer(device, "wave amplitudes", table.len() * size_of::<f32>(), BufferUsages::STORAGE);
        Self {
            textures: WaveTextures {
                view: gpu::view(&waves, D2Array, None),
                past: past.as_ref().map(|past| gpu::view(past, D2Array, None)),
                modes: scratch.with(&phases, &amplitudes),
                evolution: Evolution::zeroed(),
            },
            uploaded: None,
            is_current: false,
            was_current: false,
            transform: Transform::default(),
            levels: std::array::from_fn(|mip| gpu::view(&waves, D2Array, Some(mip as u32))),
            mips: Default::default(),
            _owned: (waves, past, [phases, amplitudes]),
        }
    }

    pub(super) fn expire(&mut self) {
        self.was_current = std::mem::take(&mut self.is_current);
    }

    /// Fills every mip of the cascades that have waves, once in an update.
    pub(super) fn record(&mut self, context: &Context, encoder: &mut CommandEncoder, field: &WaveField, time: f64) {
        if std::mem::replace(&mut self.is_current, true) {
            return;
        }
        self.write(context, field, time);
        let WaveTextures { modes, evolution, .. } = &self.textures;
        if evolution.sloping == 0 {
            return;
        }
        if self.was_current {
            self.textures.remember(encoder);
        }
        let mut pass = context.compute_pass(encoder, "water waves");
        let filled = self.transform.record(context, &mut pass, modes, evolution, &self.levels[0]);
        for (mip, (bound, pair)) in (1..).zip(self.mips.iter_mut().zip(self.levels.windows(2))) {
            let (filled, bilinear) = (filled.clone(), context.stand_ins.repeating.clone());
            let group =
                bound.get(context, MipsGroup { filled, above: pair[0].clone(), bilinear, below: pair[1].clone() });
            let across = (CASCADE_TEXELS >> mip) / 8;
            context.dispatch(&mut pass, &MIP, &group, [across, across, evolution.sloping + evolution.displacing]);
        }
        drop(pass);
        // Waves that no one saw an update ago are taken to have stood still.
        if !self.was_current {
            self.textures.remember(encoder);
        }
    }

    fn write(&mut self, context: &Context, field: &WaveField, time: f64) {
        let state = field.state(time);
        if self.uploaded.as_ref().is_none_or(|uploaded| !state.same_amplitudes(uploaded)) {
            let table = scatter(field, |index| state.amplitudes(index));
            context.queue.write_buffer(&self.textures.modes.amplitudes, 0, bytemuck::cast_slice(&table));
        }
        let solid = solid_cascades(&state);
        self.textures.evolution = Evolution {
            tile_m: TILE_M.map(|size| Vec4::splat(size as f32)),
            clock: gpu_clock(time),
            stride: 0,
            first_cascade: solid.start,
            sloping: CASCADES as u32 - solid.start,
            displacing: solid.end - solid.start,
            choppiness: state.choppiness,
            depth: field.depth().min(DEEP_M) as f32,
            max_orbit_ratio: MAX_ORBIT_RATIO as f32,
        };
        self.uploaded = Some(state);
    }
}

impl WaveTextures {
    /// Copies the displacements, if the host wants motion vectors.
    fn remember(&self, encoder: &mut CommandEncoder) {
        let Some(past) = self.past.as_ref().filter(|_| self.evolution.displacing > 0) else { return };
        let origin = wgpu::Origin3d { x: 0, y: 0, z: self.evolution.first_cascade };
        for mip_level in 0..MIPS as u32 {
            let [from, to] = [&self.view, past].map(|it| wgpu::TexelCopyTextureInfo {
                mip_level,
                origin,
                ..it.texture().as_image_copy()
            });
            let side = CASCADE_TEXELS >> mip_level;
            let size = wgpu::Extent3d { width: side, height: side, depth_or_array_layers: self.evolution.displacing };
            encoder.copy_texture_to_texture(from, to, size);
        }
    }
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
