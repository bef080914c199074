// From radiance to sRGB. Layers that hold data pass through as they are.

import package::screen::{Pixel, screen_corner};

// The power of the curve in the shadows, and how sharply it rounds off toward white.
const CONTRAST = 1.2;
const SHOULDER = 1.3;
// The share of light that each channel leaks into the others, so that very bright colours burn out to white.
const CROSSTALK = 0.02;
// Water this deep, in metres, shows as 63% grey.
const DEPTH_SCALE = 5.0;

struct Tone {
    exposure: f32,
    is_radiance: f32,
    is_depth: f32,
}

@group(0) @binding(0) var<uniform> tone: Tone;
@group(0) @binding(1) var radiance: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Pixel {
    return screen_corner(index);
}

fn film(exposed: vec3f) -> vec3f {
    let mixed = mix(exposed, vec3(dot(exposed, vec3(1.0 / 3.0))), CROSSTALK);
    let lifted = pow(clamp(mixed, vec3(1e-9), vec3(1e4)), vec3(CONTRAST * SHOULDER));
    return pow(lifted / (1.0 + lifted), vec3(1.0 / SHOULDER));
}

fn srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, color < vec3(0.0031308));
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    let value = textureSampleLevel(radiance, smooth_sampler, pixel.uv, 0.0).rgb;
    if tone.is_radiance == 0.0 {
        return vec4(select(value, 1.0 - exp(-value / DEPTH_SCALE), tone.is_depth != 0.0), 1.0);
    }
    // Less than one step of ordered dither hides the bands in a smooth sky.
    let dither = fract(dot(floor(pixel.position.xy), vec2(0.7548777, 0.5698403))) - 0.5;
    return vec4(srgb(film(value * tone.exposure)) + dither * 0.9 / 255.0, 1.0);
}
