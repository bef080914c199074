//! The components of a camera that sees water.

use bevy::asset::RenderAssetUsages;
use bevy::camera::Hdr;
use bevy::prelude::*;
use neaptide::wgpu::{Extent3d, TextureDimension, TextureFormat, TextureUsages};
use neaptide::{RenderSettings, WaterMap};

/// Makes a 3D camera draw the water. It turns on `Hdr`, and needs `Msaa::Off` or the default four samples.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[require(Camera3d, Hdr)]
pub struct WaterCamera(pub RenderSettings);

/// Put on a [`WaterCamera`], it holds the water round that camera for your own materials.
///
/// Bind the image with `filterable = false`, and pass it to the functions of the shader module `bevy_neaptide::map`.
#[derive(Component, Clone, Debug)]
pub struct WaterMapImage(Handle<Image>);

impl WaterMapImage {
    /// Makes the image.
    pub fn new(images: &mut Assets<Image>) -> Self {
        let size = Extent3d { width: WaterMap::SIZE.x, height: WaterMap::SIZE.y, depth_or_array_layers: 1 };
        let usage = RenderAssetUsages::default();
        Self(images.add(Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba32Float, usage)))
    }

    /// The image, which is filled in every frame before the camera draws.
    pub fn image(&self) -> &Handle<Image> {
        &self.0
    }
}

/// Keeps the module `bevy_neaptide::map` loaded.
#[derive(Resource)]
pub(crate) struct MapShader {
    _handle: Handle<Shader>,
}

impl FromWorld for MapShader {
    fn from_world(world: &mut World) -> Self {
        let shader = Shader::from_wesl(WaterMap::WGSL, "embedded://bevy_neaptide/map.wesl");
        Self { _handle: world.resource_mut::<Assets<Shader>>().add(shader) }
    }
}

pub(crate) fn make_depth_readable(mut cameras: Query<&mut Camera3d, With<WaterCamera>>) {
    for mut camera in &mut cameras {
        let usages = TextureUsages::from(camera.depth_texture_usages);
        if !usages.contains(TextureUsages::TEXTURE_BINDING) {
            camera.depth_texture_usages = (usages | TextureUsages::TEXTURE_BINDING).into();
        }
    }
}
