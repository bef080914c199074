//! Where every object is at a frame's time, with the wakes and the dry hulls that go with that.

use std::collections::BTreeMap;

use glam::{DMat4, DVec3, Vec3Swizzles};
use neaptide::sim::buoyancy::Clock;
use neaptide::sim::{Surface, check::Within};
use neaptide::{BodySettings, HullMask, PlacedMask, WakeSource, Wakes};

use crate::simulation::geometry;
use crate::{BedSettings, Error, ObjectSettings, Simulation, Stage};

/// The same as the default of `neaptide simulate`, so that pictures show its tracks.
const RATE_HZ: f64 = 60.0;
/// A frame later than this, in seconds, is not simulated from time zero, but from `RUN_UP_S` before it.
const MAX_HISTORY_S: f64 = 600.0;
const RUN_UP_S: f64 = 60.0;
/// The run-up when someone is waiting for the frame.
const LIVE_RUN_UP_S: f64 = 5.0;
/// A ship that starts under way is taken to have held its course for this many seconds, and has that wake.
const PRIOR_COURSE_S: u32 = 150;

/// The moving part of a scene. It follows the frames' clock, and starts again when that runs back or the scene changes.
#[derive(Default)]
pub(crate) struct Motion {
    /// Whether to keep the wait for a frame short, at the cost of tracks that depend on when the scene last changed.
    pub live: bool,
    pub controls: Option<(f64, f64)>,
    /// From each object's model to the world.
    pub transforms: Vec<DMat4>,
    pub masks: Vec<PlacedMask>,
    run: Option<Run>,
    surface: Surface,
}

struct Run {
    /// What it was started from.
    objects: Vec<ObjectSettings>,
    water: (u64, Vec<BodySettings>),
    ground: (Option<BedSettings>, Option<f64>),
    simulation: Simulation,
    /// It counts from `start`.
    clock: Clock,
    start: f64,
    wakes: Wakes,
    /// By object; each in the object's frame, in metres.
    masks: Vec<Option<HullMask>>,
}

impl Motion {
    /// It is made again if the scene changes or the clock runs back.
    pub fn wakes_mut(&mut self) -> Option<&mut Wakes> {
        self.run.as_mut().map(|run| &mut run.wakes)
    }

    pub fn wakes(&self) -> Option<&Wakes> {
        self.run.as_ref().map(|run| &run.wakes)
    }

    pub fn advance(&mut self, stage: &Stage, time: f64) -> Result<(), Error> {
        let (history, run_up) = if self.live { (LIVE_RUN_UP_S, LIVE_RUN_UP_S) } else { (MAX_HISTORY_S, RUN_UP_S) };
        let kept = self.run.take().filter(|run| run.is_of(stage) && run.can_reach(time, history));
        let start = if time > history { time - run_up } else { time.min(0.0) };
        let run = self.run.insert(kept.map_or_else(|| Run::new(stage, start, history), Ok)?);
        run.simulation.steer(self.controls);
        let steps = run.clock.advance(time - run.start);
        if run.simulation.floaters().len() > 0 {
            steps.numbers.for_each(|_| run.step());
        }

        if stage.objects().any(|(object, _)| object.ride) {
            self.surface.advance(stage.world(), time);
        }
        self.transforms.clear();
        self.transforms.extend(stage.objects().map(|(object, placeable)| {
            let calm = object.transform();
            object.ride.then(|| placeable.riding(calm, &self.surface, stage.world())).flatten().unwrap_or(calm)
        }));
        for (index, frame) in run.simulation.frames(steps.share) {
            self.transforms[index] = frame * DMat4::from_scale(run.objects[index].extent());
        }
        self.masks.clear();
        for (index, ((mask, object), transform)) in run.masks.iter().zip(&run.objects).zip(&self.transforms).enumerate()
        {
            let mask = mask.as_ref().filter(|_| !run.simulation.is_swamped(index));
            self.masks.extend(mask.map(|mask| mask.at(*transform * DMat4::from_scale(object.extent().recip()))));
        }
        Ok(())
    }

    /// How far an object has come over the ground from where the scene puts it.
    pub fn travelled(&self, stage: &Stage, index: usize) -> Option<DVec3> {
        let moved =
            self.transforms.get(index)?.w_axis.truncate() - DVec3::from(stage.scene().object.get(index)?.position);
        Some(moved.with_y(0.0))
    }
}

impl Run {
    fn new(stage: &Stage, start: f64, history: f64) -> Result<Self, Error> {
        let scene = stage.scene();
        let simulation = Simulation::new(stage, RATE_HZ, start)?;
        let masks = masks(stage, &simulation)?;
        let (objects, water) = (scene.object.clone(), (scene.seed, scene.water.clone()));
        let (mut wakes, mut clock) = (Wakes::default(), Clock::new(RATE_HZ, (history * RATE_HZ) as u32 + 1));
        clock.advance(0.0);
        for (index, velocity, sources) in simulation.wakes().filter(|(index, ..)| objects[*index].course.is_some()) {
            let sources: Vec<_> = sources.collect();
            for ago in (0..=PRIOR_COURSE_S).rev().map(f64::from) {
                let then = |mut source: WakeSource| {
                    (source.position, source.velocity) = (source.position - velocity.with_y(0.0) * ago, velocity.xz());
                    source
                };
                // Only a time or a place beyond all reason is refused, and the picture does without that wake.
                let _ = wakes.track_parts(index as u64, start - ago, sources.iter().map(|source| source.map(then)));
            }
        }
        Ok(Self {
            objects,
            water,
            ground: (scene.bed.clone(), scene.floor_y()),
            simulation,
            clock,
            start,
            wakes,
            masks,
        })
    }

    /// Colour and reflection move nothing, so they may change under a running simulation.
    fn is_of(&self, stage: &Stage) -> bool {
        let (scene, (seed, water)) = (stage.scene(), &self.water);
        let moves_alike = |(a, b): (&BodySettings, &BodySettings)| {
            (a.preset, a.level, a.density, &a.outline, &a.waves, &a.weather)
                == (b.preset, b.level, b.density, &b.outline, &b.waves, &b.weather)
                && (a.kind, a.fill, &a.holes, &a.course) == (b.kind, b.fill, &b.holes, &b.course)
                && (a.tide, a.bottom, &a.zone, a.spring, a.discharge)
                    == (b.tide, b.bottom, &b.zone, b.spring, b.discharge)
        };
        self.objects == scene.object
            && (&self.ground.0, self.ground.1) == (&scene.bed, scene.floor_y())
            && (*seed, water.len()) == (scene.seed, scene.water.len())
            && water.iter().zip(&scene.water).all(moves_alike)
    }

    fn can_reach(&self, time: f64, history: f64) -> bool {
        let ahead = time - self.simulation.time();
        self.simulation.floaters().len() == 0 || (-0.999 / RATE_HZ..=history).contains(&ahead)
    }

    fn step(&mut self) {
        self.simulation.step();
        for (index, _, sources) in self.simulation.wakes() {
            let _ = self.wakes.track_parts(index as u64, self.simulation.time(), sources);
        }
    }
}

/// By object.
fn masks(stage: &Stage, simulation: &Simulation) -> Result<Vec<Option<HullMask>>, Error> {
    let hulls: BTreeMap<usize, _> = simulation.floaters().map(|floater| (floater.index, floater.hull)).collect();
    let mut masks = Vec::new();
    for (index, (object, placeable)) in stage.objects().enumerate() {
        if !object.mask.unwrap_or(object.mask_model.is_some() || object.float.is_some() && object.model.is_some()) {
            masks.push(None);
            continue;
        }
        let mask = if let Some(model) = stage.mask_model(object) {
            geometry::check_size(model.meshes.iter()).within(format_args!("object.{index}"))?;
            let mesh = geometry::flatten(model.meshes.iter(), object.scale);
            HullMask::with_up(
                &mesh.0,
                &mesh.1,
                hulls.get(&index).map_or_else(|| geometry::up(object, &mesh), |hull| hull.up()),
            )
        } else if let Some(hull) = hulls.get(&index) {
            HullMask::of_hull(hull)
        } else {
            geometry::hull(object, &placeable.model).and_then(|hull| HullMask::of_hull(&hull))
        };
        masks.push(Some(mask.within(format_args!("object.{index}"))?));
    }
    Ok(masks)
}
