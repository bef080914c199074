//! `neaptide bench`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use neaptide::sim::Surface;
use neaptide::{Ball, wgpu};
use neaptide_stage::{Gpu, Renderer, Stage};
use serde_json::json;

use crate::{Overrides, parse_size};

/// Frames that are drawn first and not timed: they compile, upload and let the clocks rise.
const WARM_UP_SHARE: u32 = 4;
/// They keep the built-in ships clear of each other, in a wedge that is narrower than a usual view.
const ROW_SPACING_M: f64 = 70.0;
const COLUMN_SPACING_M: f64 = 45.0;
/// Swimmers have been at it for so many frames before any is timed.
const SWIM_UP_FRAMES: u32 = 300;

#[derive(clap::Args)]
pub struct Options {
    /// A built-in name, a scene file or a model
    #[arg(default_value = "island")]
    scene: String,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size)]
    size: UVec2,
    /// Of each pixel, for multisample anti-aliasing: 1 or 4
    #[arg(long, value_name = "N", default_value_t = 1)]
    samples: u32,
    /// How many frames to take the medians of
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Have this many of the scene's first floating object
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    ships: Option<u32>,
    /// Have this many unseen swimmers stir the water where the camera looks
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(0..=1000))]
    swimmers: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

/// A frame's milliseconds on the CPU, and those of each of its passes on the GPU.
type Timed = (f64, Vec<(&'static str, f64)>);

/// All the passes of one name.
struct Pass {
    name: &'static str,
    /// The median of their sum, over the frames that had any.
    ms: f64,
    per_frame: f64,
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    rounded(values[values.len() / 2])
}

pub fn run(options: &Options) -> Result<()> {
    let mut stage = options.overrides.open(&options.scene)?;
    if let Some(ships) = options.ships {
        stage = with_ships(&stage, ships)?;
    }
    let gpu = Gpu::open(wgpu::Features::TIMESTAMP_QUERY)?;
    let mut renderer = Renderer::with_samples(&gpu.device, &gpu.queue, options.samples)?;
    renderer.set_timing(true);
    let warm_up = options.frames.div_ceil(WARM_UP_SHARE).max(2);
    let mut frames: Vec<Timed> = Vec::new();
    let (mut surface, swim_up) = (Surface::default(), if options.swimmers > 0 { SWIM_UP_FRAMES } else { 0 });
    for frame in 0..warm_up + options.frames {
        if frame == 1 {
            renderer.compile();
        }
        let time = f64::from(frame + if frame > 0 { swim_up } else { 0 }) / 60.0;
        if let Some(wakes) = renderer.wakes().filter(|_| options.swimmers > 0) {
            let first = if frame == 1 { 1 } else { frame + swim_up };
            for time in (first..=frame + swim_up).map(|step| f64::from(step) / 60.0) {
                surface.advance(stage.world(), time);
                for index in 0..options.swimmers {
                    wakes.disturb(index.into(), &surface, &swimmer(&stage, &surface, index))?;
                }
            }
        }
        let start = Instant::now();
        let times = renderer.draw(&stage, &stage.scene().camera, options.size, time)?;
        let cpu_ms = start.elapsed().as_secs_f64() * 1000.0;
        gpu.finish()?;
        let passes =
            times.as_ref().and_then(|times| times.get()).with_context(|| format!("{} cannot time passes", gpu.name))?;
        frames.extend((frame >= warm_up).then(|| (cpu_ms, passes.to_vec())));
    }
    let totals = |counts: fn(&str) -> bool| {
        frames.iter().map(move |(_, passes)| passes.iter().filter(|it| counts(it.0)).map(|it| it.1).sum::<f64>())
    };
    let (gpu_ms, water_ms) = (median(totals(|_| true)), median(totals(is_water)));
    // Ripples and whitecaps step in only some frames, which a median may leave out.
    let mean_ms = rounded(totals(is_water).sum::<f64>() / frames.len() as f64);
    let cpu_ms = median(frames.iter().map(|(cpu_ms, _)| *cpu_ms));
    let passes = by_name(&frames);
    let count = |counts: &dyn Fn(&str) -> bool| {
        rounded(passes.iter().filter(|pass| counts(pass.name)).map(|pass| pass.per_frame).sum())
    };
    let (pass_count, water_count, mirrors) = (count(&|_| true), count(&is_water), renderer.mirrors());
    let mib = gpu.device.generate_allocator_report().map(|report| report.total_allocated_bytes >> 20);
    let size = format!("{}x{}", options.size.x, options.size.y);

    let mut out = io::stdout().lock();
    if options.json {
        let passes: Vec<_> =
            passes.iter().map(|it| json!({ "name": it.name, "gpu_ms": it.ms, "per_frame": it.per_frame })).collect();
        let report = json!({
            "adapter": gpu.name,
            "size": size,
            "gpu_ms": gpu_ms,
            "water_gpu_ms": water_ms,
            "water_mean_gpu_ms": mean_ms,
            "cpu_ms": cpu_ms,
            "gpu_mib": mib,
            "counts": { "passes": pass_count, "water_passes": water_count, "mirrors": mirrors },
            "passes": passes,
        });
        return Ok(writeln!(out, "{report}")?);
    }
    writeln!(out, "{} at {size} on {}", options.scene, gpu.name)?;
    let totals = [("GPU, the water", water_ms, water_count), ("GPU, whole frame", gpu_ms, pass_count)];
    for (name, ms, per_frame) in passes.iter().map(|it| (it.name, it.ms, it.per_frame)).chain(totals) {
        writeln!(out, "{name:<24}{ms:>10.3} ms{per_frame:>8.2} a frame")?;
    }
    writeln!(out, "{:<24}{mean_ms:>10.3} ms", "GPU, the water's mean")?;
    writeln!(out, "{:<24}{cpu_ms:>10.3} ms", "CPU")?;
    writeln!(out, "{:<24}{mirrors:>10}", "Mirrors")?;
    Ok(mib.map_or(Ok(()), |mib| writeln!(out, "{:<24}{mib:>10} MiB", "GPU memory"))?)
}

/// A trunk, arms and legs that swim a crawl in a circle at 1.2 m/s. Swimmers lie on a spiral, about 2 m apart.
fn swimmer(stage: &Stage, surface: &Surface, index: u32) -> [Ball; 7] {
    let (time, number) = (surface.time(), f64::from(index));
    let home = DVec3::from(stage.scene().camera.look_at).xz() + DVec2::from_angle(2.4 * number) * number.sqrt();
    let (out, stroke) = (DVec2::from_angle(0.8 * time + number), DVec2::from_angle(4.0 * time + number));
    let (middle, kick) = (home + 1.5 * out, 0.1 * (12.0 * time).sin());
    let height = surface.height(middle).unwrap_or_default();
    let ball = |[ahead, up, aside]: [f64; 3], radius| {
        Ball::new((middle + out.perp() * ahead + out * aside).extend(height + up).xzy(), radius)
    };
    let arm = |side: f64| ball([0.4 - 0.45 * side * stroke.x, 0.3 * side * stroke.y, 0.25 * side], 0.07);
    let leg = |side: f64| ball([-0.8, side * kick - 0.1, 0.1 * side], 0.08);
    let trunk = |ahead: f64, radius| ball([ahead, -0.05, 0.0], radius);
    [trunk(0.6, 0.11), trunk(0.25, 0.17), trunk(-0.1, 0.16), arm(1.0), arm(-1.0), leg(1.0), leg(-1.0)]
}

fn is_water(pass: &str) -> bool {
    pass.starts_with("water")
}

/// In the order in which they first ran.
fn by_name(frames: &[Timed]) -> Vec<Pass> {
    let mut listed: Vec<Pass> = Vec::new();
    for &(name, _) in frames.iter().flat_map(|(_, passes)| passes) {
        if listed.iter().any(|pass| pass.name == name) {
            continue;
        }
        let times = |(_, passes): &Timed| passes.iter().filter(|it| it.0 == name).map(|it| it.1).collect::<Vec<_>>();
        let runs: Vec<Vec<f64>> = frames.iter().map(times).filter(|times| !times.is_empty()).collect();
        let per_frame = rounded(runs.iter().map(Vec::len).sum::<usize>() as f64 / frames.len() as f64);
        listed.push(Pass { name, ms: median(runs.iter().map(|times| times.iter().sum())), per_frame });
    }
    listed
}

/// Copies the first floating object into a wedge that opens away from the camera, so that all of them are in view.
fn with_ships(stage: &Stage, ships: u32) -> Result<Stage> {
    let mut scene = stage.scene().clone();
    let first = scene.object.iter().find(|object| object.float.is_some()).cloned();
    let first = first.context("--ships needs a scene that has a floating object, such as `ship`")?;
    let away = (DVec3::from(first.position) - DVec3::from(scene.camera.position)).with_y(0.0).normalize_or(DVec3::X);
    for index in 1..ships {
        let row = index.isqrt();
        let column = f64::from(index) - f64::from(row * (row + 1));
        let offset = away * f64::from(row) * ROW_SPACING_M + away.cross(DVec3::Y) * column * COLUMN_SPACING_M;
        let mut ship = first.clone();
        ship.position = (DVec3::from(first.position) + offset).into();
        scene.object.push(ship);
    }
    Ok(stage.with_scene(scene)?)
}
