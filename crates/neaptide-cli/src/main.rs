//! The `neaptide` command.

mod bench;
mod inspect;
mod points;
mod probe;
mod render;
mod schema;
mod simulate;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use glam::UVec2;
use neaptide_stage::{MAX_PICTURE_SIDE, Stage};

/// Water for open worlds.
///
/// A SCENE is a built-in name (such as island, lake, open-sea or ship), a .toml or .json scene file, a .gltf or .glb
/// model, which is set in the default sea, or an .hdr panorama, which is shown over the open sea.
#[derive(Parser)]
#[command(name = "neaptide", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Args)]
struct Overrides {
    /// Change one setting of the scene, as in water.0.reflection=ssr; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Open a scene in a window
    View {
        /// A built-in name, a scene file or a model
        #[arg(default_value = "island")]
        scene: String,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Write a picture, or numbered pictures
    Render(render::Options),
    /// Print the height, normal and velocity of the water at given points, as CSV
    Probe(probe::Options),
    /// Float a scene's objects and print their tracks, as CSV
    Simulate(simulate::Options),
    /// Describe a model, a buoy file or a scene
    Inspect(inspect::Options),
    /// Time a scene's frames, pass by pass
    Bench(bench::Options),
    /// Print the JSON Schema of scene files
    Schema(schema::Options),
}

impl Overrides {
    fn open(&self, scene: &str) -> Result<Stage> {
        let stage = Stage::open(scene, &self.set)?;
        stage.scene().world_settings().notice().inspect(|notice| eprintln!("note: {notice}"));
        for (index, body) in stage.world().bodies().enumerate() {
            body.notice().inspect(|notice| eprintln!("note: `water.{index}.{}` {}", notice.field, notice.problem));
        }
        Ok(stage)
    }
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_PICTURE_SIDE).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or_else(|| format!("a size is WIDTHxHEIGHT, each from 1 to {MAX_PICTURE_SIDE} pixels"))
}

fn parse_time(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|time: &f64| time.is_finite()).ok_or_else(|| "a time is a finite number of seconds".into())
}

fn run(command: Command) -> Result<()> {
    match command {
        #[cfg(not(feature = "viewer"))]
        Command::View { .. } => {
            anyhow::bail!("this build has no viewer: install it again without --no-default-features")
        }
        #[cfg(feature = "viewer")]
        Command::View { scene, overrides } => Ok(neaptide_viewer::run(&scene, &overrides.set)?),
        Command::Render(options) => render::run(options),
        Command::Probe(options) => probe::run(&options),
        Command::Simulate(options) => simulate::run(&options),
        Command::Inspect(options) => inspect::run(&options),
        Command::Bench(options) => bench::run(&options),
        Command::Schema(options) => schema::run(&options),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has all that it wants.
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
