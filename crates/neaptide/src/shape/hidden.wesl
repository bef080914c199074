// Whether the host's scene hides all of a tile. A coast's vertices are dear, and land hides many of them.

import package::gpu::body::body;
import package::gpu::view::{SCENE_TILES, view};
import package::scene::screen::{has_objects, tile_of};
import package::shape::mesh::{SKIRT_OVERLAP, TILE_CELLS, Tile};

// A tile that spans more of the summary's tiles than this, along either axis, is drawn.
const MOST_SPANNED = 4u;

fn is_tile_hidden(tile: Tile) -> bool {
    if !has_objects() {
        return false;
    }
    let cell = body.cell * f32(1u << tile.level);
    let middle = body.anchor + vec2f(tile.corner) * body.cell + 0.5 * f32(TILE_CELLS) * cell;
    let half_size = body.sway.xyx + vec3(1.0, 0.0, 1.0) * ((0.5 * f32(TILE_CELLS) + 2.0 * SKIRT_OVERLAP) * cell);
    let rows = transpose(view.screen_from_world);
    let centre = view.screen_from_world * vec4(middle.x, body.level, middle.y, 1.0);
    let nearest = centre.zw - vec2(dot(abs(rows[2].xyz), half_size), dot(abs(rows[3].xyz), half_size));
    if nearest.y <= 0.0 {
        return false;
    }
    let pixel = centre.xy / centre.w;
    let reach = vec2(dot(abs(rows[0].xyz - pixel.x * rows[3].xyz), half_size), dot(abs(rows[1].xyz - pixel.y * rows[3].xyz), half_size)) / nearest.y;
    let first = tile_of(pixel - reach);
    let last = tile_of(pixel + reach);
    var is_hidden = all(last - first < vec2(MOST_SPANNED));
    for (var row = first.y; row <= last.y && is_hidden; row++) {
        for (var column = first.x; column <= last.x && is_hidden; column++) {
            is_hidden = view.summary.waterlines[row * SCENE_TILES + column].w < nearest.x;
        }
    }
    return is_hidden;
}
