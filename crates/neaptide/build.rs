//! Links the WESL modules into plain WGSL, so that no shader compiler ships in the library.

use wesl::{ManglerKind, Wesl};

fn main() {
    let mut compiler = Wesl::new("src");
    compiler.set_mangler(ManglerKind::None);
    let roots = [
        "waves::fft",
        "waves::mips",
        "surface::main",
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
}
