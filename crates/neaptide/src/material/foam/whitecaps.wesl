// Reads the nested textures of whitecaps.

import package::fields::nest::{Fade, level_weight, levels_blurred, levels_passed};
import package::fields::pattern::read_pattern;
import package::fields::whitecaps::breaking::breaking;
import package::gpu::body::{body, whitecaps};
import package::gpu::features::{DETAIL, WHITECAPS, has};
import package::gpu::view::repeating;
import package::material::foam::distant::distant_whitecaps;
import package::math::square;
import package::shape::point::SurfacePoint;

// The cloud of bubbles lies this deep, and is this much wider than its foam, in metres.
const CLOUD_DEPTH = 0.7;
const CLOUD_SPREAD = 0.8;
const WHITECAP_FADE = Fade(vec2(0.38, 0.47), vec2(2.0, 4.0));

// The densities of the whitecaps, and of the bubbles under them.
struct Whitecaps {
    foam: f32,
    bubbles: f32,
}

// The density at `rest`, with no detail finer than `blur` metres, and the share that the levels from `first` on leave
// unknown. If it is spread, the density is the mean of those at `spread` to either side.
fn whitecap_history(first: u32, rest: vec2f, blur: f32, spread: vec2f, is_spread: bool) -> vec2f {
    var density = 0.0;
    var left = 1.0;
    let end = body.whitecap_count;
    for (var index = max(first, levels_blurred(body.whitecap_levels, WHITECAP_FADE, blur)); index < end; index++) {
        let level = body.whitecap_levels[index];
        let weight = left * level_weight(level, WHITECAP_FADE, rest, blur);
        let uv = (rest - level.xy) * level.z + 0.5;
        let offset = select(vec2(0.0), clamp(spread * level.w, vec2(-1.0), vec2(1.0)) * (level.z / level.w), is_spread);
        var found = textureSampleLevel(whitecaps, repeating, uv + offset, index, 0.0).x;
        if is_spread {
            found = 0.5 * (found + textureSampleLevel(whitecaps, repeating, uv - offset, index, 0.0).x);
        }
        density += weight * found;
        left -= weight;
        if left <= 0.0 {
            break;
        }
    }
    return vec2(density, left);
}

fn whitecaps_at(surface: SurfacePoint) -> Whitecaps {
    if !has(WHITECAPS) || surface.shelter >= 1.0 {
        return Whitecaps();
    }
    let first = levels_passed(body.whitecap_levels, WHITECAP_FADE, surface.rest);
    let history = whitecap_history(first, surface.rest, surface.footprint, 0.25 * surface.axis, has(DETAIL));
    var density = history.x + history.y * body.whitecap_cover;
    // On `low` the bubbles lie just where the foam does, and far whitecaps are only their mean.
    var bubbles = density;
    if has(DETAIL) {
        let under = surface.rest - surface.to_eye.xz * CLOUD_DEPTH;
        let cloud = whitecap_history(first, under, max(surface.footprint, 2.0 * CLOUD_SPREAD), vec2(0.0), false);
        bubbles = cloud.x + cloud.y * body.whitecap_cover;
        if history.y > 0.0 {
            density = history.x + history.y * distant_whitecaps(surface);
        }
    }
    if has(DETAIL) && body.windrow_density > 0.0 {
        let rows = read_pattern(surface.rest, log2(surface.footprint), body.windrows);
        density = max(density, body.windrow_density * square(saturate(1.0 - 1.6 * rows.x)) * (0.3 + rows.y));
    }
    // The breaking edge is found for each pixel, so it is as sharp as the waves are.
    let exposed = 1.0 - surface.shelter;
    return Whitecaps(max(density, breaking(surface.compression, body.breaking_threshold)) * exposed, bubbles * exposed);
}
