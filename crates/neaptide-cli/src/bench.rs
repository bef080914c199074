//! `neaptide bench`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use glam::UVec2;
use neaptide::wgpu;
use neaptide_stage::{Gpu, Renderer};
use serde_json::json;

use crate::{Overrides, parse_size};

/// Frames that are drawn first and not timed: they compile, upload and let the clocks rise.
const WARM_UP_SHARE: u32 = 4;

#[derive(clap::Args)]
pub struct Options {
    /// A built-in name, a scene file or a model
    #[arg(default_value = "island")]
    scene: String,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size)]
    size: UVec2,
    /// How many frames to take the medians of
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    (values[values.len() / 2] * 1000.0).round() / 1000.0
}

pub fn run(options: &Options) -> Result<()> {
    let stage = options.overrides.open(&options.scene)?;
    let gpu = Gpu::open(wgpu::Features::TIMESTAMP_QUERY)?;
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue)?;
    renderer.set_timing(true);
    let warm_up = options.frames.div_ceil(WARM_UP_SHARE);
    let mut frames = Vec::new();
    for frame in 0..warm_up + options.frames {
        let start = Instant::now();
        let times = renderer.draw(&stage, &stage.scene().camera, options.size, f64::from(frame) / 60.0)?;
        let cpu_ms = start.elapsed().as_secs_f64() * 1000.0;
        gpu.finish()?;
        let passes =
            times.as_ref().and_then(|times| times.get()).with_context(|| format!("{} cannot time passes", gpu.name))?;
        frames.extend((frame >= warm_up).then(|| (cpu_ms, passes.to_vec())));
    }
    let time_of = |counts: &dyn Fn(&str) -> bool| {
        median(frames.iter().map(|(_, passes)| passes.iter().filter(|(name, _)| counts(name)).map(|(_, ms)| ms).sum()))
    };
    let mut passes = Vec::new();
    for (name, _) in &frames[0].1 {
        if !passes.iter().any(|(listed, _)| listed == name) {
            passes.push((*name, time_of(&|other| other == *name)));
        }
    }
    let (gpu_ms, cpu_ms) = (time_of(&|_| true), median(frames.iter().map(|(cpu_ms, _)| *cpu_ms)));
    let mib = gpu.device.generate_allocator_report().map(|report| report.total_allocated_bytes >> 20);
    let size = format!("{}x{}", options.size.x, options.size.y);

    let mut out = io::stdout().lock();
    if options.json {
        let passes: Vec<_> = passes.iter().map(|(name, ms)| json!({ "name": name, "gpu_ms": ms })).collect();
        let report = json!({ "adapter": gpu.name, "size": size, "gpu_ms": gpu_ms, "cpu_ms": cpu_ms, "gpu_mib": mib, "passes": passes });
        return Ok(writeln!(out, "{report}")?);
    }
    writeln!(out, "{} at {size} on {}", options.scene, gpu.name)?;
    for (name, ms) in passes.into_iter().chain([("GPU, whole frame", gpu_ms), ("CPU", cpu_ms)]) {
        writeln!(out, "{name:<18}{ms:>10.3} ms")?;
    }
    Ok(mib.map_or(Ok(()), |mib| writeln!(out, "{:<18}{mib:>10} MiB", "GPU memory"))?)
}
