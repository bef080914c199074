//! `neaptide bench`.

use serde_json::Value;

use crate::common::{Folder, ROUGH_SEA};

#[test]
fn the_counts_add_up_and_more_ships_need_no_more_passes() {
    let raft = "[[object]]\nshape = 'box'\nsize = [4, 1, 2]\nfloat = { mass = 3000 }\n";
    let folder = Folder::with(&[("raft.toml", &format!("{ROUGH_SEA}whitecaps = 0\n{raft}"))]);
    let counts = [1, 4].map(|ships| {
        let printed = folder.run(&format!("bench raft.toml --size 64x36 --frames 2 --json --ships {ships}"));
        println!("{printed}");
        let report: Value = serde_json::from_str(&printed).unwrap();
        let passes = report["passes"].as_array().unwrap();
        let water = passes.iter().filter(|pass| pass["name"].as_str().unwrap().starts_with("water"));
        let count: f64 = water.map(|pass| pass["per_frame"].as_f64().unwrap()).sum();
        assert!(count > 0.0 && report["counts"]["water_passes"] == count);
        assert!(report["counts"]["passes"].as_f64().unwrap() > count);
        assert!(report["water_gpu_ms"].as_f64().unwrap() <= report["gpu_ms"].as_f64().unwrap());
        count
    });
    // The wakes' one pass may begin with the first ship that is in view.
    assert!(counts[1] <= counts[0] + 1.0, "{counts:?}");
}

#[test]
fn ships_need_something_to_copy() {
    Folder::with(&[]).assert_refused("bench open-sea --ships 3", &["--ships", "floating object"]);
}
