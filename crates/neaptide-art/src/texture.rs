//! Images in linear colour, and their encoding as PNG.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

/// Entries in the table that encodes sRGB: enough that neighbours differ by at most one code.
const SRGB_STEPS: usize = 4096;

pub(super) struct Texture {
    pub width: usize,
    pub height: usize,
    /// Colour and coverage.
    pub texels: Vec<Vec4>,
    /// In glTF's tangent space, or empty for a flat surface.
    pub normals: Vec<Vec3>,
}

impl Texture {
    /// A repeating square from a function that gives colour and elevation, the latter in widths of the square.
    pub fn tiling(size: usize, mut sample: impl FnMut(Vec2) -> (Vec3, f32)) -> Self {
        let centre = |index: usize| vec2((index % size) as f32 + 0.5, (index / size) as f32 + 0.5) / size as f32;
        let samples: Vec<(Vec3, f32)> = (0..size * size).map(|index| sample(centre(index))).collect();
        Self::from_relief(size, &samples)
    }

    /// As [`Self::tiling`], from `size` rows of `size` samples.
    pub fn from_relief(size: usize, samples: &[(Vec3, f32)]) -> Self {
        let elevation = |x: usize, y: usize| samples[y % size * size + x % size].1 * size as f32;
        let normal = |index: usize| {
            let (x, y) = (index % size + size, index / size + size);
            // Tangent space has Y up the image, against the order of the rows.
            vec3(elevation(x - 1, y) - elevation(x + 1, y), elevation(x, y + 1) - elevation(x, y - 1), 2.0).normalize()
        };
        Self {
            width: size,
            height: size,
            texels: samples.iter().map(|sample| sample.0.extend(1.0)).collect(),
            normals: (0..size * size).map(normal).collect(),
        }
    }

    /// A transparent image. `bleed` should be close to what is drawn on it, as filtering mixes it into the edges.
    pub fn clear(width: usize, height: usize, bleed: Vec3) -> Self {
        Self { width, height, texels: vec![bleed.extend(0.0); width * height], normals: Vec::new() }
    }

    /// Draws a line whose radius changes from one end to the other. All lengths are in texels.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, radii: [f32; 2], color: Vec3) {
        let reach = Vec2::splat(radii[0].max(radii[1]) + 1.0);
        let (low, high) = (from.min(to) - reach, from.max(to) + reach);
        let line = to - from;
        let per_length = line / line.length_squared().max(f32::EPSILON);
        for y in low.y as usize..(high.y as usize).min(self.height) {
            for x in low.x as usize..(high.x as usize).min(self.width) {
                let offset = vec2(x as f32 + 0.5, y as f32 + 0.5) - from;
                let along = offset.dot(per_length).clamp(0.0, 1.0);
                let radius = radii[0] + (radii[1] - radii[0]) * along;
                let cover = (radius + 0.5 - offset.distance(line * along)).clamp(0.0, 1.0);
                let texel = &mut self.texels[y * self.width + x];
                *texel = texel.lerp(color.extend(1.0), cover);
            }
        }
    }

    /// The mean colour of what is not transparent.
    pub fn mean(&self) -> Vec3 {
        let row_sum = |row: &[Vec4]| row.iter().map(|texel| (texel.truncate() * texel.w).extend(texel.w)).sum::<Vec4>();
        let sum: Vec4 = self.texels.chunks(self.width).map(row_sum).sum();
        (sum.truncate() / sum.w.max(1.0)).clamp(Vec3::splat(0.001), Vec3::ONE)
    }

    pub fn color_png(&self) -> Option<Vec<u8>> {
        let last = (SRGB_STEPS - 1) as f32;
        let table: Vec<u8> = (0..SRGB_STEPS).map(|step| to_byte(to_srgb(step as f32 / last))).collect();
        let encode = |linear: f32| table[((linear * last + 0.5) as usize).min(SRGB_STEPS - 1)];
        let pixels: Vec<[u8; 4]> = self
            .texels
            .iter()
            .map(|texel| [encode(texel.x), encode(texel.y), encode(texel.z), to_byte(texel.w)])
            .collect();
        self.png(pixels.as_flattened(), ExtendedColorType::Rgba8)
    }

    pub fn normal_png(&self) -> Option<Vec<u8>> {
        let pixels: Vec<[u8; 3]> =
            self.normals.iter().map(|normal| normal.to_array().map(|part| to_byte(part * 0.5 + 0.5))).collect();
        self.png(pixels.as_flattened(), ExtendedColorType::Rgb8)
    }

    fn png(&self, pixels: &[u8], layout: ExtendedColorType) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Sub)
            .write_image(pixels, self.width as u32, self.height as u32, layout)
            .ok()?;
        Some(bytes)
    }
}

fn to_srgb(linear: f32) -> f32 {
    if linear < 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

fn to_byte(unit: f32) -> u8 {
    (unit * 255.0 + 0.5) as u8
}
