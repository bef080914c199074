//! `neaptide render`.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use glam::{UVec2, Vec3};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageBuffer, ImageFormat, Rgb};
use neaptide::{Layer, wgpu};
use neaptide_stage::{Gpu, MAX_PICTURE_SIDE, Renderer};

use crate::{Overrides, parse_size, parse_time};

/// Out of 100. Below this, blocks show in a smooth sky.
const JPEG_QUALITY: u8 = 85;
/// Close to the sRGB curve. Averaging the encoded values would dim sparkles.
const GAMMA: f32 = 2.2;

#[derive(clap::Args)]
pub struct Options {
    /// A built-in name, a scene file or a model
    scene: String,
    /// A .png or .jpg for the finished picture, or an .exr for linear radiance before exposure, tone mapping and FXAA
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: UVec2,
    /// Draw N times as wide and as tall, and average each N x N block into one pixel
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=8))]
    supersample: u32,
    /// Of each pixel, for multisample anti-aliasing: 1 or 4
    #[arg(long, value_name = "N", default_value_t = 1)]
    samples: u32,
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
    /// Print the name of the graphics adapter
    #[arg(long)]
    print_adapter: bool,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(mut options: Options) -> Result<()> {
    let output = &options.output;
    let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::OpenExr)) = ImageFormat::from_path(output)
    else {
        bail!("cannot write {}: its name must end in .jpg, .png or .exr", output.display());
    };
    ensure!((0.001..=1e6).contains(&options.fps), "--fps must be from 0.001 to 1000000, not {}", options.fps);
    let drawn = options.size * options.supersample;
    ensure!(
        drawn.max_element() <= MAX_PICTURE_SIDE,
        "--size times --supersample must be at most {MAX_PICTURE_SIDE} pixels each way, not {}x{}",
        drawn.x,
        drawn.y
    );
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "cannot write {}: there is no folder {}", output.display(), folder.display());
    options.overrides.set.extend(options.view.map(|layer| format!("render.layer={layer}")));
    let stage = options.overrides.open(&options.scene)?;
    let frames = 0..options.frames.unwrap_or(1);
    let path_of = |frame| options.frames.map_or_else(|| output.clone(), |frames| numbered(output, frame, frames));
    if let Some(input) = frames.clone().map(path_of).find(|path| stage.has_input(path)) {
        bail!("cannot write {}: the scene reads that file, so choose another name", input.display());
    }

    let gpu = Gpu::open(wgpu::Features::empty())?;
    let mut renderer = Renderer::with_samples(&gpu.device, &gpu.queue, options.samples)?;
    for frame in frames {
        renderer.draw(&stage, &stage.scene().camera, drawn, options.time + f64::from(frame) / options.fps)?;
        let picture: DynamicImage = if format == ImageFormat::OpenExr {
            gpu.radiance(&renderer)?.into()
        } else {
            gpu.picture(&renderer)?.into()
        };
        let picture = shrink(picture, options.supersample);
        let path = path_of(frame);
        save(&picture, format, &path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    if stage.scene().render.layer == Layer::Mirror && renderer.mirrors() == 0 {
        eprintln!(
            "note: the picture is black because no water in view has a mirror; try --set water.0.reflection=planar"
        );
    }
    if options.print_adapter {
        writeln!(io::stdout(), "{}", gpu.name)?;
    }
    Ok(())
}

/// Averages blocks of `side` x `side` pixels in linear light. `image`'s own filters would clamp radiance to 1.
fn shrink(picture: DynamicImage, side: u32) -> DynamicImage {
    if side == 1 {
        return picture;
    }
    let (width, height) = (picture.width() / side, picture.height() / side);
    let block = |x: u32, y: u32| (0..side * side).map(move |index| (x * side + index % side, y * side + index / side));
    let share = 1.0 / (side * side) as f32;
    if let Some(radiance) = picture.as_rgb32f() {
        return DynamicImage::ImageRgb32F(ImageBuffer::from_fn(width, height, |x, y| {
            let sum: Vec3 = block(x, y).map(|at| Vec3::from_array(radiance[at].0)).sum();
            Rgb((sum * share).to_array())
        }));
    }
    let encoded = picture.into_rgb8();
    DynamicImage::ImageRgb8(ImageBuffer::from_fn(width, height, |x, y| {
        let sum: Vec3 = block(x, y).map(|at| Vec3::from_array(encoded[at].0.map(f32::from)).powf(GAMMA)).sum();
        Rgb((sum * share).powf(1.0 / GAMMA).round().to_array().map(|value| value as u8))
    }))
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
    if format == ImageFormat::Jpeg {
        picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?;
    } else {
        picture.write_to(&mut bytes, format)?;
    }
    Ok(neaptide_stage::write_whole(path, bytes.get_ref())?)
}
