//! `neaptide render`.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use glam::UVec2;
use image::{DynamicImage, ImageFormat};
use neaptide::{Layer, wgpu};
use neaptide_stage::{Gpu, Renderer};

use crate::{Overrides, parse_size, parse_time};

#[derive(clap::Args)]
pub struct Options {
    /// A built-in name, a scene file or a model
    scene: String,
    /// A .png for the finished picture, or an .exr for linear radiance before exposure, tone mapping and FXAA
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: UVec2,
    /// Of the first frame, in seconds
    #[arg(long, default_value = "0", value_parser = parse_time, allow_hyphen_values = true)]
    time: f64,
    /// Show one layer of the water
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Layer::ALL.iter().map(|(_, name)| *name)))]
    view: Option<String>,
    /// Write this many pictures, as FILE-0000.png and so on
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Frames to a second
    #[arg(long, value_name = "F", default_value_t = 30.0)]
    fps: f64,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(mut options: Options) -> Result<()> {
    let output = &options.output;
    let Ok(format @ (ImageFormat::Png | ImageFormat::OpenExr)) = ImageFormat::from_path(output) else {
        bail!("cannot write {}: its name must end in .png or .exr", output.display());
    };
    ensure!((0.001..=1e6).contains(&options.fps), "--fps must be from 0.001 to 1000000, not {}", options.fps);
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "cannot write {}: there is no folder {}", output.display(), folder.display());
    options.overrides.set.extend(options.view.map(|layer| format!("render.layer={layer}")));
    let stage = options.overrides.open(&options.scene)?;

    let gpu = Gpu::open(wgpu::Features::empty())?;
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue)?;
    for frame in 0..options.frames.unwrap_or(1) {
        renderer.draw(&stage, &stage.scene().camera, options.size, options.time + f64::from(frame) / options.fps)?;
        let picture: DynamicImage =
            if format == ImageFormat::Png { gpu.picture(&renderer)?.into() } else { gpu.radiance(&renderer)?.into() };
        let path = options.frames.map_or_else(|| output.clone(), |frames| numbered(output, frame, frames));
        save(&picture, format, &path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    if stage.scene().render.layer == Layer::Mirror && renderer.mirrors() == 0 {
        eprintln!(
            "note: the picture is black because no water in view has a mirror; try --set water.0.reflection=planar"
        );
    }
    Ok(())
}

fn numbered(path: &Path, frame: u32, frames: u32) -> PathBuf {
    let digits = (frames - 1).to_string().len().max(4);
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{frame:0digits$}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}

fn save(picture: &DynamicImage, format: ImageFormat, path: &Path) -> Result<()> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format)?;
    Ok(neaptide_stage::write_whole(path, bytes.get_ref())?)
}
