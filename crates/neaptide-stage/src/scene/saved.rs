//! What a release has saved opens, whole, in every later one.
//!
//! `saved` has a folder for each release. That release wrote its files, so none may be edited or written again: the
//! scenes with `neaptide inspect`, and the worlds from `World::settings` in Rust and in JavaScript. `heights.json` lists
//! them, each with what that release answered at some places, as x, z and height. Its wave model is not this one, so the
//! same water must be there, with heights that differ by no more than the models do.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use glam::dvec2;
use neaptide::{World, sim::WAVE_MODEL};
use serde_json::{Value, json};

use super::{Scene, tests::VERSION_1};
use crate::{Files, Stage};

/// When the heights were asked for, in seconds.
const TIME: f64 = 130.25;

/// `read` may have more keys than `written`, and may hold 2 as 2.0. Its wave model is this release's.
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
        _ if path.ends_with(".wave_model") => assert_eq!(*read, WAVE_MODEL, "{path}"),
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
fn saved_scenes_and_worlds_keep_every_value_and_their_water() {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/scene/saved");
    for release in fs::read_dir(releases).unwrap().map(|entry| entry.unwrap().path()) {
        let read = |name: &str| fs::read_to_string(release.join(name)).unwrap();
        let listed: BTreeMap<String, Vec<(f64, f64, Option<f64>)>> =
            serde_json::from_str(&read("heights.json")).unwrap();
        assert_eq!(listed.len() + 1, fs::read_dir(&release).unwrap().count(), "every file is listed");
        for (name, heights) in listed {
            let text = read(&name);
            let (world, has_floor) = if name.starts_with("world") {
                let world = World::from_settings(&serde_json::from_str(&text).unwrap()).unwrap();
                // Through text, so that the bed's 32-bit heights have their shortest digits.
                let kept: Value = serde_json::from_str(&serde_json::to_string(&world.settings()).unwrap()).unwrap();
                assert_holds(&name, &kept, &serde_json::from_str(&read("world-from-rust.json")).unwrap());
                (world, false)
            } else {
                let stage = Stage::new(Scene::parse(&name, &text).unwrap(), Files::default()).unwrap();
                let written =
                    if name.ends_with("json") { serde_json::from_str(&text).ok() } else { toml::from_str(&text).ok() };
                assert_holds(&name, &json!(stage.resolved_scene()), &written.unwrap());
                (stage.world().clone(), stage.scene().floor.is_some())
            };
            // The ground moves phases. With none, only the lift under groups is new.
            let (surface, share) = (world.surface_at(TIME), if has_floor || world.bed().is_some() { 1.2 } else { 0.1 });
            for (x, z, then) in heights {
                let (now, ground) = (surface.sample(dvec2(x, z)), world.ground_height(dvec2(x, z), TIME));
                let is_kept = match (now, then) {
                    (Some(now), Some(then)) => (now.height - then).abs() <= share * wave_height(&world) + 1e-3,
                    (None, Some(then)) => ground.is_some_and(|ground| ground > then),
                    (now, None) => now.is_none(),
                };
                assert!(is_kept, "{name} at {x}, {z}: {now:?} over {ground:?}, where it was {then:?}");
            }
        }
    }
}

/// The greatest significant height of any of its bodies.
fn wave_height(world: &World) -> f64 {
    let variance =
        |bands: Vec<[f64; 2]>| bands.windows(2).map(|pair| pair[0][1] * (pair[1][0] - pair[0][0])).sum::<f64>();
    world.bodies().map(|body| 4.0 * variance(body.spectrum(TIME)).sqrt()).fold(0.0, f64::max)
}
