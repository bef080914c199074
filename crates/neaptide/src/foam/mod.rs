//! Generates the pattern that foam dissolves through.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use crate::gpu;

const TEXELS: usize = 256;
/// Holes of three sizes: how many fit across the tile, and their weight.
const SCALES: [(i32, f32); 3] = [(6, 1.0), (17, 0.5), (43, 0.3)];
const WARP: f32 = 0.025;

/// A tile whose values are spread evenly from 0 to 1, lowest along the walls between holes. Foam of density d is
/// where it is under d, so thinning foam opens into lace.
pub(crate) fn lace(device: &wgpu::Device, queue: &wgpu::Queue) -> gpu::Texture {
    let holes: Vec<f32> = (0..TEXELS * TEXELS)
        .map(|index| {
            let at = Vec2::new((index % TEXELS) as f32, (index / TEXELS) as f32) / TEXELS as f32;
            // Bending the plane rounds the cells' straight walls.
            let bent = at
                + WARP
                    * Vec2::new(
                        (3.0 * TAU * at.y + (2.0 * TAU * at.x).sin()).sin(),
                        (4.0 * TAU * at.x + (3.0 * TAU * at.y).sin()).sin(),
                    );
            SCALES.iter().map(|(cells, weight)| weight * wall_distance(bent, *cells)).sum()
        })
        .collect();
    let mut sorted = holes.clone();
    sorted.sort_unstable_by(f32::total_cmp);
    let steps: Vec<f32> = sorted.into_iter().step_by(TEXELS * TEXELS / 256).skip(1).collect();
    let mut level: Vec<u8> = holes.iter().map(|value| steps.partition_point(|step| step <= value) as u8).collect();

    let mips = TEXELS.ilog2() + 1;
    let texture = gpu::texture(
        device,
        "water foam",
        [TEXELS as u32, TEXELS as u32, 1],
        mips,
        wgpu::TextureFormat::R8Unorm,
        wgpu::TextureUsages::COPY_DST,
    );
    for mip_level in 0..mips {
        let side = TEXELS >> mip_level;
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(side as u32), ..Default::default() };
        let size = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
        queue.write_texture(wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() }, &level, layout, size);
        let corners = (0..side * side / 4).map(|index| 2 * (index / (side / 2) * side + index % (side / 2)));
        level = corners
            .map(|at| {
                (([0, 1, side, side + 1].map(|step| u16::from(level[at + step])).iter().sum::<u16>() + 2) / 4) as u8
            })
            .collect();
    }
    texture
}

/// How far `at` is inside its hole, with one hole to a cell: Worley's (1996) second distance less his first.
fn wall_distance(at: Vec2, cells: i32) -> f32 {
    let place = at * cells as f32;
    let neighbours = (0..9).map(|index| place.floor().as_ivec2() + IVec2::new(index % 3, index / 3) - 1);
    let distances = neighbours.map(|cell| {
        let wrapped = cell.rem_euclid(IVec2::splat(cells)).as_uvec2();
        let [x, z, ..] = neaptide_sim::internal::hash(wrapped.x, wrapped.y, cells as u32).to_le_bytes();
        place.distance_squared(cell.as_vec2() + Vec2::new(x.into(), z.into()) / 256.0)
    });
    let [first, second] =
        distances.fold([f32::MAX; 2], |[first, second], it| [first.min(it), second.min(first.max(it))]);
    second.sqrt() - first.sqrt()
}
