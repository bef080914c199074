//! The water surface as a pure function of settings, seed, position and time.
//!
//! A [`World`] holds bodies of water. [`World::surface_at`] gives an immutable [`Surface`] that answers queries
//! at once, from any thread, with the same bits on every machine. The `neaptide` crate draws that same surface.
//!
//! Units are metres, seconds and kilograms. Y is up, north is -Z and east is +X. Wind and swell are named by the
//! compass bearing that they come from.
//!
//! ```
//! use neaptide_sim::{BodySettings, Waves, World, glam::dvec2};
//!
//! let mut world = World::new(7);
//! world.add(&BodySettings::ocean().with_waves(Waves::beaufort(5.0)))?;
//! let surface = world.surface_at(12.5);
//! let height = surface.height(dvec2(100.0, -40.0)).expect("the ocean is everywhere");
//! assert!(height.abs() < 3.0);
//! # Ok::<(), neaptide_sim::SettingsError>(())
//! ```

// `clippy.toml` lists what would change the bits. Tests may use it to find the truth.
#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

mod bed;
mod body;
pub mod buoy;
pub mod buoyancy;
#[doc(hidden)]
pub mod check;
mod coast;
mod layout;
mod outline;
mod query;
mod river;
mod settings;
mod sort;
mod space;
pub mod spectrum;
mod waves;
mod world;

pub use bed::HeightField;
pub use body::{Body, BodyId};
#[doc(inline)]
pub use check::SettingsError;
pub use glam;
pub use query::{Query, RayHit, Sample, Surface};
pub use settings::{
    BodyKind, BodySettings, Jerlov, Optics, Preset, Reflection, RiverPoint, Swell, WAVE_MODEL, Waves, WeatherChange,
    WorldSettings,
};
pub use spectrum::measured::{BandDirection, MeasuredSpectrum};
pub use world::World;

/// What neaptide's other crates need to draw the same surface. Like every hidden item, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::coast::{COAST_CASCADES, Coast, CoastSample, CoastState, CoastTable, OPEN_SEA, Shore};
    pub use crate::layout::{Entry, Layout};
    pub use crate::outline::Outline;
    pub use crate::river::mouth::{Mouth, River};
    pub use crate::river::{Course, Place, RAPIDS_WAVE_GAIN, Station};
    pub use crate::settings::Medium;
    pub use crate::space::{boxes::Bounds, lattice::Lattice};
    pub use crate::waves::cascades::{BAND_LIMIT, CASCADES, MAX_ORBIT_RATIO, Mode, TILE_M, clock, hash};
    pub use crate::waves::field::{CascadeState, WaveField, WaveState};
    pub use crate::waves::wind::Wind;
}
