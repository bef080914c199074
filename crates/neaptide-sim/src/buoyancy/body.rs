//! A hull with a weight, and its equations of motion.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3, Vec3Swizzles};

use super::ballast::{self, DESIGN_DENSITY, Trim};
use super::bilge;
use super::pressure::{self, Corner};
use super::probes::Probes;
use super::rest::Rest;
use super::wetted::{Water, Wetted};
use super::{Helm, Hull, Motion};
use crate::check::{SettingsError, check_range};
use crate::spectrum::GRAVITY;
use crate::{BodyId, Surface};

/// Every hull has at least this many intervals between its sections.
const HULL_INTERVALS: u32 = 8;
/// The least radiation damping ahead, over that of a bluff body of the same section.
const MIN_SLENDERNESS: f64 = 0.02;
/// The water in the steepest wave accelerates at half of g (Stokes).
const MAX_WATER_ACCELERATION: f64 = GRAVITY / 2.0;
/// A mooring's natural frequency in radians a second, below that of most waves. It is damped at half of critical.
const MOORING_FREQUENCY: f64 = 0.4;
const SWAMPED_SHARE: f64 = 0.2;

/// How heavy a body is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Weight {
    /// In kilograms.
    Mass(f64),
    /// In kg/m³ of the whole hull.
    Density(f64),
}

impl Weight {
    /// Refuses a weight that is zero, negative or out of all proportion.
    pub fn check(self) -> Result<(), SettingsError> {
        match self {
            Self::Mass(mass) => check_range("mass", [mass], 1e-6..=1e12, "kg"),
            Self::Density(density) => check_range("density", [density], 0.01..=1e5, "kg/m³"),
        }
    }
}

/// How the water's push is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Pressure over the hull, clipped at the waves. It costs a query a vertex.
    #[default]
    Hull,
    /// This many probes, an even number from 4 to 64. Each costs a query.
    Probes(u32),
}

impl Method {
    /// The usual eight probes.
    pub const PROBES: Self = Self::Probes(8);
}

/// What the water does to a body for one step, in the world's axes. The body's weight is not part of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forces {
    /// In newtons, at the centre of mass.
    pub force: DVec3,
    /// In newton metres.
    pub torque: DVec3,
    /// The height of the part that is under water, in metres. It is 0 in the air.
    pub draft: f64,
    /// The velocity of the centre of mass less that of the water round the hull.
    pub velocity_through_water: DVec3,
}

#[derive(Clone, Debug)]
enum Model {
    Hull(Vec<Corner>),
    Probes(Box<Probes>),
}

/// What the step before found.
#[derive(Clone, Copy, Debug, Default)]
struct Memory {
    /// The water's velocity and angular velocity, in the world's axes, if the body was wet.
    flow: Option<[DVec3; 2]>,
    added_mass: Option<DVec3>,
    /// The body of water that it was in or over.
    water: Option<BodyId>,
    /// The depth of the body's highest point, or 0 at the surface.
    buried: f64,
    /// What the engine adds for the waves.
    make_up: f64,
}

/// A rigid body that floats or sinks. It remembers its last step, so each object needs a clone of its own.
#[derive(Clone, Debug)]
pub struct FloatingBody {
    /// Its throttle and rudder.
    pub helm: Helm,
    /// Set it to `Some(0.0)` for an open boat. It is then the share of the hull that water has filled, by coming over the
    /// side, and you may lower it to bail. A full boat keeps 8% of its buoyancy.
    pub flooded: Option<f64>,
    hull: Arc<Hull>,
    model: Model,
    mass: f64,
    centre_of_mass: DVec3,
    inertia: DVec3,
    design_volume: f64,
    shortest_wavelength: f64,
    /// The share of a bluff body's waves that it makes as it moves along each axis.
    wave_making: DVec3,
    waterline: f64,
    /// What it was made from.
    recipe: (Weight, Method),
    trim: Trim,
    mooring: Option<Motion>,
    memory: Memory,
}

impl FloatingBody {
    /// Shapes, crates, barrels and logs are uniform solids. A fitted vessel is ballasted to float level and upright.
    pub fn new(hull: impl Into<Arc<Hull>>, weight: Weight, method: Method) -> Result<Self, SettingsError> {
        let hull: Arc<Hull> = hull.into();
        weight.check()?;
        let mass = match weight {
            Weight::Mass(mass) => mass,
            Weight::Density(density) => density * hull.volume(),
        };
        let rest = Rest::displacing(&hull, mass / DESIGN_DENSITY);
        let ((length, beam), centre_of_mass) = (hull.length_and_beam(), ballast::centre_of_mass(&hull, &rest));
        let (model, intervals) = match method {
            Method::Hull => (Model::Hull(vec![Corner::default(); hull.vertices().len()]), HULL_INTERVALS),
            Method::Probes(count) if (4..=64).contains(&count) && count.is_multiple_of(2) => {
                (Model::Probes(Probes::new(&hull, &rest, centre_of_mass, count).into()), count / 2)
            }
            Method::Probes(_) => return Err(SettingsError::new("probes", "must be an even number from 4 to 64")),
        };
        // Shorter waves would alias between the points that read them, or die away above the centre of buoyancy.
        let shortest_wavelength =
            (length / f64::from(intervals)).max(TAU * (rest.waterline - rest.centre_of_buoyancy.dot(hull.up())));
        let ahead = (beam * beam / (length * length)).max(MIN_SLENDERNESS);
        Ok(Self {
            helm: Helm::new(&hull),
            model,
            mass,
            centre_of_mass,
            inertia: (hull.variance.yzx() + hull.variance.zxy()) * mass,
            design_volume: rest.volume,
            shortest_wavelength,
            wave_making: 1.0 - hull.long_axis() * (1.0 - ahead.min(1.0)),
            waterline: rest.waterline,
            recipe: (weight, method),
            trim: Trim::DESIGN,
            mooring: None,
            memory: Memory::default(),
            flooded: None,
            hull,
        })
    }

    /// A body of the same weight and method with another hull. It keeps what has been set on its helm, and its mooring.
    pub fn refitted(&self, hull: impl Into<Arc<Hull>>) -> Result<Self, SettingsError> {
        let mut body = Self::new(hull, self.recipe.0, self.recipe.1)?;
        let (given, usual) = (self.helm, Helm::new(&self.hull));
        (body.helm.throttle, body.helm.rudder, body.mooring) = (given.throttle, given.rudder, self.mooring);
        body.flooded = self.flooded;
        if given.top_speed != usual.top_speed {
            body.helm.top_speed = given.top_speed;
        }
        if given.bow != usual.bow {
            body.helm.bow = given.bow;
        }
        Ok(body)
    }

    /// Whether it has taken in so much that its hull should no longer be drawn dry.
    pub fn is_swamped(&self) -> bool {
        self.flooded.is_some_and(|share| share > SWAMPED_SHARE)
    }

    /// Its shape.
    pub fn hull(&self) -> &Arc<Hull> {
        &self.hull
    }

    /// In kilograms.
    pub fn mass(&self) -> f64 {
        self.mass
    }

    /// In the hull's frame.
    pub fn centre_of_mass(&self) -> DVec3 {
        self.centre_of_mass
    }

    /// The moments of inertia about the hull's axes through the centre of mass, in kg m².
    pub fn inertia(&self) -> DVec3 {
        self.inertia
    }

    /// Where calm sea water stands on it, along the hull's [`up`](Hull::up) from its origin. One that sinks gives its top.
    pub fn waterline(&self) -> f64 {
        self.waterline
    }

    /// It has been put somewhere else, or in other waves, which is no blow to it. A mooring moves with it if `berth` is given.
    pub(super) fn displace(&mut self, berth: Option<Motion>) {
        self.memory.added_mass = None;
        self.mooring = self.mooring.map(|old| berth.unwrap_or(old));
    }

    /// Holds it near this place and heading with a soft spring, or lets it go. It still heaves, pitches and rolls.
    pub fn moor(&mut self, place: Option<Motion>) {
        self.mooring = place;
    }

    /// The force and torque for an engine to apply during the next `dt` seconds.
    ///
    /// Added mass and drag are solved implicitly and are part of the result. That holds if the engine's body has
    /// this body's mass, centre of mass and inertia, gravity of [`GRAVITY`] along -Y, and no damping of its own.
    /// Call it once a step. If `dt` is not positive or there is no water, the result is zero.
    pub fn forces(&mut self, surface: &Surface, motion: &Motion, dt: f64) -> Forces {
        let to_world = DMat3::from_quat(motion.rotation);
        let to_body = to_world.transpose();
        let centre = motion.position + to_world * self.centre_of_mass;
        let found = surface.hasty_query().water_at(centre, self.memory.water);
        let Some((body, level)) = found.filter(|_| dt > 0.0 && dt.is_finite()) else {
            self.memory = Memory::default();
            return Forces { velocity_through_water: motion.velocity, ..Forces::default() };
        };
        let query = surface
            .hasty_query()
            .from_height(level)
            .shortest_wavelength(self.shortest_wavelength + TAU * self.memory.buried);
        let query = if matches!(self.model, Model::Hull(_)) { query.without_normals() } else { query };
        let water = Water { query, body, level, centre, to_world, to_body, up: to_body.y_axis };
        let mut wetted = match &mut self.model {
            Model::Hull(corners) => pressure::wet(&self.hull, self.centre_of_mass, corners, &water),
            Model::Probes(probes) => probes.wet(&water),
        };
        if let Some(flooded) = &mut self.flooded {
            bilge::flood(flooded, (&self.hull, self.centre_of_mass), &water, &mut wetted, dt);
        }
        self.solve(&water, &wetted, motion, dt)
    }

    /// Moves the body on by `dt` seconds under gravity and the water, with no collisions. Keep `dt` to 1/30 or less.
    pub fn step(&mut self, surface: &Surface, motion: &mut Motion, dt: f64) -> Forces {
        let forces = self.forces(surface, motion, dt);
        if dt > 0.0 && dt.is_finite() {
            self.accelerate(motion, &forces, dt);
            motion.coast(self.centre_of_mass, dt);
        }
        forces
    }

    /// Adds `dt` seconds of `forces` and of gravity to the velocities, for a host that moves the body itself.
    pub fn accelerate(&self, motion: &mut Motion, forces: &Forces, dt: f64) {
        motion.velocity += (forces.force / self.mass - DVec3::Y * GRAVITY) * dt;
        motion.angular_velocity += motion.rotation * (motion.rotation.conjugate() * forces.torque / self.inertia) * dt;
    }

    /// How well the screw and the rudder bite, from 0 to 1. They are at the keel, and bite fully at half its usual depth.
    fn grip(&self, water: &Water) -> f64 {
        if self.helm.is_idle() {
            return 0.0;
        }
        let (keel, _) = self.hull.heights();
        let (depth, ..) = water.at(self.hull.up() * (keel - self.centre_of_mass.dot(self.hull.up())));
        (2.0 * depth / (self.waterline - keel)).clamp(0.0, 1.0)
    }

    fn solve(&mut self, water: &Water, wetted: &Wetted, motion: &Motion, dt: f64) -> Forces {
        let (to_world, to_body) = (water.to_world, water.to_body);
        let density = water.body.settings().density.unwrap_or(DESIGN_DENSITY);
        let (length, beam) = self.hull.length_and_beam();
        let buried = wetted.least_depth.max(0.0);
        // The waves that it makes die away fast with its depth.
        let shallowness = beam * beam / ((beam + buried) * (beam + buried));
        let [mut moving, turning] = wetted.resistance(shallowness * shallowness);
        moving.linear *= self.wave_making;

        let flow = [to_world * moving.flow, to_world * turning.flow];
        let before = self.memory.added_mass.and(self.memory.flow).unwrap_or(flow);
        let surge = to_body * ((flow[0] - before[0]) / dt).clamp_length_max(MAX_WATER_ACCELERATION);
        let whirl = to_body * ((flow[1] - before[1]) / dt).clamp_length_max(MAX_WATER_ACCELERATION * 2.0 / length);
        let velocity = to_body * motion.velocity - moving.flow;
        let spin = to_body * motion.angular_velocity - turning.flow;

        let (added_mass, added_inertia) = (moving.added * density, turning.added * density);
        let (mass, inertia) = (added_mass + self.mass, added_inertia + self.inertia);
        // Water that a body takes on as it enters must be brought up to its speed: the slam of von Kármán.
        let slam = (added_mass - self.memory.added_mass.unwrap_or(added_mass)).max(DVec3::ZERO) / dt;
        let damping = moving.damping(velocity) * density + slam;
        let immersion = (wetted.force.dot(water.up) / self.design_volume).clamp(0.0, 1.0);
        // Under way, the lift on the keel and rudder stops a turn within about a hull length.
        let (up, upright) = (self.hull.up(), self.hull.up().abs());
        let keel = upright * (immersion * inertia.dot(upright) * velocity.dot(self.helm.bow).abs() / length);
        let spin_damping = turning.damping(spin) * density + keel;

        let mut force = (wetted.force * density - water.up * self.mass) * GRAVITY + added_mass * surge;
        let mut torque = wetted.torque * (density * GRAVITY) + added_inertia * whirl;
        let shift = self.trim.shift(&self.hull, self.mass, self.centre_of_mass, density);
        torque -= shift.cross(water.up) * (self.mass * GRAVITY * immersion);
        let (grip, make_up) = (self.grip(water), self.helm.made_up(self.memory.make_up, velocity, dt));
        force += self.helm.thrust(velocity, self.mass, &moving, density, make_up) * grip;
        torque += up * (self.helm.turn_rate(velocity) * spin_damping.dot(upright) * grip);
        if let Some(place) = &self.mooring {
            let spring = |offset: DVec3, speed: DVec3| (offset * MOORING_FREQUENCY - speed) * MOORING_FREQUENCY;
            let offset = place.position + place.rotation * self.centre_of_mass - water.centre;
            let turn = DVec3::Y * heading_error(place.rotation * motion.rotation.conjugate());
            force += to_body * spring(offset, motion.velocity).with_y(0.0) * mass.x.min(mass.z);
            torque += water.up * (spring(turn, motion.angular_velocity).y * inertia.dot(water.up * water.up));
        }

        // Counting the buoyancy that a step will gain keeps the smallest bodies stable, and takes no energy away.
        let stiffness = density * GRAVITY * dt * dt / 2.0;
        let acceleration = (force - damping * velocity) / (mass + damping * dt + moving.area * stiffness);
        let spin_up = (torque - spin_damping * spin) / (inertia + spin_damping * dt + turning.area * stiffness);

        let draft = wetted.greatest_depth.max(0.0) - buried;
        let (flow, added_mass) = ((draft > 0.0).then_some(flow), Some(added_mass));
        self.memory = Memory { flow, added_mass, water: Some(water.body.id()), buried, make_up };
        Forces {
            force: (to_world * acceleration + DVec3::Y * GRAVITY) * self.mass,
            torque: to_world * (spin_up * self.inertia),
            draft,
            velocity_through_water: to_world * velocity,
        }
    }
}

/// The sine of the part of a small turn that is about Y. It stays bounded and smooth however the body lies.
fn heading_error(turn: DQuat) -> f64 {
    2.0 * turn.y * turn.w
}
