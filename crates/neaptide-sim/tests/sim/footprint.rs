//! What the simulation costs a server in memory and in dependencies.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::hint::black_box;

use neaptide_sim::buoyancy::{FloatingBody, Hull, Method, Motion, Weight};
use neaptide_sim::glam::{DVec2, DVec3, dvec3};
use neaptide_sim::{BodySettings, RiverPoint, Surface, Swell, Tile, Waves, WeatherChange, World};

use crate::common::*;

#[derive(Clone, Copy, Default)]
struct Usage {
    allocations: usize,
    bytes: isize,
    peak_bytes: isize,
}

thread_local! {
    // One count a thread, because tests run side by side.
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, bytes: 0, peak_bytes: 0 }) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes unchanged to the system's allocator, and the counting itself never allocates.
#[expect(unsafe_code, reason = "only an allocator can count allocations, and its trait is unsafe")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let usage = USAGE.get();
        let bytes = usage.bytes + layout.size() as isize;
        USAGE.set(Usage { allocations: usage.allocations + 1, bytes, peak_bytes: usage.peak_bytes.max(bytes) });
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        let usage = USAGE.get();
        USAGE.set(Usage { bytes: usage.bytes - layout.size() as isize, ..usage });
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn usage_of(work: impl FnOnce()) -> Usage {
    USAGE.set(Usage::default());
    work();
    USAGE.get()
}

#[test]
fn queries_allocate_nothing_once_the_coast_is_prepared() {
    let fixtures = [neaptide_digest::fixture(), neaptide_digest::coast_fixture()];
    let worlds = fixtures.map(|fixture| World::from_settings(&fixture.world).unwrap());
    let calls = (1..).find(|_| worlds.iter().all(|world| world.prepare(DVec2::ZERO, 400.0, 130.0))).unwrap();
    assert!(calls > 10, "the work must be spread over many calls, not {calls}");
    let surfaces = worlds.each_ref().map(|world| world.surface_at(130.0));
    let points = scatter(1000, 500.0, DVec2::ZERO);
    assert_eq!(usage_of(|| drop(black_box(points.clone()))).allocations, 1, "the counter must count");
    let usage = usage_of(|| {
        for query in surfaces.iter().flat_map(|it| [it.query(), it.query().depth(1.0).shortest_wavelength(5.0)]) {
            black_box(query.heights(&points).flatten().sum::<f64>());
            black_box(query.samples(&points).flatten().map(|it| it.velocity.y + it.normal.y).sum::<f64>());
            black_box(query.raycast(dvec3(0.0, 80.0, 0.0), dvec3(1.0, -0.3, 0.0), f64::INFINITY));
        }
    });
    assert_eq!(usage.allocations, 0);
}

#[test]
fn one_sea_needs_at_most_8_mib_however_the_weather_goes() {
    // Ripples over a long swell use every tile.
    let mut widest = Waves::height_and_period(0.002, 0.3);
    widest.swell = Some(vec![Swell::new(5.0, 20.0, 0.0)]);
    for (waves, changes) in [(Waves::height_and_period(4.0, 8.0), 0), (widest.clone(), 0), (widest, 1000)] {
        let mut body = BodySettings::ocean().with_waves(waves);
        let change =
            |index: u32| WeatherChange::new(f64::from(index) * 100.0, 50.0, Waves::wind(f64::from(index % 23)));
        body.weather = (0..changes).map(change).collect();
        let usage = usage_of(|| {
            let (world, mut surface) = (world(1, std::slice::from_ref(&body)), Surface::default());
            for step in 0..40 {
                surface.advance(&world, f64::from(step) * 2500.0 + 25.0);
            }
        });
        assert_under(8.0, usage.peak_bytes as f64 / f64::from(1 << 20), &format!("peak MiB with {changes} changes"));
    }
}

#[test]
fn a_hundred_of_the_longest_rivers_fit_in_150_mib() {
    let river = |index: u32| {
        let z = 100.0 * f64::from(index);
        BodySettings::river([[0.0, 790.0, z], [790_000.0, 0.0, z]].map(|at| RiverPoint::new(at, 32.0)))
    };
    let usage = usage_of(|| {
        let surface = world(1, &(0..100).map(river).collect::<Vec<_>>()).surface_at(0.0);
        for (x, z) in [(1000.0, 0.0), (400_000.0, 5000.0), (789_000.0, 9900.0)] {
            let level = surface.query().shortest_wavelength(f64::MAX).height(DVec2::new(x, z)).unwrap();
            assert_under(1e-6, (level - (790.0 - x / 1000.0)).abs(), "the error of the level");
        }
    });
    assert_under(150.0, usage.peak_bytes as f64 / f64::from(1 << 20), "MiB at the peak");
}

#[test]
fn a_flight_along_a_streamed_coast_keeps_memory_bounded() {
    let ground = |at: DVec2| (at.y + 40.0 * (at.x / 170.0).sin()) / 30.0;
    let (mut world, mut surface) = (ocean(1, Waves::height_and_period(1.5, 8.0).coming_from(20.0)), Surface::default());
    world.set_bed(Some(bed(DVec2::new(0.0, -2000.0), 100.0, [501, 26], ground))).unwrap();
    let usage = usage_of(|| {
        for step in 0..190 {
            let corner = DVec2::new(f64::from(step) * 256.0, -128.0);
            world.set_tile(Tile::new(step.to_string(), bed(corner, 2.0, [129, 129], ground))).unwrap();
            world.remove_tile(&(step - 8).to_string());
            surface.advance(&world, f64::from(step));
            assert!(surface.sample(corner + 40.0).unwrap().depth < 6.0);
        }
    });
    assert_under(72.0, usage.peak_bytes as f64 / f64::from(1 << 20), "MiB at the peak, over 49 km");
}

#[test]
fn a_long_run_with_edits_keeps_memory_flat() {
    let (mut world, mut surface, mut motion) = (rough_sea(), Surface::default(), Motion::default());
    let mut buoy = FloatingBody::new(Hull::cuboid(DVec3::ONE).unwrap(), Weight::Density(500.0), Method::Hull).unwrap();
    let mut run = |hours: std::ops::Range<u32>| {
        for start in hours.map(|hour| f64::from(hour) * 3600.0) {
            let mut lake = BodySettings::lake(-50.0, HORSESHOE);
            lake.weather.push(WeatherChange::new(start, 0.5, Waves::wind(9.0)));
            let lake = world.add(&lake).unwrap();
            for step in 0..30 {
                surface.advance(&world, start + f64::from(step) / 30.0);
                buoy.step(&surface, &mut motion, 1.0 / 30.0);
            }
            world.remove(lake);
        }
    };
    assert!(usage_of(|| run(0..3)).bytes > 100_000, "the counter must count");
    assert_under(1024.0, usage_of(|| run(3..23)).bytes as f64, "bytes gained over 20 more lakes and 600 more steps");
}

/// The lock file lists optional and development dependencies too, so this covers every feature and the example.
#[test]
fn no_gpu_crate_is_in_the_dependency_tree() {
    const GRAPHICS: [&str; 9] = ["wgpu", "naga", "wesl", "ash", "glow", "metal", "gpu", "vulkano", "winit"];
    // It is the workspace's in the repository, and the crate's own in a package.
    let mut folders = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let lock = folders.find_map(|folder| std::fs::read_to_string(folder.join("Cargo.lock")).ok()).unwrap();
    let (mut tree, mut waiting) = (BTreeSet::new(), vec![env!("CARGO_PKG_NAME")]);
    while let Some(name) = waiting.pop() {
        if tree.insert(name) {
            let heading = format!("name = \"{name}\"");
            let lines = lock.split("[[package]]").filter(|package| package.contains(&heading)).flat_map(str::lines);
            waiting.extend(lines.filter_map(|line| line.strip_prefix(" \"")?.split([' ', '"']).next()));
        }
    }
    println!("{tree:?}");
    assert!(tree.contains("glam") && tree.contains("serde_derive"), "the lock file was not understood");
    let graphics: Vec<_> = tree.iter().filter(|name| name.split('-').any(|word| GRAPHICS.contains(&word))).collect();
    assert!(graphics.is_empty(), "{graphics:?}");
}
