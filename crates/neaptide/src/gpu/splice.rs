//! Joins a hook's WGSL to a shader's.

use super::Shader;

/// The functions that a hook may replace.
const REPLACEABLE: [&str; 2] = ["water_material", "water_color"];

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_' || !letter.is_ascii()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_name(letter)).filter(|word| !word.is_empty())
}

fn without_comments(wgsl: &str) -> String {
    let (mut code, mut depth, mut is_in_line, mut letters) = (String::new(), 0, false, wgsl.chars().peekable());
    while let Some(letter) = letters.next() {
        match (letter, letters.peek()) {
            _ if is_in_line => is_in_line = letter != '\n',
            ('/', Some('/')) if depth == 0 => is_in_line = true,
            ('/', Some('*')) => depth += i32::from(letters.next().is_some()),
            ('*', Some('/')) if depth > 0 => depth -= i32::from(letters.next().is_some()),
            _ if depth == 0 => {
                code.push(letter);
                continue;
            }
            _ => {}
        }
        code.push(' ');
    }
    code
}

/// The name of one of the library's declarations. Entry points and overrides have none, as Rust names them.
fn declared(declaration: &str) -> Option<&str> {
    if ["@vertex", "@fragment", "override"].iter().any(|start| declaration.starts_with(start)) {
        return None;
    }
    let after = words(declaration).skip_while(|word| !["fn", "const", "struct", "var"].contains(word));
    after.skip(1).find(|word| !["uniform", "storage", "read", "read_write"].contains(word))
}

fn defines(code: &str, name: &str) -> bool {
    words(code).zip(words(code).skip(1)).any(|pair| pair == ("fn", name))
}

/// Whether a hook would change anything.
pub fn replaces_any(hook: &str) -> bool {
    let code = without_comments(hook);
    REPLACEABLE.iter().any(|name| defines(&code, name))
}

/// The hook comes first, so that a compiler's messages have its lines. The shader gives up any private name that it uses.
pub fn spliced(hook: &str, shader: &Shader) -> String {
    let (code, source) = (without_comments(hook), shader.source());
    let declarations = || source.split_inclusive("\n\n");
    let is_private = |name: &&str| !name.starts_with("water_") && !name.starts_with("Water");
    let used: Vec<_> = words(&code).collect();
    let taken: Vec<_> = declarations().filter_map(declared).filter(is_private).filter(|it| used.contains(it)).collect();
    // The semicolon ends what the hook has left unfinished, so that the fault is found there.
    let mut joined = format!("{hook}\n;\n");
    for declaration in declarations() {
        if declared(declaration).is_some_and(|name| REPLACEABLE.contains(&name) && defines(&code, name)) {
            continue;
        }
        for piece in declaration.split_inclusive(|letter| !is_in_name(letter)) {
            let word = piece.trim_end_matches(|letter| !is_in_name(letter));
            let is_member = joined.ends_with('.') || piece.ends_with(':') && declaration.starts_with("struct");
            if !is_member && taken.contains(&word) {
                joined.push_str("neaptide_");
            }
            joined.push_str(piece);
        }
    }
    joined
}
