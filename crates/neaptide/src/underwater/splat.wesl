// Follows sunlight through one tile of each of three cascades, and counts where it lands at two depths.

import package::underwater::focus::{FIRST_CAUSTIC_CASCADE, FOCUS_STOPS};

// Along each axis of a texel.
const PHOTONS = 2u;
const PHOTON_ENERGY = 1024.0;

// For each cascade, in x: how far a slope of 1 moves light at the focal depth, in tiles.
@group(0) @binding(0) var<uniform> deflections: array<vec4f, 3>;
@group(0) @binding(1) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(2) var waves: texture_2d_array<f32>;
@group(0) @binding(3) var repeating: sampler;
@group(0) @binding(4) var output: texture_storage_2d_array<rgba16float, write>;

fn count_index(texel: vec2u, layer: u32, side: u32) -> u32 {
    return 2u * ((layer * side + texel.y % side) * side + texel.x % side);
}

@compute @workgroup_size(8, 8)
fn splat(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let side = groups.x * 8u / PHOTONS;
    let uv = (vec2f(id.xy) + 0.5) / f32(side * PHOTONS);
    let slope = textureSampleLevel(waves, repeating, uv, 2u * (FIRST_CAUSTIC_CASCADE + id.z) + 1u, 0.0).xy;
    for (var stop = 0u; stop < 2u; stop++) {
        let landing = (uv + slope * deflections[id.z].x * FOCUS_STOPS[stop]) * f32(side) - 0.5;
        for (var corner = 0u; corner < 4u; corner++) {
            let step = vec2(corner % 2u, corner / 2u);
            let shares = abs(1.0 - vec2f(step) - fract(landing));
            let texel = bitcast<vec2u>(vec2i(floor(landing))) + step;
            atomicAdd(&counts[count_index(texel, id.z, side) + stop], u32(shares.x * shares.y * PHOTON_ENERGY + 0.5));
        }
    }
}

// Leaves the counts at zero for the next frame.
@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    let at = count_index(id.xy, id.z, textureDimensions(output).x);
    let energy = vec2f(vec2(atomicExchange(&counts[at], 0u), atomicExchange(&counts[at + 1u], 0u)));
    textureStore(output, id.xy, id.z, vec4(energy / (PHOTON_ENERGY * f32(PHOTONS * PHOTONS)), 0.0, 0.0));
}
