//! The host's textures, seen from wgpu.

use wasm_bindgen::prelude::*;
use wgpu::{TextureFormat as Format, TextureViewDimension as Dimension};

use super::device::Gpu;
use crate::error::error;

const FORMATS: [(&str, Format); 19] = [
    ("r8unorm", Format::R8Unorm),
    ("rg8unorm", Format::Rg8Unorm),
    ("r16float", Format::R16Float),
    ("rgb10a2unorm", Format::Rgb10a2Unorm),
    ("rg16float", Format::Rg16Float),
    ("rg32float", Format::Rg32Float),
    ("rgba16float", Format::Rgba16Float),
    ("rgba32float", Format::Rgba32Float),
    ("rg11b10ufloat", Format::Rg11b10Ufloat),
    ("rgb9e5ufloat", Format::Rgb9e5Ufloat),
    ("rgba8unorm", Format::Rgba8Unorm),
    ("rgba8unorm-srgb", Format::Rgba8UnormSrgb),
    ("bgra8unorm", Format::Bgra8Unorm),
    ("bgra8unorm-srgb", Format::Bgra8UnormSrgb),
    ("depth16unorm", Format::Depth16Unorm),
    ("depth24plus", Format::Depth24Plus),
    ("depth24plus-stencil8", Format::Depth24PlusStencil8),
    ("depth32float", Format::Depth32Float),
    ("depth32float-stencil8", Format::Depth32FloatStencil8),
];

pub(super) fn format(name: &str) -> Result<Format, JsValue> {
    let found = FORMATS.iter().find(|(known, _)| *known == name);
    found
        .map(|(_, format)| *format)
        .ok_or_else(|| error(format!("the water cannot use a {name} texture: use rgba16float or depth32float")))
}

/// The browser's own `GPUTexture`.
pub(super) fn handle(texture: &wgpu::Texture) -> JsValue {
    texture.as_webgpu().map_or(JsValue::UNDEFINED, |texture| texture.clone().into())
}

/// A view of a `GPUTexture`. Freeing it leaves the texture alone.
#[wasm_bindgen]
pub struct Texture(pub(super) wgpu::TextureView);

#[wasm_bindgen]
impl Texture {
    /// `role` is `target`, `mirror` (colour or depth), `cube`, `shadows` or `hook`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        gpu: &Gpu,
        #[wasm_bindgen(unchecked_param_type = "GPUTexture")] texture: JsValue,
        role: &str,
    ) -> Result<Self, JsValue> {
        let not_a_texture = || error(format!("the {role} texture must be a GPUTexture"));
        let get = |name: &str| js_sys::Reflect::get(&texture, &name.into()).map_err(|_| not_a_texture());
        let number = |name| get(name)?.as_f64().map(|value| value as u32).ok_or_else(not_a_texture);
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: number("width")?,
                height: number("height")?,
                depth_or_array_layers: number("depthOrArrayLayers")?,
            },
            mip_level_count: number("mipLevelCount")?,
            sample_count: number("sampleCount")?,
            dimension: wgpu::TextureDimension::D2,
            format: format(&get("format")?.as_string().ok_or_else(not_a_texture)?)?,
            usage: wgpu::TextureUsages::from_bits_truncate(number("usage")?),
            view_formats: &[],
        };
        let (dimension, mip_level_count) = match role {
            "cube" if descriptor.size.depth_or_array_layers != 6 => {
                return Err(error("the environment must be a cube map, of six layers"));
            }
            "cube" => (Dimension::Cube, None),
            "hook" => (Dimension::D2, None),
            "shadows" => (Dimension::D2Array, Some(1)),
            _ => (Dimension::D2, Some(1)),
        };
        let sampled_depth = role != "target" && descriptor.format.has_depth_aspect();
        let aspect = if sampled_depth { wgpu::TextureAspect::DepthOnly } else { wgpu::TextureAspect::All };
        let view =
            wgpu::TextureViewDescriptor { dimension: Some(dimension), mip_level_count, aspect, ..Default::default() };
        Ok(Self(
            gpu.device
                .create_texture_from_webgpu_handle(texture.unchecked_into(), &descriptor, None)
                .create_view(&view),
        ))
    }
}
