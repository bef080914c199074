//! Floats far from the origin, models with other axes, and a model on its own.

use std::f64::consts::{FRAC_PI_2, PI};
use std::path::{Path, PathBuf};

use glam::{DQuat, DVec3};
use neaptide_stage::{Files, Simulation, Stage};

use crate::{BRIG, CALM, follow, last, most, near, open, run};

#[test]
fn a_slow_boat_makes_its_way_anywhere_in_the_world() {
    let places = [0.0, 1e4, -7e4, 3e6, 9e8];
    let boat = |x: f64| {
        format!("shape = 'box'; size = [2, 0.4, 1]; position = [{x}, 0, {x}]; float.density = 500; course.speed = 0.02")
    };
    for (track, x) in run(CALM, &places.map(boat), 60.0, 20.0).iter().zip(places) {
        near("its way in 20 s", last(track).position.x - x, 0.4, 0.004);
    }
}

#[test]
fn a_shape_that_is_laid_down_sails_and_a_capsized_ship_does_not() {
    let log = "shape = 'box'; size = [3, 9, 1]; rotation_deg = [90, 0, 0]; float.density = 400; course.speed = 2";
    let ship =
        format!("{BRIG}; position = [500, 0, 0]; rotation_deg = [180, 0, 0]; float.mass = 140000; course.speed = 4");
    let tracks = run(CALM, &[log.into(), ship], 30.0, 120.0);
    near("the shape's way along its length", last(&tracks[0]).position.z, 240.0, 3.0);
    let way = last(&tracks[1]).position.distance(tracks[1][tracks[1].len() - 31].position);
    assert!(last(&tracks[1]).tilt() > 170.0 && way < 1.0, "it makes {way} m/s");
}

#[test]
fn the_bow_cannot_be_up() {
    let keys = format!("{BRIG}; float.mass = 140000; up = '+z'; bow = '-z'");
    let error = open(Files::default(), CALM, &[keys], 60.0).err().unwrap().to_string();
    assert!(error.contains("`object.0.bow` is along the axis that is up"), "{error}");
}

/// The boat as a `.gltf` whose scene is moved and turned.
fn moved(files: &Path, name: &str, translation: DVec3, rotation: DQuat) -> Files {
    let mut gltf: serde_json::Value = serde_json::from_slice(&std::fs::read(files.join(name)).unwrap()).unwrap();
    let root = serde_json::json!({
        "children": gltf["scenes"][0]["nodes"], "translation": translation.to_array(), "rotation": rotation.to_array(),
    });
    gltf["scenes"][0]["nodes"] = serde_json::json!([gltf["nodes"].as_array().unwrap().len()]);
    gltf["nodes"].as_array_mut().unwrap().push(root);
    let beside = std::fs::read_dir(files).unwrap().map(|entry| entry.unwrap().path());
    let beside =
        beside.map(|path| (path.file_name().unwrap().to_str().unwrap().into(), std::fs::read(path).unwrap().into()));
    Files::Memory(beside.chain([(name.into(), gltf.to_string().into_bytes().into())]).collect())
}

#[test]
#[ignore = "needs NEAPTIDE_TEST_DATA"]
fn real_boats_float_alike_whatever_their_origin_and_their_axes() {
    let data = PathBuf::from(std::env::var_os("NEAPTIDE_TEST_DATA").expect("NEAPTIDE_TEST_DATA names a folder"));
    let folder = data.join("models/kenney");
    for name in ["boat_large.gltf", "tug.gltf", "cargo_ship.gltf", "speedboat.gltf"] {
        for lift in [0.0, -1.0, 30.0] {
            let files = moved(&folder, name, DVec3::Y * lift, DQuat::IDENTITY);
            let mut alone = Simulation::new(&Stage::open_in(files, name, &[]).unwrap(), 30.0, 0.0).unwrap();
            let (track, hull) = (follow(&mut alone, 5.0).remove(0), alone.floaters().next().unwrap().hull.clone());
            assert!(hull.parts().len() == 1 && most(&track, |it| it.draft) < 0.7 * hull.size().y, "{name} is swamped");
        }
        for (heading, turn) in [0.0, FRAC_PI_2, PI].into_iter().zip([FRAC_PI_2, FRAC_PI_2, -FRAC_PI_2]) {
            let files =
                moved(&folder, name, DVec3::ZERO, DQuat::from_rotation_x(turn) * DQuat::from_rotation_y(heading));
            let keys = format!("model = '{name}'; rotation_deg = [{}, 0, 0]; float.density = 300", -turn.to_degrees());
            let end = last(&follow(&mut open(files, CALM, &[keys], 30.0).unwrap(), 20.0)[0]);
            near(
                &format!("the rise of {name}'s mast"),
                (end.rotation * DQuat::from_rotation_x(turn) * DVec3::Y).y,
                1.0,
                0.001,
            );
        }
    }
}
