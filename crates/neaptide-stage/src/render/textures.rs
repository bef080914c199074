//! A model's images on the GPU, with mipmaps.

use std::borrow::Cow;

use image::{Rgba, RgbaImage};

use super::Context;

/// With a `cutoff`, every mip lets the same share of texels through, so that foliage does not thin with distance.
pub(super) fn upload(context: &Context, image: &RgbaImage, is_color: bool, cutoff: Option<f32>) -> wgpu::TextureView {
    let mut level = Cow::Borrowed(image);
    while level.width().max(level.height()) > context.device.limits().max_texture_dimension_2d {
        level = Cow::Owned(halve(&level, is_color));
    }
    let mips = level.width().max(level.height()).ilog2() + 1;
    let format = if is_color { wgpu::TextureFormat::Rgba8UnormSrgb } else { wgpu::TextureFormat::Rgba8Unorm };
    let texture = context.texture(
        "material map",
        [level.width(), level.height(), 1],
        mips,
        format,
        wgpu::TextureUsages::COPY_DST,
    );
    let coverage = cutoff.map(|cutoff| {
        let passing = level.pixels().filter(|texel| f32::from(texel[3]) >= cutoff * 255.0).count();
        (cutoff, passing as f32 / level.pixels().len() as f32)
    });
    for mip_level in 0..mips {
        let kept = coverage.filter(|_| mip_level > 0).map(|(cutoff, share)| keep_coverage(&level, cutoff, share));
        context.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            kept.as_ref().unwrap_or(&level),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * level.width()), ..Default::default() },
            wgpu::Extent3d { width: level.width(), height: level.height(), depth_or_array_layers: 1 },
        );
        level = Cow::Owned(halve(&level, is_color));
    }
    texture.create_view(&Default::default())
}

/// Colour is averaged as light, taking a square for sRGB's curve.
fn halve(image: &RgbaImage, is_color: bool) -> RgbaImage {
    let (width, height) = image.dimensions();
    RgbaImage::from_fn((width / 2).max(1), (height / 2).max(1), |x, y| {
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(dx, dy)| image[((2 * x + dx).min(width - 1), (2 * y + dy).min(height - 1))]);
        Rgba(std::array::from_fn(|channel| {
            let values = four.iter().map(|texel| f32::from(texel[channel]));
            let mean = if is_color && channel < 3 {
                (values.map(|it| it * it).sum::<f32>() / 4.0).sqrt()
            } else {
                values.sum::<f32>() / 4.0
            };
            (mean + 0.5) as u8
        }))
    })
}

/// Scales alpha until `share` of the texels pass `cutoff`.
fn keep_coverage(image: &RgbaImage, cutoff: f32, share: f32) -> RgbaImage {
    let mut alphas: Vec<u8> = image.pixels().map(|texel| texel[3]).collect();
    let place = (((1.0 - share) * alphas.len() as f32) as usize).min(alphas.len() - 1);
    let threshold = f32::from(*alphas.select_nth_unstable(place).1).max(1.0);
    let gain = ((cutoff * 255.0 + 1.0) / threshold).max(1.0);
    let mut scaled = image.clone();
    scaled.pixels_mut().for_each(|texel| texel[3] = (f32::from(texel[3]) * gain) as u8);
    scaled
}
