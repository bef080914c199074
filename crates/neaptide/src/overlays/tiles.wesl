// Covers only those of the scene's tiles that water may have wetted.

import package::gpu::view::{SCENE_TILES, view};
import package::math::{ndc_from_uv, square_corner};

// Six vertices make a tile's square.
fn swash_corner(index: u32) -> vec4f {
    let tile = index / 6u;
    let corner = vec2f(vec2(tile % SCENE_TILES, tile / SCENE_TILES) + square_corner(index)) * view.tile_size;
    return vec4(ndc_from_uv(corner / view.size), 0.5, 1.0) * view.summary.waterlines[tile].z;
}
