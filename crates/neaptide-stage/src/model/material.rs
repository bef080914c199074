//! The materials that the scene uses, and the images that those use.

use std::collections::HashMap;

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf_json::extensions::material::PbrSpecularGlossiness;
use gltf_json::material::AlphaMode;
use gltf_json::texture::{MagFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked;
use image::RgbaImage;

use super::document::Document;
use super::error::{ModelError, Result, invalid, known, lookup};
use super::extensions::{Extensions, Source, TextureTransform, extension};
use super::{Alpha, Material, TextureUse, images};

/// A material's use of a texture.
struct TextureInfo<'a> {
    index: usize,
    uv_set: u32,
    extensions: Extensions<'a>,
}

/// `gltf_json` has three types with these fields.
macro_rules! info {
    ($map:expr) => {
        $map.as_ref().map(|map| TextureInfo {
            index: map.index.value(),
            uv_set: map.tex_coord,
            extensions: map.extensions.as_ref().map(|it| &it.others),
        })
    };
}

/// Converts each material and image on its first use, and numbers them in that order.
#[derive(Default)]
pub(super) struct Palette {
    pub materials: Vec<Material>,
    pub images: Vec<RgbaImage>,
    material_slots: HashMap<Option<usize>, (usize, [u32; 2])>,
    image_slots: HashMap<usize, usize>,
}

impl Palette {
    /// The place in `materials` of the file's material `index`, or of the default material, and which of the file's
    /// UV sets its vertices must hold.
    pub fn material(&mut self, document: &Document<'_>, index: Option<usize>) -> Result<(usize, [u32; 2])> {
        if let Some(&slot) = self.material_slots.get(&index) {
            return Ok(slot);
        }
        let mut material = match index {
            Some(index) => self.convert(document, index)?,
            None => Material::default(),
        };
        let slot = (self.materials.len(), renumber_uv_sets(&mut material)?);
        self.materials.push(material);
        self.material_slots.insert(index, slot);
        Ok(slot)
    }

    fn convert(&mut self, document: &Document<'_>, index: usize) -> Result<Material> {
        let source = lookup(&document.root.materials, index, "material")?;
        let pbr = &source.pbr_metallic_roughness;
        let extensions = source.extensions.as_ref();
        let glossy = extensions.and_then(|it| it.pbr_specular_glossiness.as_ref());
        let infos = [
            info!(glossy.map_or(&pbr.base_color_texture, |glossy| &glossy.diffuse_texture)),
            info!(pbr.metallic_roughness_texture).filter(|_| glossy.is_none()),
            info!(source.normal_texture),
            info!(source.occlusion_texture),
            info!(source.emissive_texture),
        ];
        let mut textures = [None; 5];
        for (texture, info) in textures.iter_mut().zip(infos) {
            if let Some(info) = info {
                *texture = self.texture(document, info)?;
            }
        }
        let strength = extensions.and_then(|it| it.emissive_strength.as_ref()).map_or(1.0, |it| it.emissive_strength.0);
        let emissive = Vec3::from(source.emissive_factor.0) * strength;
        if !emissive.is_finite() {
            return Err(invalid(format!("the emission of material {index} is not finite")));
        }
        let (base_color, metallic, roughness) = match glossy {
            Some(glossy) => self.approximate(document, glossy)?,
            None => (pbr.base_color_factor.0.into(), pbr.metallic_factor.0, pbr.roughness_factor.0),
        };
        Ok(Material {
            base_color,
            emissive,
            metallic,
            roughness,
            normal_scale: source.normal_texture.as_ref().map_or(1.0, |map| map.scale),
            occlusion_strength: source.occlusion_texture.as_ref().map_or(1.0, |map| map.strength.0),
            alpha: match known(source.alpha_mode, format_args!("the alpha mode of material {index}"))? {
                AlphaMode::Opaque => Alpha::Opaque,
                AlphaMode::Mask => Alpha::Mask { cutoff: source.alpha_cutoff.unwrap_or_default().0 },
                AlphaMode::Blend => Alpha::Blend,
            },
            double_sided: source.double_sided,
            unlit: extensions.is_some_and(|it| it.others.contains_key("KHR_materials_unlit")),
            textures,
        })
    }

    /// The base colour, metalness and roughness that come closest to a specular-glossiness material.
    fn approximate(&mut self, document: &Document<'_>, source: &PbrSpecularGlossiness) -> Result<(Vec4, f32, f32)> {
        let diffuse = Vec4::from(source.diffuse_factor.0);
        let mut specular = Vec3::from(source.specular_factor.0).clamp(Vec3::ZERO, Vec3::ONE);
        let mut gloss = source.glossiness_factor.0;
        if let Some(info) = info!(source.specular_glossiness_texture)
            && let Some(map) = self.texture(document, info)?
        {
            let mean = mean_texel(&self.images[map.image]);
            // A square stands for sRGB's curve.
            specular *= mean.truncate() * mean.truncate();
            gloss *= mean.w;
        }
        // Only a metal is dark in diffuse light and bright in reflection.
        let metallic = specular.max_element() * (1.0 - diffuse.truncate().max_element()).clamp(0.0, 1.0);
        Ok((diffuse + (specular * metallic).extend(0.0), metallic, 1.0 - gloss))
    }

    /// `None` for a texture without an image, which the specification allows.
    fn texture(&mut self, document: &Document<'_>, info: TextureInfo) -> Result<Option<TextureUse>> {
        let texture = lookup(&document.root.textures, info.index, "texture")?;
        let preferred = |name| extension::<Source>(texture.extensions.as_ref().map(|it| &it.others), &[name]);
        let preferred = [preferred("EXT_texture_webp")?, preferred("KHR_texture_basisu")?];
        // `gltf_json` stands the last index for none.
        let plain = Some(texture.source.value()).filter(|index| *index != u32::MAX as usize);
        let Some(source) = preferred.into_iter().find_map(|it| it?.source).or(plain) else { return Ok(None) };
        let transform: TextureTransform = extension(info.extensions, &["KHR_texture_transform"])?.unwrap_or_default();
        let uv_set = transform.tex_coord.unwrap_or(info.uv_set);
        let default_sampler = Sampler::default();
        let sampler = match texture.sampler {
            Some(index) => lookup(&document.root.samplers, index.value(), "sampler")?,
            None => &default_sampler,
        };
        Ok(Some(TextureUse {
            image: self.image(document, source)?,
            uv_set,
            // The angle is negated because glTF turns anticlockwise in a space whose v axis points down.
            transform: Affine2::from_scale_angle_translation(
                transform.scale.map_or(Vec2::ONE, Vec2::from),
                -transform.rotation,
                Vec2::from(transform.offset),
            ),
            wrap: [address_mode(sampler.wrap_s)?, address_mode(sampler.wrap_t)?],
            nearest: sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest)),
        }))
    }

    fn image(&mut self, document: &Document<'_>, index: usize) -> Result<usize> {
        if let Some(&slot) = self.image_slots.get(&index) {
            return Ok(slot);
        }
        let slot = self.images.len();
        self.images.push(images::decode(document, index)?);
        self.image_slots.insert(index, slot);
        Ok(slot)
    }
}

fn address_mode(mode: Checked<WrappingMode>) -> Result<wgpu::AddressMode> {
    Ok(match known(mode, "a sampler's wrapping mode")? {
        WrappingMode::Repeat => wgpu::AddressMode::Repeat,
        WrappingMode::ClampToEdge => wgpu::AddressMode::ClampToEdge,
        WrappingMode::MirroredRepeat => wgpu::AddressMode::MirrorRepeat,
    })
}

/// A vertex holds two UV sets. Points each map at one of those, and gives their numbers in the file.
fn renumber_uv_sets(material: &mut Material) -> Result<[u32; 2]> {
    let used: Vec<u32> = material.textures.iter().flatten().map(|map| map.uv_set).collect();
    let mut sets = [0, 1];
    for map in material.textures.iter_mut().flatten() {
        let slot = sets
            .iter()
            .position(|&set| set == map.uv_set)
            .or_else(|| sets.iter().position(|set| !used.contains(set)))
            .ok_or_else(|| ModelError::Unsupported("a material that uses three UV sets".into()))?;
        sets[slot] = std::mem::replace(&mut map.uv_set, slot as u32);
    }
    Ok(sets)
}

/// Over a grid of samples, from 0 to 1.
fn mean_texel(image: &RgbaImage) -> Vec4 {
    const SIDE: u32 = 16;
    let sample = |i: u32| image[(i % SIDE * image.width() / SIDE, i / SIDE * image.height() / SIDE)].0.map(f32::from);
    (0..SIDE * SIDE).map(sample).map(Vec4::from).sum::<Vec4>() / (255 * SIDE * SIDE) as f32
}
