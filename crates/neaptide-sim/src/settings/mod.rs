//! Water as people describe it. These types are also the file format.

mod body;
mod jerlov;
mod optics;
mod preset;
mod river;
mod waves;

pub use body::{BodyKind, BodySettings, Reflection, WeatherChange};
pub use jerlov::Jerlov;
pub use optics::{Medium, Optics};
pub use preset::Preset;
pub use river::RiverPoint;
pub use waves::{Swell, Waves};

use serde::{Deserialize, Serialize};

use crate::HeightField;

/// The newest wave model. Under one model, the same settings give the same heights in every release.
pub const WAVE_MODEL: u32 = 1;

/// All the water of a world: with the clock, everything that a late joiner needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WorldSettings {
    /// The version of the wave model. Settings without one mean model 1.
    pub wave_model: u32,
    /// Chooses the phases of the waves.
    pub seed: u64,
    /// The bodies of water.
    pub water: Vec<BodySettings>,
    /// The ground, which oceans break on and whose basins lakes may fill.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bed: Option<HeightField>,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self { wave_model: 1, seed: 0, water: Vec::new(), bed: None }
    }
}
