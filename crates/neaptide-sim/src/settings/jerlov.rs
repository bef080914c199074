//! Jerlov's kinds of sea water, as measured coefficients.

use serde::{Deserialize, Serialize};

/// An optical water type, from the clearest ocean, I, to the murkiest coast, 9C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Jerlov {
    /// The clearest open ocean.
    I,
    /// Very clear ocean.
    IA,
    /// Clear ocean.
    IB,
    /// Temperate ocean.
    II,
    /// Ocean that is rich in plankton.
    III,
    /// The clearest coastal water.
    #[serde(rename = "1C")]
    Coastal1,
    /// Green coastal water.
    #[serde(rename = "3C")]
    Coastal3,
    /// Turbid coastal water.
    #[serde(rename = "5C")]
    Coastal5,
    /// An estuary.
    #[serde(rename = "7C")]
    Coastal7,
    /// A murky harbour.
    #[serde(rename = "9C")]
    Coastal9,
}

impl Jerlov {
    /// Absorption and scattering per metre at 650, 550 and 450 nm. IB to 5C are those that Williamson and Hollins
    /// (2022) fitted to measurements, and the rest those that Solonenko and Mobley (2015) inferred.
    pub(crate) fn coefficients(self) -> [[f64; 3]; 2] {
        match self {
            Self::I => [[0.334, 0.062, 0.018], [0.000899, 0.0017, 0.00381]],
            Self::IA => [[0.334, 0.0622, 0.0221], [0.00234, 0.00354, 0.00631]],
            Self::IB => [[0.335, 0.0655, 0.0407], [0.114, 0.122, 0.135]],
            Self::II => [[0.338, 0.0724, 0.0623], [0.164, 0.177, 0.195]],
            Self::III => [[0.351, 0.0878, 0.112], [0.271, 0.287, 0.309]],
            Self::Coastal1 => [[0.359, 0.0988, 0.148], [0.405, 0.427, 0.455]],
            Self::Coastal3 => [[0.379, 0.128, 0.2], [0.612, 0.644, 0.686]],
            Self::Coastal5 => [[0.402, 0.159, 0.313], [1.13, 1.19, 1.27]],
            Self::Coastal7 => [[0.403, 0.195, 0.542], [1.77, 2.35, 3.3]],
            Self::Coastal9 => [[0.456, 0.348, 0.943], [2.35, 3.12, 4.39]],
        }
    }
}
