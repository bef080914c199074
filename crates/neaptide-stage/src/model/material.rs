//! The materials that the scene uses, and the images that those use.

use std::collections::HashMap;

use glam::{Affine2, Vec2, Vec3, Vec4};
use image::RgbaImage;

use super::document::Document;
use super::error::{ModelError, Result, invalid, lookup};
use super::schema::material::{Sampler, SpecularGlossiness, TextureInfo};
use super::{Alpha, Material, TextureUse, images};

const NEAREST: u32 = 9728;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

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
        let glossy = source.extensions.specular_glossiness.as_ref();
        let infos = [
            glossy.map_or(&pbr.base_color_texture, |glossy| &glossy.diffuse_texture),
            if glossy.is_some() { &None } else { &pbr.metallic_roughness_texture },
            &source.normal_texture,
            &source.occlusion_texture,
            &source.emissive_texture,
        ];
        let mut textures = [None; 5];
        for (texture, info) in textures.iter_mut().zip(infos) {
            if let Some(info) = info {
                *texture = self.texture(document, info)?;
            }
        }
        let strength = source.extensions.emission.emissive_strength.unwrap_or(1.0);
        let emissive = Vec3::from(source.emissive_factor) * strength;
        if !emissive.is_finite() {
            return Err(invalid(format!("the emission of material {index} is not finite")));
        }
        let (base_color, metallic, roughness) = match glossy {
            Some(glossy) => self.approximate(document, glossy)?,
            None => (
                pbr.base_color_factor.map_or(Vec4::ONE, Vec4::from),
                pbr.metallic_factor.unwrap_or(1.0),
                pbr.roughness_factor.unwrap_or(1.0),
            ),
        };
        Ok(Material {
            base_color,
            emissive,
            metallic,
            roughness,
            normal_scale: source.normal_texture.as_ref().and_then(|info| info.scale).unwrap_or(1.0),
            occlusion_strength: source.occlusion_texture.as_ref().and_then(|info| info.strength).unwrap_or(1.0),
            alpha: match source.alpha_mode.as_deref() {
                None | Some("OPAQUE") => Alpha::Opaque,
                Some("MASK") => Alpha::Mask { cutoff: source.alpha_cutoff.unwrap_or(0.5) },
                Some("BLEND") => Alpha::Blend,
                Some(mode) => return Err(invalid(format!("material {index} has the unknown alpha mode `{mode}`"))),
            },
            double_sided: source.double_sided,
            unlit: source.extensions.unlit.is_some(),
            textures,
        })
    }

    /// The base colour, metalness and roughness that come closest to a specular-glossiness material.
    fn approximate(&mut self, document: &Document<'_>, source: &SpecularGlossiness) -> Result<(Vec4, f32, f32)> {
        let diffuse = source.diffuse_factor.map_or(Vec4::ONE, Vec4::from);
        let mut specular = source.specular_factor.map_or(Vec3::ONE, Vec3::from).clamp(Vec3::ZERO, Vec3::ONE);
        let mut gloss = source.glossiness_factor.unwrap_or(1.0);
        if let Some(info) = &source.specular_glossiness_texture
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
    fn texture(&mut self, document: &Document<'_>, info: &TextureInfo) -> Result<Option<TextureUse>> {
        let texture = lookup(&document.root.textures, info.index, "texture")?;
        let source = texture.extensions.webp.source.or(texture.extensions.basisu.source).or(texture.source);
        let Some(source) = source else { return Ok(None) };
        let transform = &info.extensions.transform;
        let uv_set = transform.tex_coord.unwrap_or(info.tex_coord);
        let default_sampler = Sampler::default();
        let sampler = match texture.sampler {
            Some(index) => lookup(&document.root.samplers, index, "sampler")?,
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
            nearest: sampler.mag_filter == Some(NEAREST),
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

fn address_mode(code: Option<u32>) -> Result<wgpu::AddressMode> {
    match code.unwrap_or(REPEAT) {
        REPEAT => Ok(wgpu::AddressMode::Repeat),
        CLAMP_TO_EDGE => Ok(wgpu::AddressMode::ClampToEdge),
        MIRRORED_REPEAT => Ok(wgpu::AddressMode::MirrorRepeat),
        code => Err(invalid(format!("{code} is not a wrapping mode"))),
    }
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
