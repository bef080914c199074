//! A model's materials as bind groups.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use wgpu::{BindingResource, FilterMode};

use super::{Context, textures};
use crate::Model;
use crate::model::{Alpha, Material};

/// Base colour and emission are sRGB; the other maps are data.
const IS_COLOR: [bool; 5] = [true, false, false, false, true];
/// A blended surface casts a shadow where it is at least this opaque.
const BLEND_SHADOW_CUTOFF: f32 = 0.5;

/// Laid out as in `material.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct MaterialUniform {
    base_color: Vec4,
    emissive: Vec3,
    cutoff: f32,
    factors: [f32; 4],
    /// For each map, two rows of its transform. Their last numbers are the UV set, and whether the map is there.
    maps: [[Vec4; 2]; 5],
    unlit: u32,
    double_sided: u32,
    padding: [u32; 2],
}

impl MaterialUniform {
    fn new(material: &Material) -> Self {
        Self {
            base_color: material.base_color,
            emissive: material.emissive,
            cutoff: if let Alpha::Mask { cutoff } = material.alpha { cutoff } else { BLEND_SHADOW_CUTOFF },
            factors: [material.metallic, material.roughness, material.normal_scale, material.occlusion_strength],
            maps: material.textures.map(|map| {
                map.map_or([Vec4::ZERO; 2], |map| {
                    let matrix = glam::Mat3::from(map.transform);
                    [matrix.row(0).extend(map.uv_set as f32), matrix.row(1).extend(1.0)]
                })
            }),
            unlit: material.unlit.into(),
            double_sided: material.double_sided.into(),
            padding: [0; 2],
        }
    }
}

pub(super) fn upload(context: &Context, model: &Model) -> Vec<wgpu::BindGroup> {
    let absent =
        (textures::upload(context, &image::RgbaImage::new(1, 1), false, None), context.pipelines.linear.clone());
    let (mut views, mut samplers) = (HashMap::new(), HashMap::new());
    let mut upload = |material: &Material| {
        let maps: [_; 5] = std::array::from_fn(|slot| {
            let Some(map) = material.textures[slot] else { return absent.clone() };
            let cutoff = if let (0, Alpha::Mask { cutoff }) = (slot, material.alpha) { Some(cutoff) } else { None };
            // The first cutoff serves for all, or a thousand materials could ask for a thousand copies.
            let view = views
                .entry((map.image, IS_COLOR[slot], cutoff.is_some()))
                .or_insert_with(|| textures::upload(context, &model.images[map.image], IS_COLOR[slot], cutoff));
            let sampler = samplers.entry((map.wrap, map.nearest)).or_insert_with(|| {
                context.device.create_sampler(&wgpu::SamplerDescriptor {
                    label: Some("material"),
                    address_mode_u: map.wrap[0],
                    address_mode_v: map.wrap[1],
                    mag_filter: if map.nearest { FilterMode::Nearest } else { FilterMode::Linear },
                    min_filter: FilterMode::Linear,
                    mipmap_filter: wgpu::MipmapFilterMode::Linear,
                    ..Default::default()
                })
            });
            (view.clone(), sampler.clone())
        });
        let uniform = context.buffer("material", &[MaterialUniform::new(material)], wgpu::BufferUsages::UNIFORM);
        let maps = maps
            .iter()
            .flat_map(|(view, sampler)| [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]);
        context.bind(
            "material",
            &context.pipelines.material_layout,
            [uniform.as_entire_binding()].into_iter().chain(maps),
        )
    };
    model.materials.iter().map(&mut upload).collect()
}
