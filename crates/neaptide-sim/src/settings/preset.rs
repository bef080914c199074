//! Named starting points for waves and optics.

use serde::{Deserialize, Serialize};

use super::{Optics, Waves};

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
            Self::Pond => Waves::height_and_period(0.002, 0.7),
        }
    }

    /// Jerlov types are at 650, 550 and 450 nm.
    pub(crate) fn optics(self) -> Optics {
        let (absorption, scattering) = match self {
            // Not measured: between Jerlov IA and IB.
            Self::Tropical | Self::Calm => ([0.335, 0.0625, 0.032], [0.025, 0.03, 0.035]),
            // Jerlov IB (Williamson and Hollins 2022).
            Self::OpenOcean => ([0.335, 0.0655, 0.0407], [0.114, 0.122, 0.135]),
            // Jerlov II (Williamson and Hollins 2022).
            Self::Storm => ([0.338, 0.0724, 0.0623], [0.164, 0.177, 0.195]),
            // Jerlov 1C (Williamson and Hollins 2022).
            Self::NorthSea => ([0.359, 0.0988, 0.148], [0.405, 0.427, 0.455]),
            // Not measured: pure water with a little rock flour and dissolved matter.
            Self::Alpine => ([0.35, 0.085, 0.1], [0.08, 0.09, 0.1]),
            // Jerlov 9C (Solonenko and Mobley 2015).
            Self::Pond => ([0.456, 0.348, 0.943], [2.35, 3.12, 4.39]),
        };
        Optics { absorption: Some(absorption), scattering: Some(scattering), ..Optics::default() }
    }
}
