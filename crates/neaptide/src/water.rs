//! The library's entry point: shared pipelines and wave textures.

use std::sync::Arc;

use glam::DVec2;
use neaptide_sim::internal::{Bounds, Entry, Layout, RAPIDS_WAVE_GAIN};
use neaptide_sim::{BodyId, World};

use crate::coast::{BedTiles, Coasts};
use crate::foam::Whitecaps;
use crate::gpu::{Compiler, Kernel, Lazy};
use crate::motion::MotionPipelines;
use crate::refraction::CopyPipeline;
use crate::surface::SurfacePipeline;
use crate::underwater::CausticKernels;
use crate::wake::WakePipeline;
use crate::waves::{Fields, WavePipelines};
use crate::{Camera, Error, Frame, Lighting, Mirror, PassTimer, TargetFormat, View, WaterMap};

/// Simulates and draws the water of a [`World`], for any number of [`View`]s.
pub struct Water {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) format: TargetFormat,
    pub(crate) copy: CopyPipeline,
    pub(crate) surface: SurfacePipeline,
    pub(crate) motion: Option<MotionPipelines>,
    pub(crate) wakes: Lazy<WakePipeline>,
    pub(crate) whitecaps: Lazy<Kernel>,
    pub(crate) caustics: Lazy<CausticKernels>,
    compiler: Compiler,
    pub(crate) layout: Arc<Layout>,
    pub(crate) time: f64,
    /// Seconds between the last two updates, and zero until there have been two.
    pub(crate) elapsed: f64,
    has_time: bool,
    pub(crate) timer: PassTimer,
    pub(crate) waves: WavePipelines,
    pub(crate) fields: Fields,
    pub(crate) coasts: Coasts,
    pub(crate) bed_tiles: BedTiles,
}

impl Water {
    /// Compiles little: see [`Water::compile`].
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: TargetFormat) -> Result<Self, Error> {
        format.check(device)?;
        let mut compiler = Compiler::new(device);
        let surface = SurfacePipeline::new(&mut compiler, queue, &format);
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            copy: CopyPipeline::new(device, &format),
            motion: MotionPipelines::new(device, &format, &surface.pipelines),
            surface,
            wakes: compiler.later(WakePipeline::new),
            whitecaps: compiler.later(Whitecaps::kernel),
            caustics: compiler.later(CausticKernels::new),
            compiler,
            layout: Arc::default(),
            time: 0.0,
            elapsed: 0.0,
            has_time: false,
            timer: PassTimer::default(),
            waves: WavePipelines::new(device),
            fields: Fields::default(),
            coasts: Coasts::default(),
            bed_tiles: BedTiles::new(device),
        })
    }

    /// Compiles every pipeline that the worlds of the updates so far could need, for a host that is still loading.
    ///
    /// Without it, the first frame compiles what it shows. The rest follow in the first draw after the clock has moved,
    /// so that a later dive or wake stalls nothing, and a still picture never waits for them.
    pub fn compile(&self) {
        self.compiler.finish();
    }

    /// Times the water's passes from now on.
    pub fn set_timer(&mut self, timer: PassTimer) {
        self.timer = timer;
    }

    /// Records the waves of `world` at `time`, in seconds on the caller's clock. Submit the encoder before the next
    /// update: the waves' inputs are written through the queue, and land before the whole submission.
    ///
    /// The waves of a lake, a river, or an ocean that has been out of view are recorded by the first draw that sees
    /// them, so submit in the order of recording.
    pub fn update(&mut self, encoder: &mut wgpu::CommandEncoder, world: &World, time: f64) -> Result<(), Error> {
        if !time.is_finite() {
            return Err(Error::Usage(format!("the time must be a finite number of seconds, not {time}")));
        }
        if !Arc::ptr_eq(&self.layout, world.layout()) {
            self.layout = world.layout().clone();
            self.fields.arrange(&self.layout);
            self.surface.pipelines.prepare(&mut self.compiler, &self.layout);
            if let Some(motion) = &mut self.motion {
                motion.prepare(&self.device, &self.layout);
            }
        }
        self.elapsed = if self.has_time { time - self.time } else { 0.0 };
        (self.time, self.has_time) = (time, true);
        self.fields.advance(&self.queue, time);
        self.coasts.update(&self.device, &self.queue, &self.layout, time);
        self.evolve_oceans(encoder);
        Ok(())
    }

    /// Finds the water that `camera` sees, and returns the mirrors that the host must draw for it.
    pub fn plan<'v>(&self, view: &'v mut View, camera: &Camera) -> Result<&'v [Mirror], Error> {
        view.plan(self, camera)
    }

    /// Records the water that `view` has planned into `map`. Call it between the plan and the draw, before the passes
    /// that read the map, and at most once for each map and submission. It changes nothing in the water's picture.
    pub fn record_map(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        view: &mut View,
        map: &mut WaterMap,
        lighting: &Lighting,
    ) -> Result<(), Error> {
        view.record_map(self, encoder, map, lighting)
    }

    /// Records the water into the frame's colour and depth. A view is drawn at most once for each submission.
    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, view: &mut View, frame: &Frame) -> Result<(), Error> {
        if self.elapsed != 0.0 {
            self.compile();
        }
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
        let entry = self.entry(body).ok_or_else(|| Error::Usage("the last update had no such body".into()))?;
        self.record_probe(encoder, entry, points)
    }

    pub(crate) fn entry(&self, body: BodyId) -> Option<&Entry> {
        let entries = &self.layout.entries;
        entries.binary_search_by_key(&body, |entry| entry.body.id()).ok().map(|place| &entries[place])
    }

    /// A distance from a body's level, in metres, that its waves and its surf stay within.
    pub(crate) fn reach(&self, entry: &Entry) -> f32 {
        let surf = self.coasts.get(entry.body.id()).map_or(0.0, |coast| coast.state.reach);
        let gain = if entry.river.is_some() { 1.0 + RAPIDS_WAVE_GAIN as f32 } else { 1.0 };
        surf.max(self.field(entry).state.reach() * gain)
    }

    /// A box in the world that holds a body's surface as it is now, with its wakes.
    pub(crate) fn room(&self, entry: &Entry) -> Bounds {
        let (Bounds { min, max }, level) = (entry.bounds, entry.body.settings().level);
        let (lowest, highest) = if entry.river.is_some() { (min.y, max.y) } else { (level, level) };
        let rise = f64::from(self.reach(entry)) + crate::wake::REACH_M;
        Bounds { min: min.with_y(lowest - rise), max: max.with_y(highest + rise) }
    }
}
