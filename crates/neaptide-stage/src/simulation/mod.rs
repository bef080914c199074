//! Floats a scene's objects. The water's forces come from `neaptide`, and collisions from rapier.

mod course;
pub(crate) mod geometry;
mod ground;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use glam::{DMat4, DQuat, DVec3, Vec3Swizzles};
use neaptide::World;
use neaptide::sim::buoyancy::{FloatingBody, Forces, Hull, Motion, Track, WakeSource, up_axis};
use neaptide::sim::check::{Within, check_range};
use neaptide::sim::{SettingsError, Surface};
use rapier3d_f64::prelude::{MassProperties, PhysicsWorld, Pose, RigidBodyBuilder, RigidBodyHandle};

use crate::{Error, FloatSettings, ObjectSettings, Stage};
use course::Course;
use ground::Ground;

/// Longer steps are split, so that the physics never runs slower than this.
const MIN_PHYSICS_HZ: f64 = 30.0;
/// Collisions are looked for each time that a body has moved this share of its own length, or two could pass through
/// each other, but only so many times in a step.
const STRIDE_SHARE: f64 = 0.25;
const MOST_STRIDES: f64 = 64.0;
/// A thread is worth starting for so many vertices of hulls.
const THREAD_VERTICES: usize = 2000;

/// The floating objects of a scene as time goes by. The camera plays no part in it.
pub struct Simulation {
    world: World,
    surface: Surface,
    physics: PhysicsWorld,
    afloat: Vec<Afloat>,
    ground: Ground,
    /// The place in `afloat` of the object that can be steered, and its throttle and rudder while it is.
    steered: Option<usize>,
    controls: Option<(f64, f64)>,
    start_time: f64,
    rate_hz: f64,
    substeps: u32,
    steps: u64,
}

/// A floating object now.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Floater<'a> {
    /// Its place among the scene's objects.
    pub index: usize,
    /// The model's origin, or the shape's centre.
    pub position: DVec3,
    /// Turns its own axes into the world's.
    pub rotation: DQuat,
    /// Its hull, in its own frame, in metres: the object's size and scale are already part of it.
    pub hull: &'a Arc<Hull>,
    /// Of its centre of mass, in m/s.
    pub velocity: DVec3,
    /// Its velocity less that of the water round it, in m/s.
    pub velocity_through_water: DVec3,
    /// The y of the surface at its centre of mass, if there is water there.
    pub water_height: Option<f64>,
    /// The height of the part that is under water, in metres. It is 0 in the air.
    pub draft: f64,
}

struct Afloat {
    index: usize,
    body: FloatingBody,
    handle: RigidBodyHandle,
    motion: Motion,
    track: Track,
    forces: Forces,
    course: Option<Course>,
}

impl Simulation {
    /// Puts the objects where the scene has them, at `start_time`. Each [`Simulation::step`] lasts `1 / rate_hz` s.
    pub fn new(stage: &Stage, rate_hz: f64, start_time: f64) -> Result<Self, Error> {
        check_range("rate", [rate_hz], 0.001..=100_000.0, "Hz")?;
        check_range("time", [start_time], f64::MIN..=f64::MAX, "s")?;
        let objects = &stage.scene().object;
        let first = objects.iter().find(|object| object.float.is_some());
        let substeps = (MIN_PHYSICS_HZ / rate_hz).ceil() as u32;
        // Gravity comes with the water's forces.
        let mut physics = PhysicsWorld { gravity: DVec3::ZERO, ..PhysicsWorld::new() };
        let mut simulation = Self {
            world: stage.world().clone(),
            surface: first.map(|_| stage.world().surface_at(start_time)).unwrap_or_default(),
            afloat: Vec::new(),
            ground: Ground::new(stage, &mut physics)?,
            physics,
            steered: None,
            controls: None,
            start_time,
            rate_hz,
            substeps,
            steps: 0,
        };

        let mut hulls = BTreeMap::new();
        for (index, (object, placeable)) in stage.objects().enumerate() {
            let Some(float) = &object.float else { continue };
            // Objects that differ only in their heading have one hull.
            let axes = [object.up, object.bow].map(|axis| axis.map(|axis| axis as u8));
            let shape =
                [object.extent(), up_axis(&[], &[], object.rotation())].map(|it| it.to_array().map(f64::to_bits));
            let hull = match hulls.entry((Arc::as_ptr(placeable), shape, axes)) {
                Entry::Occupied(entry) => Arc::clone(entry.get()),
                Entry::Vacant(entry) => {
                    let hull = geometry::hull(object, &placeable.model).within(format_args!("object.{index}"))?;
                    Arc::clone(entry.insert(Arc::new(hull)))
                }
            };
            simulation.launch(index, object, float, hull).within(format_args!("object.{index}"))?;
        }
        let afloat = &simulation.afloat;
        let first_model = afloat.iter().position(|it| objects[it.index].model.is_some());
        simulation.steered = afloat.iter().position(|it| it.course.is_some()).or(first_model);
        Ok(simulation)
    }

    fn launch(
        &mut self,
        index: usize,
        object: &ObjectSettings,
        float: &FloatSettings,
        hull: Arc<Hull>,
    ) -> Result<(), SettingsError> {
        let collider = geometry::solid(object, &hull)
            .ok_or_else(|| SettingsError::new("scale", "leaves a hull too thin to collide with"))?;
        let mut body = float.weight().and_then(|it| FloatingBody::new(hull, it, float.method())).within("float")?;
        body.flooded = float.open.then_some(0.0);
        if let Some(bow) = object.bow {
            body.helm.bow = bow.direction();
            if body.helm.bow.dot(body.hull().up()) != 0.0 {
                return Err(SettingsError::new("bow", "is along the axis that is up: change it, or give `up`"));
            }
        }
        let mut motion = Motion::at(object.position.into(), object.rotation());
        let course = object.course.as_ref().map(|course| Course::begin(course, &mut body, &mut motion));
        motion.velocity = object.velocity.map_or(motion.velocity, DVec3::from);
        body.moor(float.moored.then_some(motion));

        let mass = MassProperties::new(body.centre_of_mass(), body.mass(), body.inertia());
        let rigid = RigidBodyBuilder::dynamic()
            .pose(Pose::from_parts(motion.position, motion.rotation))
            .additional_mass_properties(mass)
            .gyroscopic_forces_enabled(false)
            .can_sleep(false);
        let (handle, _) = self.physics.insert(rigid, collider.density(0.0));
        // A copy finds the first draft, so that the body's own memory starts with its first step.
        let forces = body.clone().forces(&self.surface, &motion, self.dt());
        self.afloat.push(Afloat { index, body, handle, motion, track: Track::default(), forces, course });
        Ok(())
    }

    /// In seconds.
    pub fn time(&self) -> f64 {
        self.start_time + self.steps as f64 / self.rate_hz
    }

    /// Sets the throttle and the rudder, each from -1 to 1, of the first object that has a course, or else of the
    /// first floating model. A positive rudder turns to starboard. It slips its mooring. `None` hands it back to its course.
    pub fn steer(&mut self, controls: Option<(f64, f64)>) {
        self.controls = controls;
    }

    /// The floating objects, in the scene's order.
    pub fn floaters(&self) -> impl ExactSizeIterator<Item = Floater<'_>> {
        self.afloat.iter().map(|Afloat { index, body, motion, forces, .. }| Floater {
            index: *index,
            position: motion.position,
            rotation: motion.rotation,
            hull: body.hull(),
            velocity: motion.velocity,
            velocity_through_water: forces.velocity_through_water,
            water_height: self.surface.height((motion.position + motion.rotation * body.centre_of_mass()).xz()),
            draft: forces.draft,
        })
    }

    /// Each floating object's place among the scene's, and its frame this share of the way through the last step.
    pub(crate) fn frames(&self, share: f64) -> impl Iterator<Item = (usize, DMat4)> {
        self.afloat.iter().map(move |it| {
            let (position, rotation) = it.track.pose(&it.motion, share);
            (it.index, DMat4::from_rotation_translation(rotation, position))
        })
    }

    /// Whether the object at this place among the scene's has flooded.
    pub(crate) fn is_swamped(&self, index: usize) -> bool {
        self.afloat.iter().any(|it| it.index == index && it.body.is_swamped())
    }

    /// Each floating object's place among the scene's, its velocity, and the wake of each of its hulls.
    pub(crate) fn wakes(&self) -> impl Iterator<Item = (usize, DVec3, impl Iterator<Item = Option<WakeSource>>)> {
        self.afloat.iter().map(|Afloat { index, body, motion, forces, .. }| {
            (*index, motion.velocity, WakeSource::of_parts(body.hull(), motion.pose(), forces, &self.surface))
        })
    }

    /// Moves on by one step.
    pub fn step(&mut self) {
        self.afloat.iter_mut().for_each(|it| it.track.begin_step(&it.motion));
        if !self.afloat.is_empty() {
            for substep in 1..=self.substeps {
                self.move_bodies();
                let steps = self.steps as f64 + f64::from(substep) / f64::from(self.substeps);
                self.surface.advance(&self.world, self.start_time + steps / self.rate_hz);
            }
        }
        self.steps += 1;
    }

    fn dt(&self) -> f64 {
        1.0 / (self.rate_hz * f64::from(self.substeps))
    }

    fn move_bodies(&mut self) {
        let (dt, mut strides) = (self.dt(), 1f64);
        for (place, Afloat { body, motion, course, .. }) in self.afloat.iter_mut().enumerate() {
            match (self.controls.filter(|_| self.steered == Some(place)), course) {
                (None, Some(course)) => course.steer(body, motion),
                (None, None) => (body.helm.throttle, body.helm.rudder) = (0.0, 0.0),
                (Some(controls), _) => {
                    body.moor(None);
                    (body.helm.throttle, body.helm.rudder) = controls;
                }
            }
        }
        find_forces(&mut self.afloat, &self.surface, dt);
        for Afloat { body, handle, motion, forces, .. } in &mut self.afloat {
            // Rapier would spread a force over its own substeps, which feeds energy into a bobbing body at low rates.
            body.accelerate(motion, forces, dt);
            let rigid = &mut self.physics.bodies[*handle];
            rigid.set_linvel(motion.velocity, true);
            rigid.set_angvel(motion.angular_velocity, true);

            let (min, max) = body.hull().bounds();
            let (travel, way) = (motion.velocity.length() * dt, motion.velocity.normalize_or(DVec3::Y));
            let length = (max - min).dot((motion.rotation.inverse() * way).abs());
            strides = strides.max((travel / (STRIDE_SHARE * length)).ceil().min(MOST_STRIDES));
            self.ground.build_near(motion.position, min.abs().max(max.abs()).length() + travel, &mut self.physics);
        }
        self.physics.integration_parameters.dt = dt / strides;
        (0..strides as u32).for_each(|_| self.physics.step());
        for Afloat { handle, motion, .. } in &mut self.afloat {
            let rigid = &self.physics.bodies[*handle];
            *motion =
                Motion::at(rigid.translation(), rigid.rotation().normalize()).moving(rigid.linvel(), rigid.angvel());
        }
    }
}

/// Each body's depend on no other's, so a fleet is shared among the processor's cores.
fn find_forces(afloat: &mut [Afloat], surface: &Surface, dt: f64) {
    let find = |some: &mut [Afloat]| some.iter_mut().for_each(|it| it.forces = it.body.forces(surface, &it.motion, dt));
    let wanted = afloat.iter().map(|it| it.body.hull().vertices().len()).sum::<usize>() / THREAD_VERTICES;
    let threads = if wanted > 1 { std::thread::available_parallelism().map_or(1, usize::from).min(wanted) } else { 1 };
    if threads == 1 {
        return find(afloat);
    }
    std::thread::scope(|scope| {
        for some in afloat.chunks_mut(afloat.len().div_ceil(threads)) {
            scope.spawn(|| find(some));
        }
    });
}
