//! The rules that keep data flowing one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A module may use only those before it.
const ORDER: &str =
    "math gpu host plan fields scene bindings shape material surface overlays map probe webgl view frame water";

/// Each file's path within `src`, with no extension, and its text.
fn sources(extension: &str) -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut folders, mut found) = (vec![root.clone()], BTreeMap::new());
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name: PathBuf = path.strip_prefix(&root).unwrap().with_extension("");
            let name = name.iter().map(|part| part.to_str().unwrap()).collect::<Vec<_>>().join("::");
            if path.is_dir() && name != "tests" {
                folders.push(path);
            } else if path.extension().is_some_and(|it| it == extension) && name != "lib" {
                found.insert(name, fs::read_to_string(path).unwrap());
            }
        }
    }
    found
}

fn rank(path: &str) -> Option<usize> {
    let first = path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?;
    ORDER.split(' ').position(|module| module == first)
}

#[test]
fn a_module_uses_only_those_before_it() {
    for (extension, root) in [("rs", "crate::"), ("wesl", "package::")] {
        for (name, text) in sources(extension) {
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            let paths = code.flat_map(|line| line.split(root).skip(1));
            let listed =
                |path: &str| path.strip_prefix('{').map_or(vec![rank(path)], |it| it.split(", ").map(rank).collect());
            for used in paths.flat_map(listed) {
                assert!(used.is_some() && used <= rank(&name), "{name}.{extension} uses a later module");
            }
        }
    }
}

#[test]
fn no_shaders_import_each_other_in_a_circle() {
    let imports = |text: String| -> BTreeSet<String> {
        let paths = text.lines().filter_map(|line| line.strip_prefix("import package::"));
        paths.map(|path| path.rsplit_once("::").unwrap().0.to_owned()).collect()
    };
    let mut left: BTreeMap<_, _> = sources("wesl").into_iter().map(|(name, text)| (name, imports(text))).collect();
    assert!(left.values().flatten().all(|import| left.contains_key(import)));
    while let Some((leaf, _)) = left.iter().find(|(_, imports)| imports.iter().all(|it| !left.contains_key(it))) {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "{:?}", left.keys());
}

/// Direct3D's FXC also rejects a write to an array in a private struct.
#[test]
fn no_shader_has_a_mutable_global() {
    for (name, text) in sources("wesl") {
        assert!(!text.contains("var<private>"), "{name}");
    }
}
