//! Translates the shaders to GLSL ES 3.00, and writes them to the TypeScript file that its argument names.
//!
//! WebGL2 has no kernels and no storage, so those are first lowered, as WGSL, to what it has. naga does the rest.
//! `js/src/webgl` runs the result.

mod bundle;
mod glsl;
mod kernels;
mod storage;
mod text;

use std::path::Path;
use std::{env, fs};

use bundle::Bundle;
use naga::ShaderStage;
use neaptide_build::validated;

/// The entry points that are left out: `webgl/` does their work, or they are for several samples.
const REPLACED: [&str; 4] = ["transform_rows", "transform_columns", "dimming_samples", "glow_samples"];
/// The files that are left out whole: `js/src/webgl` has other ways to do their work, and only Rust can ask for probes.
const LEFT_OUT: [&str; 5] =
    ["scene::copy", "fields::caustics::splat", "fields::waves::mips", "surface::crests", "probe::probe"];

fn main() {
    let out = env::args().nth(1).expect("the argument is the file to write");
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in a folder");
    let (water, sky) = (crates.join("neaptide/src"), crates.join("neaptide-sky/src"));
    let mut bundle = Bundle::default();
    for path in roots(&water, "").iter().filter(|path| !LEFT_OUT.contains(&path.as_str())) {
        translate(&mut bundle, &path.replace("::", "_"), &linked(&water, path, &[]));
    }
    translate(&mut bundle, "surface_tiles_coast", &linked(&water, "surface::tiles", &["coast"]));
    for path in roots(&sky, "") {
        translate(&mut bundle, "sky", &linked(&sky, &path, &[]));
    }
    let map = fs::read_to_string(water.join("map/water_map.wgsl")).expect("the map's functions can be read");
    bundle.map = glsl::library(&map);

    let source = bundle.typescript();
    // Tools go by its date.
    if !fs::read_to_string(&out).is_ok_and(|known| known == source) {
        fs::write(out, source).expect("the file can be written");
    }
}

/// The paths of the modules that have entry points.
fn roots(folder: &Path, prefix: &str) -> Vec<String> {
    let mut files: Vec<_> = fs::read_dir(folder).expect("a folder").map(|it| it.expect("an entry").path()).collect();
    files.sort();
    let of_file = |file: &Path| {
        let path = format!("{prefix}{}", file.file_stem().expect("a name").display());
        if file.is_dir() {
            return roots(file, &format!("{path}::"));
        }
        let has_entry = |text: String| ["@vertex", "@fragment", "@compute"].iter().any(|stage| text.contains(stage));
        let is_root = file.extension() == Some("wesl".as_ref()) && fs::read_to_string(file).is_ok_and(has_entry);
        Vec::from_iter(is_root.then_some(path))
    };
    files.iter().flat_map(|file| of_file(file)).collect()
}

fn linked(folder: &Path, path: &str, features: &[&str]) -> String {
    neaptide_build::link(folder, path, features).1.to_string()
}

/// Adds a stage for each of a shader's entry points, and for a kernel one for each thing that it writes.
fn translate(bundle: &mut Bundle, label: &str, wgsl: &str) {
    // naga would need their values now. They end as a constant or as uniforms: see `glsl.rs`.
    let wgsl = text::replaced(wgsl, r"(?m)^override (\w+: \w+)[ -~]*", "var<private> $1;");
    let wgsl = wgsl + include_str!("missing.wgsl");
    let (module, info) = validated(label, &wgsl);
    bundle.add_layouts(label, &module);
    let drawn = validated(label, &storage::lowered(&kernels::as_functions(&wgsl), &module, None)).0;
    for (index, entry) in module.entry_points.iter().enumerate().filter(|it| !REPLACED.contains(&it.1.name.as_str())) {
        let name = format!("{label}/{}", entry.name);
        if entry.stage != ShaderStage::Compute {
            bundle.add(&name, glsl::stage(&drawn, &entry.name));
            continue;
        }
        bundle.workgroups.insert(name.clone(), entry.workgroup_size);
        let uses = info.get_entry_point(index);
        let is_written =
            |handle: naga::Handle<naga::GlobalVariable>| uses[handle].contains(naga::valid::GlobalUse::WRITE);
        for (_, target) in module.global_variables.iter().filter(|it| it.1.binding.is_some() && is_written(it.0)) {
            let lowered = storage::lowered(&kernels::as_functions(&wgsl), &module, Some(target));
            let lowered = validated(&name, &(lowered + &kernels::fragment(&module, entry, target))).0;
            let name = format!("{name}/{}", target.name.as_deref().unwrap_or_default());
            bundle.add(&name, glsl::stage(&lowered, kernels::FRAGMENT));
            bundle.targets.insert(name, glsl::place(target));
        }
    }
}
