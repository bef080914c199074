//! Reads the displaced surface back, to hold the picture against the CPU's answers.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use wgpu::{BindingResource, BufferUsages};

use super::FieldTextures;
use crate::Error;
use crate::gpu::{self, Kernel, wgsl};

/// Keeps a call's buffers within WebGPU's default limits.
const MAX_POINTS: usize = 1 << 18;

/// What [`Water::probe`](crate::Water::probe) finds at one x, z. Lengths are in metres.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct ProbedPoint {
    /// How far the water that rests at the point has moved.
    pub displacement: [f32; 3],
    /// Of the surface at the point, above the body's level.
    pub height: f32,
    /// Of the surface at the point.
    pub normal: [f32; 3],
    padding: f32,
    /// From the point to where the water that is now there rests, along x and z.
    pub rest: [f32; 2],
    end_padding: [f32; 2],
}

impl FieldTextures {
    pub fn probe(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        points: &[DVec2],
    ) -> Result<wgpu::Buffer, Error> {
        if !(1..=MAX_POINTS).contains(&points.len()) {
            return Err(Error::Usage(format!("a probe takes 1 to {MAX_POINTS} points, not {}", points.len())));
        }
        let rungs: Vec<_> = points.iter().map(|point| self.rungs(*point)).collect();
        // These outlive the call, until the host submits, so they are plain buffers.
        let storage = |label, size: usize, usage| {
            let usage = BufferUsages::STORAGE | usage;
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size: size as u64,
                usage,
                mapped_at_creation: false,
            })
        };
        let inputs = storage("probe points", size_of_val(&rungs[..]), BufferUsages::COPY_DST);
        queue.write_buffer(&inputs, 0, bytemuck::cast_slice(&rungs));
        let results = storage("probe results", points.len() * size_of::<ProbedPoint>(), BufferUsages::COPY_SRC);
        let sampler = device.create_sampler(&gpu::linear("probe", wgpu::AddressMode::Repeat));
        let kernel = Kernel::new(device, &gpu::shader(device, "probe", wgsl!("waves_probe")), "probe");
        let resources = [
            inputs.as_entire_binding(),
            results.as_entire_binding(),
            BindingResource::TextureView(&self.view),
            BindingResource::Sampler(&sampler),
        ];
        let group = kernel.bind(device, "probe", (0..).zip(resources));
        kernel.dispatch(&mut gpu::compute_pass(encoder, "probe"), &group, [points.len().div_ceil(64) as u32, 1, 1]);
        Ok(results)
    }
}
