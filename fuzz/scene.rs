//! Scenes in TOML and JSON, and their water. NUL bytes part the text and its overrides.

#![no_main]

use neaptide::World;
use neaptide_stage::{Scene, decode_text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.split(|byte| *byte == 0).map(decode_text);
    let text = parts.next().unwrap_or_default();
    let Ok(mut scene) = Scene::parse(if text.starts_with('{') { "a.json" } else { "a.toml" }, &text) else { return };
    parts.for_each(|assignment| _ = scene.set(&assignment));
    _ = (scene.to_toml(), World::from_settings(&scene.world_settings()));
});
