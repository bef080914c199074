//! The foam that one view has seen one body's crests leave, in nested textures round the camera.
//!
//! The waves are a function of time, so foam that was never seen being made is made on the spot, by running the
//! last few seconds again. A first frame, a jump in time and a slow frame all show the sea as it would have been.

use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec4, Vec3Swizzles, Vec4, Vec4Swizzles};
use neaptide_sim::internal::{CASCADES, WaveField};
use wgpu::{BindingResource as Resource, BufferUsages, TextureUsages, TextureView, TextureViewDimension::D2Array};

use super::Breaking;
use crate::gpu::{self, Cached, Kernel, wgsl};
use crate::surface::{BodyInputs, Shading};
use crate::view::Visible;
use crate::waves::{Cascade, gpu_clock};
use crate::{Camera, Water};

/// Each level is three times as wide as the one before.
pub(crate) const LEVELS: usize = 4;
/// The finest is at least these shares of the peak wavelength and of the camera's height across, and this many metres.
const WIDTH_OVER_WAVELENGTH: f64 = 0.4;
const WIDTH_OVER_HEIGHT: f64 = 1.2;
const LEAST_WIDTH_M: f64 = 8.0;
/// A level's middle lies this share of its width ahead of the camera.
const LOOK_AHEAD: f64 = 0.3;
/// Steps are at least this far apart, in seconds: just under a thirtieth.
const SHORTEST_STEP_S: f64 = 0.033;
/// So many lifetimes are run again, in so many steps.
const REMEMBERED_LIFETIMES: f64 = 2.5;
const MAX_STEPS: f64 = 40.0;
/// One transform has eight real fields, so it serves this many steps of the past.
const BATCH: f64 = 8.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Step {
    pub cascades: [Cascade; CASCADES],
    pub levels: [Vec4; LEVELS],
    pub old_levels: [Vec4; LEVELS],
    pub threshold: f32,
    pub kept: f32,
    pub seconds: f32,
    pub clock: u32,
    pub stride: u32,
    pub padding: [u32; 3],
}

#[derive(Default)]
pub(crate) struct Whitecaps {
    textures: Cached<(u32, TextureView), Textures>,
    steps: gpu::Growing,
    /// Which of the two textures holds the last step.
    current: usize,
    /// For each level: its middle as x, z in the world, and its width and texel in metres.
    levels: [DVec4; LEVELS],
    time: f64,
    /// What the foam was made from: the waves, and the body's `whitecaps`.
    source: (Weak<WaveField>, f64),
}

struct Textures {
    views: [TextureView; 2],
    /// Each writes the texture of the same index.
    groups: [wgpu::BindGroup; 2],
    uniform: gpu::Buffer,
    _textures: [gpu::Texture; 2],
}

impl Whitecaps {
    pub fn kernel(device: &wgpu::Device) -> Kernel {
        Kernel::new(device, &gpu::shader(device, "water whitecaps", wgsl!("foam_step")), "advance")
    }

    /// The levels, for positions measured from `eye`.
    pub fn levels(&self, eye: DVec2) -> [Vec4; LEVELS] {
        around(&self.levels, eye)
    }

    /// Seconds from the last step to `time`.
    pub fn lag(&self, time: f64) -> f32 {
        (time - self.time) as f32
    }

    /// Brings the foam up to the water's time. Returns its texture, and which of two that is.
    pub fn record(
        &mut self,
        water: &Water,
        encoder: &mut wgpu::CommandEncoder,
        &BodyInputs { camera, quality, entry, body, visible, .. }: &BodyInputs,
        &Shading { ref breaking, cascades, .. }: &Shading,
    ) -> (TextureView, usize) {
        let side = quality.whitecap_side(camera.size.y);
        let Water { device, queue, time, .. } = water;
        let (waves, eye) = (water.field(entry), camera.eye().xz());
        let levels = place(camera, visible, breaking, side);
        let source = (Arc::downgrade(&waves.field), body.settings().whitecaps.unwrap_or(1.0));
        let mut remembers = self.source.0.ptr_eq(&source.0) && self.source.1 == source.1;
        let textures = self.textures.get((side, waves.view.clone()), |(side, waves)| {
            remembers = false;
            Textures::new(water, *side, waves)
        });
        let memory = REMEMBERED_LIFETIMES * f64::from(breaking.lifetime);
        remembers &= (0.0..=memory).contains(&(time - self.time))
            && levels[0].xy().distance(self.levels[0].xy()) < levels[0].z
            && (0.5..=2.0).contains(&(levels[0].z / self.levels[0].z));
        let elapsed = if remembers { time - self.time } else { memory };
        let has_moved = levels[0].distance(self.levels[0]) > 0.02 * levels[0].z;
        if remembers && elapsed < SHORTEST_STEP_S && !has_moved {
            return (textures.views[self.current].clone(), self.current);
        }

        let wanted = elapsed / memory * MAX_STEPS;
        let (batches, batch) = if wanted > 1.0 { ((wanted / BATCH).ceil(), BATCH) } else { (1.0, 1.0) };
        let (catches_up, seconds) = (batch > 1.0, elapsed / (batches * batch));
        let step = Step {
            cascades,
            levels: around(&levels, eye),
            old_levels: around(&levels, eye),
            threshold: breaking.threshold,
            kept: (-seconds as f32 / breaking.lifetime).exp(),
            seconds: seconds as f32,
            clock: gpu_clock(*time),
            stride: 0,
            padding: [0; 3],
        };
        let stride = if catches_up { gpu_clock(seconds).max(1) } else { 0 };
        // The last entry only puts the waves back as they were.
        let mut steps = vec![step; batches as usize + 1];
        for (later, step) in steps.iter_mut().rev().skip(1).enumerate() {
            (step.clock, step.stride) = (gpu_clock(time - later as f64 * batch * seconds), stride);
        }
        steps[0].old_levels = if remembers { around(&self.levels, eye) } else { [Vec4::ZERO; LEVELS] };

        let staged = self.steps.write(device, queue, "water whitecap steps", &steps, BufferUsages::COPY_SRC);
        let breaking_cascades = breaking.weights.iter().rposition(|weight| *weight > 0.0).map_or(0, |last| last + 1);
        let (size, batches) = (size_of::<Step>() as u64, batches as u64);
        for index in 0..batches + u64::from(catches_up) {
            encoder.copy_buffer_to_buffer(staged, index * size, &textures.uniform, 0, size);
            waves.set_clock(encoder, staged, index * size + std::mem::offset_of!(Step, clock) as u64);
            let mut pass = gpu::compute_pass(encoder, "water whitecaps", &water.timer);
            if catches_up {
                water.waves.transform(&mut pass, waves, breaking_cascades as u32 - waves.first_cascade());
            }
            if index < batches {
                self.current = 1 - self.current;
                let groups = [side / 8, side / 8, LEVELS as u32];
                water.whitecaps.dispatch(&mut pass, &textures.groups[self.current], groups);
            }
        }
        (self.levels, self.time, self.source) = (levels, *time, source);
        (textures.views[self.current].clone(), self.current)
    }
}

impl Textures {
    fn new(water: &Water, side: u32, waves: &TextureView) -> Self {
        let (device, label) = (&water.device, "water whitecaps");
        let size = [side, side, LEVELS as u32];
        let textures = [(); 2].map(|()| gpu::texture(device, label, size, 1, gpu::HDR, TextureUsages::STORAGE_BINDING));
        let views = textures.each_ref().map(|texture| gpu::view(texture, D2Array, None));
        let uniform = gpu::buffer(device, label, size_of::<Step>(), BufferUsages::UNIFORM);
        let groups = [0, 1].map(|written| {
            let resources = [
                uniform.as_entire_binding(),
                Resource::TextureView(waves),
                Resource::Sampler(water.surface.repeating()),
                Resource::TextureView(&views[1 - written]),
                Resource::TextureView(&views[written]),
            ];
            water.whitecaps.bind(device, label, (0..).zip(resources))
        });
        Self { views, groups, uniform, _textures: textures }
    }
}

/// Levels move by whole texels, so that foam is copied from step to step and never blurred.
fn place(camera: &Camera, visible: &Visible, breaking: &Breaking, side: u32) -> [DVec4; LEVELS] {
    let wanted = (WIDTH_OVER_WAVELENGTH * f64::from(breaking.peak_wavelength))
        .max(WIDTH_OVER_HEIGHT * visible.clipmap.least_distance)
        .max(LEAST_WIDTH_M);
    let focus = camera.eye().xz() + visible.clipmap.focus;
    std::array::from_fn(|level| {
        let width = wanted.log2().ceil().exp2() * 3f64.powi(level as i32);
        let texel = width / f64::from(side);
        (((focus + camera.ahead() * LOOK_AHEAD * width) / texel).round() * texel).extend(width).extend(texel)
    })
}

fn around(levels: &[DVec4; LEVELS], eye: DVec2) -> [Vec4; LEVELS] {
    levels.map(|level| (level - eye.extend(0.0).extend(0.0)).as_vec4())
}
