//! The cost of asking about 5 lakes, alone and among 500 that each have their own waves.
//!
//! The budget: a `frame` among 500 costs at most 1.2 times one among 5.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use neaptide_sim::glam::{DVec2, dvec2};
use neaptide_sim::{BodySettings, World};

/// The lakes that are asked about.
const VISITED: [u32; 5] = [3, 110, 237, 364, 491];
const POINTS_PER_LAKE: u32 = 2000;

fn centre(lake: u32) -> DVec2 {
    dvec2(f64::from(lake % 25), f64::from(lake / 25)) * 400.0
}

fn world(lakes: &[u32]) -> World {
    let mut world = World::new(1);
    for &lake in lakes {
        // Each size has its own fetch.
        let half = 50.0 + f64::from(lake) / 10.0;
        let corners = [dvec2(-half, -half), dvec2(half, -half), dvec2(half, half), dvec2(-half, half)];
        let outline = corners.map(|corner| (centre(lake) + corner).to_array());
        world.add(&BodySettings::lake(f64::from(lake), outline)).expect("the lake is valid");
    }
    world
}

/// By the R2 sequence (Roberts 2018).
fn points() -> Vec<DVec2> {
    const STEP: DVec2 = dvec2(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);
    let offset = |index: u32| ((STEP * f64::from(index)).fract() - 0.5) * 90.0;
    VISITED.into_iter().flat_map(|lake| (0..POINTS_PER_LAKE).map(move |index| centre(lake) + offset(index))).collect()
}

fn main() {
    let (mut criterion, points) = (Criterion::default().configure_from_args(), points());
    let mut group = criterion.benchmark_group("lakes");
    for lakes in [VISITED.to_vec(), (0..500).collect()] {
        let world = world(&lakes);
        let mut surface = world.surface_at(0.0);
        group.bench_function(BenchmarkId::new("heights", lakes.len()), |bencher| {
            bencher.iter(|| black_box(&points).iter().filter_map(|point| surface.height(*point)).sum::<f64>());
        });
        group.bench_function(BenchmarkId::new("frame", lakes.len()), |bencher| {
            bencher.iter(|| {
                let time = surface.time() + 1.0 / 60.0;
                surface.advance(&world, time);
                surface.query().heights(black_box(&points)).flatten().sum::<f64>()
            });
        });
    }
    group.finish();
    criterion.final_summary();
}
