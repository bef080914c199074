// `scene/copy.wesl` without atomics: each part of a tile finds its own ranges, and then the parts are joined.

import package::gpu::view::SCENE_TILES;
import package::scene::copy::{copy_pixel, survey, unprojected, widened_words};

// Along each side of a tile.
const TILE_PARTS = 4u;

@group(0) @binding(5) var<storage, read_write> joined_ranges: array<vec4u>;
@group(1) @binding(0) var<storage, read_write> part_ranges: array<vec4u>;

@compute @workgroup_size(1)
fn copy_pixels(@builtin(global_invocation_id) id: vec3u) {
    copy_pixel(id.xy, unprojected(id.xy, 0).x);
}

// x is a half of a tile's words, and y the part.
@compute @workgroup_size(1)
fn survey_parts(@builtin(global_invocation_id) id: vec3u) {
    let tile = vec2(id.x / 2u % SCENE_TILES, id.x / 2u / SCENE_TILES);
    let start = tile * survey.tile_size + vec2(id.y % TILE_PARTS, id.y / TILE_PARTS);
    let end = min((tile + 1u) * survey.tile_size, survey.size);
    var words = array<vec4u, 2>();
    for (var y = start.y; y < end.y; y += TILE_PARTS) {
        for (var x = start.x; x < end.x; x += TILE_PARTS) {
            words = widened_words(words, unprojected(vec2(x, y), 0));
        }
    }
    part_ranges[id.y * 2u * SCENE_TILES * SCENE_TILES + id.x] = select(words[1], words[0], id.x % 2u == 0u);
}

@compute @workgroup_size(1)
fn join_parts(@builtin(global_invocation_id) id: vec3u) {
    var words = vec4(0u);
    for (var part = 0u; part < TILE_PARTS * TILE_PARTS; part++) {
        words = max(words, part_ranges[part * 2u * SCENE_TILES * SCENE_TILES + id.x]);
    }
    joined_ranges[id.x] = words;
}
