//! Links the WESL modules into plain WGSL, so that no shader compiler ships in the library.

use std::path::{Path, PathBuf};
use std::{env, fs};

use wesl::{ManglerKind, Wesl};

fn main() {
    let mut compiler = Wesl::new("src");
    compiler.set_mangler(ManglerKind::None);
    let roots = [
        "waves::fft",
        "waves::mips",
        "surface::main",
        "sky::tables",
        "sky::cube",
        "sky::blur",
        "sky::shapes",
        "sky::panorama::bake",
        "wake::field",
        "foam::step",
        "underwater::splat",
        "map::paint",
        "motion::vectors",
    ];
    let path = |root: &str| format!("package::{root}").parse().expect("a valid module path");
    compiler.set_feature("probing", true).build_artifact(&path("waves::probe"), "waves_probe");
    compiler.set_feature("probing", false);
    for root in roots {
        compiler.build_artifact(&path(root), &root.replace("::", "_"));
    }
    for (suffix, depth, color) in [("", false, false), ("_multisampled", true, true), ("_resolved", true, false)] {
        compiler.set_feature("multisampled_depth", depth).set_feature("multisampled_color", color);
        compiler.build_artifact(&path("refraction::copy"), &format!("refraction_copy{suffix}"));
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    factor_out(&folder, ["surface_main", "map_paint", "motion_vectors"], "surface_shared");
    if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        for file in fs::read_dir(&folder).expect("a readable folder").flatten().map(|entry| entry.path()) {
            let text = fs::read_to_string(&file).expect("a linked shader");
            fs::write(file, without_spaces(&text)).expect("a writable folder");
        }
    }
}

/// Keeps only the spaces that part two words or two operators, which makes a smaller download.
fn without_spaces(shader: &str) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_operator = |letter: char| "+-*/%&|^<>=!".contains(letter);
    let mut short = String::new();
    for part in shader.split_whitespace() {
        let joins = |kind: &dyn Fn(char) -> bool| short.ends_with(kind) && part.starts_with(kind);
        if joins(&is_word) || joins(&is_operator) {
            short.push(' ');
        }
        short += part;
    }
    short
}

/// Writes the declarations that several shaders have as one file, and the rest of each as `NAME_own`, so that a page
/// downloads them once.
fn factor_out(folder: &Path, names: [&str; 3], shared_name: &str) {
    let file = |name: &str| folder.join(format!("{name}.wgsl"));
    let write = |name: &str, items: &[&str]| fs::write(file(name), items.join("\n") + "\n").expect("a writable folder");
    let texts = names.map(|name| fs::read_to_string(file(name)).expect("a linked shader"));
    let shaders = texts.each_ref().map(|text| text.split("\n\n").map(str::trim).collect::<Vec<_>>());
    let is_shared = |item: &&str| shaders[1..].iter().any(|other| other.contains(item));
    let shared: Vec<&str> = shaders[0].iter().copied().filter(is_shared).collect();
    write(shared_name, &shared);
    for (name, mut items) in names.into_iter().zip(shaders) {
        items.retain(|item| !shared.contains(item));
        write(&format!("{name}_own"), &items);
    }
}
