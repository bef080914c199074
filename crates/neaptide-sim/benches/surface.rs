//! The cost of a 4 m, 8 s sea, with `rustfft` on the same transforms as a yardstick for the machine.
//!
//! The budgets: `advance` at most 2.5 times `rustfft`, `heights/10000` at most 12 times, and the same cost a query
//! up to a million.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use neaptide_sim::glam::{DVec2, dvec2};
use neaptide_sim::{BodySettings, Waves, World};
use rustfft::{FftPlanner, num_complex::Complex32};

const SIDE: usize = 128;
/// Six real fields, two to a complex transform.
const TRANSFORMS_PER_CASCADE: usize = 3;
const SQUARE_M: f64 = 3000.0;

fn advance(criterion: &mut Criterion, world: &World) {
    let mut surface = world.surface_at(0.0);
    criterion.bench_function("advance", |bencher| {
        bencher.iter(|| {
            let time = surface.time() + 1.0 / 60.0;
            black_box(&mut surface).advance(world, time);
        });
    });
}

fn yardstick(criterion: &mut Criterion, world: &World) {
    let state = world.bodies().next().expect("the world has a sea").waves().state(0.0);
    let transforms = TRANSFORMS_PER_CASCADE * state.cascades.iter().filter(|cascade| cascade.solid > 0.0).count();
    let fft = FftPlanner::<f32>::new().plan_fft_inverse(SIDE);
    let zero = Complex32::default();
    let mut scratch = vec![zero; fft.get_inplace_scratch_len()];
    // Zeros cost the same as any other normal number, and stay finite however often they are transformed.
    let mut spectra = vec![vec![zero; SIDE * SIDE]; transforms];
    let mut transposed = vec![zero; SIDE * SIDE];
    criterion.bench_function("rustfft", |bencher| {
        bencher.iter(|| {
            for spectrum in black_box(&mut spectra).iter_mut() {
                fft.process_with_scratch(spectrum, &mut scratch);
                transpose(spectrum, &mut transposed);
                fft.process_with_scratch(&mut transposed, &mut scratch);
                black_box(&mut transposed);
            }
        });
    });
}

/// In blocks, because whole columns a power of two apart thrash the cache and would flatter the comparison.
fn transpose(from: &[Complex32], to: &mut [Complex32]) {
    const BLOCK: usize = 8;
    let (from, to) = (&from[..SIDE * SIDE], &mut to[..SIDE * SIDE]);
    for top in (0..SIDE).step_by(BLOCK) {
        for column in 0..SIDE {
            for row in top..top + BLOCK {
                to[column * SIDE + row] = from[row * SIDE + column];
            }
        }
    }
}

/// The R2 sequence (Roberts 2018): neighbours in the list lie far apart, so the cache gets no help.
fn scatter(count: u32) -> Vec<DVec2> {
    const STEP: DVec2 = dvec2(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);
    (0..count).map(|index| ((STEP * f64::from(index)).fract() - 0.5) * SQUARE_M).collect()
}

fn queries(criterion: &mut Criterion, world: &World) {
    let surface = world.surface_at(10.0);
    let query = surface.query();
    let mut group = criterion.benchmark_group("heights");
    group.sample_size(10);
    for count in [10_000, 100_000, 1_000_000] {
        let points = scatter(count);
        group.throughput(Throughput::Elements(count.into()));
        group.bench_function(BenchmarkId::from_parameter(count), |bencher| {
            bencher.iter(|| query.heights(black_box(&points)).flatten().sum::<f64>());
        });
    }
    group.finish();

    let points = scatter(10_000);
    criterion.bench_function("single heights/10000", |bencher| {
        bencher.iter(|| black_box(&points).iter().filter_map(|point| query.height(*point)).sum::<f64>());
    });
    criterion.bench_function("samples/10000", |bencher| {
        bencher.iter(|| {
            for sample in query.samples(black_box(&points)) {
                black_box(sample);
            }
        });
    });
}

fn main() {
    let mut world = World::new(1);
    world.add(&BodySettings::ocean().with_waves(Waves::height_and_period(4.0, 8.0))).expect("the sea is valid");
    let mut criterion = Criterion::default().configure_from_args();
    advance(&mut criterion, &world);
    yardstick(&mut criterion, &world);
    queries(&mut criterion, &world);
    criterion.final_summary();
}
