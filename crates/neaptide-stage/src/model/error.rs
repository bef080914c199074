//! Why a model could not be loaded.

use gltf_json::validation::Checked;

/// Why a model could not be loaded. The `Display` text is the whole message.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The file breaks the glTF specification, in the way described.
    #[error("invalid glTF: {0}")]
    Invalid(String),
    /// The file needs the named extension or feature, which this loader lacks.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// The file refers to this URI, which is neither a relative path nor a `data:` URI.
    #[error("the model refers to `{0}`, but only relative paths and data: URIs are loaded")]
    ExternalUri(String),
    /// A file that the model refers to could not be read.
    #[error("cannot read `{path}`: {error}")]
    Read {
        /// The path, relative to the model.
        path: String,
        /// What the reader reported.
        error: std::io::Error,
    },
    /// The model exceeds one of the loader's limits.
    #[error("the model is too large: at least {count} {what}, and the limit is {limit}")]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// The count at which loading stopped.
        count: u64,
        /// The largest count that is accepted.
        limit: u64,
    },
    /// The model is within the limits, but there is no room for it.
    #[error("there is not enough memory for the model")]
    OutOfMemory,
}

pub(super) type Result<T> = std::result::Result<T, ModelError>;

pub(super) fn invalid(cause: impl Into<String>) -> ModelError {
    ModelError::Invalid(cause.into())
}

/// Follows one of the file's references to an entry of a top-level list.
pub(super) fn lookup<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| invalid(format!("{what} {index} does not exist (the file has {})", list.len())))
}

/// One of the values that glTF allows for `what`.
pub(super) fn known<T>(value: Checked<T>, what: impl std::fmt::Display) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(invalid(format!("{what} is none that glTF has"))),
    }
}
