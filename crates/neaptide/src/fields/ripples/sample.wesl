// Reads the squares of ripples, which lie side by side under the wakes in their texture. The finer holds the sum of both.

import package::gpu::features::{RIPPLES, has};
import package::gpu::view::{WAKE_ATLAS, repeating, view, wakes};

// A level is whole under a pixel of so many of its cells, and gone under one of so many.
const RIPPLE_BLURS = vec2(1.5, 5.0);

fn resolved_share(cells_per_pixel: f32) -> f32 {
    return saturate((RIPPLE_BLURS.y - cells_per_pixel) / (RIPPLE_BLURS.y - RIPPLE_BLURS.x));
}

// The curvature in each metre, the slope along x and z, and the foam, with no detail finer than `blur` metres.
fn ripples_at(place: vec2f, blur: f32) -> vec4f {
    if !has(RIPPLES) {
        return vec4(0.0);
    }
    let side = WAKE_ATLAS.y - WAKE_ATLAS.x;
    let fine = view.ripple_levels[0];
    let coarse = view.ripple_levels[1];
    let cells = (place.xyxy - vec4(fine.xy, coarse.xy)) * vec4(fine.zz, coarse.zz);
    let out = abs(cells - 0.5 * side);
    let is_inside = max(out.xz, out.yw) < vec2(0.5 * side - 2.0);
    let weight = f32(any(is_inside)) * resolved_share(blur * coarse.z);
    if weight == 0.0 {
        return vec4(0.0);
    }
    let texel = select(cells.zw + vec2(side, 0.0), cells.xy, is_inside.x) + vec2(0.5, 0.5 + WAKE_ATLAS.x);
    return weight * textureSampleLevel(wakes, repeating, texel / WAKE_ATLAS, 0.0);
}
