//! The GPU's copy of the waves: the modes of `neaptide-sim`, evolved and transformed into textures.

mod filling;
mod layers;
mod parts;
mod textures;
mod transform;

pub(crate) use layers::Layers;
pub(crate) use textures::WaveTextures;
pub(crate) use transform::Transform;
pub(super) use {
    filling::MIP,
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
        let (fields, is_same) =
            (&world.still.layout.fields, |a: &Arc<WaveField>, b: &Arc<WaveField>| Arc::ptr_eq(a, b));
        // A body that has been given new weather keeps its textures.
        let mut known: Vec<_> = self.states.keys_mut().map(|Shared(field)| field.clone()).collect();
        for Shared(old) in self.states.keys_mut().filter(|Shared(old)| !fields.iter().any(|it| is_same(it, old))) {
            if let Some(heir) = fields.iter().find(|it| it.is_kin(old) && !known.iter().any(|other| is_same(it, other)))
            {
                *old = heir.clone();
                known.push(heir.clone());
            }
        }
        self.states.age(|Shared(field), idle, state| {
            let parts = world.parts(field);
            let is_kept = fields.iter().any(|it| is_same(it, field));
            state.expire();
            self.scratch
                .iter()
                .for_each(|scratch| state.make_room(context, Layers::needed(&field.state(world.time), parts), scratch));
            if is_kept && idle == 1 {
                state.record((context, encoder), field, parts, world.time);
            }
            is_kept
        });
    }

    /// Records a body's waves, unless this update has.
    pub fn get(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        body: &Body,
        world: &Snapshot,
    ) -> WaveTextures {
        let (field, scratch) = (body.entry.body.waves(), self.scratch.get_or_insert_with(|| Scratch::new(context)));
        let parts = world.parts(field);
        let new = || SeaState::new(context, field, Layers::needed(&body.waves, parts), scratch, self.keeps_past);
        let state = self.states.get(Shared(field.clone()), new);
        state.record((context, encoder), field, parts, world.time);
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
