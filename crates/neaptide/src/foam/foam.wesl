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
const MOST_COVER = 0.96;
// The pattern is not read for a density that leaves no thread, or for a pixel so many metres wide that it is a blur.
const THINNEST_LACE = 0.008;
const PATTERN_REACH_M = 2.5;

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

// `grain` is two values of the pattern.
fn foam_albedo(thickness: f32, grain: vec2f) -> f32 {
    return mix(0.6, 1.0, saturate(0.3 + 2.0 * thickness)) * (1.0 - dot(grain, vec2(0.16, 0.12)));
}

fn foam(surface: SurfacePoint, light: Light, whitecap: f32, other: f32) -> Foam {
    let density = saturate(max(whitecap, other));
    if density == 0.0 {
        return Foam();
    }
    // A sum of even values is nearly Gaussian, and this threshold nearly its quantile.
    let share = MOST_COVER * density + 1e-4;
    let threshold = 0.5 + 0.1 * log(share / (1.0 - share));
    let blurred = smoothstep(0.08, 0.6, surface.footprint);
    let sunlit = 0.2 + 0.8 * dot(surface.mean_normal, view.sun_direction);
    if density < THINNEST_LACE || surface.footprint > PATTERN_REACH_M {
        return Foam(share * blurred, foam_albedo(threshold - 0.5, vec2(0.5)) * (light.sky + light.sun * saturate(sunlit) / PI));
    }
    let bend = 0.5 * (patchiness(surface) - 0.5);
    let coarse = read_pattern(surface, COARSE_READ, bend);
    let fine = read_pattern(surface, FINE_READ, 0.5 * bend + 0.12 * coarse.yw);
    let streaks = read_pattern(surface, body.streaks, bend);
    let bubbles = read_pattern(surface, BUBBLE_READ, vec2(0.0));
    // The wind draws whitecaps out as they age.
    let drawn_out = body.streak_share * (1.0 - smoothstep(0.2, 0.7, density)) * whitecap / (whitecap + other);
    let large = mix(coarse, streaks, drawn_out);
    let holes = 0.36 * large.x + 0.3 * fine.x + 0.1 * large.y + 0.08 * fine.y + 0.16 * mix(bubbles.x, bubbles.z, 0.5);
    let thickness = threshold - holes;
    // Threads are sharp, and the film between them is thin.
    let lace = 0.7 * smoothstep(-0.06, 0.2, thickness) + 0.3 * smoothstep(-0.3, 0.1, thickness) * saturate(10.0 * density);
    let cover = mix(lace, share, blurred);

    // Thick foam is heaped, and the heaps are lit on the sun's side. Light spreads through it, so none is dark.
    let sunward = read_pattern(surface, FINE_READ, 0.5 * bend + 0.12 * coarse.yw + 0.05 * view.sun_direction.xz).y;
    let facing = saturate(sunlit + 0.8 * density * (fine.y - sunward));
    return Foam(cover, foam_albedo(thickness, vec2(bubbles.z, fine.y)) * (light.sky + light.sun * facing / PI));
}
