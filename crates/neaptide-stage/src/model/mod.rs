//! Models: loaded from glTF 2.0, or made from simple shapes.

mod accessor;
mod data;
mod deform;
mod document;
mod draco;
mod error;
mod extensions;
mod images;
mod json;
mod ktx2;
mod limits;
mod load;
mod material;
mod measure;
mod meshopt;
mod primitive;
mod scene;
mod shapes;
#[cfg(test)]
mod tests;

pub use data::Model;
pub(crate) use data::{Alpha, Material, Mesh, TextureUse, Vertex};
pub use error::ModelError;
