//! `neaptide render`.

use std::collections::BTreeSet;

use image::{ColorType, RgbImage};

use crate::common::{Folder, ROUGH_SEA, real_file, succeed};

/// Other programs write scene files, so none of these keys may be renamed.
const RED_BOX_IN_A_LAKE: &str = r#"
    version = 1
    seed = 7

    [camera]
    position = [0, 3, 20]
    look_at = [0, 0, 0]
    fov_deg = 55

    [sky]
    model = "rayleigh"
    sun_elevation_deg = 35
    sun_bearing_deg = 120

    [[water]]
    kind = "lake"
    preset = "alpine"
    level = 0
    outline = [[-50, -50], [50, -50], [50, 50], [-50, 50]]
    reflection = "planar"
    density = 1000
    waves = { wind_speed = 3, wind_from_deg = 270, fetch_km = 1 }
    optics = { absorption = [0.34, 0.0565, 0.0092], scattering = [0, 0, 0], downwelling = true }

    [[object]]
    shape = "box"
    size = [10, 2, 4]
    position = [0, 0, 0]
    rotation_deg = [0, 0, 0]
    color = [0.8, 0.1, 0.1]
    unlit = false
"#;

fn picture(folder: &Folder, name: &str) -> RgbImage {
    let picture = image::open(folder.path(name)).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (64, 36));
    picture
}

#[test]
fn a_scene_file_becomes_a_png() {
    let folder = Folder::with(&[("lake.toml", RED_BOX_IN_A_LAKE)]);
    assert_eq!(folder.run("render lake.toml -o lake.png --size 64x36"), "");
    assert_eq!(folder.names(), ["lake.png", "lake.toml"]);
    let picture = picture(&folder, "lake.png");
    let (side, sky) = (picture[(32, 17)].0, picture[(32, 0)].0);
    println!("box {side:?}, sky {sky:?}");
    assert!(side[0] > side[1].max(side[2]).saturating_add(30), "the box is not red");
    assert!(sky[2] > sky[0], "the sky is not blue");
}

#[test]
fn an_exr_holds_radiance_before_exposure_and_tone_mapping() {
    let scene = r#"
        version = 1
        sky = { model = "uniform", radiance = [4, 2, 0.5] }
        object = [{ shape = "box", size = [8, 8, 8], color = [0.75, 0.25, 0.125], unlit = true }]
    "#;
    let folder = Folder::with(&[("box.toml", scene)]);
    folder.run("render box.toml -o box.exr --size 64x36");
    let radiance = image::open(folder.path("box.exr")).unwrap();
    assert_eq!((radiance.width(), radiance.height(), radiance.color()), (64, 36, ColorType::Rgb32F));
    let radiance = radiance.into_rgb32f();
    for (pixel, truth) in [((0, 0), [4.0, 2.0, 0.5]), ((32, 18), [0.75, 0.25, 0.125])] {
        let found = radiance[pixel].0;
        println!("{found:?} against {truth:?}");
        assert!(found.into_iter().zip(truth).all(|(found, truth): (f32, f32)| (found / truth - 1.0).abs() < 0.002));
    }
}

#[test]
fn supersampling_averages_light_in_every_format() {
    // Pixels are 1 m wide, and the black box's edge runs down the middle of column 32.
    let scene = r#"
        version = 1
        camera = { position = [0, 0, 20], ortho_height = 36 }
        sky = { model = "uniform", radiance = [4, 4, 4] }
        object = [{ shape = "box", size = [100, 100, 1], position = [50.5, 0, 0], color = [0, 0, 0], unlit = true }]
    "#;
    let folder = Folder::with(&[("edge.toml", scene)]);
    folder.run("render edge.toml -o edge.exr --size 64x36 --supersample 4");
    let radiance = image::open(folder.path("edge.exr")).unwrap().into_rgb32f();
    assert_eq!(radiance.dimensions(), (64, 36));
    for (x, truth) in [(31, 4.0), (32, 2.0), (33, 0.0)] {
        let found = radiance[(x, 18)].0[1];
        assert!((found - truth).abs() < 0.01, "{found} in column {x}");
    }

    let adapter = folder.run("render edge.toml -o edge.jpg --size 64x36 --supersample 4 --print-adapter");
    assert_eq!(adapter.lines().count(), 1);
    let picture = picture(&folder, "edge.jpg");
    let [sky, edge] = [8, 32].map(|x| f32::from(picture[(x, 18)].0[1]));
    assert!((edge / sky - 0.5f32.powf(1.0 / 2.2)).abs() < 0.1, "{edge} beside a sky of {sky}");

    folder.assert_refused("render edge.toml -o large.png --size 5000x36 --supersample 2", &["--supersample", "8192"]);
}

#[test]
fn frames_are_numbered_and_each_shows_its_own_time() {
    let folder = Folder::with(&[("sea.toml", ROUGH_SEA)]);
    folder.run("render sea.toml -o sea.png --size 64x36 --time 1 --frames 3 --fps 2");
    assert_eq!(folder.names(), ["sea-0000.png", "sea-0001.png", "sea-0002.png", "sea.toml"]);
    folder.run("render sea.toml -o still.png --size 64x36 --time 2");
    let still = picture(&folder, "still.png");
    let distances = ["sea-0000.png", "sea-0001.png", "sea-0002.png"].map(|name| {
        let frame = picture(&folder, name);
        frame.as_raw().iter().zip(still.as_raw()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>()
    });
    println!("each frame's distance from a still at 2 s: {distances:?}");
    assert!(10 * distances[2] < distances[0].min(distances[1]));
}

#[test]
#[ignore = "needs NEAPTIDE_TEST_DATA"]
fn a_real_ship_is_drawn_textured_in_a_sunlit_sea() {
    let ship = real_file("models/polyhaven/dutch_ship_medium.glb");
    let folder = Folder::with(&[]);
    succeed(folder.command("render -o ship.png --size 64x36").arg(ship));
    let picture = picture(&folder, "ship.png");
    let rows = |from: usize, count: usize| picture.pixels().skip(from * 64).take(count * 64).map(|pixel| pixel.0);
    // The wood's brown comes only from its texture: without that the hull is white or grey.
    let wood: BTreeSet<_> = rows(12, 20).filter(|[red, _, blue]| *red > blue.saturating_add(15)).collect();
    let sea = rows(30, 6).filter(|[red, _, blue]| blue > red && *blue > 30).count();
    let sky = rows(0, 4).filter(|[_, _, blue]| *blue > 100).count();
    println!("{} shades of wood, {sea} of 384 pixels of lit sea, {sky} of 256 of daylight", wood.len());
    assert!(wood.len() >= 15 && sea > 340 && sky > 230);
}

#[test]
fn no_input_is_overwritten_under_any_name() {
    let scene = "version = 1\n[sky]\nmodel = 'panorama'\nfile = 'sky-0001.png'\n[[object]]\nmodel = 'sail.gltf'\n";
    let folder = Folder::with(&[("in/scene.toml", scene)]);
    folder.write_triangle("in/sail.gltf");
    let mut gltf: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path("in/sail.gltf")).unwrap()).unwrap();
    gltf["meshes"][0]["primitives"][0]["material"] = 0.into();
    gltf["materials"] = serde_json::json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
    gltf["textures"] = serde_json::json!([{ "source": 0 }]);
    gltf["images"] = serde_json::json!([{ "uri": "cloth.png" }]);
    folder.write("in/sail.gltf", gltf.to_string());
    let (inputs, picture) = (["in/cloth.png", "in/sky-0001.png"], RgbImage::from_pixel(4, 2, [90; 3].into()));
    inputs.iter().for_each(|name| picture.save(folder.path(name)).unwrap());

    for arguments in [
        "in/scene.toml -o in/sky-0001.png",
        "in/scene.toml -o in/../in/cloth.png",
        "in/scene.toml -o in/sky.png --frames 2",
        "in/sail.gltf -o ./in/cloth.png",
    ] {
        folder.assert_refused(&format!("render {arguments} --size 8x8"), &["the scene reads that file"]);
    }
    assert!(!folder.path("in/sky-0000.png").exists());
    assert!(inputs.iter().all(|name| image::open(folder.path(name)).unwrap().into_rgb8() == picture));
}
