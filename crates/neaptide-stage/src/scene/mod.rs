//! The scene file.

mod bed;
mod camera;
mod floating;
mod light;
mod object;
mod overrides;
mod parse;
#[cfg(test)]
mod saved;
#[cfg(test)]
mod tests;

pub(crate) use bed::MAX_BED_RESOLUTION;
pub use bed::{BedSettings, FloorSettings, HeightEncoding};
pub use camera::CameraSettings;
pub use floating::{Axis, CourseSettings, FloatModel, FloatSettings};
pub(crate) use light::MAX_LIGHTS;
pub use light::{LightSettings, SpotSettings};
pub use object::{ObjectSettings, Shape};

use neaptide::sim::check::{Within, check_range};
use neaptide::sim::{BodyKind, BodySettings, SettingsError, WorldSettings};
use neaptide::{RenderSettings, SkySettings};
use serde::{Deserialize, Serialize};

/// The newest version of the scene file's format.
const VERSION: u32 = 1;
/// How far from the origin anything may be, in metres.
const MAX_COORDINATE: f64 = 1e9;
/// The most that a scene may list. They stop a runaway script, and are far above what is drawn in real time.
const MAX_BODIES: usize = 4096;
const MAX_OBJECTS: usize = 100_000;
const MAX_FLOATING: usize = 10_000;

/// Everything in a picture. Nothing is drawn that it does not list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scene {
    /// Where an editor finds the JSON Schema. It is never opened, and changes nothing in the scene.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of the format, and the only key that a file must have.
    pub version: u32,
    /// The wave model that it was made with. A scene with an older one, or none, opens with this release's.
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
    /// How the heights under the water are found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bed: Option<BedSettings>,
    /// A level sea floor that runs to the horizon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<FloorSettings>,
    /// The bodies of water.
    pub water: Vec<BodySettings>,
    /// Shapes and models.
    pub object: Vec<ObjectSettings>,
    /// Point and spot lights.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub light: Vec<LightSettings>,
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
        let (schema, camera, sky, fog, render, bed, floor, object, light) = Default::default();
        Self { schema, version: VERSION, wave_model, seed, camera, sky, fog, render, bed, floor, water, object, light }
    }
}

impl Scene {
    /// The JSON Schema of scene files. Its `$defs` hold the settings of the water, the sky and the view.
    pub fn json_schema() -> serde_json::Value {
        let mut schema = schemars::schema_for!(Self);
        schema.insert("required".into(), serde_json::json!(["version"]));
        schema.to_value()
    }

    /// The water alone. It has no bed, which takes the models: see [`Stage::world`](crate::Stage::world).
    pub fn world_settings(&self) -> WorldSettings {
        let mut settings = WorldSettings::default();
        (settings.wave_model, settings.seed, settings.water) = (self.wave_model, self.seed, self.water.clone());
        settings
    }

    /// The level of the first ocean, or 0 without one.
    pub(crate) fn sea_level(&self) -> f64 {
        self.water.iter().find(|body| body.kind == BodyKind::Ocean).map_or(0.0, |ocean| ocean.level)
    }

    pub(crate) fn floor_y(&self) -> Option<f64> {
        self.floor.map(|floor| self.sea_level() - floor.depth)
    }

    fn check_counts(&self) -> Result<(), SettingsError> {
        let floating = self.object.iter().filter(|object| object.float.is_some()).count();
        for (key, things, count, most) in [
            ("water", "bodies of water", self.water.len(), MAX_BODIES),
            ("object", "objects", self.object.len(), MAX_OBJECTS),
            ("object", "floating objects", floating, MAX_FLOATING),
            ("light", "lights", self.light.len(), MAX_LIGHTS),
        ] {
            if count > most {
                let problem = format!("lists {count} {things}, but a scene may have at most {most}");
                return Err(SettingsError::new(key, problem));
            }
        }
        Ok(())
    }

    /// Checks all but each body of water, which the world checks.
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        check_range("version", [self.version.into()], 1.0..=VERSION.into(), "")?;
        self.check_counts()?;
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
        self.bed.iter().try_for_each(BedSettings::check).within("bed")?;
        self.floor.iter().try_for_each(FloorSettings::check).within("floor")?;
        for (index, light) in self.light.iter().enumerate() {
            light.check().within(format_args!("light.{index}"))?;
        }
        let has_bed_file = self.bed.as_ref().is_some_and(|bed| bed.file.is_some());
        if let Some(index) = self.object.iter().position(|object| has_bed_file && object.bed == Some(true)) {
            return Err(SettingsError::new(format!("object.{index}.bed"), "cannot be true when `bed.file` is the bed"));
        }
        self.object
            .iter()
            .enumerate()
            .try_for_each(|(index, object)| object.check().within(format_args!("object.{index}")))
    }
}
