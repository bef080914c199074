//! What floats meets the ground, and each other.

use glam::DVec3;
use neaptide_stage::{Files, Scene, Simulation, Stage};

use crate::{BARGE, CALM, follow, last, near, open, run};

#[test]
fn a_ship_runs_aground() {
    let beach = "shape = 'box'; size = [100, 2, 100]; position = [60, -1, 0]; rotation_deg = [0, 0, 8]".to_owned();
    let barge = format!("{BARGE}; float.density = 512.5; course = {{ speed = 3, bearing_deg = 90 }}");
    let track = &run(CALM, &[beach, barge], 30.0, 40.0)[0];
    near("x when aground", last(track).position.x, 52.0, 8.0);
    near("its way in the last 2 s", last(track).position.distance(track[track.len() - 60].position), 0.0, 0.3);
}

#[test]
fn floating_bodies_collide() {
    let moving = format!("{BARGE}; float.density = 512.5; velocity = [3, 0, 0]");
    let tracks = run(CALM, &[moving, format!("{BARGE}; float.density = 512.5; position = [13, 0, 0]")], 60.0, 10.0);
    assert!(tracks[0].iter().zip(&tracks[1]).all(|(a, b)| b.position.x - a.position.x > 9.8));
    assert!(last(&tracks[1]).position.x > 15.0);
}

#[test]
fn a_fast_block_stays_on_a_thin_raft() {
    let raft = "shape = 'box'; size = [4, 0.1, 4]; float.density = 400".to_owned();
    for (height, rate) in (0..12).flat_map(|step| [30.0, 60.0].map(|rate| (5.0 + 3.07 * f64::from(step), rate))) {
        let block = format!("shape = 'box'; size = [0.1, 0.1, 0.1]; position = [0, {height}, 0]; float.density = 1200");
        let tracks = run(CALM, &[raft.clone(), block], rate, 5.0);
        near("the block over the raft", last(&tracks[1]).heave() - last(&tracks[0]).heave(), 0.1, 0.01);
    }
}

#[test]
fn two_fast_floats_do_not_pass_through_each_other() {
    for apart in [3.0, 3.3, 3.6] {
        let plank = |side: f64| {
            let way = format!("position = [{}, 2, 0]; velocity = [{}, 0, 0]", side * apart, side * -40.0);
            format!("shape = 'box'; size = [0.1, 1, 1]; {way}; float.density = 500")
        };
        let tracks = run(CALM, &[plank(-1.0), plank(1.0)], 60.0, 0.3);
        assert!(tracks[0].iter().zip(&tracks[1]).all(|(a, b)| a.position.x < b.position.x), "from {apart} m");
    }
}

#[test]
fn a_bed_from_a_file_is_solid_under_any_water() {
    // It falls by 0.5 m from column to column and by 0.1 m from row to row, 10 m apart.
    let heights: String =
        (0..7 * 5).map(|index| format!(" {}", -3.0 - f64::from(index % 7 * 5 + index / 7) / 10.0)).collect();
    let files = Files::Memory([("bed.asc".into(), format!("ncols 7 nrows 5{heights}").into_bytes().into())].into());
    let bed = "[bed]; file = 'bed.asc'; origin = [1000, -500]; size = [60, 40]";
    let lake = "kind = 'lake'; outline = [[900, -600], [1100, -600], [1100, -400], [900, -400]]";
    for (water, [x, z]) in [("", [5.0, 33.0]), (lake, [52.0, 4.0])] {
        let stone = format!("shape = 'box'; position = [{}, 9, {}]; float.density = 2600", 1000.0 + x, z - 500.0);
        let text = format!("version = 1; {bed}; [[water]]; {CALM}; {water}; [[object]]; {stone}").replace(';', "\n");
        let stage = Stage::new(Scene::parse("a.toml", &text).unwrap(), files.clone()).unwrap();
        let end = last(&follow(&mut Simulation::new(&stage, 60.0, 0.0).unwrap(), 10.0)[0]);
        near("the stone's middle", end.heave(), 0.5 - 3.0 - x / 20.0 - z / 100.0, 0.05);
    }
}

#[test]
fn only_the_one_fixed_object_that_is_met_among_many_stops_a_float() {
    let post = |index: u32| format!("shape = 'box'; size = [1, 6, 6]; position = [20, 0, {}]", 10 * index);
    let barge = |z: u32| format!("{BARGE}; float.density = 512.5; position = [0, 0, {z}]; course.speed = 3");
    let objects: Vec<_> = (0..500).filter(|index| *index != 123).map(post).chain([barge(3770), barge(1230)]).collect();
    let tracks = follow(&mut open(Files::default(), CALM, &objects, 30.0).unwrap(), 12.0);
    assert!(last(&tracks[0]).position.abs_diff_eq(DVec3::new(14.5, 0.0, 3770.0), 0.3), "{:?}", last(&tracks[0]));
    near("the way of the one at the gap", last(&tracks[1]).position.x, 36.0, 1.0);
}
