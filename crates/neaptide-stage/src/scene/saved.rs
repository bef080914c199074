//! What a release has saved opens, whole, in every later one.
//!
//! `saved` has a folder for each release. That release wrote its files, so none may be edited or written again: the
//! scenes with `neaptide inspect`, and the worlds from `World::settings` in Rust and in JavaScript. `heights.json` lists
//! them, each with what that release answered at some places, as x, z and height.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use glam::dvec2;
use neaptide::World;
use serde_json::{Value, json};

use super::{Scene, tests::VERSION_1};
use crate::{Files, Stage};

/// When the heights were asked for, in seconds.
const TIME: f64 = 130.25;

/// `read` may have more keys than `written`, and may hold 2 as 2.0.
fn assert_holds(path: &str, read: &Value, written: &Value) {
    match written {
        Value::Object(table) => {
            for (key, value) in table {
                assert_holds(&format!("{path}.{key}"), &read[key], value);
            }
        }
        Value::Array(items) => {
            assert_eq!(read.as_array().map(Vec::len), Some(items.len()), "{path}");
            for (index, item) in items.iter().enumerate() {
                assert_holds(&format!("{path}.{index}"), &read[index], item);
            }
        }
        Value::Number(number) => assert_eq!(read.as_f64(), number.as_f64(), "{path}"),
        _ => assert_eq!(read, written, "{path}"),
    }
}

#[test]
fn a_version_1_file_opens_with_every_value_that_it_gives() {
    let written: Value = toml::from_str(VERSION_1).unwrap();
    for (name, text) in [("old.toml", VERSION_1.to_owned()), ("old.json", written.to_string())] {
        let stage = Stage::new(Scene::parse(name, &text).unwrap(), Files::default()).unwrap();
        assert_holds(name, &json!(stage.resolved_scene()), &written);
    }
}

#[test]
fn saved_scenes_and_worlds_keep_every_value_and_their_surface() {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/scene/saved");
    for release in fs::read_dir(releases).unwrap().map(|entry| entry.unwrap().path()) {
        let read = |name: &str| fs::read_to_string(release.join(name)).unwrap();
        let listed: BTreeMap<String, Vec<(f64, f64, Option<f64>)>> =
            serde_json::from_str(&read("heights.json")).unwrap();
        assert_eq!(listed.len() + 1, fs::read_dir(&release).unwrap().count(), "every file is listed");
        for (name, heights) in listed {
            let text = read(&name);
            // The ground of a built-in model is made with the system's own sines, and a world brings its ground along.
            let (surface, tolerance) = if name.starts_with("world") {
                let world = World::from_settings(&serde_json::from_str(&text).unwrap()).unwrap();
                // Through text, so that the bed's 32-bit heights have their shortest digits.
                let kept: Value = serde_json::from_str(&serde_json::to_string(&world.settings()).unwrap()).unwrap();
                assert_holds(&name, &kept, &serde_json::from_str(&read("world-from-rust.json")).unwrap());
                (world.surface_at(TIME), 0.0)
            } else {
                let stage = Stage::new(Scene::parse(&name, &text).unwrap(), Files::default()).unwrap();
                let written =
                    if name.ends_with("json") { serde_json::from_str(&text).ok() } else { toml::from_str(&text).ok() };
                assert_holds(&name, &json!(stage.resolved_scene()), &written.unwrap());
                (stage.world().surface_at(TIME), 1e-3)
            };
            for (x, z, then) in heights {
                let now = surface.height(dvec2(x, z));
                let is_kept = now.zip(then).map_or(now == then, |(now, then)| (now - then).abs() <= tolerance);
                assert!(is_kept, "{name} at {x}, {z}: {now:?}, where it was {then:?}");
            }
        }
    }
}
