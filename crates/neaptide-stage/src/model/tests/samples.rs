//! Real models, from the folder named by `NEAPTIDE_TEST_DATA`.

use std::fs;
use std::path::{Path, PathBuf};

use glam::Vec3;

use crate::model::Model;

fn load(path: &Path) -> Model {
    let folder = path.parent().unwrap();
    Model::from_gltf(&fs::read(path).unwrap(), &|name| fs::read(folder.join(name)))
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

#[test]
#[ignore = "needs NEAPTIDE_TEST_DATA"]
fn real_models_load_with_the_expected_triangles_and_bounds() {
    let data = PathBuf::from(std::env::var_os("NEAPTIDE_TEST_DATA").expect("NEAPTIDE_TEST_DATA names a folder"));
    let table = fs::read_to_string(data.join("gltf/expected.csv")).unwrap();
    assert!(table.lines().count() > 1, "expected.csv lists no models");
    for row in table.lines().skip(1) {
        // Only the free text after the numbers has quoted commas.
        let cells: Vec<&str> = row.split(',').collect();
        let numbers: Vec<f32> = cells[2..8].iter().map(|cell| cell.parse().unwrap()).collect();
        let model = load(&data.join("gltf").join(cells[0]));
        assert_eq!(model.triangles(), cells[1].parse::<u64>().unwrap(), "{row}");
        let (min, max) = model.bounds().unwrap();
        assert!(min.abs_diff_eq(Vec3::from_slice(&numbers[..3]), 1e-4), "{min} in {row}");
        assert!(max.abs_diff_eq(Vec3::from_slice(&numbers[3..]), 1e-4), "{max} in {row}");
    }
    let mut pending = vec![data];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "gltf" || extension == "glb") {
            assert!(load(&path).triangles() > 0, "{}", path.display());
        }
    }
}
