//! Where every object is at a frame's time, with the wakes and the dry hulls that go with that.

use std::collections::BTreeMap;

use glam::{DMat4, DQuat, DVec3, Vec3Swizzles};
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

type Pose = (DVec3, DQuat);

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
    /// The floating objects one step ago.
    before: Vec<Pose>,
    wakes: Wakes,
    /// By object; each in the object's frame, in metres.
    masks: Vec<Option<HullMask>>,
}

impl Motion {
    pub fn wakes(&self) -> Option<&Wakes> {
        self.run.as_ref().map(|run| &run.wakes)
    }

    pub fn advance(&mut self, stage: &Stage, time: f64) -> Result<(), Error> {
        let (history, run_up) = if self.live { (LIVE_RUN_UP_S, LIVE_RUN_UP_S) } else { (MAX_HISTORY_S, RUN_UP_S) };
        let kept = self.run.take().filter(|run| run.is_of(stage) && run.can_reach(time, history));
        let start = if time > history { time - run_up } else { time.min(0.0) };
        let run = self.run.insert(kept.map_or_else(|| Run::new(stage, start), Ok)?);
        run.simulation.steer(self.controls);
        // The count is bounded, because at a huge time a step is too small to move the clock.
        for _ in 0..((time - run.simulation.time()) * RATE_HZ - 1e-6).ceil().min(history * RATE_HZ) as u32 {
            if run.before.is_empty() {
                break;
            }
            run.step();
        }

        if stage.objects().any(|(object, _)| object.ride) {
            self.surface.advance(stage.world(), time);
        }
        self.transforms.clear();
        self.transforms.extend(stage.objects().map(|(object, placeable)| {
            let calm = object.transform();
            object.ride.then(|| placeable.riding(calm, &self.surface, stage.world())).flatten().unwrap_or(calm)
        }));
        let share = (1.0 - (run.simulation.time() - time) * RATE_HZ).clamp(0.0, 1.0);
        for (floater, (position, rotation)) in run.simulation.floaters().zip(&run.before) {
            let (scale, rotation) = (run.objects[floater.index].extent(), rotation.slerp(floater.rotation, share));
            self.transforms[floater.index] =
                DMat4::from_scale_rotation_translation(scale, rotation, position.lerp(floater.position, share));
        }
        self.masks.clear();
        for ((mask, object), transform) in run.masks.iter().zip(&run.objects).zip(&self.transforms) {
            self.masks
                .extend(mask.as_ref().map(|mask| mask.at(*transform * DMat4::from_scale(object.extent().recip()))));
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
    fn new(stage: &Stage, start: f64) -> Result<Self, Error> {
        let scene = stage.scene();
        let simulation = Simulation::new(stage, RATE_HZ, start)?;
        let masks = masks(stage, &simulation)?;
        let (objects, water) = (scene.object.clone(), (scene.seed, scene.water.clone()));
        let (ground, before) = ((scene.bed.clone(), scene.floor_y()), poses(&simulation).collect());
        let mut run = Self { objects, water, ground, before, simulation, wakes: Wakes::default(), masks };
        for (id, source) in sources(&run.simulation).filter(|(id, _)| run.objects[*id as usize].course.is_some()) {
            let velocity =
                run.simulation.floaters().find(|it| it.index as u64 == id).map_or(DVec3::ZERO, |it| it.velocity);
            for ago in (0..=PRIOR_COURSE_S).rev().map(f64::from) {
                let mut then = source;
                (then.position, then.velocity) = (source.position - velocity.with_y(0.0) * ago, velocity.xz());
                // Only a time or a place beyond all reason is refused, and the picture does without that wake.
                let _ = run.wakes.track(id, start - ago, &then);
            }
        }
        Ok(run)
    }

    /// Colour and reflection move nothing, so they may change under a running simulation.
    fn is_of(&self, stage: &Stage) -> bool {
        let (scene, (seed, water)) = (stage.scene(), &self.water);
        let moves_alike = |(a, b): (&BodySettings, &BodySettings)| {
            (a.preset, a.level, a.density, &a.outline, &a.waves, &a.weather)
                == (b.preset, b.level, b.density, &b.outline, &b.waves, &b.weather)
                && (a.kind, a.fill, &a.holes, &a.course) == (b.kind, b.fill, &b.holes, &b.course)
        };
        self.objects == scene.object
            && (&self.ground.0, self.ground.1) == (&scene.bed, scene.floor_y())
            && (*seed, water.len()) == (scene.seed, scene.water.len())
            && water.iter().zip(&scene.water).all(moves_alike)
    }

    fn can_reach(&self, time: f64, history: f64) -> bool {
        self.before.is_empty() || (-1.0 / RATE_HZ..=history).contains(&(time - self.simulation.time()))
    }

    fn step(&mut self) {
        self.before.clear();
        self.before.extend(poses(&self.simulation));
        self.simulation.step();
        for (id, source) in sources(&self.simulation) {
            let _ = self.wakes.track(id, self.simulation.time(), &source);
        }
    }
}

fn poses(simulation: &Simulation) -> impl Iterator<Item = Pose> {
    simulation.floaters().map(|floater| (floater.position, floater.rotation))
}

fn sources(simulation: &Simulation) -> impl Iterator<Item = (u64, WakeSource)> {
    simulation.floaters().filter_map(|it| {
        let source = WakeSource::of_hull(
            it.hull,
            (it.position, it.rotation),
            it.velocity_through_water,
            it.draft,
            it.water_height?,
        );
        Some((it.index as u64, source))
    })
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
            let (vertices, triangles) = geometry::flatten(model.meshes.iter(), object.scale);
            HullMask::new(&vertices, &triangles)
        } else if let Some(hull) = hulls.get(&index) {
            HullMask::new(hull.vertices(), hull.triangles())
        } else {
            geometry::hull(object, &placeable.model).and_then(|hull| HullMask::new(hull.vertices(), hull.triangles()))
        };
        masks.push(Some(mask.within(format_args!("object.{index}"))?));
    }
    Ok(masks)
}
