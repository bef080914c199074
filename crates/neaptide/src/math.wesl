const PI = 3.14159265359;
const TAU = 6.28318530718;
const GRAVITY = 9.80665;
const UP = vec3(0.0, 1.0, 0.0);
// Radiance is capped here so that it stays finite in a 16-bit float.
const MAX_RADIANCE = 60000.0;

fn square(x: f32) -> f32 {
    return x * x;
}

fn complex_product(a: vec2f, b: vec2f) -> vec2f {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

fn times_i(a: vec2f) -> vec2f {
    return vec2(-a.y, a.x);
}

fn uv_from_clip(clip: vec4f) -> vec2f {
    return clip.xy / clip.w * vec2(0.5, -0.5) + 0.5;
}

fn ndc_from_uv(uv: vec2f) -> vec2f {
    return (uv - 0.5) * vec2(2.0, -2.0);
}

// The steps of a hash's seed from one cell to the next, along x and z.
const SEED_STEP_X = 0x9e3779b1u;
const SEED_STEP_Z = 0x85ebca77u;
const SEED_STEPS = vec2(SEED_STEP_X, SEED_STEP_Z);

// The twin of `cascades::hash` in neaptide-sim.
fn hash(cell: vec2u, salt: u32) -> u32 {
    return scrambled(dot(cell, SEED_STEPS) ^ salt);
}

fn scrambled(seed: u32) -> u32 {
    var bits = (seed ^ (seed >> 15u)) * 0xc2b2ae3du;
    bits = (bits ^ (bits >> 13u)) * 0x27d4eb2fu;
    return bits ^ (bits >> 16u);
}

// An offset from 0 to 1 that differs evenly between neighbouring pixels (Roberts's R2 sequence).
fn dither(pixel: vec2f) -> f32 {
    return fract(dot(floor(pixel), vec2(0.7548777, 0.5698403)));
}

// One of the six corners of a unit square's two triangles.
fn square_corner(index: u32) -> vec2u {
    return (vec2(0x32u, 0x2cu) >> vec2(index % 6u)) & vec2(1u);
}

// One of the three corners of a triangle that fills the viewport.
fn covering_corner(index: u32) -> vec4f {
    return vec4(vec2f(vec2(index % 2u, index / 2u % 2u)) * 4.0 - 1.0, 0.5, 1.0);
}
