//! The samplers, and what is bound in place of the things that a frame does not have.

use wgpu::{
    AddressMode, BufferUsages, Sampler, TextureFormat, TextureUsages, TextureView, TextureViewDimension as Shape,
};

use super::shaders::SceneSummary;
use super::{Buffer, Texture, linear, view};

pub struct StandIns {
    pub repeating: Sampler,
    /// It mirrors along x, and clamps along y.
    pub mirroring: Sampler,
    pub comparing: Sampler,
    pub white_cube: TextureView,
    pub black: TextureView,
    pub black_layers: TextureView,
    pub word: TextureView,
    pub word_layers: TextureView,
    pub depth_layers: TextureView,
    /// As long as a scene's summary, which is the longest thing that it stands in for.
    pub zeros: Buffer,
    _textures: [Texture; 6],
}

impl StandIns {
    /// `lit` is the depth test that a point in the sun passes.
    pub(super) fn new(device: &wgpu::Device, queue: &wgpu::Queue, lit: wgpu::CompareFunction) -> Self {
        let label = "water stand-in";
        let texture =
            |label, layers, format| super::texture(device, label, [1, 1, layers], 1, format, TextureUsages::COPY_DST);
        let white = texture("water stand-in cube", 6, TextureFormat::Rgba8Unorm);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4), rows_per_image: Some(1) };
        queue.write_texture(white.as_image_copy(), &[u8::MAX; 24], layout, white.size());
        let [color, word] = [TextureFormat::Rgba8Unorm, TextureFormat::R32Uint].map(|it| texture(label, 1, it));
        let layered = [TextureFormat::Rgba8Unorm, TextureFormat::R32Uint, TextureFormat::Depth32Float];
        let [colors, words, depths] = layered.map(|it| texture("water stand-in layers", 1, it));
        let clamping = linear("water", AddressMode::ClampToEdge);
        let mirroring = wgpu::SamplerDescriptor { address_mode_u: AddressMode::MirrorRepeat, ..clamping };
        Self {
            repeating: device.create_sampler(&linear("water", AddressMode::Repeat)),
            mirroring: device.create_sampler(&mirroring),
            comparing: device.create_sampler(&wgpu::SamplerDescriptor { compare: Some(lit), ..clamping }),
            white_cube: view(&white, Shape::Cube, None),
            black: view(&color, Shape::D2, None),
            black_layers: view(&colors, Shape::D2Array, None),
            word: view(&word, Shape::D2, None),
            word_layers: view(&words, Shape::D2Array, None),
            depth_layers: view(&depths, Shape::D2Array, None),
            zeros: super::buffer(
                device,
                label,
                size_of::<SceneSummary>(),
                BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::COPY_SRC,
            ),
            _textures: [white, color, word, colors, words, depths],
        }
    }
}
