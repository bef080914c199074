//! The dispatches that turn modes into the top mip of a texture. `fft.wesl` has the method.

use neaptide_sim::internal::{BAND_LIMIT, CASCADES};
use wgpu::{Buffer, BufferUsages, ComputePass, TextureView};

use crate::gpu::shaders::{self, CASCADE_TEXELS, Evolution, FIELDS_WAVES_FFT, MODES, TransformGroup};
use crate::gpu::{self, Bound, Context, Kernel, Uniform};

const _: () = assert!(MODES == 2 * BAND_LIMIT as u32 && shaders::CASCADES as usize == CASCADES);

pub(crate) static EVOLVE: Kernel = Kernel { shader: &FIELDS_WAVES_FFT, entry_point: "evolve_modes" };
pub(crate) static ROWS: Kernel = Kernel { shader: &FIELDS_WAVES_FFT, entry_point: "transform_rows" };
pub(crate) static COLUMNS: Kernel = Kernel { shader: &FIELDS_WAVES_FFT, entry_point: "transform_columns" };

/// The fields before the FFT, and between its two passes. All transforms use them in turn.
pub(super) struct Scratch([gpu::Buffer; 2]);

/// The buffers of a sea state's transforms.
#[derive(Clone)]
pub(crate) struct Modes {
    amplitudes: Buffer,
    phases: Buffer,
    scratch: [Buffer; 2],
}

/// It can be recorded once in a submission.
#[derive(Default)]
pub(crate) struct Transform {
    uniform: Uniform,
    groups: Bound<TransformGroup, 2>,
}

impl Scratch {
    pub fn new(context: &Context) -> Self {
        Self([MODES, CASCADE_TEXELS].map(|width| {
            let size = 2 * CASCADES * (MODES * width) as usize * size_of::<[f32; 4]>();
            gpu::buffer(&context.device, "wave transform", size, BufferUsages::STORAGE)
        }))
    }

    pub fn with(&self, phases: &Buffer, amplitudes: &Buffer) -> Modes {
        let scratch = self.0.each_ref().map(|buffer| Buffer::clone(buffer));
        Modes { amplitudes: amplitudes.clone(), phases: phases.clone(), scratch }
    }
}

impl Transform {
    /// Returns the buffer that holds `evolution`.
    pub fn record(
        &mut self,
        context: &Context,
        pass: &mut ComputePass,
        modes: &Modes,
        evolution: &Evolution,
        output: &TextureView,
    ) -> Buffer {
        let uniform = self.uniform.write(context, "wave evolution", evolution);
        let [into_first, into_second] = [0, 1].map(|written| {
            let group = TransformGroup {
                evolution: uniform.clone(),
                phases: modes.phases.clone(),
                amplitudes: modes.amplitudes.clone(),
                source: modes.scratch[1 - written].clone(),
                written: modes.scratch[written].clone(),
                output: output.clone(),
            };
            self.groups.get(context, group)
        });
        let fields = evolution.sloping + evolution.displacing;
        context.dispatch(pass, &EVOLVE, &into_first, [1, MODES, evolution.sloping]);
        // A workgroup has 16 by 4 threads, and a line of texels takes 16.
        context.dispatch(pass, &ROWS, &into_second, [1, MODES / 4, fields]);
        context.dispatch(pass, &COLUMNS, &into_first, [CASCADE_TEXELS / 16, 16 / 4, fields]);
        uniform
    }
}
