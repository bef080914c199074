//! Links the WESL modules into plain WGSL.

fn main() {
    let mut compiler = wesl::Wesl::new("src/render");
    compiler.set_mangler(wesl::ManglerKind::None);
    let path = |root: &str| format!("package::{root}").parse().expect("a valid module path");
    compiler.set_feature("multisampled", true).build_artifact(&path("fog"), "fog_multisampled");
    compiler.set_feature("multisampled", false);
    for root in ["mesh", "backdrop", "fog", "tone", "fxaa"] {
        compiler.build_artifact(&path(root), root);
    }
}
