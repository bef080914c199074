//! `neaptide schema`, and the files in `docs` that it writes.

use std::path::Path;

use serde_json::Value;

use crate::common::Folder;

#[test]
fn the_published_schema_and_settings_page_are_current() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    for (arguments, name) in [("schema", "scene.schema.json"), ("schema --markdown", "settings.md")] {
        // Git may check text out with CRLF.
        let published = std::fs::read_to_string(docs.join(name)).unwrap_or_default().replace("\r\n", "\n");
        let is_current = published == Folder::with(&[]).run(arguments);
        assert!(is_current, "docs/{name} is out of date: renew it with `cargo run -- {arguments} > docs/{name}`");
    }
}

#[test]
fn the_settings_page_has_a_row_for_every_key() {
    let folder = Folder::with(&[]);
    let schema: Value = serde_json::from_str(&folder.run("schema")).unwrap();
    let page = folder.run("schema --markdown");
    let definitions = schema["$defs"].as_object().unwrap().values().chain([&schema]);
    let keys: usize = definitions.filter_map(|it| it["properties"].as_object()).map(|table| table.len()).sum();
    assert_eq!(page.lines().filter(|line| line.starts_with("| `") && !line.starts_with("| `\"")).count(), keys);
    for row in [
        "| `version` | integer | Required |",
        "| `position` | 3 × number | `[0.0, 3.0, 20.0]` |",
        "| `water` | list of [table](#watern) | `[]` |",
        "## `water.N.waves`\n",
        "| `\"planar\"` |",
    ] {
        assert!(page.contains(row), "{row}");
    }
}
