//! Linking Bevy for each doctest is slow, so the plugin's test compiles a copy of the snippets on Bevy's page.

const PAGE: &str = include_str!("../../../docs/bevy.md");
const COMPILED: &str = include_str!("../../../bevy/tests/plugin/manual.rs");

fn without_whitespace(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn every_rust_snippet_on_bevys_page_is_compiled() {
    let compiled = without_whitespace(COMPILED);
    let blocks = PAGE.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    let snippets: Vec<_> = blocks.filter(|(language, _)| language.starts_with("rust")).collect();
    assert!(!snippets.is_empty(), "docs/bevy.md has no Rust snippet");
    for (_, code) in snippets {
        assert!(compiled.contains(&without_whitespace(code)), "copy this into bevy/tests/plugin/manual.rs:\n{code}");
    }
}
