//! One sea state's modes and textures.

use bytemuck::Zeroable;
use glam::{UVec2, Vec4};
use neaptide_sim::internal::{CASCADES, MAX_ORBIT_RATIO, Part, TILE_M, WaveField, WaveState};
use wgpu::{CommandEncoder, TextureUsages, TextureView, TextureViewDimension::D2Array};

use super::filling::{Filling, MIPS, scatter};
use super::parts::{Batch, partial};
use super::transform::{Modes, Scratch};
use super::{Layers, gpu_clock, solid_cascades};
use crate::gpu::shaders::{CASCADE_TEXELS, Evolution};
use crate::gpu::{self, Context};

/// Any depth past this is deep for the longest tile.
const DEEP_M: f64 = 1e5;
const EVERY_CASCADE: [usize; CASCADES] = [0, 1, 2, 3, 4, 5, 6];

/// As `waves` and `past_waves` in `body.wesl`, and what they were made from.
#[derive(Clone)]
pub(crate) struct WaveTextures {
    pub view: TextureView,
    pub past: Option<TextureView>,
    pub modes: Modes,
    pub evolution: Evolution,
    pub layers: Layers,
}

pub(crate) struct SeaState {
    pub(super) textures: WaveTextures,
    /// The state whose amplitudes have been uploaded, and the number of its parts that were.
    uploaded: Option<(WaveState, usize)>,
    /// Whether it has been recorded for this update, and whether it was for the one before.
    is_current: bool,
    was_current: bool,
    whole: Filling,
    batches: Vec<Batch>,
    levels: [TextureView; MIPS],
    owned: (gpu::Texture, Option<gpu::Texture>),
}

/// The waves, and their past if it is kept.
fn allocate(context: &Context, layers: Layers, keeps_past: bool) -> (gpu::Texture, Option<gpu::Texture>) {
    let texture = |count: u32, usage| {
        let size = [CASCADE_TEXELS, CASCADE_TEXELS, count];
        gpu::texture(&context.device, "wave layers", size, MIPS as u32, gpu::HDR, usage)
    };
    (
        texture(layers.count(), TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC),
        keeps_past.then(|| texture(layers.displacements(), TextureUsages::COPY_DST)),
    )
}

fn levels_of(waves: &gpu::Texture) -> [TextureView; MIPS] {
    std::array::from_fn(|mip| gpu::view(waves, D2Array, Some(mip as u32)))
}

impl SeaState {
    pub(super) fn new(
        context: &Context,
        field: &WaveField,
        layers: Layers,
        scratch: &Scratch,
        keeps_past: bool,
    ) -> Self {
        let (waves, past) = allocate(context, layers, keeps_past);
        let whole = Filling::new(context, scratch);
        whole.write_phases(context, field, &EVERY_CASCADE);
        Self {
            textures: WaveTextures {
                view: gpu::view(&waves, D2Array, None),
                past: past.as_ref().map(|past| gpu::view(past, D2Array, None)),
                modes: whole.modes.clone(),
                evolution: Evolution::zeroed(),
                layers,
            },
            uploaded: None,
            is_current: false,
            was_current: false,
            whole,
            batches: (0..layers.parts.div_ceil(CASCADES as u32)).map(|_| Batch::new(context, scratch)).collect(),
            levels: levels_of(&waves),
            owned: (waves, past),
        }
    }

    /// Takes larger textures if it lacks any of these layers. Call it between updates.
    pub(super) fn make_room(&mut self, context: &Context, needed: Layers, scratch: &Scratch) {
        let layers = self.textures.layers.union(needed);
        if layers == self.textures.layers {
            return;
        }
        self.owned = allocate(context, layers, self.owned.1.is_some());
        let (waves, past) = &self.owned;
        self.textures.view = gpu::view(waves, D2Array, None);
        self.textures.past = past.as_ref().map(|past| gpu::view(past, D2Array, None));
        (self.textures.layers, self.levels, self.was_current) = (layers, levels_of(waves), false);
        self.batches.resize_with(layers.parts.div_ceil(CASCADES as u32) as usize, || Batch::new(context, scratch));
    }

    pub(super) fn expire(&mut self) {
        self.was_current = std::mem::take(&mut self.is_current);
    }

    /// Fills every mip of the cascades that have waves and of their `parts`, once in an update.
    pub(super) fn record(
        &mut self,
        (context, encoder): (&Context, &mut CommandEncoder),
        field: &WaveField,
        parts: &[Part],
        time: f64,
    ) {
        if std::mem::replace(&mut self.is_current, true) {
            return;
        }
        let parts: Vec<&Part> = partial(parts).collect();
        self.write(context, field, &parts, time);
        let WaveTextures { evolution, layers, .. } = &self.textures;
        if evolution.sloping == 0 {
            return;
        }
        if self.was_current {
            self.textures.remember(encoder);
        }
        let mut pass = context.compute_pass(encoder, "water waves");
        self.whole.record(context, &mut pass, evolution, &self.levels);
        for (batch, first) in self.batches.iter_mut().zip((0..parts.len() as u32).step_by(CASCADES)) {
            let evolution = batch.evolution(evolution, layers.of_part(first));
            batch.filling.record(context, &mut pass, &evolution, &self.levels);
        }
        drop(pass);
        // Waves that no one saw an update ago are taken to have stood still.
        if !self.was_current {
            self.textures.remember(encoder);
        }
    }

    fn write(&mut self, context: &Context, field: &WaveField, parts: &[&Part], time: f64) {
        let state = field.state(time);
        if self
            .uploaded
            .as_ref()
            .is_none_or(|(uploaded, count)| !state.same_amplitudes(uploaded) || *count != parts.len())
        {
            self.whole.write_amplitudes(context, &scatter(field, &EVERY_CASCADE, |index| state.amplitudes(index, &[])));
            for (batch, parts) in self.batches.iter_mut().zip(parts.chunks(CASCADES)) {
                batch.write(context, field, &state, parts);
            }
        }
        let solid = solid_cascades(&state);
        self.textures.evolution = Evolution {
            tile_m: TILE_M.map(|size| Vec4::splat(size as f32)),
            layers: self.textures.layers.of_cascade(solid.start),
            clock: gpu_clock(time),
            stride: 0,
            first_cascade: solid.start,
            sloping: CASCADES as u32 - solid.start,
            displacing: solid.end - solid.start,
            choppiness: state.choppiness,
            lean: state.lean,
            depth: field.depth().min(DEEP_M) as f32,
            max_orbit_ratio: MAX_ORBIT_RATIO as f32,
        };
        self.uploaded = Some((state, parts.len()));
    }
}

impl WaveTextures {
    /// For each part, the layers of its displacements and of its slopes.
    pub fn part_layers(&self, parts: &[Part]) -> impl Iterator<Item = UVec2> {
        let mut next = 0..;
        parts.iter().map(move |part| match (!part.shares.is_empty()).then(|| next.next()).flatten() {
            Some(number) => self.layers.of_part(number),
            None => self.layers.of_cascade(part.system.cascade.into()),
        })
    }

    /// Copies the displacements, if the host wants motion vectors.
    fn remember(&self, encoder: &mut CommandEncoder) {
        let Some(past) = &self.past else { return };
        for mip_level in 0..MIPS as u32 {
            let [from, to] =
                [&self.view, past].map(|it| wgpu::TexelCopyTextureInfo { mip_level, ..it.texture().as_image_copy() });
            let side = CASCADE_TEXELS >> mip_level;
            let size = wgpu::Extent3d { width: side, height: side, depth_or_array_layers: self.layers.displacements() };
            encoder.copy_texture_to_texture(from, to, size);
        }
    }
}
