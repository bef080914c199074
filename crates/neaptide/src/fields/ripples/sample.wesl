// Reads the squares of ripples, which lie side by side under the wakes in their texture. Of those that only shade, each
// holds its sum with the coarser ones.

import package::fields::ripples::levels::{RIPPLE_SIDE, WAKE_LEVEL, resolved_share};
import package::gpu::features::{RIPPLES, has};
import package::gpu::view::{WAKE_ATLAS, repeating, view, wakes};

// A place in a level's part of the texture, and 1 if the level reaches there.
fn ripple_texel(level: u32, place: vec2f) -> vec3f {
    let cells = (place - view.ripple_levels[level].xy) * view.ripple_levels[level].z;
    let out = abs(cells - f32(RIPPLE_SIDE / 2u));
    return vec3(cells + vec2(f32(level * RIPPLE_SIDE) + 0.5, WAKE_ATLAS.x + 0.5), f32(max(out.x, out.y) < f32(RIPPLE_SIDE / 2u - 2u)));
}

fn ripple_sample(texel: vec3f, share: f32) -> vec4f {
    if texel.z * share == 0.0 {
        return vec4(0.0);
    }
    return share * textureSampleLevel(wakes, repeating, texel.xy / WAKE_ATLAS, 0.0);
}

// The curvature in each metre, the slope along x and z, and the foam, with no detail finer than `blur` metres.
fn ripples_at(place: vec2f, blur: f32) -> vec4f {
    if !has(RIPPLES) {
        return vec4(0.0);
    }
    let finest = ripple_texel(0u, place);
    let fine = ripple_texel(1u, place);
    let texel = select(select(ripple_texel(2u, place), fine, fine.z > 0.0), finest, finest.z > 0.0);
    return ripple_sample(texel, resolved_share(blur * view.ripple_levels[2].z));
}

// A share of the wakes' level: the height, the slope along x and z, and the foam.
fn stepped_wake_at(rest: vec2f, share: f32) -> vec4f {
    return ripple_sample(ripple_texel(WAKE_LEVEL, rest), share);
}
