const PI = 3.14159265359;
const TAU = 6.28318530718;
const GOLDEN_ANGLE = 2.39996323;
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

// The twin of `cascades::hash` in neaptide-sim.
fn hash(cell: vec2u, salt: u32) -> u32 {
    var bits = (cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u) ^ salt;
    bits = (bits ^ (bits >> 15u)) * 0xc2b2ae3du;
    bits = (bits ^ (bits >> 13u)) * 0x27d4eb2fu;
    return bits ^ (bits >> 16u);
}

// Value noise from 0 to 1, with features one unit across.
fn noise(at: vec2f, salt: u32) -> f32 {
    return repeating_noise(at, 0u, salt);
}

// The same, repeating after `period` units: a power of two, or zero for never.
fn repeating_noise(at: vec2f, period: u32, salt: u32) -> f32 {
    let cell = bitcast<vec2u>(vec2i(floor(at))).xyxy + vec4(0u, 0u, 1u, 1u);
    let ends = cell & vec4(period - 1u);
    let t = fract(at);
    let ease = t * t * (3.0 - 2.0 * t);
    let corners = vec4u(hash(ends.xy, salt), hash(ends.zy, salt), hash(ends.xw, salt), hash(ends.zw, salt));
    let values = vec4f(corners >> vec4(8u)) / 16777216.0;
    let rows = mix(values.xz, values.yw, ease.x);
    return mix(rows.x, rows.y, ease.y);
}

// An offset from 0 to 1 that differs evenly between neighbouring pixels (Roberts's R2 sequence).
fn dither(pixel: vec2f) -> f32 {
    return fract(dot(floor(pixel), vec2(0.7548777, 0.5698403)));
}

// One of the six corners of a unit square's two triangles.
fn square_corner(index: u32) -> vec2u {
    return (vec2(0x32u, 0x2cu) >> vec2(index % 6u)) & vec2(1u);
}
