//! Rivers where their ground ends.

use neaptide_sim::glam::{DVec2, dvec2, dvec3};
use neaptide_sim::{BodySettings, HeightField, SoundKind, World};

use crate::common::{mean, scatter};
use crate::springs::{ACROSS, G, MANNING, assert_near, discharge, land};

/// A model of a straight valley that falls 1 in 100, and ends on a slant at x = 120 + z / 2.
fn cut_valley() -> World {
    let corner = |along: u32, across: u32| {
        let z = 2.0 * f64::from(across) - 40.0;
        let x = f64::from(along) / 10.0 * (120.0 + z / 2.0);
        dvec3(x, z * z / 40.0 - 0.01 * x, z)
    };
    let quads = (0..400).map(|at| [[0, 0], [0, 1], [1, 1], [1, 0]].map(|[x, z]| corner(at % 10 + x, at / 10 + z)));
    let triangles: Vec<_> = quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    let mut world = World::new(1);
    world.set_bed(HeightField::from_triangles(&triangles, 141)).unwrap();
    world
}

#[test]
fn a_river_ends_with_its_model_unless_there_is_water_to_fall_into() {
    let mut world = cut_valley();
    world.add(&BodySettings::spring([10.0, 0.0], 8.0)).unwrap();
    let falls = |world: &World| {
        let sounds = world.surface_at(0.0).sounds(dvec2(120.0, 0.0), 40.0);
        sounds.iter().filter(|it| it.kind == SoundKind::Fall).map(|it| it.power).sum::<f64>()
    };
    let surface = world.surface_at(0.0);
    for place in scatter(4000, 30.0, dvec2(120.0, 0.0)) {
        let Some(sample) = surface.sample(place) else { continue };
        assert!(place.x < 121.0 + place.y / 2.0 && (-1.5..0.5).contains(&sample.height), "{sample:?} at {place}");
        assert!(sample.depth < 1.0, "{} m deep at {place}", sample.depth);
    }
    assert_near(discharge(&surface, 110.0, ACROSS), 8.0, 0.05, "near the end");
    assert_eq!(falls(&world), 0.0);

    let mut sea = BodySettings::ocean().with_waves(neaptide_sim::Waves::wind(0.0));
    sea.level = -21.0;
    let sea = world.add(&sea).unwrap();
    assert_near(falls(&world), 1000.0 * G * 8.0 * 20.0, 0.15, "the power of its fall into the sea");
    assert!(world.remove(sea));
    assert_eq!(falls(&world), 0.0);
}

#[test]
fn a_drag_along_and_over_the_end_of_a_model_keeps_to_its_ground() {
    let world = cut_valley();
    let course = world.drape(&[dvec2(98.0, -36.0), dvec2(117.0, 0.0), dvec2(135.0, 0.0)], 6.0).unwrap().course;
    for [x, y, z] in course.iter().map(|it| it.position) {
        let cut = z * z / 40.0 - 0.01 * x - y;
        assert!(x <= 120.0 + z / 2.0 && (0.0..6.0).contains(&cut), "{cut} m under the ground at {x}, {z}");
    }
    let beyond = world.drape(&[dvec2(125.0, -30.0), dvec2(135.0, -10.0)], 6.0);
    assert!(beyond.unwrap_err().problem.contains("not over the ground"));
}

#[test]
fn a_river_that_leaves_the_ground_on_a_slant_keeps_mannings_depth() {
    // A channel of z² / 40 is √(40 h) wide to each side, and each strip of it carries depth^(5/3) √slope / n.
    let shape = 2.0 * mean((0..1000).map(|at| (1.0 - (f64::from(at) / 1000.0).powi(2)).powf(5.0 / 3.0)));
    let truth = (8.0 * MANNING / (f64::sqrt(0.01 * 40.0) * shape)).powf(6.0 / 13.0);
    let end = dvec2(120.0, 0.0);
    let mut model = cut_valley();
    model.add(&BodySettings::spring([10.0, 0.0], 8.0)).unwrap();
    let beds = [25.0, 45.0, 55.0].map(|degrees| DVec2::from_angle(f64::to_radians(degrees))).map(|way| {
        let ground = |at: DVec2| (at - end).perp_dot(way).powi(2) / 40.0 - 0.01 * (at - end).dot(way);
        (land(120, &[((end - 70.0 * way).to_array(), 8.0)], ground), way)
    });
    for (world, way) in beds.into_iter().chain([(model, DVec2::X)]) {
        for before in [20.0, 6.0, 2.0] {
            let depth = world.surface_at(0.0).sample(end - before * way).unwrap().depth;
            assert_near(depth, truth, 0.1, &format!("{before} m from the edge, along {way}"));
        }
    }
}

#[test]
fn a_sheet_of_water_runs_all_the_way_to_a_slanting_edge() {
    let (end, way) = (dvec2(120.0, 0.0), DVec2::from_angle(f64::to_radians(40.0)));
    let surface = land(120, &[((end - 40.0 * way).to_array(), 3.0)], |at| -0.035 * at.dot(way)).surface_at(0.0);
    let depth = |at: DVec2| surface.sample(at).map_or(0.0, |it| it.depth);
    // The stream lines to the left of its middle come to the edge last.
    for aside in [2.0, 4.0, 6.0] {
        let edge = end + aside * (way.perp() + way * way.y / way.x);
        assert_near(depth(edge - 2.0 * way), depth(edge - 20.0 * way), 0.25, &format!("{aside} m from its middle"));
    }
}
