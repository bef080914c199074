// The damp ground round a lake that has no surf, and the light that it casts there, as a factor on the host's picture.

import package::fields::noise::smooth_noise;
import package::gpu::body::body;
import package::gpu::view::view;
import package::material::fog::haze_at;
import package::material::radiance::WET_BANK;
import package::math::{PI, square};
import package::overlays::tiles::swash_corner;
import package::scene::packing::is_sky;
import package::scene::screen::{drawn_at, host_radiance, scene_normal};
import package::shape::outline::is_inside_outline;

// Water climbs no further than this into a bank, in metres.
const HIGHEST_DAMP_M: f32 = 0.3;
// Its own light reaches no higher.
const HIGHEST_GLOW_M: f32 = 12.0;
// No ground is taken to be paler.
const PALEST_GROUND = 0.5;

@vertex
fn banks_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return swash_corner(index);
}

fn dampness(position: vec3f, normal: vec3f) -> f32 {
    let height = position.y - body.level;
    if body.damp_width == 0.0 || abs(height) > HIGHEST_DAMP_M || !is_inside_outline(position.xz) {
        return 0.0;
    }
    let top = clamp(body.damp_width * length(normal.xz) / (abs(normal.y) + 1e-12), 1e-3, HIGHEST_DAMP_M);
    let ground = position.xz + view.noise_origin;
    let ragged = 0.45 + 0.4 * smooth_noise(ground / 4.0).x + 0.15 * smooth_noise(ground).y;
    return 1.0 - smoothstep(0.15, 1.0, height / (top * ragged));
}

// What the lake's own light adds to the ground's, as a share of that. The ground's albedo is found from its daylight.
fn glow_on(pixel: vec2f, position: vec3f, normal: vec3f) -> vec3f {
    let height = position.y - body.level;
    if all(body.emission == vec3(0.0)) || height < 0.0 || height > HIGHEST_GLOW_M {
        return vec3(0.0);
    }
    // A slope sees the half of a plane that is in front of it. Taps down the slope find how much of that is lake.
    let downhill = normal.xz / (length(normal.xz) + 0.1);
    var seen = 0.0;
    for (var reach = 1.0; reach < 9.0; reach *= 2.0) {
        seen += 0.25 * f32(is_inside_outline(position.xz + downhill * reach * (0.3 + height)));
    }
    let share = seen * (0.5 - 0.5 * normal.y + 0.03 * exp(-2.0 * height)) * square(square(1.0 - height / HIGHEST_GLOW_M));
    let daylight = view.summary.sky + view.sun_irradiance * saturate(dot(normal, view.sun_direction)) / PI;
    return body.emission * (1.0 - 0.95 * sqrt(body.crust)) * share / max(daylight, host_radiance(pixel) / PALEST_GROUND + 1e-4);
}

@fragment
fn banks_fragment(@builtin(position) place: vec4f) -> @location(0) vec4f {
    let pixel = place.xy - view.corner;
    let seen = drawn_at(pixel);
    let position = seen.position;
    if is_sky(seen.view_depth) || abs(position.y - body.level) > select(HIGHEST_DAMP_M, HIGHEST_GLOW_M, any(body.emission > vec3(0.0))) {
        return vec4(1.0);
    }
    let normal = scene_normal(seen);
    let factor = mix(vec3(1.0), WET_BANK, dampness(position, normal)) * (1.0 + glow_on(pixel, position, normal));
    return vec4(mix(vec3(1.0), factor, haze_at(position).a), 1.0);
}
