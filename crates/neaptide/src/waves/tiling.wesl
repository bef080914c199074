// Reads a cascade with no visible tiles. This is the twin of `stencil.rs` in neaptide-sim, which explains it.

import package::math::hash;

const CASCADES = 7u;
const TEXELS = 256.0;
// Offsets are whole points of the CPU's grid.
const OFFSET_STEPS = 128u;
const LAST_MIP = 4.0;

struct Cascade {
    // The origin, in whole tiles and the rest.
    tile: vec2u,
    fraction: vec2f,
    tiles_per_m: f32,
    salt: u32,
    solid: f32,
    lift: f32,
    slope_variance: f32,
    // Scales its slopes, but not its height.
    gain: f32,
    // Scales its strain into its part of `SurfacePoint.compression`.
    breaking: f32,
    // The depth at which it brings sunlight to a focus, in metres.
    focal_depth: f32,
}

struct Taps {
    uv: mat3x2f,
    weights: vec3f,
}

fn tile_offset(cell: vec2u, salt: u32) -> vec2f {
    let bits = hash(cell, salt);
    return vec2f(vec2(bits, bits >> 8u) % OFFSET_STEPS) / f32(OFFSET_STEPS);
}

fn taps(cascade: Cascade, rest: vec2f) -> Taps {
    let tiles = cascade.fraction + rest * cascade.tiles_per_m;
    let lattice = vec2(2.0 * tiles.x - tiles.y, 2.0 * tiles.y);
    let whole = floor(lattice);
    let cell = vec2(2u * cascade.tile.x - cascade.tile.y, 2u * cascade.tile.y) + bitcast<vec2u>(vec2i(whole));
    let t = lattice - whole;
    let barycentric = vec3(abs(1.0 - t.x - t.y), min(t, 1.0 - t.yx));
    let uv = tiles + 0.5 / TEXELS;
    return Taps(
        mat3x2(
            uv + tile_offset(cell + u32(t.x + t.y > 1.0), cascade.salt),
            uv + tile_offset(cell + vec2(1u, 0u), cascade.salt),
            uv + tile_offset(cell + vec2(0u, 1u), cascade.salt),
        ),
        normalize(barycentric * barycentric),
    );
}

fn read_taps(waves: texture_2d_array<f32>, repeating: sampler, layer: u32, at: Taps, mip: f32) -> vec4f {
    return textureSampleLevel(waves, repeating, at.uv[0], layer, mip) * at.weights.x
        + textureSampleLevel(waves, repeating, at.uv[1], layer, mip) * at.weights.y
        + textureSampleLevel(waves, repeating, at.uv[2], layer, mip) * at.weights.z;
}

fn mesh_mip(cascade: Cascade, spacing: f32) -> f32 {
    return log2(max(spacing * cascade.tiles_per_m * TEXELS, 1.0));
}

// How far one cascade moves the water that rests at `rest`, on a mesh whose vertices are `spacing` metres apart.
fn cascade_displacement(waves: texture_2d_array<f32>, repeating: sampler, index: u32, cascade: Cascade, rest: vec2f, spacing: f32) -> vec3f {
    let mip = mesh_mip(cascade, spacing);
    let gain = cascade.solid * saturate(LAST_MIP - mip);
    let sum = read_taps(waves, repeating, 2u * index, taps(cascade, rest), mip).xyz;
    return (sum + vec3(0.0, cascade.lift * gain, 0.0)) * gain;
}
