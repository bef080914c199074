//! The built-in valley, of `valley` and of `surf`: its ground holds its water, and its river carries a barrel to the sea.

use glam::{DVec2, Vec3Swizzles, dvec2};
use neaptide_stage::{Simulation, Stage};

/// The beach meets the sea north of this z, and the lake lies north of the next.
const SEA_Z: f64 = 12.0;
const LAKE_Z: f64 = -195.0;
/// Here a river with a spring has spread over the shoals, and the surf takes what it carries.
const BEACH_Z: f64 = -15.0;

#[test]
fn a_barrel_floats_from_the_lake_to_the_sea() {
    float_down("surf", SEA_Z);
}

#[test]
fn a_barrel_passes_the_rocks_and_reaches_the_beach() {
    float_down("valley", BEACH_Z);
}

fn float_down(scene: &str, end_z: f64) {
    let stage = Stage::open(scene, &[]).unwrap();
    let mut simulation = Simulation::new(&stage, 30.0, 0.0).unwrap();
    let place = |simulation: &Simulation| simulation.floaters().next().unwrap().position;
    let start = place(&simulation);
    let lake = stage.world().surface_at(0.0).sample(start.xz()).unwrap();
    assert!(start.z < LAKE_Z && lake.body.index() == 1 && (start.y - lake.height).abs() < 0.5, "it starts at {start}");
    while place(&simulation).z < end_z {
        simulation.step();
        let (barrel, time) = (simulation.floaters().next().unwrap(), simulation.time());
        let is_afloat = barrel.water_height.is_some_and(|water| (barrel.position.y - water).abs() < 1.5);
        assert!(is_afloat, "it left the water at {:.1} after {time:.0} s", barrel.position);
        assert!(time < 400.0, "it got no further than {:.1}", barrel.position);
    }
    let end = place(&simulation);
    println!("the barrel reached {:.0} after {:.0} s", end.xz(), simulation.time());
    assert!(end.y.abs() < 1.5);
}

#[test]
fn a_stone_comes_to_rest_on_the_ground_or_the_floor() {
    let stone = |z: f64| format!("{{ shape = 'sphere', position = [-10, 8, {z}], float = {{ density = 2600 }} }}");
    let stones = [format!("object.1={}", stone(-255.0)), format!("object.2={}", stone(900.0))];
    let mut simulation = Simulation::new(&Stage::open("surf", &stones).unwrap(), 30.0, 0.0).unwrap();
    while simulation.time() < 20.0 {
        simulation.step();
    }
    // The lake is about 5 m deep and 7 m up, and the floor is 12 m down.
    for (stone, expected) in simulation.floaters().zip([2.6, -11.5]) {
        assert!((stone.position.y - expected).abs() < 0.4, "a stone lies at {:.1}", stone.position);
    }
}

#[test]
fn the_channel_is_deep_and_no_edge_of_the_water_shows() {
    /// More than the rapids fall from one sample to the next, with their waves.
    const STEP_M: f64 = 0.45;
    let stage = Stage::open("surf", &["water.0.waves={ wind_speed = 0 }".to_owned()]).unwrap();
    let (bed, surface) = (stage.bed().unwrap(), stage.world().surface_at(0.0));
    let (origin, columns) = (DVec2::from(bed.origin), bed.columns as usize);
    let place = |index: usize| origin + dvec2((index % columns) as f64, (index / columns) as f64) * bed.cell;
    let ground = |index: usize| f64::from(bed.heights[index]);

    for point in &stage.scene().water[3].course {
        let [x, level, z] = point.position;
        let sample = ((dvec2(x, z) - origin) / bed.cell).round();
        let depth = level - ground(sample.y as usize * columns + sample.x as usize);
        assert!(depth >= 1.2, "the river is {depth:.2} m deep at {x}, {z}");
    }

    let water: Vec<f64> =
        (0..bed.heights.len()).map(|index| surface.height(place(index)).unwrap_or(f64::MIN)).collect();
    let inland = (columns..water.len() - columns).filter(|&index| water[index] > ground(index).max(STEP_M));
    let mut wet = 0;
    for index in inland {
        wet += 1;
        for beside in [index - 1, index + 1, index - columns, index + columns] {
            let fall = water[index] - water[beside].max(ground(beside));
            assert!(fall < STEP_M, "the water ends {fall:.2} m above the ground at {:.0}", place(index));
        }
    }
    assert!(f64::from(wet) * bed.cell * bed.cell > 15_000.0, "the lake is not full");
}
