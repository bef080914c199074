//! The GPU's copy of the waves: the modes of `neaptide-sim`, evolved and transformed into textures.

mod textures;
mod transform;

pub(crate) use textures::WaveTextures;
pub(crate) use transform::Transform;
pub(super) use {
    textures::MIP,
    transform::{COLUMNS, EVOLVE, ROWS},
};

use std::ops::Range;
use std::sync::Arc;

use neaptide_sim::internal::{CascadeState, WaveField, WaveState, clock};
use wgpu::CommandEncoder;

use crate::gpu::{Context, Pool};
use crate::plan::{Body, Snapshot};
use textures::SeaState;
use transform::Scratch;

/// The textures of the sea states in use.
pub(crate) struct Waves {
    pub(crate) states: Pool<Shared, SeaState>,
    scratch: Option<Scratch>,
    /// Whether the host wants motion vectors.
    keeps_past: bool,
}

/// Bodies with the same waves share one field.
pub(crate) struct Shared(Arc<WaveField>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Waves {
    pub(super) fn new(keeps_past: bool) -> Self {
        Self { states: Pool::default(), scratch: None, keeps_past }
    }

    /// For motion vectors.
    pub fn keep_past(&mut self) {
        if !std::mem::replace(&mut self.keeps_past, true) {
            self.states = Pool::default();
        }
    }

    /// Records the waves that were drawn after the last update. Any others wait for the first draw that sees them.
    pub(super) fn update(&mut self, context: &Context, encoder: &mut CommandEncoder, world: &Snapshot) {
        self.states.age(|Shared(field), idle, state| {
            let is_kept = world.layout.fields.iter().any(|it| Arc::ptr_eq(it, field));
            state.expire();
            if is_kept && idle == 1 {
                state.record(context, encoder, field, world.time);
            }
            is_kept
        });
    }

    /// Records a body's waves, unless this update has.
    pub fn get(&mut self, context: &Context, encoder: &mut CommandEncoder, body: &Body, time: f64) -> WaveTextures {
        let (field, scratch) = (body.entry.body.waves(), self.scratch.get_or_insert_with(|| Scratch::new(context)));
        let state = self.states.get(Shared(field.clone()), || SeaState::new(context, field, scratch, self.keeps_past));
        state.record(context, encoder, field, time);
        state.textures.clone()
    }
}

/// The cascades that have waves and move the mesh. All after them are ripples.
pub(crate) fn solid_cascades(state: &WaveState) -> Range<u32> {
    let first = state.cascades.iter().take_while(|it| it.variance == 0.0).count() as u32;
    first..state.cascades.iter().rposition(|it| it.solid > 0.0).map_or(first, |last| last as u32 + 1)
}

pub(crate) fn gpu_clock(time: f64) -> u32 {
    (clock(time) >> 32) as u32
}

/// The root mean square wavenumber of a cascade's waves, in rad/m.
pub(crate) fn typical_wavenumber(cascade: &CascadeState) -> f32 {
    (cascade.slope_variance / cascade.variance.max(1e-30)).sqrt()
}
