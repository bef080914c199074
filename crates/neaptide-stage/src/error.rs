//! Everything that can go wrong between a scene's name and its picture.

use neaptide::sim::SettingsError;

use crate::ModelError;

/// A failure whose message names its cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file is missing or unreadable.
    #[error("cannot read {name}: {cause}")]
    Read {
        /// The file.
        name: String,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A scene's name, its text or an override of it is not understood.
    #[error("{0}")]
    Scene(String),
    /// A setting is out of range.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// A model is broken or unsupported.
    #[error("{name}: {cause}")]
    Model {
        /// The file.
        name: String,
        /// What is wrong with it.
        cause: ModelError,
    },
    /// A sky's picture is broken or unsupported.
    #[error("{name}: {cause}")]
    Panorama {
        /// The file.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The water refused a frame.
    #[error(transparent)]
    Water(#[from] neaptide::Error),
    /// There is no GPU, or it cannot do what was asked.
    #[error("{0}")]
    Gpu(String),
}
