//! The parts of cascades that a coast treats apart, each in two more layers of its sea state's texture.

use glam::{UVec2, Vec4};
use neaptide_sim::internal::{Part, TILE_M, WaveField, WaveState};

use super::filling::{Filling, scatter};
use super::transform::Scratch;
use crate::gpu::Context;
use crate::gpu::shaders::Evolution;

/// Those that are less than a whole cascade.
pub(super) fn partial(parts: &[Part]) -> impl Iterator<Item = &Part> + Clone {
    parts.iter().filter(|part| !part.shares.is_empty())
}

/// As many parts as one transform takes.
pub(super) struct Batch {
    pub filling: Filling,
    /// The cascade of each, whose phases have been uploaded.
    cascades: Vec<usize>,
}

impl Batch {
    pub fn new(context: &Context, scratch: &Scratch) -> Self {
        Self { filling: Filling::new(context, scratch), cascades: Vec::new() }
    }

    pub fn write(&mut self, context: &Context, field: &WaveField, state: &WaveState, parts: &[&Part]) {
        let cascades: Vec<usize> = parts.iter().map(|part| part.system.cascade.into()).collect();
        if cascades != self.cascades {
            self.filling.write_phases(context, field, &cascades);
        }
        let table = scatter(field, &cascades, |slot| state.amplitudes(cascades[slot], &parts[slot].shares));
        self.filling.write_amplitudes(context, &table);
        self.cascades = cascades;
    }

    /// `layers` are those of its first part.
    pub fn evolution(&self, whole: &Evolution, layers: UVec2) -> Evolution {
        let (count, tile_m) =
            (self.cascades.len() as u32, |slot: usize| TILE_M[self.cascades.get(slot).copied().unwrap_or(0)]);
        Evolution {
            tile_m: std::array::from_fn(|slot| Vec4::splat(tile_m(slot) as f32)),
            layers,
            first_cascade: 0,
            sloping: count,
            displacing: count,
            ..*whole
        }
    }
}
