//! The scene in which a lone model is shown.

use glam::{DVec3, Vec3};
use neaptide::{BodySettings, Waves};

use crate::{FogSettings, ObjectSettings, Scene};

/// A model alone in a sunlit sea whose waves suit its size, with the camera framing it.
pub(crate) fn sea_around(model: &str, (min, max): (Vec3, Vec3)) -> Scene {
    /// The share of its height that is sunk, for a model whose own origin is not at a likely waterline.
    const DRAFT_SHARE: f64 = 0.08;
    let (min, max) = (min.as_dvec3(), max.as_dvec3());
    let size = max - min;
    let has_waterline = (0.02..=0.6).contains(&(-min.y / size.y));
    let lift = if has_waterline { 0.0 } else { -min.y - DRAFT_SHARE * size.y };
    let radius = (size.length() / 2.0).clamp(1e-3, 1e7);
    let centre = (min + max) / 2.0 + DVec3::Y * lift;
    // Seen from the side of its longer axis and a little ahead, with the sun over the camera's shoulder.
    let (toward_camera, sun_bearing_deg) =
        if size.x >= size.z { (DVec3::new(0.5, 0.0, 0.86), 205.0) } else { (DVec3::new(0.86, 0.0, 0.5), 65.0) };

    let mut scene = Scene { fog: Some(FogSettings::default()), ..Scene::default() };
    scene.camera.fov_deg = 40.0;
    scene.camera.look_at = (centre - DVec3::Y * 0.07 * size.y).into();
    scene.camera.position = (centre + toward_camera * radius * 2.6).with_y(0.45 * radius).into();
    (scene.sky.sun_bearing_deg, scene.sky.cloud_cover) = (sun_bearing_deg, 0.3);
    let height = (radius * 0.035).clamp(0.02, 2.0);
    scene.water.push(BodySettings::ocean().with_waves(Waves::height_and_period(height, 4.5 * height.sqrt())));
    scene.object.push(ObjectSettings {
        model: Some(model.into()),
        position: [0.0, lift, 0.0],
        ride: true,
        ..Default::default()
    });
    scene
}
