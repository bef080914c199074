// Reads the squares of ripples, which lie side by side under the wakes in their texture. They add up.

import package::gpu::features::{RIPPLES, has};
import package::gpu::view::{WAKE_ATLAS, repeating, view, wakes};

// A level is whole under a pixel of so many of its cells, and gone under one of so many.
const RIPPLE_BLURS = vec2(1.5, 5.0);
// No water stands steeper.
const STEEPEST_RIPPLE = 0.7;

fn ripple_level(index: u32, place: vec2f, blur: f32) -> vec4f {
    let level = view.ripple_levels[index];
    let cells = (place - level.xy) * level.z;
    let weight = level.w * saturate((RIPPLE_BLURS.y - blur * level.z) / (RIPPLE_BLURS.y - RIPPLE_BLURS.x));
    let side = WAKE_ATLAS.y - WAKE_ATLAS.x;
    if weight == 0.0 || any(abs(cells - 0.5 * side) > vec2(0.5 * side - 2.0)) {
        return vec4(0.0);
    }
    return weight * textureSampleLevel(wakes, repeating, (cells + 0.5 + vec2(f32(index) * side, WAKE_ATLAS.x)) / WAKE_ATLAS, 0.0);
}

// The curvature in each metre, the slope along x and z, and the foam, with no detail finer than `blur` metres.
fn ripples_at(place: vec2f, blur: f32) -> vec4f {
    if !has(RIPPLES) {
        return vec4(0.0);
    }
    let sum = ripple_level(0u, place, blur) + ripple_level(1u, place, blur);
    return vec4(sum.x, sum.yz * inverseSqrt(1.0 + dot(sum.yz, sum.yz) / (STEEPEST_RIPPLE * STEEPEST_RIPPLE)), sum.w);
}
