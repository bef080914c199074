//! The demo's scenes, and their models. Those are generated as ordinary GLB files, so that they take the same path as
//! a user's.
//!
//! Lengths are in metres, Y is up, north is -Z and the lowest water lies at y = 0. Colours are linear albedos.
//! Ambient occlusion is baked into vertex colours, since the renderer computes none.

mod barrel;
mod conifer;
mod foliage;
mod glb;
mod gorge;
mod grass;
mod island;
mod lake;
mod mesh;
mod mountains;
mod noise;
mod palm;
mod rocks;
mod scenes;
mod ship;
mod surfaces;
mod terrain;
mod texture;
mod valley;

pub use scenes::{SCENE_NAMES, scene_text};

/// The albedo of clean sand under water. The models' skirts end in it, so that they meet a floor of this colour.
pub const FLOOR_SAND: [f64; 3] = [0.6, 0.55, 0.43];

/// The names that [`generate`] knows.
pub const MODEL_NAMES: [&str; 8] = ["lake", "island", "ship", "valley", "rapids", "gorge", "mountains", "barrel"];

/// The named model as the bytes of a GLB file, or `None` if there is no such model.
pub fn generate(name: &str) -> Option<Vec<u8>> {
    let mut glb = glb::Glb::default();
    match name {
        "lake" => lake::build(&mut glb),
        "island" => island::build(&mut glb),
        "ship" => ship::build(&mut glb),
        "valley" => valley::build(&mut glb),
        "rapids" => valley::build_rapids(&mut glb),
        "gorge" => gorge::build(&mut glb),
        "mountains" => valley::build_range(&mut glb),
        "barrel" => barrel::build(&mut glb),
        _ => None,
    }?;
    glb.finish()
}
