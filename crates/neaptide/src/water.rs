//! The library's entry point: shared pipelines and wave textures.

use std::sync::Arc;

use glam::DVec2;
use neaptide_sim::{BodyId, World};

use crate::foam::Whitecaps;
use crate::gpu::Kernel;
use crate::refraction::CopyPipeline;
use crate::surface::SurfacePipeline;
use crate::underwater::CausticKernels;
use crate::wake::WakePipeline;
use crate::waves::{FieldTextures, WavePipelines};
use crate::{Camera, Error, Frame, Mirror, PassTimer, TargetFormat, View};

/// Simulates and draws the water of a [`World`], for any number of [`View`]s.
pub struct Water {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) format: TargetFormat,
    pub(crate) copy: CopyPipeline,
    pub(crate) surface: SurfacePipeline,
    pub(crate) wakes: WakePipeline,
    pub(crate) whitecaps: Kernel,
    pub(crate) caustics: CausticKernels,
    pub(crate) world: World,
    pub(crate) time: f64,
    pub(crate) timer: PassTimer,
    pub(crate) waves: WavePipelines,
    fields: Vec<FieldTextures>,
}

impl Water {
    /// Compiles every pipeline that drawing needs.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: TargetFormat) -> Result<Self, Error> {
        format.check(device)?;
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            copy: CopyPipeline::new(device, &format),
            surface: SurfacePipeline::new(device, queue, &format),
            wakes: WakePipeline::new(device),
            whitecaps: Whitecaps::kernel(device),
            caustics: CausticKernels::new(device),
            world: World::default(),
            time: 0.0,
            timer: PassTimer::default(),
            waves: WavePipelines::new(device),
            fields: Vec::new(),
        })
    }

    /// Times the water's passes from now on.
    pub fn set_timer(&mut self, timer: PassTimer) {
        self.timer = timer;
    }

    /// Records the waves of `world` at `time`, in seconds on the caller's clock. Submit the encoder before the next
    /// update: the waves' inputs are written through the queue, and land before the whole submission.
    pub fn update(&mut self, encoder: &mut wgpu::CommandEncoder, world: &World, time: f64) -> Result<(), Error> {
        if !time.is_finite() {
            return Err(Error::Usage(format!("the time must be a finite number of seconds, not {time}")));
        }
        self.world.clone_from(world);
        self.time = time;
        self.fields.retain(|textures| world.bodies().any(|body| Arc::ptr_eq(body.waves(), &textures.field)));
        for body in world.bodies() {
            if !self.fields.iter().any(|textures| Arc::ptr_eq(body.waves(), &textures.field)) {
                self.fields.push(FieldTextures::new(&self.device, &self.queue, &self.waves, body.waves(), time));
            }
        }
        if !self.fields.is_empty() {
            let pass = wgpu::ComputePassDescriptor {
                label: Some("water waves"),
                timestamp_writes: self.timer.compute_pass("water waves"),
            };
            self.waves.record(&self.queue, &mut encoder.begin_compute_pass(&pass), &mut self.fields, time);
        }
        Ok(())
    }

    /// Finds the water that `camera` sees, and returns the mirrors that the host must draw for it.
    pub fn plan<'v>(&self, view: &'v mut View, camera: &Camera) -> Result<&'v [Mirror], Error> {
        view.plan(self, camera)
    }

    /// Records the water into the frame's colour and depth. A view is drawn at most once for each submission.
    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, view: &mut View, frame: &Frame) -> Result<(), Error> {
        view.draw(self, encoder, frame)
    }

    /// Records a reading of a body's surface as the vertex shader displaces it at its finest level, for checks
    /// against the CPU. The buffer has `COPY_SRC`, and holds a [`ProbedPoint`](crate::ProbedPoint) for each x, z.
    pub fn probe(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        body: BodyId,
        points: &[DVec2],
    ) -> Result<wgpu::Buffer, Error> {
        let body = self.world.body(body).ok_or_else(|| Error::Usage("the last update had no such body".into()))?;
        self.textures(body).probe(&self.device, &self.queue, encoder, points)
    }

    pub(crate) fn textures(&self, body: &neaptide_sim::Body) -> &FieldTextures {
        let found = self.fields.iter().find(|textures| Arc::ptr_eq(body.waves(), &textures.field));
        found.expect("`update` makes textures for every body of the world that it keeps")
    }
}
