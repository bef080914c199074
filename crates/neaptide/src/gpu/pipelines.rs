//! Compiles each pipeline when it is first needed, or ahead of that.
//!
//! A first frame gets pipelines with just the features that it shows. General ones wait in a queue. A later frame takes
//! the leanest that has what it needs, so that nothing is compiled once the queue is empty.

use std::collections::VecDeque;
use std::ptr;

use wgpu::{BindGroupLayout, ComputePipeline, Device, RenderPipeline, ShaderModule};

use super::shaders::{LAYERS, MOTION, NORMALS};
use super::{GroupLayout, HostTargets, Kernel, Program, Raster, Shader};

/// A pipeline with more of these cannot stand in for one with fewer.
const EXACT: u32 = MOTION | NORMALS | LAYERS;

pub struct Pipelines {
    device: Device,
    host: HostTargets,
    groups: Vec<(&'static GroupLayout, BindGroupLayout)>,
    modules: Vec<(&'static Shader, (ShaderModule, wgpu::PipelineLayout))>,
    kernels: Vec<(&'static Kernel, ComputePipeline)>,
    rasters: Vec<(&'static Raster, u32, RenderPipeline)>,
    /// The general programs, and each set of targets besides colour and depth that they are compiled for.
    expected: Vec<Program>,
    outputs: Vec<u32>,
    /// Each has exactly the features that it will be built with.
    queue: VecDeque<Program>,
}

fn find<K, T: Clone>(known: &[(&'static K, T)], key: &'static K) -> Option<T> {
    known.iter().find(|(it, _)| ptr::eq(*it, key)).map(|(_, value)| value.clone())
}

impl Pipelines {
    pub(super) fn new(device: &Device, host: HostTargets) -> Self {
        Self {
            device: device.clone(),
            host,
            groups: Vec::new(),
            modules: Vec::new(),
            kernels: Vec::new(),
            rasters: Vec::new(),
            queue: VecDeque::new(),
            expected: Vec::new(),
            outputs: vec![host.motion.map_or(0, |_| MOTION) | host.normals.map_or(0, |_| NORMALS)],
        }
    }

    /// Queues those that are new.
    pub fn expect(&mut self, programs: impl IntoIterator<Item = Program>) {
        for program in programs {
            if !self.expected.contains(&program) {
                self.expected.push(program);
                self.queue.extend(self.outputs.iter().map(|outputs| program.writing(*outputs)));
            }
        }
    }

    /// Queues all that is expected for a frame's targets, unless an earlier frame or the format has had the same.
    pub fn expect_outputs(&mut self, outputs: u32) {
        if !self.outputs.contains(&outputs) {
            self.outputs.push(outputs);
            self.queue.extend(self.expected.iter().map(|program| program.writing(outputs)));
        }
    }

    /// Compiles one of the queue. Returns whether there was one.
    pub fn compile_next(&mut self) -> bool {
        while let Some(program) = self.queue.pop_front() {
            match program {
                _ if self.is_compiled(program) => continue,
                Program::Kernel(kernel) => drop(self.kernel(kernel)),
                Program::Raster(raster, features) => drop(self.compile(raster, features)),
            }
            return true;
        }
        false
    }

    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.kernels.len() + self.rasters.len()
    }

    fn is_compiled(&self, program: Program) -> bool {
        match program {
            Program::Kernel(kernel) => find(&self.kernels, kernel).is_some(),
            Program::Raster(raster, features) => {
                self.rasters.iter().any(|(it, built, _)| ptr::eq(*it, raster) && *built == features)
            }
        }
    }

    pub(super) fn raster(&mut self, raster: &'static Raster, needs: u32) -> RenderPipeline {
        let wanted = raster.variant(needs);
        let serves = |built: u32| built & wanted == wanted && built & EXACT == wanted & EXACT;
        let fitting = self.rasters.iter().filter(|(it, built, _)| ptr::eq(*it, raster) && serves(*built));
        let Some((_, built, pipeline)) = fitting.min_by_key(|(_, built, _)| built.count_ones()).cloned() else {
            return self.compile(raster, wanted);
        };
        let lean = Program::Raster(raster, wanted);
        if built != wanted && wanted & LAYERS == 0 && !self.queue.is_empty() && !self.queue.contains(&lean) {
            self.queue.push_back(lean);
        }
        pipeline
    }

    pub(super) fn kernel(&mut self, kernel: &'static Kernel) -> ComputePipeline {
        find(&self.kernels, kernel).unwrap_or_else(|| {
            let (module, layout) = self.module(kernel.shader);
            let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(&format!("water {}", kernel.entry_point)),
                layout: Some(&layout),
                module: &module,
                entry_point: Some(kernel.entry_point),
                compilation_options: Default::default(),
                cache: None,
            });
            self.kernels.push((kernel, pipeline.clone()));
            pipeline
        })
    }

    pub(super) fn group_layout(&mut self, group: &'static GroupLayout) -> BindGroupLayout {
        find(&self.groups, group).unwrap_or_else(|| {
            let descriptor = wgpu::BindGroupLayoutDescriptor { label: Some(group.label), entries: group.entries };
            let layout = self.device.create_bind_group_layout(&descriptor);
            self.groups.push((group, layout.clone()));
            layout
        })
    }

    fn module(&mut self, shader: &'static Shader) -> (ShaderModule, wgpu::PipelineLayout) {
        find(&self.modules, shader).unwrap_or_else(|| {
            let groups: Vec<_> = shader.groups.iter().map(|group| group.map(|it| self.group_layout(it))).collect();
            let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: Some(shader.label),
                bind_group_layouts: &groups.iter().map(Option::as_ref).collect::<Vec<_>>(),
                ..Default::default()
            });
            let made = (super::shader(&self.device, shader.label, &shader.source()), layout);
            self.modules.push((shader, made.clone()));
            made
        })
    }

    fn compile(&mut self, raster: &'static Raster, features: u32) -> RenderPipeline {
        let ((module, layout), [vertex, fragment]) = (self.module(raster.shader), raster.entry_points);
        let constants = [("FEATURES", f64::from(features))];
        let constants = &constants[..usize::from(raster.shader.is_varied)];
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let (buffers, depth_stencil) = (raster.instances.clone().map(Some), raster.depth_state(&self.host));
        let count = if depth_stencil.is_some() { self.host.sample_count } else { 1 };
        let pipeline = self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&format!("water {fragment}")),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(vertex),
                compilation_options: options(),
                buffers: buffers.as_slice(),
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(fragment),
                compilation_options: options(),
                targets: &raster.color_targets(&self.host, features),
            }),
            primitive: wgpu::PrimitiveState { cull_mode: raster.cull, ..Default::default() },
            depth_stencil,
            multisample: wgpu::MultisampleState { count, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        self.rasters.push((raster, features, pipeline.clone()));
        pipeline
    }
}
