// Finds how far the near plane is above the surface, at the corners of a grid.

import package::gpu::body::body;
import package::gpu::features::{RIVER, has};
import package::gpu::immersion::{NEAR_CELLS, NearPlane};
import package::gpu::view::view;
import package::scene::screen::screen_position;
import package::shape::mesh::FILTER_SHARE;
import package::shape::sheet::{sheet_height, usual_spacing};
import package::shape::stream::stream_height;

// The camera is surely dry when it is this many metres above the surface, and this share of the waves' height more.
const DRY_M = 0.1;
const DRY_SHARE = 0.05;

@group(3) @binding(0) var<storage, read_write> found: NearPlane;

fn height_over_surface(corner: u32) -> f32 {
    let uv = vec2f(vec2(corner % (NEAR_CELLS + 1u), min(corner / (NEAR_CELLS + 1u), NEAR_CELLS))) / f32(NEAR_CELLS);
    let point = screen_position(uv * view.size, view.near);
    if has(RIVER) {
        return point.y - stream_height(point.xz);
    }
    return point.y - sheet_height(point.xz, FILTER_SHARE * usual_spacing(point.xz));
}

// A thread fills one vector.
@compute @workgroup_size(32)
fn find_waterline(@builtin(global_invocation_id) id: vec3u) {
    if 4u * id.x >= (NEAR_CELLS + 1u) * (NEAR_CELLS + 1u) {
        return;
    }
    var heights = vec4(0.0);
    for (var part = 0u; part < 4u; part++) {
        heights = vec4(heights.yzw, height_over_surface(4u * id.x + part));
    }
    found.heights[id.x] = heights;
    if any(heights < vec4(DRY_M + DRY_SHARE * body.height)) {
        found.is_wet = 1u;
    }
}
