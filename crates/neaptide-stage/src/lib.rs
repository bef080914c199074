//! A small host for neaptide's water: scene files, glTF, sun shadows, fog, tone mapping and FXAA.
//!
//! It exists to show and to test the water, and uses only the public API of the `neaptide` crate.

mod bed;
mod error;
mod files;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod model;
mod motion;
mod panorama;
mod render;
mod scene;
mod showcase;
mod simulation;
mod stage;
#[cfg(test)]
mod testing;

pub use error::Error;
pub use files::{Files, Folder, decode_text, write_whole};
#[cfg(not(target_arch = "wasm32"))]
pub use headless::{DrawnPoint, Gpu};
pub use model::{Model, ModelError};
pub use neaptide_art::SCENE_NAMES;
pub use render::{MAX_PICTURE_SIDE, Renderer};
pub use scene::{
    Axis, BedSettings, CameraSettings, CourseSettings, FloatModel, FloatSettings, FloorSettings, FogSettings,
    HeightEncoding, LightSettings, ObjectSettings, Scene, Shape, SpotSettings,
};
pub use simulation::{Floater, Simulation};
pub use stage::Stage;
