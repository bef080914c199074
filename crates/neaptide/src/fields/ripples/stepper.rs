//! One level's buffers, and the kernels that step and show it.

use wgpu::{BufferUsages, ComputePass, TextureView};

use super::LABEL;
use crate::gpu::shaders::{FIELDS_RIPPLES_SOLVE, RIPPLE_LAYERS, RIPPLE_SIDE, Showing, SolveGroup, Stepping};
use crate::gpu::{self, Bound, Context, Growing, Kernel, Program, Uniform};

const fn kernel(entry_point: &'static str) -> Kernel {
    Kernel { shader: &FIELDS_RIPPLES_SOLVE, entry_point }
}

static PUSH: Kernel = kernel("push_ripples");
static SINK: Kernel = kernel("sink_ripples");
static GATHER: Kernel = kernel("gather_ripples");
static LIFT: Kernel = kernel("lift_ripples");
static SHOW: Kernel = kernel("show_ripples");
pub(crate) static PROGRAMS: [Program; 5] = [
    Program::Kernel(&PUSH),
    Program::Kernel(&SINK),
    Program::Kernel(&GATHER),
    Program::Kernel(&LIFT),
    Program::Kernel(&SHOW),
];

pub(super) struct Stepper {
    /// As in `solve.wesl`: the state, the layers and the inflows; then the basin, the starts and the bumps.
    fields: [gpu::Buffer; 3],
    inputs: [Growing; 3],
    stepping: Uniform,
    written_stepping: Option<wgpu::Buffer>,
    showing: Uniform,
    group: Bound<SolveGroup>,
    /// Those that this frame must take.
    steps: usize,
}

impl Stepper {
    pub fn new(context: &Context) -> Self {
        let cells = (RIPPLE_SIDE * RIPPLE_SIDE) as usize;
        let sizes = [32 * cells, 8 * (cells * 7 / 3), 4 * (cells * 4 / 3)];
        let (inputs, stepping, written_stepping, showing, group) = Default::default();
        let fields = sizes.map(|size| gpu::buffer(&context.device, LABEL, size, BufferUsages::STORAGE));
        Self { fields, inputs, stepping, written_stepping, showing, group, steps: 0 }
    }

    /// Takes what the next steps read.
    pub fn write(&mut self, context: &Context, steps: usize, stepping: &Stepping, inputs: [&[u8]; 3]) {
        for (buffer, bytes) in self.inputs.iter_mut().zip(inputs) {
            buffer.write(&context.device, &context.queue, LABEL, bytes, BufferUsages::STORAGE);
        }
        context.queue.write_buffer(&self.fields[2], 0, &[0; 4]);
        (self.steps, self.written_stepping) = (steps, Some(self.stepping.write(context, LABEL, stepping)));
    }

    /// Takes those steps, and shows them over the state of a coarser level. It returns its own.
    pub fn record(
        &mut self,
        context: &Context,
        pass: &mut ComputePass,
        showing: &Showing,
        target: &TextureView,
        coarser: Option<wgpu::Buffer>,
    ) -> Option<wgpu::Buffer> {
        let [basin, starts, bumps] = &self.inputs;
        let group = SolveGroup {
            stepping: self.written_stepping.clone()?,
            showing: self.showing.write(context, LABEL, showing),
            basin: basin.get()?.clone(),
            starts: starts.get()?.clone(),
            bumps: bumps.get()?.clone(),
            state: self.fields[0].clone(),
            layers: self.fields[1].clone(),
            inflows: self.fields[2].clone(),
            shown: target.clone(),
            coarser: coarser.unwrap_or_else(|| context.stand_ins.zeros.clone()),
        };
        pass.set_bind_group(0, &self.group.get(context, group), &[]);
        let mut run = |kernel: &'static Kernel, layers: &mut dyn Iterator<Item = u32>| {
            context.set_kernel(pass, kernel);
            layers.for_each(|layer| pass.dispatch_workgroups(RIPPLE_SIDE >> layer >> 3, RIPPLE_SIDE >> layer >> 3, 1));
        };
        for _ in 0..std::mem::take(&mut self.steps) {
            run(&PUSH, &mut (0..1));
            run(&SINK, &mut (1..RIPPLE_LAYERS));
            run(&GATHER, &mut (1..RIPPLE_LAYERS).rev());
            run(&LIFT, &mut (0..1));
        }
        run(&SHOW, &mut (0..1));
        Some(self.fields[0].clone())
    }
}
