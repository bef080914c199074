//! Compiles each pipeline when it is first needed, or ahead of that.
//!
//! A first frame gets pipelines with just the features that it shows. General ones wait in a queue. A later frame takes
//! the leanest that has what it needs, so that nothing is compiled once the queue is empty.

use std::collections::VecDeque;
use std::ptr;

use wgpu::{BindGroupLayout, ComputePipeline, Device, RenderPipeline, ShaderModule};

use super::shaders::LAYERS;
use super::{GroupLayout, HostTargets, Kernel, Program, Raster, Shader, Target};

/// A pipeline's features, and the host's targets if it draws into them.
type Variant = (u32, Option<HostTargets>);

pub struct Pipelines {
    device: Device,
    /// The WGSL of the hook that these are all built with, if any.
    pub hook: Option<String>,
    /// Those of the frame in hand.
    host: HostTargets,
    groups: Vec<(&'static GroupLayout, BindGroupLayout)>,
    modules: Vec<(&'static Shader, (ShaderModule, wgpu::PipelineLayout))>,
    kernels: Vec<(&'static Kernel, ComputePipeline)>,
    rasters: Vec<(&'static Raster, Variant, RenderPipeline)>,
    /// The general programs, and each set of targets that a frame has had.
    expected: Vec<Program>,
    hosts: Vec<HostTargets>,
    queue: VecDeque<(Program, HostTargets)>,
}

fn find<K, T: Clone>(known: &[(&'static K, T)], key: &'static K) -> Option<T> {
    known.iter().find(|(it, _)| ptr::eq(*it, key)).map(|(_, value)| value.clone())
}

impl Pipelines {
    pub fn new(device: &Device, host: HostTargets) -> Self {
        Self {
            device: device.clone(),
            hook: None,
            host,
            groups: Vec::new(),
            modules: Vec::new(),
            kernels: Vec::new(),
            rasters: Vec::new(),
            queue: VecDeque::new(),
            expected: Vec::new(),
            hosts: Vec::new(),
        }
    }

    /// Queues those that are new.
    pub fn expect(&mut self, programs: impl IntoIterator<Item = Program>) {
        for program in programs {
            if !self.expected.contains(&program) {
                self.expected.push(program);
                let hosts = if self.hosts.is_empty() { std::slice::from_ref(&self.host) } else { &self.hosts };
                self.queue.extend(hosts.iter().map(|host| (program, *host)));
            }
        }
    }

    /// Takes the targets of the frame in hand, and queues all that is expected for them if they are new. The first frame's
    /// take the place of those that the water was made for, unless they are only fewer.
    pub fn select(&mut self, host: HostTargets) {
        if self.hosts.is_empty() {
            let is_part = HostTargets { motion: self.host.motion, normals: self.host.normals, ..host } == self.host;
            if is_part { self.hosts.push(self.host) } else { self.queue.clear() }
        }
        if !self.hosts.contains(&host) {
            self.hosts.push(host);
            self.queue.extend(self.expected.iter().map(|program| (*program, host)));
        }
        self.host = host;
    }

    /// The targets of the frame in hand.
    pub fn host(&self) -> HostTargets {
        self.host
    }

    /// The general programs that draw with a shader, each with these features too.
    pub fn expected_of(&self, shader: &'static Shader, more: u32) -> Vec<Program> {
        let with_more = |program: &Program| match *program {
            Program::Raster(raster, own) if ptr::eq(raster.shader, shader) => Some(Program::Raster(raster, own | more)),
            _ => None,
        };
        self.expected.iter().filter_map(with_more).collect()
    }

    /// Compiles one of the queue. Returns whether there was one.
    pub fn compile_next(&mut self) -> bool {
        while let Some((program, host)) = self.queue.pop_front() {
            match program {
                Program::Kernel(kernel) if find(&self.kernels, kernel).is_none() => drop(self.kernel(kernel)),
                Program::Raster(raster, features) if self.is_wanted(raster, raster.variant(features, host)) => {
                    self.compile(raster, raster.variant(features, host));
                }
                _ => continue,
            }
            return true;
        }
        false
    }

    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.kernels.len() + self.rasters.len()
    }

    /// A prepass has no overlays.
    fn is_wanted(&self, raster: &'static Raster, variant: Variant) -> bool {
        let is_drawn =
            !matches!(raster.target, Target::Overlay(_)) || variant.1.is_some_and(|host| host.color.is_some());
        is_drawn && !self.rasters.iter().any(|(it, built, _)| ptr::eq(*it, raster) && *built == variant)
    }

    pub fn raster(&mut self, raster: &'static Raster, needs: u32) -> RenderPipeline {
        let (wanted, host) = raster.variant(needs, self.host);
        let serves =
            |(built, own): Variant| own == host && built & wanted == wanted && built & LAYERS == wanted & LAYERS;
        let fitting = self.rasters.iter().filter(|(it, built, _)| ptr::eq(*it, raster) && serves(*built));
        let Some((_, (built, _), pipeline)) = fitting.min_by_key(|(_, (built, _), _)| built.count_ones()).cloned()
        else {
            return self.compile(raster, (wanted, host));
        };
        let lean = (Program::Raster(raster, wanted), self.host);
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
            let module = match &self.hook {
                Some(hook) => super::shader(&self.device, shader.label, &super::splice::spliced(hook, shader)),
                None => shader.module(&self.device),
            };
            let made = (module, layout);
            self.modules.push((shader, made.clone()));
            made
        })
    }

    fn compile(&mut self, raster: &'static Raster, variant: Variant) -> RenderPipeline {
        let (features, host) = (variant.0, variant.1.unwrap_or(self.host));
        let ((module, layout), [vertex, fragment]) = (self.module(raster.shader), raster.entry_points);
        let constants = [("FEATURES", f64::from(features))];
        let constants = &constants[..usize::from(raster.shader.is_varied)];
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let (buffers, depth_stencil) = (raster.instances.clone().map(Some), raster.depth_state(&host));
        let count = if depth_stencil.is_some() { host.sample_count } else { 1 };
        let fragment = raster.multisampled.filter(|_| count > 1).unwrap_or(fragment);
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
                targets: &raster.color_targets(&host),
            }),
            primitive: wgpu::PrimitiveState { cull_mode: raster.cull, ..Default::default() },
            depth_stencil,
            multisample: wgpu::MultisampleState { count, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        self.rasters.push((raster, variant, pipeline.clone()));
        pipeline
    }
}
