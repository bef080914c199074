//! Edits of a shader's text.

use regex::Regex;

pub fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?-u){text}")).expect("the pattern is valid")
}

pub fn replaced(text: &str, from: &str, to: &str) -> String {
    pattern(from).replace_all(text, to).into_owned()
}

/// What is between a bracket that has been opened and the one that closes it, and what follows that.
pub fn bracketed(text: &str) -> (&str, &str) {
    let mut depth = 1;
    let closes = |letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth == 0
    };
    text.split_once(closes).expect("brackets are paired")
}
