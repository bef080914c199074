//! `neaptide probe`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use glam::DVec2;
use neaptide::{sim::Sample, wgpu};
use neaptide_stage::{Gpu, Stage, decode_text};

use crate::{Overrides, parse_time, points};

#[derive(clap::Args)]
pub struct Options {
    /// A built-in name, a scene file or a model
    scene: String,
    /// A CSV file with the columns x and z
    #[arg(value_name = "POINTS.csv")]
    points: PathBuf,
    /// In seconds
    #[arg(long, default_value = "0", value_parser = parse_time, allow_hyphen_values = true)]
    time: f64,
    /// Read the surface back from the GPU, as the vertex shader displaces it at its finest level
    #[arg(long)]
    gpu: bool,
    /// Give velocities this many metres below the surface
    #[arg(long, value_name = "M", default_value = "0", value_parser = parse_length, conflicts_with = "gpu")]
    depth: f64,
    /// Leave out waves shorter than about this many metres
    #[arg(long, value_name = "M", default_value = "0", value_parser = parse_length, conflicts_with = "gpu")]
    shortest_wavelength: f64,
    /// Pass over lakes and rivers whose bottoms are above this y
    #[arg(long, value_name = "Y", value_parser = parse_height, allow_hyphen_values = true)]
    from_height: Option<f64>,
    /// Add a column, water_depth, with the metres from the surface down to the bed
    #[arg(long)]
    water_depth: bool,
    /// Add a last column, body, with the place of each point's body of water in the scene
    #[arg(long)]
    body: bool,
    #[command(flatten)]
    overrides: Overrides,
}

fn parse_length(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|length| (0.0..=1e6).contains(length))
        .ok_or_else(|| "it must be from 0 to 1000000 m".into())
}

fn parse_height(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|y: &f64| y.is_finite()).ok_or_else(|| "it must be a number of metres".into())
}

pub fn run(options: &Options) -> Result<()> {
    let stage = options.overrides.open(&options.scene)?;
    let name = options.points.display();
    let bytes = std::fs::read(&options.points).with_context(|| format!("cannot read {name}"))?;
    let points = points::parse(&decode_text(&bytes)).with_context(|| name.to_string())?;
    let surface = stage.world().surface_at(options.time);
    let query = surface.query().depth(options.depth).shortest_wavelength(options.shortest_wavelength);
    let query = options.from_height.map_or(query, |y| query.from_height(y));
    // Neighbours go together, so that no piece of coast has to be solved twice.
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by_key(|index| [512.0, 128.0].map(|side| (points[*index] / side).floor().as_i64vec2().to_array()));
    let mut samples = vec![None; points.len()];
    order.into_iter().for_each(|index| samples[index] = query.sample(points[index]));
    if options.gpu {
        read_from_gpu(&stage, &points, options.time, &mut samples)?;
    }

    let mut out = BufWriter::new(io::stdout().lock());
    let depth_column = if options.water_depth { ",water_depth" } else { "" };
    let body_column = if options.body { ",body" } else { "" };
    writeln!(out, "x,z,height,normal_x,normal_y,normal_z,velocity_x,velocity_y,velocity_z{depth_column}{body_column}")?;
    for (point, sample) in points.iter().zip(samples) {
        write!(out, "{},{}", point.x, point.y)?;
        match sample {
            Some(Sample { height, normal, velocity, body, depth, .. }) => {
                for value in [height].into_iter().chain(normal.to_array()).chain(velocity.to_array()) {
                    // Adding zero turns a negative zero into a plain one.
                    write!(out, ",{}", value + 0.0)?;
                }
                if options.water_depth {
                    write!(out, ",{depth}")?;
                }
                if options.body {
                    write!(out, ",{}", body.index())?;
                }
            }
            None => write!(out, "{}", ",".repeat(7 + usize::from(options.water_depth) + usize::from(options.body)))?,
        }
        writeln!(out)?;
    }
    Ok(out.flush()?)
}

/// Replaces every value of the samples; only which body covers a point is left to the CPU.
fn read_from_gpu(stage: &Stage, points: &[DVec2], time: f64, samples: &mut [Option<Sample>]) -> Result<()> {
    let gpu = Gpu::open(wgpu::Features::empty())?;
    for body in stage.world().bodies() {
        let covered = points.iter().zip(&mut *samples).filter_map(|(point, sample)| Some((*point, sample.as_mut()?)));
        let (points, samples): (Vec<_>, Vec<_>) = covered.filter(|(_, sample)| sample.body == body.id()).unzip();
        if !points.is_empty() {
            for (sample, drawn) in samples.into_iter().zip(gpu.probe(stage, body.id(), &points, time)?) {
                (sample.height, sample.normal, sample.velocity) = drawn;
            }
        }
    }
    Ok(())
}
