//! Water as people describe it. These types are also the file format.

mod body;
mod jerlov;
mod look;
mod optics;
mod preset;
mod river;
mod tide;
mod tile;
mod waves;
mod zone;

pub use body::{BodyKind, BodySettings, Reflection, WeatherChange};
pub use jerlov::Jerlov;
pub use look::{Finish, Look, Style};
pub use optics::{Medium, Optics};
pub use preset::Preset;
pub use river::RiverPoint;
pub use tide::Tide;
pub use tile::Tile;
pub use waves::{Swell, Waves};
pub use zone::Zone;

use serde::{Deserialize, Serialize};

use crate::HeightField;

/// The wave model of this release. Under one model, the same settings give the same heights on every machine.
pub const WAVE_MODEL: u32 = 2;

/// All the water of a world: with the clock, everything that a late joiner needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WorldSettings {
    /// The wave model that they were made with. Settings with an older one, or none, open with this release's.
    pub wave_model: u32,
    /// Chooses the phases of the waves.
    pub seed: u64,
    /// The bodies of water.
    pub water: Vec<BodySettings>,
    /// The ground, which oceans break on and whose basins lakes may fill.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bed: Option<HeightField>,
    /// Finer or newer ground, over parts of the `bed`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tiles: Vec<Tile>,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self { wave_model: WAVE_MODEL, seed: 0, water: Vec::new(), bed: None, tiles: Vec::new() }
    }
}

impl WorldSettings {
    /// One line to tell the user, if these settings name an older wave model, whose heights they will no longer give.
    pub fn notice(&self) -> Option<String> {
        (1..WAVE_MODEL).contains(&self.wave_model).then(|| {
            format!(
                "`wave_model` is {}, and opens as {WAVE_MODEL}, whose heights differ: update servers and players together",
                self.wave_model
            )
        })
    }
}
