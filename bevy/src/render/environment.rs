//! Bevy's environment for the water, and neaptide's sky for Bevy.

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::TextureViewId;
use bevy::render::renderer::{PendingCommandBuffers, RenderQueue};
use bevy::render::texture::GpuImage;
use neaptide::wgpu::{self, TextureUsages, TextureViewDimension};
use neaptide::{Sky, SkySettings};

use super::cube::{CubeCopier, FLIP_Z, Step, mip_view};
use super::extract::Inputs;
use crate::complaints::Complaints;
use crate::sky::FACE_SIZE;

/// The water's copy of an environment is no larger than this.
const MAX_COPY_SIZE: u32 = 256;

/// One of Bevy's cube maps, turned into the world's axes, with mips for rough water.
pub(crate) struct Environment {
    pub source: TextureViewId,
    cube: wgpu::TextureView,
    lookup: wgpu::Buffer,
    steps: Vec<Step>,
}

impl Environment {
    pub fn new(copier: &CubeCopier, source: &GpuImage) -> Self {
        let side = source.size_2d().x.next_power_of_two().clamp(16, MAX_COPY_SIZE);
        let texture = copier.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("water environment"),
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 6 },
            // Down to 2 texels a side, whose top is the mean of the upper face.
            mip_level_count: side.ilog2(),
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba16Float,
            usage: TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let (lookup, unturned) = (copier.lookup(FLIP_Z), copier.lookup(Mat4::IDENTITY));
        let mut steps = vec![copier.step(&lookup, &source.texture_view, &texture, 0)];
        for mip in 1..texture.mip_level_count() {
            let finer = mip_view(&texture, TextureViewDimension::Cube, mip - 1);
            steps.push(copier.step(&unturned, &finer, &texture, mip));
        }
        let whole = wgpu::TextureViewDescriptor { dimension: Some(TextureViewDimension::Cube), ..default() };
        Self { source: source.texture_view.id(), cube: texture.create_view(&whole), lookup, steps }
    }

    /// Copies in every frame, because Bevy's generated environments change without notice.
    pub fn record(&self, copier: &CubeCopier, encoder: &mut wgpu::CommandEncoder, rotation: Quat) -> wgpu::TextureView {
        copier.set_lookup(&self.lookup, FLIP_Z * Mat4::from_quat(rotation.inverse()));
        copier.record(encoder, &self.steps);
        self.cube.clone()
    }
}

#[derive(Resource, Default)]
pub(crate) struct BakedSky(Option<Baked>);

struct Baked {
    sky: Sky,
    image: AssetId<Image>,
    steps: Vec<Step>,
    settings: Option<SkySettings>,
}

impl BakedSky {
    /// The sky's own cube map, if `image` is Bevy's copy of it.
    pub fn original_of(&self, image: AssetId<Image>) -> Option<wgpu::TextureView> {
        self.0.as_ref().filter(|baked| baked.image == image).map(|baked| baked.sky.environment().clone())
    }
}

pub(crate) fn bake_sky(
    inputs: Res<Inputs>,
    images: Res<RenderAssets<GpuImage>>,
    copier: Res<CubeCopier>,
    queue: Res<RenderQueue>,
    mut baked: ResMut<BakedSky>,
    mut pending: ResMut<PendingCommandBuffers>,
    mut complaints: Local<Complaints>,
) {
    let Some((settings, cubes)) = &inputs.sky else {
        baked.0 = None;
        return;
    };
    let (Some(sharp), Some(diffuse)) = (images.get(cubes.sharp.id()), images.get(cubes.diffuse.id())) else { return };
    baked.0.take_if(|baked| baked.image != cubes.sharp.id());
    let baked = baked.0.get_or_insert_with(|| {
        let sky = Sky::new(&copier.device, &queue, FACE_SIZE);
        let (source, lookup) = (sky.environment().texture(), copier.lookup(FLIP_Z));
        let last = source.mip_level_count() - 1;
        let from = |mip: u32| mip_view(source, TextureViewDimension::Cube, mip.min(last));
        let mips = 0..sharp.texture.mip_level_count();
        let mut steps: Vec<Step> = mips.map(|mip| copier.step(&lookup, &from(mip), &sharp.texture, mip)).collect();
        steps.push(copier.step(&lookup, &from(last), &diffuse.texture, 0));
        Baked { sky, image: cubes.sharp.id(), steps, settings: None }
    });
    if baked.settings.as_ref() == Some(settings) && settings.cloud_velocity.is_none() {
        return;
    }
    let mut encoder = copier.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("sky") });
    baked.sky.drift(&mut encoder, inputs.now.time());
    if complaints.check("WaterSky", None, baked.sky.update(&mut encoder, settings)).is_some() {
        copier.record(&mut encoder, &baked.steps);
        pending.push_encoder(encoder, "sky");
        baked.settings = Some(settings.clone());
    }
}
