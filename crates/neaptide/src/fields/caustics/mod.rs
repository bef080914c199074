//! Tiles of the sunlight that three of the cascades focus.

use glam::Vec4;
use neaptide_sim::internal::CascadeState;
use wgpu::{BufferUsages, CommandEncoder, TextureUsages, TextureView, TextureViewDimension::D2Array};

use super::Shading;
use super::waves::typical_wavenumber;
use crate::gpu::shaders::{CAUSTIC_CASCADES, FIELDS_CAUSTICS_SPLAT, FIRST_CAUSTIC_CASCADE, PHOTONS, SplatGroup};
use crate::gpu::{self, Bound, Context, Kernel, Uniform};

const LABEL: &str = "water caustics";
/// A small slope turns a ray of sunlight by this share of itself: 1 - 1 / 1.333.
const BENDING: f32 = 0.25;
/// The crests that focus light first are this much more curved than the cascade's typical wave.
const SHARPEST: f32 = 1.15;
const MAX_FOCAL_DEPTH_M: f32 = 1e4;
/// Tiles that no view has asked for in so many updates are freed.
const IDLE_UPDATES: u32 = 240;
const WORD: u64 = size_of::<u32>() as u64;

pub(super) static SPLAT: Kernel = Kernel { shader: &FIELDS_CAUSTICS_SPLAT, entry_point: "splat" };
pub(super) static GATHER: Kernel = Kernel { shader: &FIELDS_CAUSTICS_SPLAT, entry_point: "gather" };

/// The depth in metres at which a cascade, its slopes scaled by `gain`, brings sunlight to a focus.
pub(super) fn focal_depth(cascade: &CascadeState, gain: f32) -> f32 {
    let curvature = SHARPEST * gain * cascade.slope_variance.sqrt() * typical_wavenumber(cascade);
    (1.0 / (BENDING * curvature)).min(MAX_FOCAL_DEPTH_M)
}

#[derive(Default)]
pub(crate) struct Caustics(Vec<Tiles>);

/// A word on the GPU that is 1 if caustics can be seen, and 0 if not: its buffer and its offset.
pub(crate) type Gate<'a> = (&'a wgpu::Buffer, u64);

struct Tiles {
    view: TextureView,
    /// The waves that they are for, and the group that makes them.
    source: Option<(TextureView, wgpu::BindGroup)>,
    idle_updates: u32,
    deflections: Uniform,
    group: Bound<SplatGroup>,
    counts: gpu::Buffer,
    /// The layers that are still to be made, and then a gate that is always open.
    progress: gpu::Buffer,
    /// The workgroups of the two kernels.
    dispatches: gpu::Buffer,
    _texture: gpu::Texture,
}

impl Caustics {
    pub(super) fn age(&mut self) {
        self.0.retain_mut(|tiles| {
            tiles.idle_updates += 1;
            tiles.idle_updates < IDLE_UPDATES
        });
    }

    /// Finds room for the caustics of some waves. `side` is a power of two. `None` if they focus no light.
    pub(super) fn prepare(
        &mut self,
        context: &Context,
        waves: &TextureView,
        shading: &Shading,
        side: u32,
    ) -> Option<TextureView> {
        let indices: [_; CAUSTIC_CASCADES as usize] =
            std::array::from_fn(|layer| FIRST_CAUSTIC_CASCADE as usize + layer);
        let cascades = indices.map(|index| (shading.gains[index], shading.cascades[index]));
        if cascades.iter().all(|(_, it)| it.focal_depth == MAX_FOCAL_DEPTH_M) {
            return None;
        }
        let fits = |it: &Tiles| it.view.texture().width() == side;
        let own = self.0.iter().position(|it| fits(it) && it.source.as_ref().is_some_and(|(known, _)| known == waves));
        let place = own.or_else(|| self.0.iter().position(|it| it.idle_updates > 1 && fits(it))).unwrap_or_else(|| {
            self.0.retain(|it| it.idle_updates <= 1);
            self.0.push(Tiles::new(context, side));
            self.0.len() - 1
        });
        let tiles = &mut self.0[place];
        if std::mem::take(&mut tiles.idle_updates) > 0 {
            let deflections = cascades.map(|(gain, it)| {
                Vec4::new(BENDING * gain * it.focal_depth * it.tiles_per_m, it.layers.y as f32, 0.0, 0.0)
            });
            context.queue.write_buffer(&tiles.progress, 0, bytemuck::bytes_of(&[CAUSTIC_CASCADES, 1]));
            let group = SplatGroup {
                deflections: tiles.deflections.write(context, LABEL, &deflections),
                counts: wgpu::Buffer::clone(&tiles.counts),
                waves: waves.clone(),
                repeating: context.stand_ins.repeating.clone(),
                output: tiles.view.clone(),
                layers_left: wgpu::Buffer::clone(&tiles.progress),
            };
            tiles.source = Some((waves.clone(), tiles.group.get(context, group)));
        }
        Some(tiles.view.clone())
    }

    /// Fills prepared tiles, unless this update has filled them or the gate is shut. Only the GPU knows either.
    pub fn record(&self, context: &Context, encoder: &mut CommandEncoder, view: &TextureView, gate: Option<Gate>) {
        let Some(tiles) = self.0.iter().find(|it| it.view == *view) else { return };
        let Some((_, group)) = &tiles.source else { return };
        let (gate, offset) = gate.unwrap_or((&tiles.progress, WORD));
        let kernels = [(&SPLAT, 0), (&GATHER, 3 * WORD)];
        for (_, start) in kernels {
            encoder.copy_buffer_to_buffer(gate, offset, &tiles.dispatches, start, WORD);
            encoder.copy_buffer_to_buffer(&tiles.progress, 0, &tiles.dispatches, start + 2 * WORD, WORD);
        }
        let mut pass = context.compute_pass(encoder, LABEL);
        pass.set_bind_group(0, group, &[]);
        for (kernel, start) in kernels {
            context.set_kernel(&mut pass, kernel);
            pass.dispatch_workgroups_indirect(&tiles.dispatches, start);
        }
    }
}

impl Tiles {
    fn new(Context { device, queue, .. }: &Context, side: u32) -> Self {
        let size = [side, side, CAUSTIC_CASCADES];
        let texture = gpu::texture(device, LABEL, size, 1, gpu::HDR, TextureUsages::STORAGE_BINDING);
        let counts = (side * side * CAUSTIC_CASCADES) as usize * size_of::<[u32; 2]>();
        let dispatches = [PHOTONS * side, side].map(|threads| [0, (threads / 8).pow(2), 0]);
        Self {
            view: gpu::view(&texture, D2Array, None),
            source: None,
            idle_updates: 1,
            deflections: Uniform::default(),
            group: Bound::default(),
            counts: gpu::buffer(device, LABEL, counts, BufferUsages::STORAGE),
            progress: gpu::buffer(device, LABEL, 2 * WORD as usize, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            dispatches: gpu::filled(device, queue, LABEL, &dispatches, BufferUsages::INDIRECT),
            _texture: texture,
        }
    }
}
