// Finds how far the near plane is above the surface, at the corners of a grid.

import package::gpu::body::body;
import package::gpu::immersion::{NEAR_CELLS, NearPlane};
import package::gpu::view::view;
import package::overlays::submerged::sight::height_over_surface;
import package::scene::screen::screen_position;
import package::shape::hulls::hull_round;

// The camera is surely dry when it is this many metres above the surface, and this share of the waves' height more.
const DRY_M = 0.1;
const DRY_SHARE = 0.05;

@group(3) @binding(0) var<storage, read_write> found: NearPlane;

fn corner_position(corner: u32) -> vec3f {
    let uv = vec2f(vec2(corner % (NEAR_CELLS + 1u), min(corner / (NEAR_CELLS + 1u), NEAR_CELLS))) / f32(NEAR_CELLS);
    return screen_position(uv * view.size, view.near);
}

// A thread fills one vector.
@compute @workgroup_size(32)
fn find_waterline(@builtin(global_invocation_id) id: vec3u) {
    if 4u * id.x >= (NEAR_CELLS + 1u) * (NEAR_CELLS + 1u) {
        return;
    }
    var heights = vec4(0.0);
    for (var part = 0u; part < 4u; part++) {
        heights = vec4(heights.yzw, height_over_surface(corner_position(4u * id.x + part)));
    }
    found.heights[id.x] = heights;
    // From inside a hull, a window may look out under water.
    if any(heights < vec4(DRY_M + DRY_SHARE * body.height)) || hull_round(corner_position(4u * id.x)) < view.near_hulls.y {
        found.is_wet = 1u;
    }
}
