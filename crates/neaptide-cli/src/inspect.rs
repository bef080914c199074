//! `neaptide inspect`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use neaptide::sim::{MeasuredSpectrum, buoy};
use neaptide_stage::{Files, SCENE_NAMES};
use serde_json::json;

use crate::Overrides;

#[derive(clap::Args)]
pub struct Options {
    /// A .gltf or .glb model, a scene, or a NOAA NDBC buoy file
    file: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(options: &Options) -> Result<()> {
    let name = options.file.as_str();
    let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_scene = SCENE_NAMES.contains(&name) || ["toml", "json"].contains(&extension.as_str());
    ensure!(is_scene || options.overrides.set.is_empty(), "--set changes a scene, and {name} is not one");
    let (json, text) = if is_scene {
        let scene = options.overrides.open(name)?.resolved_scene();
        (serde_json::to_string_pretty(&scene)?, if options.json { String::new() } else { scene.to_toml()? })
    } else if ["gltf", "glb"].contains(&extension.as_str()) || name.starts_with("builtin:") {
        model(name)?
    } else {
        buoy_file(name)?
    };
    Ok(writeln!(io::stdout(), "{}", if options.json { &json } else { text.trim_end() })?)
}

fn model(name: &str) -> Result<(String, String)> {
    let model = Files::default().read_model(name)?;
    let (triangles, bounds) = (model.triangles(), model.bounds());
    let (min, max) = bounds.map(|(min, max)| (min.to_array(), max.to_array())).unzip();
    let extent = bounds.map_or(String::new(), |(min, max)| format!(", from {min} to {max}"));
    Ok((
        json!({ "triangles": triangles, "min": min, "max": max }).to_string(),
        format!("{triangles} triangles{extent}"),
    ))
}

fn buoy_file(name: &str) -> Result<(String, String)> {
    let text = Files::default().read_buoy_text(name).with_context(|| format!("cannot read {name}"))?;
    let (mut records, mut table) = (Vec::new(), String::from("record  time               Hm0 m   Tp s\n"));
    for (index, record) in buoy::parse(name, &text)?.iter().enumerate() {
        let height = record.spectrum.as_ref().map(MeasuredSpectrum::significant_height);
        let period = record.spectrum.as_ref().and_then(MeasuredSpectrum::peak_period);
        records.push(json!({ "time": record.time, "hm0": height, "tp": period }));
        let period = period.map_or(String::new(), |period| format!("{period:7.2}"));
        let values = height.map_or("missing".into(), |height| format!("{height:5.2}{period}"));
        table += &format!("{index:>6}  {}  {values}\n", record.time);
    }
    Ok((json!({ "records": records }).to_string(), table))
}
