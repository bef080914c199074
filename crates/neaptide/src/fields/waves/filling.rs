//! Fills some layers of a wave texture, at every mip, from the modes of up to seven cascades.

use bytemuck::Pod;
use glam::Vec2;
use neaptide_sim::internal::{CASCADES, Mode, WaveField};
use wgpu::{BufferUsages, ComputePass, TextureView};

use super::transform::{Modes, Scratch, Transform};
use crate::gpu::shaders::{self, CASCADE_TEXELS, Evolution, MipsGroup};
use crate::gpu::{self, Bound, Context, Kernel};

/// In the last mip a cascade's longest wave spans two texels.
pub(super) const MIPS: usize = 5;
const MODES: usize = shaders::MODES as usize;

pub(crate) static MIP: Kernel = Kernel { shader: &shaders::FIELDS_WAVES_MIPS, entry_point: "reduce" };

pub(super) struct Filling {
    pub modes: Modes,
    transform: Transform,
    mips: [Bound<MipsGroup>; MIPS - 1],
    /// The phases and the amplitudes.
    buffers: [gpu::Buffer; 2],
}

impl Filling {
    pub fn new(context: &Context, scratch: &Scratch) -> Self {
        let buffer = |(label, bytes): (&str, usize)| {
            gpu::buffer(&context.device, label, CASCADES * MODES * MODES * bytes, BufferUsages::STORAGE)
        };
        let buffers = [("wave phases", size_of::<[u32; 2]>()), ("wave amplitudes", size_of::<Vec2>())].map(buffer);
        Self {
            modes: scratch.with(&buffers[0], &buffers[1]),
            transform: Transform::default(),
            mips: Default::default(),
            buffers,
        }
    }

    pub fn write_phases(&self, context: &Context, field: &WaveField, cascades: &[usize]) {
        let pairs =
            |slot: usize| field.modes(cascades[slot]).iter().map(|it| it.phases.map(|phase| [phase, it.cycles]));
        context.queue.write_buffer(&self.buffers[0], 0, bytemuck::cast_slice(&scatter(field, cascades, pairs)));
    }

    pub fn write_amplitudes(&self, context: &Context, table: &[Vec2]) {
        context.queue.write_buffer(&self.buffers[1], 0, bytemuck::cast_slice(table));
    }

    pub fn record(
        &mut self,
        context: &Context,
        pass: &mut ComputePass,
        evolution: &Evolution,
        levels: &[TextureView; MIPS],
    ) {
        let filled = self.transform.record(context, pass, &self.modes, evolution, &levels[0]);
        for (mip, (bound, pair)) in (1..).zip(self.mips.iter_mut().zip(levels.windows(2))) {
            let (filled, bilinear) = (filled.clone(), context.stand_ins.repeating.clone());
            let group =
                bound.get(context, MipsGroup { filled, above: pair[0].clone(), bilinear, below: pair[1].clone() });
            let across = (CASCADE_TEXELS >> mip) / 8;
            context.dispatch(pass, &MIP, &group, [across, across, evolution.sloping + evolution.displacing]);
        }
    }
}

/// Lays the two values of each mode out on square grids, one for each of `cascades`, with negative indices wrapped.
pub(super) fn scatter<T: Pod, I: Iterator<Item = [T; 2]>>(
    field: &WaveField,
    cascades: &[usize],
    values: impl Fn(usize) -> I,
) -> Vec<T> {
    let mut table = vec![T::zeroed(); cascades.len() * MODES * MODES];
    for (slot, grid) in table.chunks_mut(MODES * MODES).enumerate() {
        for (&Mode { index: [x, z], .. }, pair) in field.modes(cascades[slot]).iter().zip(values(slot)) {
            for (sign, value) in [1, -1].into_iter().zip(pair) {
                grid[(sign * z) as usize % MODES * MODES + (sign * x) as usize % MODES] = value;
            }
        }
    }
    table
}
