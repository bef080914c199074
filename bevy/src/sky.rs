//! neaptide's sky as the skybox and the environment of Bevy's cameras.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::light::Skybox;
use bevy::prelude::*;
use neaptide::SkySettings;
use neaptide::wgpu::{
    Extent3d, TextureDimension, TextureFormat, TextureUsages, TextureViewDescriptor, TextureViewDimension,
};

use crate::WaterCamera;

/// Enough for clouds.
pub(crate) const FACE_SIZE: u32 = 512;
/// The side of the sky's last mip, which stands for diffuse light.
const DIFFUSE_SIZE: u32 = 8;
/// The irradiance of a high sun at the ground, in the sky's units.
const SKY_SUNLIGHT: f32 = 3.0;

/// While it exists, every [`WaterCamera`] gets a `Skybox` and an `EnvironmentMapLight` of a scattering atmosphere.
///
/// The brightest `DirectionalLight` sets the sun's place and the sky's brightness.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct WaterSky(pub SkySettings);

impl WaterSky {
    /// The same sky with clouds over roughly this share of it, from 0 to 1.
    #[must_use]
    pub fn with_cloud_cover(mut self, share: f64) -> Self {
        self.0.cloud_cover = share;
        self
    }
}

#[derive(Resource, Clone)]
pub(crate) struct SkyImages {
    pub sharp: Handle<Image>,
    pub diffuse: Handle<Image>,
}

/// Marks a camera whose skybox and environment are ours to take away.
#[derive(Component)]
pub(crate) struct Dressed;

pub(crate) type Suns<'w, 's> =
    Query<'w, 's, (Entity, &'static DirectionalLight, &'static GlobalTransform, &'static InheritedVisibility)>;

/// The brightest directional light, and the direction toward it.
pub(crate) fn sun(lights: &Suns) -> Option<(Entity, DirectionalLight, Vec3)> {
    let lit = lights.iter().filter(|(.., visibility)| visibility.get());
    let (entity, light, transform, _) = lit.max_by(|a, b| a.1.illuminance.total_cmp(&b.1.illuminance))?;
    Some((entity, *light, transform.back().as_vec3()))
}

pub(crate) fn dress_cameras(
    mut commands: Commands,
    sky: Option<Res<WaterSky>>,
    cubes: Option<Res<SkyImages>>,
    mut images: ResMut<Assets<Image>>,
    lights: Suns,
    cameras: Query<Entity, With<WaterCamera>>,
    dressed: Query<Entity, With<Dressed>>,
) {
    if sky.is_none() {
        if cubes.is_some() {
            commands.remove_resource::<SkyImages>();
        }
        for camera in &dressed {
            commands.entity(camera).try_remove::<(Dressed, Skybox, EnvironmentMapLight)>();
        }
        return;
    }
    let cubes = cubes.as_deref().cloned().unwrap_or_else(|| {
        let cubes = SkyImages { sharp: images.add(cube(FACE_SIZE)), diffuse: images.add(cube(DIFFUSE_SIZE)) };
        commands.insert_resource(cubes.clone());
        cubes
    });
    let brightness = sun(&lights).map(|(_, light, _)| light).unwrap_or_default().illuminance / SKY_SUNLIGHT;
    for camera in &cameras {
        commands.entity(camera).try_insert((
            Dressed,
            Skybox { image: Some(cubes.sharp.clone()), brightness, rotation: Quat::IDENTITY },
            EnvironmentMapLight {
                diffuse_map: cubes.diffuse.clone(),
                specular_map: cubes.sharp.clone(),
                intensity: brightness,
                ..default()
            },
        ));
    }
}

fn cube(side: u32) -> Image {
    let size = Extent3d { width: side, height: side, depth_or_array_layers: 6 };
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba16Float, RenderAssetUsages::default());
    image.texture_descriptor.mip_level_count = (side / DIFFUSE_SIZE).ilog2() + 1;
    image.texture_descriptor.usage |= TextureUsages::STORAGE_BINDING;
    image.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::Cube), ..default() });
    image.sampler = ImageSampler::linear();
    image
}
