//! Generates the pattern that foam dissolves through, and a second layer of noise.

use std::sync::LazyLock;

use glam::{IVec2, UVec4, Vec2};
use neaptide_sim::internal::hash;

use crate::gpu::shaders::PATTERN_TEXELS;
use crate::gpu::{self, Context};

const TEXELS: usize = PATTERN_TEXELS as usize;
/// Holes of three sizes: how many fit across the tile, and their weight. Then the same for the octaves of a cloud.
const HOLES: [(i32, f32); 3] = [(6, 1.0), (17, 0.5), (43, 0.3)];
const OCTAVES: [(i32, f32); 5] = [(5, 1.0), (11, 0.65), (23, 0.4), (47, 0.25), (97, 0.15)];
const BUBBLES: i32 = 56;
/// How far the clouds bend the walls between holes, in tiles.
const WARP: f32 = 0.07;
/// With this one the world's origin, where most cameras start, lies in neither a lull nor a gust.
const NOISE_SALT: u32 = 3;

static TILE: LazyLock<Vec<[u8; 4]>> = LazyLock::new(tile);

/// A tile of lace, cloud, bubbles and a second cloud, each spread evenly from 0 to 1. Lace is lowest along the
/// walls between holes. Foam of density d is where it is under d, so thinning foam opens into threads.
fn tile() -> Vec<[u8; 4]> {
    let lattice = |(cells, weight): (i32, f32)| (Lattice::new(cells), weight);
    let (holes, octaves, bubbles) = (HOLES.map(lattice), OCTAVES.map(lattice), Lattice::new(BUBBLES));
    let values: Vec<[f32; 4]> = (0..TEXELS * TEXELS)
        .map(|index| {
            let at = Vec2::new((index % TEXELS) as f32, (index / TEXELS) as f32) / TEXELS as f32;
            let clouds = octaves.iter().map(|(lattice, weight)| *weight * (lattice.noise(at) - 0.5)).sum::<Vec2>();
            let walls = holes.iter().map(|(lattice, weight)| {
                let [first, second] = lattice.nearest_points(at + WARP * clouds);
                weight * (second - first)
            });
            [walls.sum::<f32>() / 2.0, clouds.x / 2.5 + 0.5, bubbles.nearest_points(at)[0], clouds.y / 2.5 + 0.5]
        })
        .collect();
    evened(&values)
}

/// The tile with its mips, and the noise, which needs none.
pub(super) fn texture(Context { device, queue, .. }: &Context) -> gpu::Texture {
    let mut level = TILE.to_vec();
    let mips = TEXELS.ilog2() + 1;
    let texture = gpu::texture(
        device,
        "water foam",
        [TEXELS as u32, TEXELS as u32, 2],
        mips,
        wgpu::TextureFormat::Rgba8Unorm,
        wgpu::TextureUsages::COPY_DST,
    );
    let upload = |texels: &[[u8; 4]], z: u32, mip_level: u32| {
        let side = PATTERN_TEXELS >> mip_level;
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * side), ..Default::default() };
        let target = wgpu::TexelCopyTextureInfo {
            mip_level,
            origin: wgpu::Origin3d { x: 0, y: 0, z },
            ..texture.as_image_copy()
        };
        let size = wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 };
        queue.write_texture(target, texels.as_flattened(), layout, size);
    };
    let random = |index| hash(index % PATTERN_TEXELS, index / PATTERN_TEXELS, NOISE_SALT).to_le_bytes();
    upload(&(0..PATTERN_TEXELS * PATTERN_TEXELS).map(random).collect::<Vec<_>>(), 1, 0);
    for mip_level in 0..mips {
        let side = TEXELS >> mip_level;
        upload(&level, 0, mip_level);
        let corners = (0..side * side / 4).map(|index| 2 * (index / (side / 2) * side + index % (side / 2)));
        let mean = |at: usize, channel: usize| {
            let sum: u16 = [0, 1, side, side + 1].iter().map(|step| u16::from(level[at + step][channel])).sum();
            ((sum + 2) / 4) as u8
        };
        level = corners.map(|at| std::array::from_fn(|channel| mean(at, channel))).collect();
    }
    texture
}

/// Replaces each value from 0 to 1 by its rank within its channel.
fn evened(values: &[[f32; 4]]) -> Vec<[u8; 4]> {
    const BINS: usize = 4096;
    let bin = |value: f32| ((value * BINS as f32) as usize).min(BINS - 1);
    let mut below = vec![UVec4::ZERO; BINS + 1];
    for texel in values {
        (0..4).for_each(|channel| below[bin(texel[channel]) + 1][channel] += 1);
    }
    for index in 0..BINS {
        below[index + 1] = below[index + 1] + below[index];
    }
    let rank = |value: f32, channel: usize| (below[bin(value)][channel] as usize * 256 / values.len()) as u8;
    values.iter().map(|texel| std::array::from_fn(|channel| rank(texel[channel], channel))).collect()
}

/// Two random values from 0 to 1 for each cell of a square lattice that repeats with the tile.
struct Lattice {
    cells: i32,
    /// Row by row, over three tiles each way, so that no read need wrap.
    values: Vec<Vec2>,
}

impl Lattice {
    fn new(cells: i32) -> Self {
        let value = |index: i32| {
            let [x, z, ..] =
                hash((index % cells) as u32, (index / (3 * cells) % cells) as u32, cells as u32).to_le_bytes();
            Vec2::new(x.into(), z.into()) / 256.0
        };
        Self { cells, values: (0..9 * cells * cells).map(value).collect() }
    }

    fn at(&self, cell: IVec2) -> Vec2 {
        self.values[((cell.y + self.cells) * 3 * self.cells + cell.x + self.cells) as usize]
    }

    fn noise(&self, at: Vec2) -> Vec2 {
        let place = at * self.cells as f32 + 0.37;
        let (cell, t) = (place.floor().as_ivec2(), place - place.floor());
        let ease = t * t * (3.0 - 2.0 * t);
        let row = |z| self.at(cell + IVec2::new(0, z)).lerp(self.at(cell + IVec2::new(1, z)), ease.x);
        row(0).lerp(row(1), ease.y)
    }

    /// The distances in cells to the two nearest of a scatter of points, one to a cell (Worley 1996).
    fn nearest_points(&self, at: Vec2) -> [f32; 2] {
        let place = at * self.cells as f32;
        let first = place.floor().as_ivec2() - 1;
        let neighbours = (0..9).map(|index| first + IVec2::new(index % 3, index / 3));
        let distances = neighbours.map(|cell| place.distance_squared(cell.as_vec2() + self.at(cell)));
        distances.fold([f32::MAX; 2], |[first, second], it| [first.min(it), second.min(first.max(it))]).map(f32::sqrt)
    }
}
