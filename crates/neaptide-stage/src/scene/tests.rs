use proptest::prelude::*;
use proptest::sample::Index;

use super::{FloatSettings, LightSettings, MAX_BODIES, MAX_FLOATING, MAX_LIGHTS, MAX_OBJECTS, ObjectSettings, Scene};
use crate::testing::{damaged, seeded};
use crate::{Files, Stage, decode_text};

pub(super) const VERSION_1: &str = include_str!("version-1.toml");

#[test]
fn line_ends_change_neither_a_scene_nor_the_line_of_an_error() {
    let lines: Vec<_> = VERSION_1.lines().collect();
    let truth = Scene::parse("a.toml", VERSION_1).unwrap();
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(Scene::parse("a.toml", &lines.join(end)).unwrap(), truth);
        for (name, text) in [("a.toml", "version = 1\n\nsed = 2\n"), ("a.json", "{\n\"version\": 1,\n\"sed\": 2\n}")] {
            let message = Scene::parse(name, &text.replace('\n', end)).unwrap_err().to_string();
            assert!(message.contains("line 3") && message.lines().count() == 2, "{message}");
        }
    }
}

#[test]
fn a_file_may_name_its_schema() {
    assert!(Scene::json_schema()["properties"]["$schema"].is_object());
    for (name, text) in [
        ("a.json", r#"{ "$schema": "scene.schema.json", "version": 1, "seed": 3 }"#),
        ("a.toml", "\"$schema\" = \"scene.schema.json\"\nversion = 1\nseed = 3"),
        ("a.toml", "#:schema scene.schema.json\nversion = 1\nseed = 3"),
    ] {
        assert_eq!(Scene::parse(name, text).unwrap().seed, 3);
    }
}

#[test]
fn a_slip_of_typing_or_pasting_is_named() {
    for (name, text, cause) in [
        ("a.json", " \n", "is empty"),
        ("a.json", "{}", "`\"version\": 1`"),
        ("a.json", "// A bay\n{ \"version\": 1 }", "no comments"),
        ("a.json", "{ \"version\": 1.0 }", "a whole number"),
        ("a.json", "{ \u{201c}version\u{201d}: 1 }", "curly quote"),
        ("a.toml", "```toml\nversion = 1\n```", "Markdown"),
        ("a.toml", "version =\u{a0}1", "U+00A0"),
        ("a.toml", "version = 1\n[[water]]\nlevel = \u{2212}2", "hyphen"),
        ("a.toml", "version = 1\n[[water]]\nlevel = \"2\"", "expected a number"),
    ] {
        let message = Scene::parse(name, text).unwrap_err().to_string();
        assert!(message.starts_with(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn each_count_may_reach_its_limit_and_is_refused_by_name_beyond_it() {
    let fixed = ObjectSettings { shape: Some(super::Shape::Box), ..Default::default() };
    let float: FloatSettings = toml::from_str("density = 500.0").unwrap();
    let floating = ObjectSettings { float: Some(float), ..fixed.clone() };
    for (things, most) in [
        ("bodies of water", MAX_BODIES),
        ("objects", MAX_OBJECTS),
        ("floating objects", MAX_FLOATING),
        ("lights", MAX_LIGHTS),
    ] {
        let with = |count: usize| {
            let mut scene = Scene::default();
            match things {
                "objects" => scene.object.resize(count, fixed.clone()),
                "floating objects" => scene.object.resize(count, floating.clone()),
                "lights" => scene.light.resize_with(count, LightSettings::default),
                _ => scene.water.resize_with(count, neaptide::sim::BodySettings::ocean),
            }
            scene
        };
        assert_eq!(with(most).check(), Ok(()));
        let message = Stage::new(with(most + 1), Files::default()).map(drop).unwrap_err().to_string();
        assert!(message.ends_with(&format!("{} {things}, but a scene may have at most {most}", most + 1)), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_damaged_scene_names_its_file_or_survives_being_saved(is_json: bool, harm: Vec<(Index, u8)>) {
        let json = serde_json::to_string(&Scene::parse("a.toml", VERSION_1).unwrap()).unwrap();
        let (name, text) = if is_json { ("a.json", json.as_str()) } else { ("a.toml", VERSION_1) };
        match Scene::parse(name, &decode_text(&damaged(text.as_bytes(), &harm))) {
            Ok(scene) => prop_assert_eq!(Scene::parse("b.toml", &scene.to_toml().unwrap()).unwrap(), scene),
            Err(error) => prop_assert!(error.to_string().starts_with(name), "{error}"),
        }
    }

    #[test]
    fn a_damaged_override_is_named_and_changes_nothing(harm: Vec<(Index, u8)>) {
        let before = Scene::parse("a.toml", VERSION_1).unwrap();
        let (mut scene, assignment) = (before.clone(), decode_text(&damaged(b"water.0.waves.beaufort=5.5", &harm)));
        if let Err(error) = scene.set(&assignment) {
            prop_assert!(error.to_string().contains(&assignment) && scene == before, "{error}");
        }
    }
}
