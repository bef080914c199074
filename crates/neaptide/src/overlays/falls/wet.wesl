// The rock that a fall keeps wet, as a factor on the host's picture.

import package::fields::noise::smooth_noise;
import package::gpu::view::view;
import package::material::fog::haze_at;
import package::material::radiance::WET_BANK;
import package::math::square_corner;
import package::scene::screen::{depth_at, screen_position, within_view};

// A box round a fall.
struct Plunge {
    // Its least corner, and how many metres its spray reaches beyond it.
    @location(0) least: vec4f,
    @location(1) most: vec4f,
}

struct WetVaryings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) least: vec4f,
    @location(1) @interpolate(flat, either) most: vec4f,
}

// A rectangle of the picture round the box and its spray, or all of it if that reaches behind the camera.
@vertex
fn wet_vertex(@builtin(vertex_index) index: u32, plunge: Plunge) -> WetVaryings {
    var range = vec4(1.0, 1.0, -1.0, -1.0);
    for (var corner = 0u; corner < 8u; corner++) {
        let is_most = (vec3(corner) & vec3(1u, 2u, 4u)) != vec3(0u);
        let clip = view.clip_from_world * vec4(select(plunge.least.xyz - plunge.least.w, plunge.most.xyz + plunge.least.w, is_most), 1.0);
        let seen = select(vec4(-1.0, -1.0, 1.0, 1.0), clip.xyxy / clip.w, clip.w > 1e-3);
        range = vec4(min(range.xy, seen.xy), max(range.zw, seen.zw));
    }
    let place = select(range.xy, range.zw, square_corner(index) == vec2(1u));
    return WetVaryings(vec4(clamp(place, vec2(-1.0), vec2(1.0)), 0.5, 1.0), plunge.least, plunge.most);
}

@fragment
fn wet_fragment(varyings: WetVaryings) -> @location(0) vec4f {
    let pixel = varyings.clip.xy - view.corner;
    let position = screen_position(pixel, min(depth_at(within_view(pixel)), 1e6));
    // Spray spreads as it falls, and runs down in streaks.
    let fallen = (varyings.most.y - position.y) / (varyings.most.y - varyings.least.y);
    let ground = position.xz + view.noise_origin;
    let ragged = 0.45 + 0.35 * smooth_noise(ground / 2.0).x + 0.2 * smooth_noise(ground * 2.0).y;
    let reach = varyings.least.w * (0.35 + 0.65 * saturate(fallen)) * ragged;
    let middle = 0.5 * (varyings.least.xyz + varyings.most.xyz);
    let core = (varyings.most.xyz - middle) * vec3(0.9, 1.0, 0.9);
    let wet = 1.0 - smoothstep(0.15, 1.0, distance(position, clamp(position, middle - core, middle + core)) / reach);
    return vec4(mix(vec3(1.0), WET_BANK, 0.85 * wet * smoothstep(0.0, 0.6, fallen * (0.5 + ragged)) * haze_at(position).a), 1.0);
}
