//! The scene in which a lone model is shown.

use glam::DVec3;
use neaptide::sim::buoyancy::{FloatingBody, Method, Weight};
use neaptide::{BodySettings, Waves};

use crate::simulation::geometry;
use crate::stage::Placeable;
use crate::{FloatSettings, FogSettings, ObjectSettings, Scene};

/// In kg/m³ of the hull, which leaves a boat with its usual freeboard.
const DENSITY: f64 = 260.0;

/// A model alone in a sunlit sea whose waves suit its size, with the camera framing it.
pub(crate) fn sea_around(name: &str, Placeable { model, bounds }: &Placeable) -> Scene {
    let (min, max) = (bounds.0.as_dvec3(), bounds.1.as_dvec3());
    let (size, mut object) = (max - min, ObjectSettings { model: Some(name.into()), ..Default::default() });
    let body =
        geometry::hull(&object, model).and_then(|it| FloatingBody::new(it, Weight::Density(DENSITY), Method::Hull));
    let lift = match body {
        Ok(body) => {
            object.float = Some(FloatSettings { density: Some(DENSITY), moored: true, ..Default::default() });
            -body.waterline()
        }
        // What has no volume cannot float, and is laid on the waves.
        Err(_) => {
            object.ride = true;
            -min.y
        }
    };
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
    scene.object.push(ObjectSettings { position: [0.0, lift, 0.0], ..object });
    scene
}
