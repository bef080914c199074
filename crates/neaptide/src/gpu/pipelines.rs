//! Compiles each pipeline when it is first needed, or ahead of that.
//!
//! A first frame gets pipelines with just the features that it shows. General ones wait in a queue, and are compiled in
//! the background. A later frame takes the leanest that has what it needs, and queues one that has no more than that.

use std::collections::VecDeque;
use std::ptr;

use wgpu::{BindGroupLayout, ComputePipeline, Device, RenderPipeline, ShaderModule};

use super::background::{self, Job};
use super::recipe::{Pipeline, Recipe};
use super::shaders::LAYERS;
use super::{GroupLayout, HostTargets, Kernel, Program, Raster, Shader, Target};

/// With so many, no more lean ones are queued.
const MOST_RASTERS: usize = 128;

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
    has_background: bool,
    under_way: Vec<(Job, Recipe)>,
    /// How often a caller has had to wait for a pipeline that it needed.
    #[cfg(test)]
    pub stalls: usize,
}

fn serves((built, own): Variant, (wanted, host): Variant) -> bool {
    own == host && built & wanted == wanted && built & LAYERS == wanted & LAYERS
}

/// What tells one pipeline from another.
fn identity(program: Program, host: HostTargets) -> (Program, Option<HostTargets>) {
    let Program::Raster(raster, needs) = program else { return (program, None) };
    let (features, host) = raster.variant(needs, host);
    (Program::Raster(raster, features), host)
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
            has_background: background::is_possible(device),
            under_way: Vec::new(),
            #[cfg(test)]
            stalls: 0,
        }
    }

    /// Queues those that are new.
    pub fn expect(&mut self, programs: impl IntoIterator<Item = Program>) {
        programs.into_iter().for_each(|program| self.expect_one(program));
    }

    fn expect_one(&mut self, program: Program) {
        if !self.expected.contains(&program) {
            self.expected.push(program);
            let hosts = if self.hosts.is_empty() { std::slice::from_ref(&self.host) } else { &self.hosts };
            hosts.iter().for_each(|host| self.queue.push_back((program, *host)));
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
            self.expected.iter().for_each(|program| self.queue.push_back((*program, host)));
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

    /// Keeps `most` of the queue under way, or compiles so many where there is no background. Returns whether it had any.
    pub fn advance(&mut self, most: usize) -> bool {
        while self.finish_one(&|job, _| job.is_done()) {}
        let mut begun = self.under_way.len();
        while begun < most
            && let Some((program, host)) = self.next()
        {
            begun += 1;
            let recipe = self.recipe(program, host);
            match self.has_background.then(|| Job::start(&recipe)).flatten() {
                Some(job) => self.under_way.push((job, recipe)),
                None => self.compile(program, host),
            }
        }
        begun > 0
    }

    /// The same, for a host that has nothing else to do.
    pub fn hurry(&mut self) -> bool {
        self.advance(background::MOST_JOBS)
    }

    /// Takes in the pipelines that are under way, waiting for them if need be.
    pub fn finish(&mut self) {
        while self.finish_one(&|_, _| true) {}
    }

    /// Returns whether there was such a one.
    fn finish_one(&mut self, is_it: &dyn Fn(&Job, &Recipe) -> bool) -> bool {
        let Some(place) = self.under_way.iter().position(|(job, recipe)| is_it(job, recipe)) else { return false };
        let (job, recipe) = self.under_way.remove(place);
        self.keep(&recipe, job.finish(&recipe));
        true
    }

    pub fn compile_all(&mut self) {
        self.finish();
        while let Some((program, host)) = self.next() {
            self.compile(program, host);
        }
    }

    fn next(&mut self) -> Option<(Program, HostTargets)> {
        loop {
            let (program, host) = self.queue.pop_front()?;
            let is_wanted = match program {
                Program::Kernel(kernel) => find(&self.kernels, kernel).is_none(),
                Program::Raster(raster, features) => self.is_wanted(raster, raster.variant(features, host)),
            };
            if is_wanted
                && !self.under_way.iter().any(|(_, it)| identity(it.program, it.host) == identity(program, host))
            {
                return Some((program, host));
            }
        }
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
        let wanted = raster.variant(needs, self.host);
        let lean = (Program::Raster(raster, wanted.0), self.host);
        let fitting = self.rasters.iter().filter(|(it, built, _)| ptr::eq(*it, raster) && serves(*built, wanted));
        let Some((_, built, pipeline)) = fitting.min_by_key(|(_, (built, _), _)| built.count_ones()).cloned() else {
            self.compile(lean.0, lean.1);
            return self.raster(raster, needs);
        };
        // With no background, each would stall a frame, which is borne only while the general ones still do.
        let is_affordable =
            if self.has_background { self.rasters.len() < MOST_RASTERS } else { !self.queue.is_empty() };
        if built != wanted && wanted.0 & LAYERS == 0 && is_affordable && !self.queue.contains(&lean) {
            self.queue.push_back(lean);
        }
        pipeline
    }

    pub(super) fn kernel(&mut self, kernel: &'static Kernel) -> ComputePipeline {
        find(&self.kernels, kernel).unwrap_or_else(|| {
            self.compile(Program::Kernel(kernel), self.host);
            self.kernel(kernel)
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

    fn recipe(&mut self, program: Program, host: HostTargets) -> Recipe {
        let (module, layout) = self.module(match program {
            Program::Kernel(kernel) => kernel.shader,
            Program::Raster(raster, _) => raster.shader,
        });
        Recipe { device: self.device.clone(), module, layout, program: identity(program, host).0, host }
    }

    /// Holds up the caller, for a pipeline that is under way if one will do.
    fn compile(&mut self, program: Program, host: HostTargets) {
        #[cfg(test)]
        {
            self.stalls += 1;
        }
        let will_do = |_: &Job, it: &Recipe| match (it.program, program) {
            (Program::Raster(own, built), Program::Raster(raster, needs)) if ptr::eq(own, raster) => {
                serves(raster.variant(built, it.host), raster.variant(needs, host))
            }
            _ => it.program == program,
        };
        if !self.finish_one(&will_do) {
            let recipe = self.recipe(program, host);
            self.keep(&recipe, recipe.make());
        }
    }

    fn keep(&mut self, recipe: &Recipe, pipeline: Pipeline) {
        match (recipe.program, pipeline) {
            (Program::Kernel(kernel), Pipeline::Compute(pipeline)) => self.kernels.push((kernel, pipeline)),
            (Program::Raster(raster, features), Pipeline::Render(pipeline)) => {
                self.rasters.push((raster, raster.variant(features, recipe.host), pipeline));
            }
            _ => unreachable!("a recipe makes a pipeline of its program's kind"),
        }
    }
}
