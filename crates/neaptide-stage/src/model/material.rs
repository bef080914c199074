//! The materials that the scene uses, and the images that those use.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Cursor;

use glam::{Affine2, Vec2, Vec3, Vec4};
use image::{ImageError, ImageReader, RgbaImage};

use super::document::Document;
use super::error::{ModelError, Result, invalid, lookup};
use super::limits::{MAX_IMAGE_SIDE, at_most};
use super::schema::material::{Sampler, TextureInfo};
use super::{Alpha, Material, TextureUse};

const NEAREST: u32 = 9728;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

/// Converts each material and image on its first use, and numbers them in that order.
#[derive(Default)]
pub(super) struct Palette {
    pub materials: Vec<Material>,
    pub images: Vec<RgbaImage>,
    material_slots: HashMap<Option<usize>, usize>,
    image_slots: HashMap<usize, usize>,
}

impl Palette {
    /// The place in `materials` of the file's material `index`, or of the default material.
    pub fn material(&mut self, document: &Document<'_>, index: Option<usize>) -> Result<usize> {
        if let Some(&slot) = self.material_slots.get(&index) {
            return Ok(slot);
        }
        let material = match index {
            Some(index) => self.convert(document, index)?,
            None => Material::default(),
        };
        let slot = self.materials.len();
        self.materials.push(material);
        self.material_slots.insert(index, slot);
        Ok(slot)
    }

    fn convert(&mut self, document: &Document<'_>, index: usize) -> Result<Material> {
        let source = lookup(&document.root.materials, index, "material")?;
        let pbr = &source.pbr_metallic_roughness;
        let infos = [
            &pbr.base_color_texture,
            &pbr.metallic_roughness_texture,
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
        Ok(Material {
            base_color: pbr.base_color_factor.map_or(Vec4::ONE, Vec4::from),
            emissive,
            metallic: pbr.metallic_factor.unwrap_or(1.0),
            roughness: pbr.roughness_factor.unwrap_or(1.0),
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

    /// `None` for a texture without an image, which the specification allows.
    fn texture(&mut self, document: &Document<'_>, info: &TextureInfo) -> Result<Option<TextureUse>> {
        let texture = lookup(&document.root.textures, info.index, "texture")?;
        let Some(source) = texture.extensions.webp.source.or(texture.source) else { return Ok(None) };
        let transform = &info.extensions.transform;
        let uv_set = transform.tex_coord.unwrap_or(info.tex_coord);
        if uv_set > 1 {
            return Err(ModelError::Unsupported(format!("a texture mapped with TEXCOORD_{uv_set}")));
        }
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
        self.images.push(decode_image(document, index)?);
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

fn decode_image(document: &Document<'_>, index: usize) -> Result<RgbaImage> {
    let source = lookup(&document.root.images, index, "image")?;
    let bytes: Cow<'_, [u8]> = match (source.buffer_view, &source.uri) {
        (Some(view), _) => Cow::Borrowed(document.view(view)?),
        (None, Some(uri)) => Cow::Owned(document.resolve(uri)?),
        (None, None) => return Err(invalid(format!("image {index} has neither a URI nor a buffer view"))),
    };
    let failed = |error: ImageError| {
        let path = source.uri.as_ref().filter(|uri| !uri.contains(':'));
        let name = path.map_or_else(|| index.to_string(), |path| format!("`{path}`"));
        invalid(format!("cannot decode image {name} as PNG, JPEG or WebP: {error}"))
    };
    // The content decides, because declared media types are often wrong.
    let format = image::guess_format(&bytes).map_err(failed)?;
    let open = || ImageReader::with_format(Cursor::new(&*bytes), format);
    let (width, height) = open().into_dimensions().map_err(failed)?;
    at_most(u64::from(width.max(height)), MAX_IMAGE_SIDE, "pixels along the side of an image")?;
    document.pixels.spend(width as usize * height as usize)?;
    // The default allowance is too small for the largest image: 16-bit RGBA takes 8 bytes a pixel.
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(MAX_IMAGE_SIDE * MAX_IMAGE_SIDE * 8);
    let mut reader = open();
    reader.limits(limits);
    let decoded = reader.decode().map_err(failed)?;
    Ok(decoded.into_rgba8())
}
