//! Links the shaders, and writes the Rust twins of their structs.

fn main() {
    let roots = ["tables", "cube", "blur", "shapes", "panorama::bake"].map(|root| (root, &[][..]));
    neaptide_build::write("types.rs", &neaptide_build::Shaders::link(&roots).types());
}
