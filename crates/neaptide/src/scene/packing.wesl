// How the copy of the host's scene is kept.
//
// A colour is one word: three mantissas of 9 bits and a shared exponent. With four samples, a second layer says which
// lie at another depth than the first: a bit for each, in the lowest bits of that depth. A last layer may hold the
// part of the colour that glowing objects give.

import package::math::MAX_RADIANCE;

// The view depth of a pixel where the host drew nothing but its backdrop.
const SKY_DEPTH = 1e12;
const SAMPLE_BITS = 0xfu;
// A float's exponent field for 2^-16, which is the least here.
const LEAST_EXPONENT = 111u;

fn is_sky(depth: f32) -> bool {
    return depth >= SKY_DEPTH;
}

fn packed_color(radiance: vec3f) -> u32 {
    let color = min(max(radiance, vec3(0.0)), vec3(MAX_RADIANCE));
    let exponent = max(bitcast<u32>(max(max(color.r, color.g), color.b)) >> 23u, LEAST_EXPONENT);
    let mantissas = min(vec3u(color * bitcast<f32>((262u - exponent) << 23u) + 0.5), vec3(511u));
    return mantissas.r | (mantissas.g << 9u) | (mantissas.b << 18u) | ((exponent - LEAST_EXPONENT) << 27u);
}

fn unpacked_color(word: u32) -> vec3f {
    let mantissas = vec3(word, word >> 9u, word >> 18u) & vec3(511u);
    return vec3f(vec3i(mantissas)) * bitcast<f32>(((word >> 27u) + LEAST_EXPONENT - 8u) << 23u);
}
