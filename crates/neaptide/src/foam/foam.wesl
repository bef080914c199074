// From a density of foam to its cover and its light. The mean cover is about the density, so foam that thins goes
// from a solid mat, through lace, to a few threads.

import package::math::PI;
import package::surface::bindings::{body, pattern, repeating, view};
import package::surface::light::Light;
import package::surface::point::SurfacePoint;

// The pattern is read at several sizes and angles, so that its tile does not show. Each is a whole number of tiles
// in `PATTERN_REPEAT_M`, as in `uniforms.rs`.
const PATTERN_REPEAT_M = 1024.0;
const PATTERN_TEXELS = 256.0;
const PATCH_READ = vec4(41.0, 17.0, -17.0, 41.0) / PATTERN_REPEAT_M;
const COARSE_READ = vec4(97.0, -53.0, 53.0, 97.0) / PATTERN_REPEAT_M;
const FINE_READ = vec4(331.0, 89.0, -89.0, 331.0) / PATTERN_REPEAT_M;
const BUBBLE_READ = vec4(911.0, -613.0, 613.0, 911.0) / PATTERN_REPEAT_M;
const FOAM_ALBEDO = 0.85;

struct Foam {
    cover: f32,
    radiance: vec3f,
}

// Lace, cloud, bubbles and a second cloud, each spread evenly from 0 to 1.
fn read_pattern(surface: SurfacePoint, scale: vec4f, shift: vec2f) -> vec4f {
    let mip = log2(max(surface.footprint * PATTERN_TEXELS * length(scale.zw), 1.0));
    let uv = (surface.rest + view.pattern_origin + shift) * mat2x2(scale.xy, scale.zw);
    return textureSampleLevel(pattern, repeating, uv, max(mip - 0.5, 0.0));
}

// Two smooth values from 0 to 1 that change over a few metres.
fn patchiness(surface: SurfacePoint) -> vec2f {
    return read_pattern(surface, PATCH_READ, vec2(0.0)).yw;
}

fn foam(surface: SurfacePoint, light: Light, whitecap: f32, other: f32) -> Foam {
    let density = saturate(max(whitecap, other));
    if density == 0.0 {
        return Foam();
    }
    let bend = 0.5 * (patchiness(surface) - 0.5);
    let coarse = read_pattern(surface, COARSE_READ, bend);
    let fine = read_pattern(surface, FINE_READ, 0.5 * bend + 0.12 * coarse.yw);
    let streaks = read_pattern(surface, body.streaks, bend);
    let bubbles = read_pattern(surface, BUBBLE_READ, vec2(0.0));
    // The wind draws whitecaps out as they age.
    let drawn_out = body.streak_share * (1.0 - smoothstep(0.2, 0.7, density)) * whitecap / (whitecap + other);
    let large = mix(coarse, streaks, drawn_out);
    let holes = 0.42 * large.x + 0.24 * fine.x + 0.16 * large.y + 0.1 * fine.y + 0.08 * bubbles.z;
    // A sum of even values crowds round one half, so the threshold does too.
    let thickness = mix(0.12, 0.82, mix(density, sqrt(density), 0.55)) - holes;
    let lace = smoothstep(-0.06, 0.26, thickness) * saturate(12.0 * density);
    let cover = mix(lace, 0.9 * density, smoothstep(0.08, 0.6, surface.footprint));

    // Thick foam is heaped, and the heaps are lit on the sun's side. Light spreads through it, so none is dark.
    let sunward = read_pattern(surface, FINE_READ, 0.5 * bend + 0.12 * coarse.yw + 0.05 * view.sun_direction.xz).y;
    let facing = saturate(0.2 + 0.8 * dot(surface.mean_normal, view.sun_direction) + 0.8 * density * (fine.y - sunward));
    let albedo = FOAM_ALBEDO * (1.0 - 0.22 * bubbles.z - 0.14 * fine.y);
    return Foam(cover, albedo * (light.sky + light.sun * facing / PI));
}
