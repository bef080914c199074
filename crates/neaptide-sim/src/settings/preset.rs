//! Named starting points for waves and optics.

use serde::{Deserialize, Serialize};

use super::{Jerlov, Optics, Waves};

/// A kind of water. A preset's waves are part of the wave model, so they never change; its colours may improve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Preset {
    /// A clear lagoon under a light trade wind.
    Tropical,
    /// Deep blue water in a moderate breeze.
    OpenOcean,
    /// Green coastal water in a strong breeze.
    NorthSea,
    /// A strong gale.
    Storm,
    /// Clear water with a low, smooth heave.
    Calm,
    /// A clear, almost still mountain lake.
    Alpine,
    /// Still, murky water.
    Pond,
    /// Green, choppy fresh water.
    River,
    /// Molten rock under a cracked crust.
    Lava,
    /// Still, peat-brown water under rafts of duckweed.
    Swamp,
}

impl Preset {
    pub(crate) fn waves(self) -> Waves {
        match self {
            Self::Tropical => Waves::wind(5.0).with_fetch_km(20.0),
            Self::OpenOcean => Waves::beaufort(4.0),
            Self::NorthSea => Waves::wind(12.0).with_fetch_km(150.0),
            Self::Storm => Waves::beaufort(9.0),
            Self::Calm => Waves::height_and_period(0.2, 4.0),
            Self::Alpine => Waves::height_and_period(0.012, 1.3),
            Self::Lava => Waves::height_and_period(0.04, 3.0),
            Self::Pond | Self::Swamp => Waves::height_and_period(0.002, 0.7),
            Self::River => Waves::height_and_period(0.04, 1.1),
        }
    }

    pub(crate) fn optics(self) -> Optics {
        let [absorption, scattering] = match self {
            Self::OpenOcean => Jerlov::IB.coefficients(),
            Self::Storm => Jerlov::II.coefficients(),
            Self::NorthSea => Jerlov::Coastal1.coefficients(),
            Self::River => Jerlov::Coastal3.coefficients(),
            Self::Pond => Jerlov::Coastal9.coefficients(),
            // Not measured: between Jerlov IA and IB.
            Self::Tropical | Self::Calm => [[0.335, 0.0625, 0.032], [0.025, 0.03, 0.035]],
            // Not measured: opaque, and dark with tannin.
            Self::Lava => [[60.0; 3], [0.0; 3]],
            Self::Swamp => [[1.6, 2.2, 5.0], [0.8, 0.8, 0.8]],
            // Not measured: pure water with a little rock flour and dissolved matter.
            Self::Alpine => [[0.35, 0.085, 0.1], [0.08, 0.09, 0.1]],
        };
        // Three wavelengths give a darker and greyer sea than the eye sees, so these are chosen by eye.
        let color = match self {
            Self::Tropical | Self::Calm => Some([0.001, 0.026, 0.085]),
            Self::OpenOcean => Some([0.001, 0.022, 0.055]),
            Self::Storm => Some([0.004, 0.03, 0.042]),
            Self::NorthSea => Some([0.006, 0.034, 0.034]),
            Self::Lava => Some([0.02, 0.012, 0.01]),
            Self::Swamp => Some([0.011, 0.01, 0.003]),
            _ => None,
        };
        Optics { absorption: Some(absorption), scattering: Some(scattering), color, ..Optics::default() }
    }
}
