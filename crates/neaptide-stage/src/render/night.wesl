// The moon's disc and the stars.

// In radians. The moon is drawn at over twice its size, as it seems to the eye.
const MOON_RADIUS = 0.011;
const STAR_RADIUS = 0.0006;
// Each cell of a lattice holds one star, which shows if it lies near the sphere of this radius.
const STAR_CELLS = 90.0;
// The higher, the fewer stars are bright.
const STAR_RARITY = 24.0;

// `pixel` is a pixel's width in radians. Returns the moon's brightness there, and how much of it the globe covers.
fn moon_disc(direction: vec3f, moon: vec3f, lit_from: vec3f, pixel: f32) -> vec2f {
    let across = (direction - moon) / MOON_RADIUS;
    let cover = saturate(0.5 + (1.0 - length(across)) * MOON_RADIUS / pixel);
    let normal = across - moon * sqrt(saturate(1.0 - dot(across, across)));
    let seas = dot(sin(3.1 * across + 1.7 * sin(4.3 * across.yzx + 1.0)), vec3(1.0));
    let albedo = mix(0.45, 1.0, smoothstep(-0.6, 0.9, seas));
    return vec2(albedo * smoothstep(-0.03, 0.15, dot(normal, lit_from)), 1.0) * cover;
}

// Four numbers from 0 to 1.
fn star_random(cell: vec3f) -> vec4f {
    let whole = vec3u(cell + 128.0);
    var bits = (whole.x + 256u * whole.y + 65536u * whole.z) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0xc2b2ae3du;
    bits = (bits ^ (bits >> 13u)) * 0x27d4eb2fu;
    return vec4f((vec4(bits ^ (bits >> 16u)) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
}

// The brightest are 1. A star is spread over at least a pixel, so that it does not flicker as the camera turns.
fn starlight(direction: vec3f, pixel: f32) -> vec3f {
    let cell = floor(direction * STAR_CELLS);
    let random = star_random(cell);
    let star = cell + 0.3 + 0.4 * random.xyz;
    let radius = clamp(0.7 * pixel, STAR_RADIUS, 0.15 / STAR_CELLS);
    let off = (direction - normalize(star)) / radius;
    let shown = f32(abs(length(star) - STAR_CELLS) < 0.2) * smoothstep(0.0, 0.25, direction.y);
    let tint = mix(vec3(1.0, 0.85, 0.7), vec3(0.75, 0.87, 1.0), fract(7.0 * random.x));
    return tint * shown * pow(max(random.w, 0.1), STAR_RARITY) * exp(-dot(off, off)) * STAR_RADIUS / radius;
}
