//! Copies what a frame of water needs out of the main world.

use bevy::camera::Exposure;
use bevy::light::Skybox;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::RenderEntity;
use neaptide::{Light, Lighting, PlacedMask, RenderSettings, SkySettings, Sun, Wakes};

use super::light::{self, linear};
use crate::emission::Emissions;
use crate::glass::Twins;
use crate::hull::Mask;
use crate::mirror::{Mirrors, Slot};
use crate::offscreen::Offscreen;
use crate::query::{Moment, WaterState};
use crate::sky::{self, SkyImages, Suns};
use crate::{DryHull, WaterCamera, WaterMapImage, WaterPipelines, WaterSky, WaterWakes};

#[derive(Resource, Default)]
pub(crate) struct Inputs {
    pub now: Moment,
    pub wakes: Wakes,
    pub masks: Vec<PlacedMask>,
    pub sky: Option<(SkySettings, SkyImages)>,
    /// The sun's entity in the main world.
    pub sun: Option<Entity>,
    pub sights: Vec<Sight>,
    /// The map that see-through materials read, if there are any.
    pub glass_map: Option<AssetId<Image>>,
    /// Read with the world that it is for.
    pub compile_request: Option<u32>,
}

/// One water camera.
pub(crate) struct Sight {
    pub main_entity: Entity,
    pub entity: Entity,
    pub settings: RenderSettings,
    /// Without shadows, and with one colour for its environment.
    pub lighting: Lighting,
    /// Replaces that colour once it has loaded.
    pub backdrop: Option<Backdrop>,
    /// With their entities in the render world.
    pub mirrors: Vec<Slot>,
    pub emission: Option<Offscreen>,
    pub map: Option<AssetId<Image>>,
}

pub(crate) struct Backdrop {
    pub cube: AssetId<Image>,
    pub scale: f32,
    pub rotation: Quat,
}

type Surroundings = (
    Option<&'static Exposure>,
    Option<&'static Skybox>,
    Option<&'static EnvironmentMapLight>,
    Option<&'static AmbientLight>,
    Option<&'static DistanceFog>,
);

type Hulls<'w, 's> = Query<
    'w,
    's,
    (&'static Mask, &'static GlobalTransform, Option<&'static InheritedVisibility>, Option<&'static crate::Floating>),
    With<DryHull>,
>;

pub(crate) fn extract(
    mut inputs: ResMut<Inputs>,
    pipelines: Res<WaterPipelines>,
    state: Extract<Res<WaterState>>,
    wakes: Extract<Res<WaterWakes>>,
    helpers: Extract<(Res<Mirrors>, Res<Emissions>, Res<Twins>)>,
    sky_settings: Extract<Option<Res<WaterSky>>>,
    sky_images: Extract<Option<Res<SkyImages>>>,
    clear_color: Extract<Res<ClearColor>>,
    global_ambient: Extract<Res<GlobalAmbientLight>>,
    cameras: Extract<Query<(Entity, RenderEntity, &Camera, &WaterCamera, Option<&WaterMapImage>, Surroundings)>>,
    render_entities: Extract<Query<RenderEntity, With<Camera>>>,
    hulls: Extract<Hulls>,
    suns: Extract<Suns>,
    points: Extract<Query<(&PointLight, &GlobalTransform, &InheritedVisibility)>>,
    spots: Extract<Query<(&SpotLight, &GlobalTransform, &InheritedVisibility)>>,
) {
    *inputs.now.world_mut() = state.now.world().clone();
    inputs.now.set_time(state.now.time());
    let (mirrors, emissions, twins) = &*helpers;
    inputs.glass_map = twins.map();
    inputs.compile_request = pipelines.request();
    inputs.wakes.clone_from(&wakes.0);
    inputs.masks = hulls
        .iter()
        .filter(|(.., visibility, floating)| {
            visibility.is_none_or(|it| it.get()) && !floating.is_some_and(|it| it.is_swamped())
        })
        .filter_map(|(mask, pose, ..)| Some(mask.built.as_ref()?.at(pose.to_matrix().as_dmat4())))
        .collect();

    let sun = sky::sun(&suns);
    inputs.sun = sun.map(|(entity, ..)| entity);
    inputs.sky = sky_settings.as_deref().zip(sky_images.as_deref()).map(|(settings, images)| {
        let mut settings = settings.0.clone();
        if let Some((.., toward)) = sun {
            settings.sun_elevation_deg = f64::from(toward.y).clamp(-1.0, 1.0).asin().to_degrees();
            settings.sun_bearing_deg = f64::from(toward.x.atan2(-toward.z)).to_degrees();
        }
        (settings, images.clone())
    });
    // A lamp that is out of view can still glint.
    let points = points.iter().filter(|it| it.2.get()).map(|(lamp, pose, _)| light::point(lamp, pose));
    let spots = spots.iter().filter(|it| it.2.get()).map(|(lamp, pose, _)| light::spot(lamp, pose));
    let lamps: Vec<Light> = points.chain(spots).filter(|lamp| lamp.range > 0.0).collect();

    inputs.sights.clear();
    for (main_entity, entity, camera, water, map, surroundings) in cameras.iter().filter(|it| it.2.is_active) {
        let (exposure, skybox, environment, ambient, fog) = surroundings;
        let exposure = exposure.copied().unwrap_or_default().exposure();
        // The water reflects what is seen behind the scene, as a mirror would.
        let mut lighting = Lighting::uniform(match (camera.clear_color, ambient) {
            (ClearColorConfig::Default, _) => linear(clear_color.0),
            (ClearColorConfig::Custom(color), _) => linear(color),
            (ClearColorConfig::None, Some(ambient)) => linear(ambient.color) * ambient.brightness * exposure,
            (ClearColorConfig::None, None) => linear(global_ambient.color) * global_ambient.brightness * exposure,
        });
        lighting.sun = sun.map(|(_, sun, toward)| Sun::new(toward, linear(sun.color) * sun.illuminance * exposure));
        lighting.cloud_shade = inputs.sky.as_ref().map_or(0.0, |(settings, _)| settings.cloud_shade().clamp(0.0, 1.0));
        lighting.fog = fog.and_then(light::fog);
        lighting.lights.clone_from(&lamps);
        for lamp in &mut lighting.lights {
            lamp.intensity *= exposure;
        }
        let backdrop = skybox
            .and_then(|it| Some((it.image.as_ref()?.id(), it.brightness, it.rotation)))
            .or(environment.map(|it| (it.specular_map.id(), it.intensity, it.rotation)))
            .map(|(cube, luminance, rotation)| Backdrop { cube, scale: luminance * exposure, rotation });

        let mut slots = mirrors.0.get(&main_entity).cloned().unwrap_or_default();
        let extracted = |it: &mut Offscreen| render_entities.get(it.camera).map(|camera| it.camera = camera).is_ok();
        slots.retain_mut(|slot| extracted(&mut slot.drawn_by));
        let emission = emissions.cameras.get(&main_entity).cloned().take_if(extracted);
        let (settings, map) = (water.0, map.map(|map| map.image().id()));
        inputs.sights.push(Sight { main_entity, entity, settings, lighting, backdrop, mirrors: slots, emission, map });
    }
}
