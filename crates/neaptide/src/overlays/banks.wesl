// The damp ground round a lake that has no surf, as a factor on the host's picture.

import package::fields::noise::smooth_noise;
import package::gpu::body::body;
import package::gpu::view::view;
import package::material::fog::haze_at;
import package::material::radiance::WET_BANK;
import package::overlays::tiles::swash_corner;
import package::scene::packing::is_sky;
import package::scene::screen::{depth_at, screen_position, within_view};
import package::shape::outline::is_inside_outline;

// Water climbs no further than this into a bank, in metres.
const HIGHEST_DAMP_M: f32 = 0.3;

fn seen_at(pixel: vec2f) -> vec3f {
    return screen_position(pixel, min(depth_at(within_view(pixel)), 1e6));
}

@vertex
fn banks_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return swash_corner(index);
}

@fragment
fn banks_fragment(@builtin(position) place: vec4f) -> @location(0) vec4f {
    let pixel = place.xy - view.corner;
    let position = seen_at(pixel);
    let height = position.y - body.level;
    if is_sky(depth_at(pixel)) || abs(height) > HIGHEST_DAMP_M || !is_inside_outline(position.xz) {
        return vec4(1.0);
    }
    let inward = select(vec2(-1.0), vec2(1.0), pixel < 0.5 * view.size);
    let normal = cross(seen_at(pixel + vec2(inward.x, 0.0)) - position, seen_at(pixel + vec2(0.0, inward.y)) - position);
    let top = clamp(body.damp_width * length(normal.xz) / (abs(normal.y) + 1e-12), 1e-3, HIGHEST_DAMP_M);
    let ground = position.xz + view.noise_origin;
    let ragged = 0.45 + 0.4 * smooth_noise(ground / 4.0).x + 0.15 * smooth_noise(ground).y;
    let damp = 1.0 - smoothstep(0.15, 1.0, height / (top * ragged));
    return vec4(mix(vec3(1.0), WET_BANK, damp * haze_at(position).a), 1.0);
}
