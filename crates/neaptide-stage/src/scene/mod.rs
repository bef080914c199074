//! The scene file.

mod camera;
mod floating;
mod object;
mod overrides;
mod parse;

pub use camera::CameraSettings;
pub use floating::{Bow, CourseSettings, FloatModel, FloatSettings};
pub use object::{ObjectSettings, Shape};

use neaptide::sim::check::{Within, check_range};
use neaptide::sim::{BodySettings, SettingsError, WorldSettings};
use neaptide::{RenderSettings, SkySettings};
use serde::{Deserialize, Serialize};

/// The newest version of the scene file's format.
const VERSION: u32 = 1;
/// How far from the origin anything may be, in metres.
const MAX_COORDINATE: f64 = 1e9;

/// Everything in a picture. Nothing is drawn that it does not list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scene {
    /// The version of the format, and the only key that a file must have.
    pub version: u32,
    /// The version of the wave model.
    pub wave_model: u32,
    /// Chooses the phases of the waves.
    pub seed: u64,
    /// Where the picture is taken from.
    pub camera: CameraSettings,
    /// The sky and the sun.
    pub sky: SkySettings,
    /// Haze in the air.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fog: Option<FogSettings>,
    /// Quality, mirrors and the layer shown.
    pub render: RenderSettings,
    /// The bodies of water.
    pub water: Vec<BodySettings>,
    /// Shapes and models.
    pub object: Vec<ObjectSettings>,
}

/// Fog that thins with height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FogSettings {
    /// The distance at y = 0 that leaves 2% of an object's contrast, in metres.
    pub visibility: f64,
    /// The rise over which it thins by a factor of e, in metres.
    pub height: f64,
    /// Its radiance, which then covers the sky too. Without it, things fade into the sky behind them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<[f64; 3]>,
}

impl Default for FogSettings {
    fn default() -> Self {
        Self { visibility: 30_000.0, height: 1200.0, color: None }
    }
}

impl Default for Scene {
    fn default() -> Self {
        let WorldSettings { wave_model, seed, water, .. } = WorldSettings::default();
        let (camera, sky, render) = Default::default();
        Self { version: VERSION, wave_model, seed, camera, sky, fog: None, render, water, object: Vec::new() }
    }
}

impl Scene {
    /// The JSON Schema of scene files. Its `$defs` hold the settings of the water, the sky and the view.
    pub fn json_schema() -> serde_json::Value {
        let mut schema = schemars::schema_for!(Self);
        schema.insert("required".into(), serde_json::json!(["version"]));
        schema.to_value()
    }

    /// The water alone, as a server needs it.
    pub fn world_settings(&self) -> WorldSettings {
        let mut settings = WorldSettings::default();
        (settings.wave_model, settings.seed, settings.water) = (self.wave_model, self.seed, self.water.clone());
        settings
    }

    /// Checks all but the water, which the world checks.
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        check_range("version", [self.version.into()], 1.0..=VERSION.into(), "")?;
        self.camera.check().within("camera")?;
        if let Some(index) = self.camera.follow.filter(|index| *index >= self.object.len()) {
            let problem = format!("is {index}, but the scene has {} objects, counted from 0", self.object.len());
            return Err(SettingsError::new("camera.follow", problem));
        }
        self.sky.check().within("sky")?;
        self.render.check().within("render")?;
        if let Some(fog) = self.fog {
            check_range("fog.visibility", [fog.visibility], 0.1..=1e7, "m")?;
            check_range("fog.height", [fog.height], 0.1..=1e7, "m")?;
            check_range("fog.color", fog.color.into_iter().flatten(), 0.0..=10_000.0, "")?;
        }
        self.object
            .iter()
            .enumerate()
            .try_for_each(|(index, object)| object.check().within(format_args!("object.{index}")))
    }
}
