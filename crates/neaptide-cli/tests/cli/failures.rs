//! Every failure names its cause and leaves no file.

use crate::common::{BUOY, Folder, ROUGH_SEA, real_file};

fn render(arguments: &str) -> String {
    format!("render {arguments} -o out.png --size 64x36")
}

#[test]
fn a_missing_scene_or_model_is_named() {
    let folder = Folder::with(&[("harbour.toml", "version = 1\n[[object]]\nmodel = \"gone.glb\"\n")]);
    folder.assert_refused(&render("gone.toml"), &["cannot read gone.toml"]);
    folder.assert_refused(&render("gone.glb"), &["cannot read gone.glb"]);
    folder.assert_refused(&render("harbour.toml"), &["cannot read gone.glb"]);
    folder.assert_refused(&render("islnd"), &["islnd", "island"]);
    folder.assert_refused("probe open-sea gone.csv", &["cannot read gone.csv"]);
    folder.assert_refused("inspect gone.data_spec --json", &["cannot read gone.data_spec"]);
}

#[test]
fn a_broken_scene_or_model_is_named() {
    let folder = Folder::with(&[
        ("cut.toml", "version = 1\n[camera\n"),
        ("cut.json", "{\n\"version\": 1,"),
        ("junk.glb", "not a model"),
    ]);
    folder.assert_refused(&render("cut.toml"), &["cut.toml, line 2"]);
    folder.assert_refused(&render("cut.json"), &["cut.json, line 2"]);
    folder.assert_refused(&render("junk.glb"), &["junk.glb", "invalid glTF"]);
    folder.write_triangle("sail.gltf");
    std::fs::remove_file(folder.path("corners.bin")).unwrap();
    folder.assert_refused(&render("sail.gltf"), &["sail.gltf", "corners.bin"]);
}

#[test]
fn an_unknown_key_shows_its_line_and_the_nearest_key() {
    let folder = Folder::with(&[
        ("typo.toml", "version = 1\n[[water]]\nkind = \"ocean\"\nlevle = 2\n"),
        ("typo.json", "{\n\"version\": 1,\n\"water\": [{ \"waves\": {\n\"windspeed\": 2 } }]\n}\n"),
    ]);
    folder.assert_refused(&render("typo.toml"), &["typo.toml, line 4", "levle = 2", "did you mean `level`"]);
    folder.assert_refused(&render("typo.json"), &["typo.json, line 4", "windspeed", "did you mean `wind_speed`"]);
}

#[test]
fn a_bad_setting_names_its_field_and_range() {
    let folder = Folder::with(&[]);
    for value in ["-3", "nan", "inf"] {
        folder.write("sea.toml", format!("version = 1\n[[water]]\nwaves = {{ wind_speed = {value} }}\n"));
        folder.assert_refused(&render("sea.toml"), &["water.0.waves.wind_speed", "0 to 70 m/s"]);
    }
}

#[test]
fn a_bad_override_says_what_is_wrong_with_it() {
    let folder = Folder::with(&[("sea.toml", ROUGH_SEA)]);
    for (assignment, causes) in [
        ("nonsense", ["nonsense", "PATH=VALUE"]),
        ("water.0.levle=1", ["levle", "did you mean `level`"]),
        ("water.5.level=1", ["water.5.level", "list of 1"]),
        ("water.0.reflection=shiny", ["shiny", "`planar`"]),
        ("water.0.waves.beaufort=13", ["water.0.waves.beaufort", "0 to 12"]),
    ] {
        folder.assert_refused(&render(&format!("sea.toml --set {assignment}")), &causes);
    }
}

#[test]
fn a_bad_size_time_or_rate_names_its_option() {
    let folder = Folder::with(&[("sea.toml", ROUGH_SEA)]);
    for size in ["0x36", "64", "64x36x2", "wide", "1000000x36"] {
        folder.assert_refused(&format!("render sea.toml -o out.png --size {size}"), &["--size", "WIDTHxHEIGHT"]);
    }
    folder.assert_refused(&render("sea.toml --time nan"), &["--time", "finite"]);
    folder.assert_refused(&render("sea.toml --frames 2 --fps 0"), &["--fps"]);
    folder.assert_refused(&render("sea.toml --frames 1000001"), &["--frames", "1000000"]);
    folder.assert_refused(&render("sea.toml --view x-ray"), &["--view", "normals"]);
}

#[test]
fn a_newer_file_is_refused_for_its_version_and_not_its_keys() {
    let folder = Folder::with(&[
        ("newer.toml", "version = 99\ntides = true\n"),
        ("model.toml", "version = 1\nwave_model = 99\n"),
        ("bare.toml", "seed = 1\n"),
    ]);
    folder.assert_refused(&render("newer.toml"), &["newer.toml", "`version` 99"]);
    folder.assert_refused(&render("model.toml"), &["wave_model", "99"]);
    folder.assert_refused(&render("bare.toml"), &["version = 1"]);
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    // A folder in the way stops even a user who may write anywhere.
    let folder = Folder::with(&[("sea.toml", ROUGH_SEA), ("taken.png/file", "")]);
    for (output, cause) in [("gone/out.png", "no folder"), ("out.bmp", ".png or .exr"), ("taken.png", "cannot write")] {
        folder.assert_refused(&format!("render sea.toml --size 64x36 -o {output}"), &[output, cause]);
    }
}

#[test]
fn without_an_adapter_only_the_gpu_commands_fail() {
    let folder = Folder::with(&[("sea.toml", ROUGH_SEA), ("points.csv", "x,z\n0,0\n"), ("out.png", "earlier")]);
    for arguments in [render("sea.toml").as_str(), "probe sea.toml points.csv --gpu"] {
        folder.assert_command_refused(folder.command(arguments).env("WGPU_BACKEND", "noop"), &["no GPU adapter"]);
    }
    assert_eq!(std::fs::read_to_string(folder.path("out.png")).unwrap(), "earlier");
    for arguments in ["probe sea.toml points.csv", "inspect sea.toml --json"] {
        crate::common::succeed(folder.command(arguments).env("WGPU_BACKEND", "noop"));
    }
}

#[test]
fn a_missing_buoy_record_is_reported_as_missing() {
    let scene = "version = 1\n[[water]]\nwaves = { buoy_file = \"buoy.txt\", record = 1 }\n";
    let folder = Folder::with(&[("sea.toml", scene), ("buoy.txt", BUOY)]);
    folder.assert_refused(&render("sea.toml"), &["water.0.waves.record", "2020-01-02T04:00Z", "missing"]);
    folder.assert_refused(&render("sea.toml --set water.0.waves.record=3"), &["buoy.txt has 3 records"]);
}

#[test]
#[ignore = "needs NEAPTIDE_TEST_DATA"]
fn a_real_summary_table_points_to_the_spectrum_file() {
    let summary = real_file("ndbc/41010.spec");
    let folder = Folder::with(&[]);
    folder.assert_command_refused(folder.command("inspect --json").arg(summary), &["summary", "41010.data_spec"]);
}
