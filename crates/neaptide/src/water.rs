//! The library's entry point.

use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::DVec2;
use neaptide_core::{Error, Lighting};
use neaptide_sim::{BodyId, HeightField, World};
use wgpu::CommandEncoder;

use crate::fields::{self, BedTileId, Fields};
use crate::frame::{self, Stage};
use crate::gpu::{Context, PassTimer, Pipelines};
use crate::host::{Camera, Frame, Hook, Layer, TargetFormat, check_lighting};
use crate::map::WaterMap;
use crate::plan::{Mirror, Snapshot};
use crate::view::View;
use crate::{overlays, probe, scene, surface};

/// Simulates and draws the water of a [`World`], for any number of [`View`]s.
pub struct Water {
    pub(crate) context: Context,
    format: TargetFormat,
    world: Snapshot,
    /// The first draw that needs a field makes it.
    fields: Mutex<Fields>,
    hooks: Vec<(BodyId, Hook)>,
}

impl Water {
    /// Compiles nothing: see [`Water::compile`].
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: TargetFormat) -> Result<Self, Error> {
        format.check(device.features())?;
        let context = Context::new(device, queue, format.targets());
        let fields = Mutex::new(Fields::new(&context, format.motion.is_some()));
        Ok(Self { context, format, world: Snapshot::default(), fields, hooks: Vec::new() })
    }

    /// Compiles every pipeline that the worlds of the updates so far could need, for a host that is still loading. It is
    /// best called after a first frame, whose pipelines hold only what it shows and so are faster.
    ///
    /// Without it, updates that move the clock have them compiled in the background, one at a time. A frame waits only
    /// for one that it cannot be drawn without.
    pub fn compile(&self) {
        self.all_pipelines().for_each(|mut it| it.compile_all());
    }

    /// Has the same pipelines compiled in the background, several at a time, for a loading screen that must keep moving.
    /// Call it in each frame until it returns false.
    pub fn keep_compiling(&self) -> bool {
        self.all_pipelines().any(|mut it| it.hurry())
    }

    /// Waits for the pipelines that are being compiled in the background, if any. Call it after each update where a run of
    /// frames must repeat bit for bit: otherwise timing decides which pipeline draws, and two may round differently.
    pub fn finish_compiling(&self) {
        self.all_pipelines().for_each(|mut it| it.finish());
    }

    fn all_pipelines(&self) -> impl Iterator<Item = MutexGuard<'_, Pipelines>> {
        [self.context.pipelines()].into_iter().chain(self.hooks.iter().map(|(_, hook)| hook.pipelines()))
    }

    /// Gives a body a hook, or takes its hook away. Call it again to change the hook's uniforms or its texture, which
    /// compiles nothing.
    pub fn set_hook(&mut self, body: BodyId, hook: Option<Hook>) -> Result<(), Error> {
        hook.iter().try_for_each(|hook| hook.check(self.context.features))?;
        self.hooks.retain(|(id, _)| *id != body);
        self.hooks.extend(hook.map(|hook| (body, hook)));
        Ok(())
    }

    /// The hook that a body has.
    pub fn hook(&self, body: BodyId) -> Option<&Hook> {
        self.hooks.iter().find(|(id, _)| *id == body).map(|(_, hook)| hook)
    }

    /// Times the water's passes from now on.
    pub fn set_timer(&mut self, timer: PassTimer) {
        self.context.timer = timer;
    }

    /// Moves the water to `world` at `time`, in seconds on the caller's clock. Submit the encoder before the next
    /// update: the waves' inputs are written through the queue, and land before the whole submission.
    ///
    /// Waves that the last frame did not draw are recorded by the first draw that sees them, so submit in the order of
    /// recording.
    pub fn update(&mut self, encoder: &mut CommandEncoder, world: &World, time: f64) -> Result<(), Error> {
        if !time.is_finite() {
            return Err(Error::Usage(format!("the time must be a finite number of seconds, not {time}")));
        }
        if self.world.update(world, time) && world.bodies().next().is_some() {
            let copies = scene::programs(&self.format);
            // The surface's come first, as a frame would wait longest for those.
            let programs =
                [surface::programs(&self.world), copies, fields::PROGRAMS.to_vec(), overlays::programs(&self.world)];
            self.context.pipelines().expect(programs.concat());
        }
        if self.world.elapsed != 0.0 {
            self.all_pipelines().any(|mut it| it.advance(1));
        }
        self.hooks.retain(|(id, _)| world.body(*id).is_some());
        self.fields().update(&self.context, encoder, &self.world);
        Ok(())
    }

    /// Finds the water that `camera` sees, and returns the mirrors that the host must draw for it.
    pub fn plan<'v>(&self, view: &'v mut View, camera: &Camera) -> Result<&'v [Mirror], Error> {
        view.bodies.age(&self.world);
        view.plan.make(&self.world, camera, self.format.convention, &view.settings)?;
        Ok(&view.plan.mirrors)
    }

    /// Records the water that `view` has planned into `map`. Call it between the plan and the draw, before the passes
    /// that read the map, and at most once for each map and submission. It changes nothing in the water's picture.
    pub fn record_map(
        &self,
        encoder: &mut CommandEncoder,
        view: &mut View,
        map: &mut WaterMap,
        lighting: &Lighting,
    ) -> Result<(), Error> {
        let unplanned = "call `Water::record_map` after `Water::plan` and before `Water::draw`";
        let camera = view.plan.camera.ok_or_else(|| Error::Usage(unplanned.into()))?;
        check_lighting(lighting, self.context.features)?;
        frame::record_map(self.stage(&mut self.fields(), camera), encoder, view, map, lighting);
        Ok(())
    }

    /// Records the water into the frame's colour and depth. A view is drawn at most once for each submission.
    pub fn draw(&self, encoder: &mut CommandEncoder, view: &mut View, frame: &Frame) -> Result<(), Error> {
        let camera =
            view.plan.camera.ok_or_else(|| Error::Usage("call `Water::plan` before each `Water::draw`".into()))?;
        let (given, wanted) = (frame.mirrors.len(), view.plan.mirrors.len());
        if given != wanted && !frame.is_prepass {
            return Err(Error::Usage(format!("the frame has {given} mirror images, but `plan` asked for {wanted}")));
        }
        if camera.size.min_element() == 0 || view.plan.visible.is_empty() && view.settings.layer == Layer::Final {
            view.scene_depth = None;
            return Ok(());
        }
        let format = frame.format(self.format.convention);
        frame.check(self.context.features, &format, camera.size)?;
        view.plan.camera = None;
        self.context.pipelines().select(frame.targets(&format));
        if !frame.masks.is_empty() {
            self.context.pipelines().expect(overlays::HULL_PROGRAMS);
        }
        if frame.wakes.is_some_and(crate::host::Wakes::may_ripple) {
            self.context.pipelines().expect(fields::ripples::PROGRAMS);
        }
        let mut fields = self.fields();
        if frame.motion.is_some() {
            fields.waves.keep_past();
        }
        frame::draw(Stage { format: &format, ..self.stage(&mut fields, camera) }, encoder, view, frame);
        Ok(())
    }

    /// Records a reading of a body's surface as the vertex shader displaces it at its finest level, for checks
    /// against the CPU. The buffer has `COPY_SRC`, and holds a [`ProbedPoint`](crate::ProbedPoint) for each x, z.
    pub fn probe(&self, encoder: &mut CommandEncoder, body: BodyId, points: &[DVec2]) -> Result<wgpu::Buffer, Error> {
        let body = self.world.find(body).ok_or_else(|| Error::Usage("the last update had no such body".into()))?;
        probe::record((&self.context, encoder), &self.world, &mut self.fields(), body, points)
    }

    /// Gives the shore finer ground than the world's bed has, for as long as a part of the world is loaded. Waves
    /// whiten over the rocks and reefs in it, and wet them. They keep their shape, so no query changes. For ground
    /// that shapes them too, give the world a [`Tile`](neaptide_sim::Tile).
    ///
    /// A tile has at most 257 × 257 samples, and 64 can be held. It shows only on an ocean that has a bed.
    pub fn add_bed_tile(&mut self, tile: &HeightField) -> Result<BedTileId, Error> {
        self.fields().bed_tiles.add(&self.context, tile)
    }

    /// Drops a tile, and says whether it was there.
    pub fn remove_bed_tile(&mut self, id: BedTileId) -> bool {
        self.fields().bed_tiles.remove(id)
    }

    pub(crate) fn fields(&self) -> MutexGuard<'_, Fields> {
        self.fields.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stage<'a>(&'a self, fields: &'a mut Fields, camera: Camera) -> Stage<'a> {
        Stage { context: &self.context, format: &self.format, world: &self.world, fields, hooks: &self.hooks, camera }
    }
}

impl WaterMap {
    /// A map with no water in it.
    pub fn new(water: &Water) -> Self {
        Self::empty(&water.context)
    }
}
