// Value noise, from the pattern's second layer.

import package::gpu::view::{pattern, repeating};

const PATTERN_TEXELS = 256u;

// Four independent values from 0 to 1, with features one unit across. They repeat after the pattern's texels.
fn smooth_noise(at: vec2f) -> vec4f {
    let whole = floor(at);
    let t = at - whole;
    return textureSampleLevel(pattern, repeating, (whole + t * t * (3.0 - 2.0 * t) + 0.5) / f32(PATTERN_TEXELS), 1, 0.0);
}
