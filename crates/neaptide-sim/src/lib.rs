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
//! let height = surface.height(dvec2(100.0, -40.0)).expect("with no ground, the ocean is everywhere");
//! assert!(height.abs() < 3.0);
//! # Ok::<(), neaptide_sim::SettingsError>(())
//! ```

// `clippy.toml` lists what would change the bits. Tests may use it to find the truth.
#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

mod basin;
mod bed;
mod body;
pub mod buoy;
pub mod buoyancy;
#[doc(hidden)]
pub mod check;
mod coast;
mod flow;
mod layout;
mod memo;
mod outline;
mod query;
mod river;
mod settings;
mod sort;
mod space;
pub mod spectrum;
mod still;
mod timeline;
mod waves;
mod world;
mod zones;

pub use basin::Basin;
pub use bed::HeightField;
pub use body::{Body, BodyId};
#[doc(inline)]
pub use check::SettingsError;
pub use glam;
pub use query::{Immersion, Query, RayHit, Sample, Sound, SoundKind, Surface};
pub use river::drape::Drape;
pub use settings::{
    BodyKind, BodySettings, Jerlov, Look, Optics, Preset, Reflection, RiverPoint, Style, Swell, Tide, Tile, WAVE_MODEL,
    Waves, WeatherChange, WorldSettings, Zone,
};
pub use spectrum::measured::{BandDirection, MeasuredSpectrum};
pub use world::World;

/// What neaptide's other crates need to draw the same surface. Like every hidden item, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::bed::{ground::Ground, survey::Area};
    pub use crate::coast::pages::{Coast, STAGE_M};
    pub use crate::coast::table::{OPEN_SEA, PAGE_CELLS, Page, Table, Texel};
    pub use crate::coast::{Shaping, stages};
    pub use crate::flow::falls::{Jet, Lip};
    pub use crate::flow::sheet::{Sheet, Spot, places as sheet_places};
    pub use crate::flow::{Flow, grid::SIDE as SHEET_SIDE};
    pub use crate::layout::{Entry, Layout};
    pub use crate::memo::{Effort, Key, Memo};
    pub use crate::outline::Outline;
    pub use crate::query::BOTTOM_SLACK_M;
    pub use crate::river::mouth::{Mouth, River};
    pub use crate::river::{Course, Place, RAPIDS_WAVE_GAIN, Station};
    pub use crate::settings::{Finish, Medium};
    pub use crate::sort::sort_by;
    pub use crate::space::{boxes::Bounds, lattice::Lattice};
    pub use crate::still::{Column, Still};
    pub use crate::timeline::Levels;
    pub use crate::waves::cascades::{
        BAND_LIMIT, CASCADES, MAX_ORBIT_RATIO, Mode, TILE_M, clock, hash, shortest_wavelength,
    };
    pub use crate::waves::field::{WaveField, WaveState};
    pub use crate::waves::split::{MOST_PARTS, Part};
    pub use crate::waves::systems::{COAST_CASCADES, System};
    pub use crate::waves::table::{CascadeState, Skew};
    pub use crate::waves::wind::Wind;
    pub use crate::zones::Circle;
}
