// Reads the pattern that foam dissolves through.

import package::fields::noise::PATTERN_TEXELS;
import package::gpu::view::{PATTERN_REPEAT_M, pattern, repeating, view};

// The pattern is read at several sizes and angles, so that its tile does not show. Each is a whole number of tiles
// in `PATTERN_REPEAT_M`.
const PATCH_READ = vec4(41.0, 17.0, -17.0, 41.0) / PATTERN_REPEAT_M;

// Lace, cloud, bubbles and a second cloud, each spread evenly from 0 to 1. `octave` is the base 2 logarithm of the
// pixel's width in metres.
fn read_pattern(rest: vec2f, octave: f32, scale: vec4f) -> vec4f {
    let mip = octave + (log2(f32(PATTERN_TEXELS) * length(scale.zw)) - 0.5);
    return textureSampleLevel(pattern, repeating, (rest + view.pattern_origin) * mat2x2(scale.xy, scale.zw), 0, max(mip, 0.0));
}

// Two smooth values from 0 to 1 that change over a few metres.
fn patchiness(rest: vec2f, footprint: f32) -> vec2f {
    return read_pattern(rest, log2(footprint), PATCH_READ).yw;
}
