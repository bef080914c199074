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
        // TOML forbids a bare CR, and both readers count lines by LF.
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        if text.trim().is_empty() {
            return Err(Error::Scene(format!("{name} is empty: a scene file needs at least a `version`")));
        }
        // The version comes first, so that a newer file is not blamed for its newer keys.
        match read::<Header>(name, text)?.version {
            Some(1..=VERSION) => read(name, text),
            Some(version) => {
                Err(Error::Scene(format!("{name} has `version` {version}, but this release reads version {VERSION}")))
            }
            None => {
                let line = if is_json(name) { "\"version\":" } else { "version =" };
                Err(Error::Scene(format!("{name} has no `version`: a scene file begins with `{line} {VERSION}`")))
            }
        }
    }

    /// The scene as a TOML file.
    pub fn to_toml(&self) -> Result<String, Error> {
        toml::to_string(self).map_err(|error| Error::Scene(format!("the scene cannot be written as TOML: {error}")))
    }
}

fn is_json(name: &str) -> bool {
    name.to_lowercase().ends_with(".json")
}

fn read<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, Error> {
    let (line, message) = if is_json(name) {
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
    let hint = hint(&shown, is_json(name)).map_or(String::new(), |hint| format!("\n{hint}"));
    Err(Error::Scene(format!("{name}, line {line}: {}\n{line:>5} | {shown}{hint}", with_suggestion(&message))))
}

/// What pasting from a page or a word processor leaves in a line, and the readers' own messages do not name.
fn hint(line: &str, json: bool) -> Option<String> {
    let start = line.trim_start();
    if start.starts_with("```") {
        return Some("Remove the lines of backticks, which belong to Markdown.".into());
    }
    if json && ["//", "/*", "#"].into_iter().any(|mark| start.starts_with(mark)) {
        return Some("JSON has no comments: remove this one, or write the scene as TOML.".into());
    }
    line.chars().find_map(|character| {
        let (what, plain) = match character {
            '\u{2018}'..='\u{201f}' => ("a curly quote", "type a straight one"),
            '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a dash", "type a hyphen"),
            '\u{a0}' | '\u{2000}'..='\u{200f}' | '\u{202f}' | '\u{3000}' | '\u{feff}' => {
                ("an invisible character", "type a plain space")
            }
            _ => return None,
        };
        Some(format!("The line has {what}, U+{:04X}: {plain} in its place.", u32::from(character)))
    })
}

/// Puts plain words for Rust's types, and the nearest known name, into serde's messages, such as "unknown field `a`,
/// expected one of `b`, `c`".
pub(super) fn with_suggestion(message: &str) -> String {
    let message =
        message.trim_end().replacen("unknown field", "unknown key", 1).replacen("unknown variant", "unknown value", 1);
    let message = match message.rsplit_once(", expected ") {
        Some((found, "u32" | "u64" | "usize")) => format!("{found}, expected a whole number from 0, in digits alone"),
        Some((found, "f32" | "f64")) => format!("{found}, expected a number"),
        _ => message,
    };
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
