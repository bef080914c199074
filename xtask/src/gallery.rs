//! `cargo xtask gallery`: pictures of the built-in scenes, and the page that shows them.

use std::{fs, path::PathBuf, process::Command};

use anyhow::{Context, Result, bail};

use crate::{
    native,
    setup::graphics,
    shell::{Run, Shell},
};

/// Small enough to keep in the repository.
const SIZE: &str = "1280x720";
/// Where the pictures go, from the page.
const FOLDER: &str = "images/gallery";

struct Entry {
    title: &'static str,
    sentence: &'static str,
    scene: &'static str,
    seconds: f64,
}

const ENTRIES: [Entry; 18] = [
    Entry {
        title: "Barrel",
        sentence: "A swell plunges on a reef, and peels along it.",
        scene: "barrel",
        seconds: 14.45,
    },
    Entry {
        title: "Gale",
        sentence: "The `cinematic` style, from a deck 4 m up: light comes through the crests.",
        scene: "gale",
        seconds: 16.5,
    },
    Entry {
        title: "Toon",
        sentence: "The `toon` style has bands of colour and drawn foam.",
        scene: "toon",
        seconds: 12.0,
    },
    Entry { title: "Lava", sentence: "The `lava` preset lights its own banks.", scene: "lava", seconds: 12.0 },
    Entry {
        title: "Tropical island",
        sentence: "Clear water deepens from turquoise over the sand to blue.",
        scene: "island",
        seconds: 12.0,
    },
    Entry {
        title: "Golden hour",
        sentence: "A low sun lays a path of glitter and shines through the crests.",
        scene: "golden-hour",
        seconds: 12.0,
    },
    Entry {
        title: "Storm",
        sentence: "Whitecaps break, throw spray, and age into streaks.",
        scene: "storm",
        seconds: 16.0,
    },
    Entry {
        title: "From 2 km up",
        sentence: "Waves too small for a pixel become roughness.",
        scene: "aerial",
        seconds: 12.0,
    },
    Entry { title: "Alpine lake", sentence: "A planar mirror reflects the mountains.", scene: "lake", seconds: 12.0 },
    Entry {
        title: "Ripples",
        sentence: "Rings spread from a stone, and cross the wake of a barrel.",
        scene: "ripples",
        seconds: 3.0,
    },
    Entry {
        title: "Valley",
        sentence: "A river heaps before the rocks in its bed, and whitens behind them.",
        scene: "valley",
        seconds: 12.0,
    },
    Entry { title: "Waterfall", sentence: "A river from a spring goes over a ledge.", scene: "falls", seconds: 12.0 },
    Entry {
        title: "Surf",
        sentence: "A swell turns toward the beach, breaks on the bar and rolls in.",
        scene: "surf",
        seconds: 20.0,
    },
    Entry {
        title: "Half submerged",
        sentence: "The waterline splits the lens.",
        scene: "half-submerged",
        seconds: 12.0,
    },
    Entry {
        title: "Under water",
        sentence: "The waves focus sunlight into shafts and caustics.",
        scene: "underwater",
        seconds: 12.0,
    },
    Entry {
        title: "A ship's wake",
        sentence: "A hull pushes up a bow wave, and leaves a Kelvin pattern and a lane of foam.",
        scene: "ship",
        seconds: 40.0,
    },
    Entry { title: "Night", sentence: "The moon lights the sea.", scene: "night", seconds: 12.0 },
    Entry { title: "Harbour", sentence: "Lamps along a quay glint on calm water.", scene: "harbour", seconds: 12.0 },
];

impl Entry {
    /// The command's arguments, without its output.
    fn arguments(&self) -> String {
        format!("render {} --time {} --size {SIZE}", self.scene, self.seconds)
    }

    fn section(&self) -> String {
        let (Self { title, sentence, scene, .. }, arguments) = (self, self.arguments());
        let command = format!("```sh\nneaptide {arguments} -o {scene}.jpg\n```");
        format!("## {title}\n\n{sentence}\n\n![{title}]({FOLDER}/{scene}.jpg)\n\n{command}\n")
    }
}

/// Draws every entry and writes the page. Given both `--binary` and `--out`, it needs no cargo and no repository.
pub fn run(options: &[&str]) -> Result<()> {
    let (mut binary, mut out) = (None, None);
    for option in options.chunks(2) {
        match option {
            ["--binary", path] => binary = Some(PathBuf::from(*path)),
            ["--out", path] => out = Some(PathBuf::from(*path)),
            _ => bail!("gallery takes `--binary PATH` and `--out DIR`, not `{}`", option.join(" ")),
        }
    }
    let out = match out {
        Some(out) => out,
        None => Shell::from_env()?.root.join("docs"),
    };
    let binary = match binary {
        Some(binary) => binary,
        None => {
            let shell = Shell::from_env()?;
            graphics::ensure_driver(&shell)?;
            native::build_optimised(&shell, "release")?
        }
    };

    let pictures = out.join(FOLDER);
    fs::create_dir_all(&pictures).with_context(|| format!("could not make {}", pictures.display()))?;
    let mut adapter = String::new();
    for entry in &ENTRIES {
        let picture = pictures.join(format!("{}.jpg", entry.scene));
        let mut render = Command::new(&binary);
        adapter = render.args(entry.arguments().split(' ')).args(["--print-adapter", "-o"]).arg(picture).capture()?;
    }
    let file = out.join("gallery.md");
    fs::write(&file, page(adapter.trim())).with_context(|| format!("could not write {}", file.display()))?;
    println!("The gallery is in {}", file.display());
    Ok(())
}

fn page(adapter: &str) -> String {
    let sections = ENTRIES.each_ref().map(Entry::section).join("\n");
    format!(
        "# Gallery\n\n\
         `cargo xtask gallery` writes this page and its pictures from the [built-in scenes](scenes.md#built-in-scenes).\n\
         They were drawn by {adapter}, as a player gets them: on `medium`, with one sample to a pixel and FXAA.\n\n{sections}"
    )
}
