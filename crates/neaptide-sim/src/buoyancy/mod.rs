//! Forces on floating bodies, for any physics engine or for none.
//!
//! A [`Hull`] is a shape. A [`FloatingBody`] gives it a weight. Each step, [`FloatingBody::forces`] turns the body's
//! [`Motion`] into a force and a torque for an engine, or [`FloatingBody::step`] moves it without one. A [`Clock`] and
//! a [`Track`] fit those fixed steps to a game's frames.
//!
//! ```
//! use neaptide_sim::buoyancy::{FloatingBody, Hull, Method, Motion, Weight};
//! use neaptide_sim::{BodySettings, Waves, World, glam::dvec3};
//!
//! let mut world = World::new(7);
//! world.add(&BodySettings::ocean().with_waves(Waves::beaufort(3.0)))?;
//! let hull = Hull::cuboid(dvec3(10.0, 2.0, 4.0))?;
//! let mut barge = FloatingBody::new(hull, Weight::Mass(41_000.0), Method::Hull)?;
//! let (mut motion, mut surface, dt) = (Motion::default(), world.surface_at(0.0), 1.0 / 60.0);
//! for step in 1..=60 {
//!     barge.step(&surface, &mut motion, dt);
//!     surface.advance(&world, f64::from(step) * dt);
//! }
//! assert!(motion.position.y.abs() < 1.0);
//! # Ok::<(), neaptide_sim::SettingsError>(())
//! ```

mod aground;
mod ballast;
mod bilge;
mod body;
mod clock;
mod collide;
mod contact;
mod fit;
mod helm;
mod hull;
mod loft;
mod motion;
mod pressure;
mod probes;
mod rest;
mod track;
mod wake;
mod wetted;

pub use body::{FloatingBody, Forces, Method, Weight};
pub use clock::{Clock, Steps};
pub use contact::{Ball, Contact};
pub use fit::up_axis;
pub use helm::Helm;
pub use hull::Hull;
pub use motion::{Motion, Pose};
pub use track::Track;
pub use wake::{Swimmer, WakeSource};
#[doc(hidden)]
pub use {contact::Dip, fit::upright_frame, hull::check_axis, wake::MAX_WAKE_SPEED};
