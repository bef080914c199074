//! Links the WESL modules into plain WGSL.

fn main() {
    let mut compiler = wesl::Wesl::new("src/render");
    compiler.set_mangler(wesl::ManglerKind::None);
    for root in ["mesh", "backdrop", "fog", "tone", "fxaa"] {
        compiler.build_artifact(&format!("package::{root}").parse().expect("a valid module path"), root);
    }
}
