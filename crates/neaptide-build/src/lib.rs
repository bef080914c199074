//! For neaptide's build scripts. It links WESL modules into plain WGSL, so that no shader compiler ships in a library,
//! and writes Rust from the result, so that a struct, a constant or a binding is laid out in one place.
//!
//! Any fault in a shader fails the build.

mod groups;
mod short;
mod types;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use wesl::{CompileResult, Feature, ManglerKind, ModulePath, StandardResolver, Wesl};

/// The linked shaders of one crate.
pub struct Shaders(Vec<Root>);

struct Root {
    /// Its module's path and its features, joined by underscores.
    name: String,
    features: Vec<&'static str>,
    wgsl: String,
    module: naga::Module,
    info: ModuleInfo,
    /// The name and the text of each file that went into it.
    files: Vec<(String, String)>,
}

impl Shaders {
    /// Writes `NAME.wgsl` to `OUT_DIR` for each root, which is a module under `src` with the features that are on in it.
    pub fn link(roots: &[(&str, &[&'static str])]) -> Self {
        Self(roots.iter().map(|(path, features)| Root::link(path, features)).collect())
    }

    /// Rust for every struct in a buffer or in a vertex shader's arguments, and for every `u32` or `f32` constant.
    pub fn types(&self) -> String {
        let mut items = BTreeMap::new();
        for (name, item) in self.0.iter().flat_map(|root| types::items(&root.module)) {
            let known = items.entry(name.clone()).or_insert_with(|| item.clone());
            assert_eq!(*known, item, "two shaders differ on `{name}`");
        }
        items.into_values().collect()
    }

    /// Rust for the bind groups, and a `Shader` for each root. A file that has bindings has all of one group's, and
    /// gives the group its name. The code needs `Group`, `GroupLayout` and `Shader` in scope.
    pub fn groups(&self) -> String {
        let names = self.short_names();
        groups::source(&self.0, &|wgsl| names.as_ref().map_or_else(|| wgsl.into(), |names| names.shorten(wgsl)))
    }

    /// Writes each root's file again, as short as [`Shaders::groups`] would have it.
    pub fn shorten_files(&self) {
        let Some(names) = self.short_names() else { return };
        for Root { name, wgsl, .. } in &self.0 {
            let short: String = wgsl.split("\n\n").map(|it| names.shorten(it.trim())).collect();
            validated(name, &short);
            write(&format!("{name}.wgsl"), &short);
        }
    }

    fn short_names(&self) -> Option<short::Names> {
        // Every player downloads a WebAssembly module, and nobody reads the shaders of one that is built for release.
        let is_shipped = [("CARGO_CFG_TARGET_ARCH", "wasm32"), ("PROFILE", "release")]
            .iter()
            .all(|(key, value)| env::var(key).is_ok_and(|it| it == *value));
        is_shipped.then(|| short::Names::new(&self.0))
    }
}

/// Writes a file to `OUT_DIR`.
pub fn write(name: &str, text: &str) {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join(name), text).expect("OUT_DIR can be written");
}

/// Links the module at `path` under `folder`.
pub fn link(folder: &Path, path: &str, features: &[&str]) -> (Wesl<StandardResolver>, CompileResult) {
    let mut linker = Wesl::new(folder);
    linker.set_mangler(ManglerKind::None).set_missing_feature_behavior(Feature::Disable);
    linker.set_features(features.iter().map(|feature| (*feature, true)));
    let root: ModulePath = format!("package::{path}").parse().expect("a valid module path");
    let linked = linker.compile(&root).unwrap_or_else(|error| panic!("{path} does not link:\n{error}"));
    (linker, linked)
}

/// Panics with naga's message if it is not valid WGSL.
pub fn validated(name: &str, wgsl: &str) -> (naga::Module, ModuleInfo) {
    let fail = |error: String| -> ! { panic!("{name} is not valid:\n{error}") };
    let module = naga::front::wgsl::parse_str(wgsl).unwrap_or_else(|error| fail(error.emit_to_string(wgsl)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module);
    (module, info.unwrap_or_else(|error| fail(error.emit_to_string(wgsl))))
}

impl Root {
    fn link(path: &str, features: &[&'static str]) -> Self {
        let (linker, linked) = link(Path::new("src"), path, features);
        wesl::emit_rerun_if_changed(&linked.modules, linker.resolver());

        let name = path.split("::").chain(features.iter().copied()).collect::<Vec<_>>().join("_");
        let wgsl = linked.to_string();
        write(&format!("{name}.wgsl"), &wgsl);
        let (module, info) = validated(path, &wgsl);
        let files = linked.modules.iter().map(|module| {
            let file = Path::new("src").join(module.components.join("/")).with_extension("wesl");
            let name = module.components.last().expect("a module has a name").clone();
            (name, fs::read_to_string(file).expect("the linker has read it"))
        });
        Self { name, features: features.to_vec(), wgsl, module, info, files: files.collect() }
    }
}
