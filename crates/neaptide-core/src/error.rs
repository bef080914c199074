//! What can go wrong between the host and the water.

use neaptide_sim::SettingsError;

/// A broken contract. It is found before anything is recorded, and its message names the fix.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// A texture or a format is not what the water needs.
    #[error("{0}")]
    Texture(String),
    /// The camera cannot be used.
    #[error("the camera {0}")]
    Camera(&'static str),
    /// A hook's WGSL has a mistake. This is the compiler's message.
    #[error("the hook cannot be used: {0}")]
    Hook(String),
    /// The calls of a frame came in the wrong order, or with the wrong number of things.
    #[error("{0}")]
    Usage(String),
}
