//! `neaptide simulate`.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use neaptide_stage::Simulation;

use crate::Overrides;

/// Rounding in seconds times rate must not lose the last step.
const STEP_TOLERANCE: f64 = 1e-6;

#[derive(clap::Args)]
pub struct Options {
    /// A built-in name, a scene file or a model
    scene: String,
    /// How long to simulate
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_hyphen_values = true)]
    seconds: f64,
    /// Steps a second; below 30, the physics takes several steps for each one printed
    #[arg(long, value_name = "HZ", default_value = "60", allow_hyphen_values = true)]
    rate: f64,
    #[command(flatten)]
    overrides: Overrides,
}

fn parse_seconds(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..=1e9).contains(seconds))
        .ok_or_else(|| "it must be from 0 to 1000000000 s".into())
}

pub fn run(options: &Options) -> Result<()> {
    let stage = options.overrides.open(&options.scene)?;
    let mut simulation = Simulation::new(&stage, options.rate, 0.0)?;
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "time,object,x,y,z,qx,qy,qz,qw")?;
    if simulation.floaters().next().is_none() {
        eprintln!("nothing in {} floats: give an object `float = {{ density = 500 }}`", options.scene);
        return Ok(out.flush()?);
    }
    write_rows(&mut out, &simulation)?;
    for _ in 0..(options.seconds * options.rate + STEP_TOLERANCE) as u64 {
        simulation.step();
        write_rows(&mut out, &simulation)?;
    }
    Ok(out.flush()?)
}

fn write_rows(out: &mut impl Write, simulation: &Simulation) -> io::Result<()> {
    for floater in simulation.floaters() {
        write!(out, "{},{}", simulation.time(), floater.index)?;
        for value in floater.position.to_array().into_iter().chain(floater.rotation.to_array()) {
            // Adding zero turns a negative zero into a plain one.
            write!(out, ",{}", value + 0.0)?;
        }
        writeln!(out)?;
    }
    Ok(())
}
