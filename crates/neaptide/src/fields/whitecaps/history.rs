//! Steps one set of whitecaps through time.

use std::sync::{Arc, Weak};

use bytemuck::Zeroable;
use glam::{Vec3Swizzles, Vec4Swizzles};
use neaptide_sim::internal::WaveField;
use wgpu::{CommandEncoder, TextureUsages, TextureView, TextureViewDimension::D2Array};

use super::{Foam, Inputs};
use crate::fields::Nest;
use crate::fields::waves::{Layers, Transform, gpu_clock};
use crate::gpu::shaders::{CASCADE_TEXELS, Evolution, FIELDS_WHITECAPS_STEP, Step, StepGroup};
use crate::gpu::{self, Bound, Context, Kernel, Uniform};

const LABEL: &str = "water whitecaps";
/// Steps are at least this far apart, in seconds: just under a thirtieth.
const SHORTEST_STEP_S: f64 = 0.033;
/// So many lifetimes are run again, in so many steps.
const REMEMBERED_LIFETIMES: f64 = 2.5;
const MAX_STEPS: f64 = 40.0;
/// One transform has eight real fields, so it serves this many steps of the past.
const BATCH: f64 = 8.0;
/// What runs the past again is freed after so many updates without that.
const REPLAY_UPDATES: u32 = 4;

pub(crate) static STEP: Kernel = Kernel { shader: &FIELDS_WHITECAPS_STEP, entry_point: "advance" };

pub(super) struct History {
    pub last: Option<Foam>,
    /// What it was made from: the waves, and the body's `whitecaps`.
    source: (Weak<WaveField>, f64),
    /// The first holds the last step.
    textures: [(TextureView, gpu::Texture); 2],
    present: Stepper,
    /// For each batch of the past.
    batches: Transient<Vec<(Transform, Stepper)>>,
}

/// It can be recorded once in a submission.
#[derive(Default)]
struct Stepper {
    uniform: Uniform,
    groups: Bound<StepGroup, 2>,
}

/// Something that is needed only while the past is run again, and the updates since it was.
pub(super) struct Transient<T>(Option<(T, u32)>);

/// The waves of a batch. Each batch reads them before the next is written, so all histories use one texture.
pub(super) type PastWaves = Transient<(TextureView, gpu::Texture)>;

impl<T> Default for Transient<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Transient<T> {
    fn get(&mut self, make: impl FnOnce() -> T) -> &mut T {
        let (value, idle_updates) = self.0.get_or_insert_with(|| (make(), 0));
        *idle_updates = 0;
        value
    }

    pub fn age(&mut self) {
        self.0.take_if(|(_, idle_updates)| {
            *idle_updates += 1;
            *idle_updates > REPLAY_UPDATES
        });
    }
}

fn texture(context: &Context, size: [u32; 3]) -> (TextureView, gpu::Texture) {
    let texture = gpu::texture(&context.device, LABEL, size, 1, gpu::HDR, TextureUsages::STORAGE_BINDING);
    (gpu::view(&texture, D2Array, None), texture)
}

impl History {
    pub fn new(context: &Context, side: u32) -> Self {
        let textures = [(); 2].map(|()| texture(context, [side, side, 4]));
        Self {
            last: None,
            source: Default::default(),
            textures,
            present: Stepper::default(),
            batches: Transient::default(),
        }
    }

    pub fn age(&mut self) {
        self.batches.age();
    }

    /// Makes `count` levels of `nest`, unless the last step will do.
    pub fn advance(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        inputs: &Inputs,
        nest: Nest<4>,
        count: u32,
        past_waves: &mut PastWaves,
    ) {
        let &Inputs { viewer, body, shading, waves, time, .. } = inputs;
        let (breaking, eye) = (&shading.breaking, viewer.camera.eye().xz());
        let source = (Arc::downgrade(body.entry.body.waves()), body.entry.body.settings().whitecaps.unwrap_or(1.0));
        let memory = REMEMBERED_LIFETIMES * f64::from(breaking.lifetime);
        let remembered = self.last.as_ref().filter(|last| {
            let (old, new) = (last.nest.0[0], nest.0[0]);
            let is_near = new.xy().distance(old.xy()) < new.z && (0.5..=2.0).contains(&(new.z / old.z));
            is_near
                && (0.0..=memory).contains(&(time - last.time))
                && self.source.0.ptr_eq(&source.0)
                && self.source.1 == source.1
        });
        let elapsed = remembered.map_or(memory, |last| time - last.time);
        if remembered.is_some_and(|last| elapsed < SHORTEST_STEP_S && nest.distance(&last.nest) <= 0.02) {
            return;
        }

        let wanted = elapsed / memory * MAX_STEPS;
        let batches = if wanted > 1.0 { (wanted / BATCH).ceil() } else { 0.0 };
        let seconds = elapsed / (batches * BATCH).max(1.0);
        let first_breaking = breaking.weights.iter().take_while(|weight| **weight == 0.0).count() as u32;
        let end_of_breaking =
            breaking.weights.iter().rposition(|weight| *weight > 0.0).map_or(0, |last| last as u32 + 1);
        let [end_of_exact, first_ripple] = shading.split();
        let mut step = Step {
            cascades: shading.cascades,
            levels: nest.matrix(eye),
            old_levels: remembered.map_or(nest, |last| last.nest).matrix(eye),
            old_count: remembered.map_or(0, |last| last.count),
            first_breaking,
            end_of_exact: end_of_exact.min(end_of_breaking),
            first_ripple: first_ripple.max(first_breaking),
            end_of_breaking,
            threshold: breaking.threshold,
            kept: (-seconds as f32 / breaking.lifetime).exp(),
            seconds: seconds as f32,
            is_batch: (batches > 0.0).into(),
            ..Step::zeroed()
        };
        let mut pass = context.compute_pass(encoder, LABEL);
        if batches == 0.0 {
            self.present.record(context, &mut pass, (&step, count), &waves.view, &mut self.textures);
        } else {
            let (past_waves, _) =
                past_waves.get(|| texture(context, [CASCADE_TEXELS, CASCADE_TEXELS, Layers::WHOLE.count()]));
            step.cascades = Layers::WHOLE.given_to(step.cascades);
            let recorders = self.batches.get(Vec::new);
            recorders.resize_with(recorders.len().max(batches as usize), Default::default);
            for (later, (transform, stepper)) in (0..batches as u32).rev().zip(recorders) {
                let evolution = Evolution {
                    clock: gpu_clock(time - f64::from(later) * BATCH * seconds),
                    stride: gpu_clock(seconds).max(1),
                    first_cascade: first_breaking,
                    layers: Layers::WHOLE.of_cascade(first_breaking),
                    sloping: end_of_breaking - first_breaking,
                    displacing: end_of_breaking - first_breaking,
                    ..waves.evolution
                };
                transform.record(context, &mut pass, &waves.modes, &evolution, past_waves);
                stepper.record(context, &mut pass, (&step, count), past_waves, &mut self.textures);
                (step.old_levels, step.old_count) = (step.levels, count);
            }
        }
        (self.last, self.source) = (Some(Foam { view: self.textures[0].0.clone(), nest, count, time }), source);
    }
}

impl Stepper {
    /// Reads the first of `textures`, writes the second, and swaps them.
    fn record(
        &mut self,
        context: &Context,
        pass: &mut wgpu::ComputePass,
        (step, count): (&Step, u32),
        waves: &TextureView,
        textures: &mut [(TextureView, gpu::Texture); 2],
    ) {
        let group = StepGroup {
            step: self.uniform.write(context, LABEL, step),
            waves: waves.clone(),
            repeating: context.stand_ins.repeating.clone(),
            old: textures[0].0.clone(),
            output: textures[1].0.clone(),
        };
        let across = textures[0].1.width() / 8;
        context.dispatch(pass, &STEP, &self.groups.get(context, group), [across, across, count]);
        textures.reverse();
    }
}
