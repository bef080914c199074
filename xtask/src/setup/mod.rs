//! Finding what a task needs, and getting it where it is missing. Nothing is installed unannounced.

pub mod arm;
pub mod browser;
pub mod conda;
pub mod cpp;
pub mod graphics;
pub mod node;
pub mod python;
pub mod rust;
mod system;
