// Reads a cascade with no visible tiles. This is the twin of `stencil.rs` in neaptide-sim, which explains it.

import package::gpu::cascade::{CASCADE_TEXELS, Cascade};
import package::math::{SEED_STEPS, scrambled};

const TEXELS = f32(CASCADE_TEXELS);
const LAST_MIP = 4.0;

// A place in the lattice of triangles whose corners each have an offset.
struct LatticePlace {
    uv: vec2f,
    // Of its triangle's corners, and the squares of its barycentric coordinates.
    seeds: vec3u,
    weights: vec3f,
}

struct Taps {
    uv: mat3x2f,
    weights: vec3f,
}

fn lattice_place(cascade: Cascade, rest: vec2f) -> LatticePlace {
    let tiles = cascade.fraction + rest * cascade.tiles_per_m;
    let lattice = vec2(2.0 * tiles.x - tiles.y, 2.0 * tiles.y);
    let whole = floor(lattice);
    let t = lattice - whole;
    let seed = cascade.seed + dot(bitcast<vec2u>(vec2i(whole)), SEED_STEPS);
    let barycentric = vec3(abs(1.0 - t.x - t.y), min(t, 1.0 - t.yx));
    let first = seed + select(0u, SEED_STEPS.x, t.x + t.y > 1.0) + select(0u, SEED_STEPS.y, t.x + t.y > 1.0);
    return LatticePlace(tiles + 0.5 / TEXELS, vec3(first, seed + SEED_STEPS), barycentric * barycentric);
}

fn nearest_first(place: LatticePlace) -> LatticePlace {
    var at = place;
    if at.weights.y > at.weights.x {
        at = LatticePlace(at.uv, at.seeds.yxz, at.weights.yxz);
    }
    if at.weights.z > at.weights.x {
        at = LatticePlace(at.uv, at.seeds.zyx, at.weights.zyx);
    }
    return at;
}

// One tile, and a whole number of the 128 points of the CPU's grid. The bits are placed as a float's, which is quicker
// than converting them.
fn tile_offset(seed: u32, salt: u32) -> vec2f {
    let bits = scrambled(seed ^ salt);
    return bitcast<vec2f>((vec2(bits << 16u, bits << 8u) & vec2(0x7f0000u)) | vec2(0x3f800000u));
}

fn taps(cascade: Cascade, rest: vec2f) -> Taps {
    let at = lattice_place(cascade, rest);
    return Taps(
        mat3x2(
            at.uv + tile_offset(at.seeds.x, cascade.salt),
            at.uv + tile_offset(at.seeds.y, cascade.salt),
            at.uv + tile_offset(at.seeds.z, cascade.salt),
        ),
        normalize(at.weights),
    );
}

fn read_taps(field: texture_2d_array<f32>, tiling: sampler, layer: u32, at: Taps, mip: f32) -> vec4f {
    return textureSampleLevel(field, tiling, at.uv[0], layer, mip) * at.weights.x
        + textureSampleLevel(field, tiling, at.uv[1], layer, mip) * at.weights.y
        + textureSampleLevel(field, tiling, at.uv[2], layer, mip) * at.weights.z;
}

// For a mesh whose vertices are `spacing` metres apart.
fn mesh_mip(cascade: Cascade, spacing: f32) -> f32 {
    return log2(max(spacing * cascade.tiles_per_m * TEXELS, 1.0));
}

// From one cell of ripples to the next, along x and along z, their offset grows by these shares of a tile.
const SCATTER_X: f32 = 0.2548777;
const SCATTER_Z: f32 = 0.5698403;

// Cells are half a tile wide, and laid like bricks.
fn scatter(cascade: Cascade, tiles: vec2f) -> vec2f {
    let row = floor(2.0 * tiles.y);
    let column = floor(2.0 * tiles.x + 0.5 * row);
    return cascade.scatter + column * vec2(SCATTER_X, SCATTER_Z) + row * vec2(SCATTER_Z, -SCATTER_X);
}
