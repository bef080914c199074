//! Links the shaders, and writes the Rust twins of their structs.

fn main() {
    let roots = ["tables", "cube", "blur", "shapes", "panorama::bake"].map(|root| (root, &[][..]));
    let shaders = neaptide_build::Shaders::link(&roots);
    shaders.shorten_files();
    neaptide_build::write("types.rs", &shaders.types());
}
