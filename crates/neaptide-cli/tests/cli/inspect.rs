//! `neaptide inspect`.

use serde_json::{Value, json};

use crate::common::{BUOY, Folder};

fn inspect(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("inspect {arguments} --json"))).unwrap()
}

/// A gzip file of one stored block (RFC 1951 and 1952).
fn gzip(bytes: &[u8]) -> Vec<u8> {
    let crc = !bytes.iter().fold(u32::MAX, |crc, byte| {
        (0..8).fold(crc ^ u32::from(*byte), |crc, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320))
    });
    let length = u16::try_from(bytes.len()).unwrap();
    let mut file = vec![0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff, 1];
    file.extend([length, !length].into_iter().flat_map(u16::to_le_bytes));
    file.extend(bytes);
    file.extend([crc, u32::from(length)].into_iter().flat_map(u32::to_le_bytes));
    file
}

#[test]
fn a_model_is_measured_as_its_scene_places_it() {
    let folder = Folder::with(&[]);
    folder.write_triangle("sail.gltf");
    let truth = json!({ "triangles": 1, "min": [10.0, 0.0, 0.0], "max": [12.0, 4.0, 6.0] });
    assert_eq!(inspect(&folder, "sail.gltf"), truth);
}

#[test]
fn a_scene_shows_its_defaults_and_overrides() {
    let folder = Folder::with(&[("sea.toml", "version = 1\nseed = 7\n[[water]]\npreset = \"storm\"\n")]);
    let scene = inspect(&folder, "sea.toml --set water.0.reflection=ssr --set water.0.level=2");
    let water = &scene["water"][0];
    assert_eq!(scene["seed"], 7);
    assert_eq!(water["waves"]["beaufort"], 9.0);
    assert_eq!(water["density"], 1025.0);
    assert_eq!(water["reflection"], "ssr");
    assert_eq!(water["level"], 2.0);
}

#[test]
fn resolved_settings_are_a_scene_file_that_means_the_same() {
    let folder = Folder::with(&[]);
    let scene = inspect(&folder, "open-sea");
    folder.write("copy.json", scene.to_string());
    folder.write("copy.toml", folder.run("inspect open-sea"));
    assert_eq!(inspect(&folder, "copy.json"), scene);
    assert_eq!(inspect(&folder, "copy.toml"), scene);
}

#[test]
fn a_buoy_file_lists_its_records_plain_or_gzipped() {
    let folder = Folder::with(&[("buoy.txt", BUOY)]);
    folder.write("buoy.txt.gz", gzip(BUOY.as_bytes()));
    let report = inspect(&folder, "buoy.txt");
    println!("{report}");
    assert_eq!(inspect(&folder, "buoy.txt.gz"), report);
    let [first, missing, last] = &report["records"].as_array().unwrap()[..] else { panic!("not three records") };
    assert_eq!(*missing, json!({ "time": "2020-01-02T04:00Z", "hm0": null, "tp": null }));
    for (record, height, period) in [(first, 2.0, 10.0), (last, 4.0, 8.0)] {
        assert!((record["hm0"].as_f64().unwrap() - height).abs() < 1e-6);
        assert!((record["tp"].as_f64().unwrap() - period).abs() < 1e-6);
    }
}

#[test]
fn paths_are_relative_to_the_scene_file() {
    let scene = r#"
        version = 1
        water = [{ waves = { buoy_file = "../buoy.txt", record = 2 } }]
        object = [{ model = "models/sail.gltf" }]
    "#;
    let folder = Folder::with(&[("data/scenes/bay.toml", scene), ("data/buoy.txt", BUOY)]);
    folder.write_triangle("data/scenes/models/sail.gltf");
    let resolved = inspect(&folder, "data/scenes/bay.toml");
    assert_eq!(resolved["water"][0]["waves"]["measured"]["densities"], json!([0.0, 10.0, 30.0, 0.0]));
}
