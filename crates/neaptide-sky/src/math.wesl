const PI = 3.14159265359;
const TAU = 6.28318530718;
const GOLDEN_ANGLE = 2.39996323;
const UP = vec3(0.0, 1.0, 0.0);
// Radiance is capped here so that it stays finite in a 16-bit float.
const MAX_RADIANCE = 60000.0;

fn square(x: f32) -> f32 {
    return x * x;
}

fn hash(cell: vec2u, salt: u32) -> u32 {
    var bits = (cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u) ^ salt;
    bits = (bits ^ (bits >> 15u)) * 0xc2b2ae3du;
    bits = (bits ^ (bits >> 13u)) * 0x27d4eb2fu;
    return bits ^ (bits >> 16u);
}
