//! Reads a scene's text, with errors that show the line and the nearest known key.

use serde::{Deserialize, de::DeserializeOwned};

use super::{Scene, VERSION};
use crate::Error;

#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
}

impl Scene {
    /// Reads JSON if `name` ends in `.json`, and TOML otherwise. `name` also appears in messages.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        // The version comes first, so that a newer file is not blamed for its newer keys.
        match read::<Header>(name, text)?.version {
            Some(1..=VERSION) => read(name, text),
            Some(version) => {
                Err(Error::Scene(format!("{name} has `version` {version}, but this release reads version {VERSION}")))
            }
            None => {
                Err(Error::Scene(format!("{name} has no `version`: a scene file begins with `version = {VERSION}`")))
            }
        }
    }

    /// The scene as a TOML file.
    pub fn to_toml(&self) -> Result<String, Error> {
        toml::to_string(self).map_err(|error| Error::Scene(format!("the scene cannot be written as TOML: {error}")))
    }
}

fn read<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, Error> {
    let (line, message) = if name.to_lowercase().ends_with(".json") {
        match serde_json::from_str(text) {
            Ok(value) => return Ok(value),
            Err(error) => {
                let place = format!(" at line {} column {}", error.line(), error.column());
                (error.line(), error.to_string().replace(&place, ""))
            }
        }
    } else {
        match toml::from_str(text) {
            Ok(value) => return Ok(value),
            Err(error) => {
                let before = text.bytes().take(error.span().map_or(0, |span| span.start));
                (before.filter(|byte| *byte == b'\n').count() + 1, error.message().to_owned())
            }
        }
    };
    let shown: String = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().chars().take(160).collect();
    Err(Error::Scene(format!("{name}, line {line}: {}\n{line:>5} | {shown}", with_suggestion(&message))))
}

/// Puts the nearest known name into serde's "unknown field `a`, expected one of `b`, `c`".
pub(super) fn with_suggestion(message: &str) -> String {
    let message =
        message.trim_end().replacen("unknown field", "unknown key", 1).replacen("unknown variant", "unknown value", 1);
    let Some((unknown, known)) = message.split_once(", expected ").filter(|_| message.starts_with("unknown ")) else {
        return message;
    };
    let given = unknown.split('`').nth(1).unwrap_or_default().to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&given, name) + strsim::sorensen_dice(&given, name);
    match known.split('`').skip(1).step_by(2).max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) => format!("{unknown}; did you mean `{nearest}`? Expected {known}"),
        None => message,
    }
}
