// The finest ground that is known at a place. `tiles.rs` keeps the heights.

import package::gpu::shape::{shape, tile_heights};

// In metres, from the finest tile there, or else `coarse`.
fn fine_depth(place: vec2f, coarse: f32) -> f32 {
    for (var index = 0u; index < shape.coast.tile_count; index++) {
        let tile = shape.coast.tiles[index];
        let cells = (place - tile[0].xy) / tile[1].x;
        if all(cells >= vec2(0.0)) && all(cells <= tile[0].zw) {
            let whole = min(floor(cells), tile[0].zw - 1.0);
            let within = cells - whole;
            let columns = u32(tile[0].z) + 1u;
            let north = u32(tile[1].y) + u32(whole.y) * columns + u32(whole.x);
            let west = mix(tile_heights[north], tile_heights[north + columns], within.y);
            let east = mix(tile_heights[north + 1u], tile_heights[north + columns + 1u], within.y);
            return tile[1].z - mix(west, east, within.x);
        }
    }
    return coarse;
}
