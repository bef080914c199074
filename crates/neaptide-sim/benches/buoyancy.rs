//! The cost of forces on bodies of 8 probes in a 4 m, 8 s sea, against that of their bare queries, and on a ship.
//!
//! The budgets: `forces/1000` at most 1.5 times `queries/1000`, and `forces/10000` at most 12 times `forces/1000`.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use neaptide_sim::buoyancy::{FloatingBody, Hull, Method, Motion, Weight};
use neaptide_sim::glam::{DQuat, DVec2, dvec2, dvec3};
use neaptide_sim::{BodySettings, Waves, World};

const SQUARE_M: f64 = 3000.0;
/// Roberts' sequence, which spreads points evenly over a square.
const SPREAD: DVec2 = dvec2(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut world = World::new(7);
    world.add(&BodySettings::ocean().with_waves(Waves::height_and_period(4.0, 8.0))).expect("the sea is valid");
    let surface = world.surface_at(12.5);
    let hull = Hull::cuboid(dvec3(1.0, 0.5, 0.6)).expect("the size is valid");
    let body = FloatingBody::new(hull, Weight::Density(500.0), Method::PROBES).expect("the weight is valid");

    for count in [1000_u32, 10_000] {
        let places: Vec<_> = (0..count).map(|index| (SPREAD * f64::from(index)).fract() * SQUARE_M).collect();
        let probe = |index: u32| dvec2(0.25 * f64::from(index / 2) - 0.375, 0.3 * f64::from(index % 2) - 0.15);
        let points: Vec<_> = places.iter().flat_map(|&place| (0..8).map(move |index| place + probe(index))).collect();
        criterion.bench_function(&format!("queries/{count}"), |bencher| {
            bencher.iter(|| {
                for point in &points {
                    black_box(surface.sample(*point));
                }
            });
        });

        let afloat = |place: &DVec2| {
            let height = surface.height(*place).expect("the ocean is everywhere");
            (body.clone(), Motion::at(dvec3(place.x, height, place.y), DQuat::IDENTITY))
        };
        let mut bodies: Vec<_> = places.iter().map(afloat).collect();
        criterion.bench_with_input(BenchmarkId::new("forces", count), &surface, |bencher, surface| {
            bencher.iter(|| {
                for (body, motion) in &mut bodies {
                    black_box(body.forces(surface, motion, 1.0 / 60.0));
                }
            });
        });
    }

    // As many vertices as a fitted ship has.
    let hull = Hull::ellipsoid(dvec3(30.0, 6.0, 8.0)).expect("the size is valid");
    let name = format!("ship/{} vertices", hull.vertices().len());
    let mut ship = FloatingBody::new(hull, Weight::Density(400.0), Method::Hull).expect("the weight is valid");
    let motion = Motion::at(dvec3(0.0, 0.5, 0.0), DQuat::IDENTITY);
    criterion.bench_function(&name, |bencher| bencher.iter(|| ship.forces(&surface, black_box(&motion), 1.0 / 60.0)));
    criterion.final_summary();
}
