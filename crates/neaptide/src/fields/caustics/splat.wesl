// Follows sunlight through one tile of each of three cascades, and counts where it lands at two depths.

import package::fields::caustics::focus::{CAUSTIC_CASCADES, FOCUS_STOPS};

// Along each axis of a texel.
const PHOTONS = 2u;
const PHOTON_ENERGY = 1024.0;

// For each cascade: how far a slope of 1 moves light at the focal depth, in tiles, and the layer of its slopes.
@group(0) @binding(0) var<uniform> deflections: array<vec4f, CAUSTIC_CASCADES>;
@group(0) @binding(1) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(2) var waves: texture_2d_array<f32>;
@group(0) @binding(3) var repeating: sampler;
@group(0) @binding(4) var output: texture_storage_2d_array<rgba16float, write>;
// The layers that are still to be made for this update.
@group(0) @binding(5) var<storage, read_write> layers_left: u32;

fn count_index(texel: vec2u, layer: u32, side: u32) -> u32 {
    return 2u * ((layer * side + (texel.y & (side - 1u))) * side + (texel.x & (side - 1u)));
}

// A dispatch's x is 1, or 0 if no one would see the result. Its y counts squares of 8 by 8 threads.
fn thread_place(square: u32, thread: vec2u, side: u32) -> vec2u {
    return vec2(square % (side / 8u), square / (side / 8u)) * 8u + thread;
}

// Where a photon lands at the two depths, in tiles.
fn landings(uv: vec2f, layer: u32) -> mat2x2f {
    let shift = textureSampleLevel(waves, repeating, uv, u32(deflections[layer].y), 0.0).xy * deflections[layer].x;
    return mat2x2(uv + shift * FOCUS_STOPS[0], uv + shift * FOCUS_STOPS[1]);
}

@compute @workgroup_size(8, 8)
fn splat(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let side = textureDimensions(output).x;
    let places = landings((vec2f(thread_place(id.y, thread.xy, side * PHOTONS)) + 0.5) / f32(side * PHOTONS), id.z);
    for (var stop = 0u; stop < 2u; stop++) {
        let landing = places[stop] * f32(side) - 0.5;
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
fn gather(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let side = textureDimensions(output).x;
    let texel = thread_place(id.y, thread.xy, side);
    if all(texel == vec2(0u)) {
        layers_left = 0u;
    }
    let at = count_index(texel, id.z, side);
    let energy = vec2f(vec2(atomicExchange(&counts[at], 0u), atomicExchange(&counts[at + 1u], 0u)));
    textureStore(output, texel, id.z, vec4(energy / (PHOTON_ENERGY * f32(PHOTONS * PHOTONS)), 0.0, 0.0));
}
