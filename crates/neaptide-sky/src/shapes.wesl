// The two tiling noises that clouds are carved from. No setting changes them.

import package::math::hash;

@group(0) @binding(1) var shapes: texture_storage_2d_array<rgba16float, write>;

// Three numbers from 0 to 1 for a cell of a lattice that repeats after `period` cells.
fn cell_random(cell: vec3f, period: f32) -> vec3f {
    let wrapped = vec3u(cell - period * floor((cell + 0.5) / period));
    let bits = hash(vec2(wrapped.x, wrapped.y + 1024u * wrapped.z), u32(period) * 0x9e37u);
    return vec3f((vec3(bits) >> vec3(0u, 10u, 20u)) & vec3(1023u)) / 1023.0;
}

// Perlin 1985, scaled to a standard deviation of about 1.
fn gradient_noise(uv: vec2f, period: f32, salt: f32) -> f32 {
    let at = uv * period;
    var sum = 0.0;
    for (var corner = 0u; corner < 4u; corner++) {
        let cell = floor(at) + vec2f(vec2(corner & 1u, corner >> 1u));
        let slope = cell_random(vec3(cell, salt), period).xy - 0.5;
        let weights = 1.0 - smoothstep(vec2(0.0), vec2(1.0), abs(at - cell));
        sum += weights.x * weights.y * dot(at - cell, slope);
    }
    return 11.7 * sum;
}

// Red is where cumulus stands, green is cirrus and blue the heft of an overcast. Each is about normally distributed.
@compute @workgroup_size(8, 8)
fn bake_weather(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(shapes));
    var weights = array(
        vec3(0.42, 0.6, 0.7), vec3(0.62, 0.5, 0.55), vec3(0.56, 0.42, 0.36),
        vec3(0.3, 0.34, 0.22), vec3(0.14, 0.27, 0.13), vec3(0.06, 0.2, 0.08),
    );
    var sum = vec3(0.0);
    var period = 5.0;
    for (var octave = 0; octave < 6; octave++) {
        let first = gradient_noise(uv + 0.37 * f32(octave), period, 0.0);
        let second = gradient_noise(uv + 0.61 * f32(octave) + 0.006 * sum.xz, period, 1.0);
        sum += weights[octave] * vec3(first, second, 0.7 * (first - second));
        period = 2.0 * period + 1.0;
    }
    textureStore(shapes, id.xy, 0, vec4(sum, 0.0));
}

// The squared distance to the nearest of scattered points (Worley 1996): upside down, a heap of domes.
fn nearest_point(place: vec3f, period: f32) -> f32 {
    let at = place * period;
    var nearest = 1.0;
    for (var corner = 0u; corner < 8u; corner++) {
        let cell = floor(at) + vec3f((vec3(corner) >> vec3(0u, 1u, 2u)) & vec3(1u));
        let offset = cell + 0.7 * (cell_random(cell, period) - 0.5) - at;
        nearest = min(nearest, dot(offset, offset));
    }
    return nearest;
}

fn heap(place: vec3f) -> f32 {
    return 0.47 - nearest_point(place, 4.0) - 0.5 * nearest_point(place + 0.3, 9.0) - 0.22 * nearest_point(place + 0.7, 19.0);
}

// A volume as layers. Red is this layer and green the next, so that one look-up serves for both.
@compute @workgroup_size(8, 8)
fn bake_billows(@builtin(global_invocation_id) id: vec3u) {
    let size = f32(textureDimensions(shapes).x);
    textureStore(shapes, id.xy, id.z, vec4(heap(vec3f(id) / size), heap(vec3f(id + vec3(0u, 0u, 1u)) / size), 0.0, 0.0));
}
