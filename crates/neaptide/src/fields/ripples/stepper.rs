//! One level's buffers, and the kernels that step and show it.

use bytemuck::cast_slice;
use glam::Vec4;
use wgpu::{BufferUsages, ComputePass, TextureFormat, TextureUsages, TextureView};

use super::LABEL;
use crate::gpu::shaders::{
    BASIN_CELLS, FIELDS_RIPPLES_SOLVE, PlacedBump, RIPPLE_LAYERS, RIPPLE_SIDE, Showing, SolveGroup, Stepping,
};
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
    /// As in `solve.wesl`: the state, the top layer and the basin; the layers and the inflows; the starts and the bumps.
    textures: [(TextureView, gpu::Texture); 3],
    fields: [gpu::Buffer; 2],
    inputs: [Growing; 2],
    stepping: Uniform,
    written_stepping: Option<wgpu::Buffer>,
    showing: Uniform,
    /// One reads the state, and the other writes it.
    groups: Bound<SolveGroup, 2>,
    /// Those that this frame must take.
    steps: usize,
}

impl Stepper {
    pub fn new(Context { device, .. }: &Context) -> Self {
        let textures = [RIPPLE_SIDE, RIPPLE_SIDE, RIPPLE_SIDE / BASIN_CELLS].map(|side| {
            let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_DST;
            let texture = gpu::texture(device, LABEL, [side, side, 1], 1, TextureFormat::Rgba32Float, usage);
            (texture.create_view(&Default::default()), texture)
        });
        let cells = (RIPPLE_SIDE * RIPPLE_SIDE / 3) as usize;
        let fields = [8 * cells, 4 * cells].map(|size| gpu::buffer(device, LABEL, size, BufferUsages::STORAGE));
        let (inputs, stepping, written_stepping, showing, groups) = Default::default();
        Self { textures, fields, inputs, stepping, written_stepping, showing, groups, steps: 0 }
    }

    /// Takes what the next steps read.
    pub fn write(
        &mut self,
        context: &Context,
        (steps, stepping): (usize, &Stepping),
        basin: &[Vec4],
        (starts, bumps): &(Vec<u32>, Vec<PlacedBump>),
    ) {
        let (Context { device, queue, .. }, texture) = (context, &self.textures[2].1);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(16 * texture.width()), ..Default::default() };
        queue.write_texture(texture.as_image_copy(), cast_slice(basin), layout, texture.size());
        for (buffer, bytes) in self.inputs.iter_mut().zip([cast_slice::<_, u8>(starts), cast_slice(bumps)]) {
            buffer.write(device, queue, LABEL, bytes, BufferUsages::STORAGE);
        }
        queue.write_buffer(&self.fields[1], 0, &[0; 4]);
        (self.steps, self.written_stepping) = (steps, Some(self.stepping.write(context, LABEL, stepping)));
    }

    /// Takes those steps, and shows them over what a coarser level has shown. It returns the sum.
    pub fn record(
        &mut self,
        context: &Context,
        pass: &mut ComputePass,
        showing: &Showing,
        target: &TextureView,
        coarser: Option<TextureView>,
    ) -> Option<TextureView> {
        let ([state, top, basin], showing) = (&self.textures, self.showing.write(context, LABEL, showing));
        let mut group = |from: &TextureView, to: &TextureView| {
            let group = SolveGroup {
                stepping: self.written_stepping.clone()?,
                showing: showing.clone(),
                basin: basin.0.clone(),
                starts: self.inputs[0].get()?.clone(),
                bumps: self.inputs[1].get()?.clone(),
                surface: from.clone(),
                next_surface: to.clone(),
                layers: self.fields[0].clone(),
                inflows: self.fields[1].clone(),
                shown: target.clone(),
                coarser: coarser.as_ref().unwrap_or(&context.stand_ins.black).clone(),
            };
            Some(self.groups.get(context, group))
        };
        let (from_state, to_state) = (group(&state.0, &top.0)?, group(&top.0, &state.0)?);
        let mut run = |kernel: &'static Kernel, group: &wgpu::BindGroup, layers: &mut dyn Iterator<Item = u32>| {
            pass.set_bind_group(0, group, &[]);
            context.set_kernel(pass, kernel);
            layers.for_each(|layer| pass.dispatch_workgroups(RIPPLE_SIDE >> layer >> 3, RIPPLE_SIDE >> layer >> 3, 1));
        };
        for _ in 0..std::mem::take(&mut self.steps) {
            run(&PUSH, &from_state, &mut (0..1));
            run(&SINK, &to_state, &mut (1..RIPPLE_LAYERS));
            run(&GATHER, &to_state, &mut (1..RIPPLE_LAYERS).rev());
            run(&LIFT, &to_state, &mut (0..1));
        }
        run(&SHOW, &from_state, &mut (0..1));
        Some(top.0.clone())
    }
}
