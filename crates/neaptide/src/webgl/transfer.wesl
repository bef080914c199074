// Copies that WebGL2 has no call for, or none that does not wait for the GPU.

// How much greater a float's exponent is than a half's, in the place of the half's.
const HALF_BIAS = 112u << 10u;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> halves: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> words: array<vec4u>;

var<private> given_is_flipped: u32;

struct Feedback {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) words: vec4u,
}

fn packed_texel(index: u32) -> vec2u {
    let size = textureDimensions(picture);
    let row = min(index / size.x, size.y - 1u);
    let texel = textureLoad(picture, vec2(index % size.x, select(row, size.y - 1u - row, given_is_flipped != 0u)), 0);
    // The twin of `fog_texel`.
    let bits = max(bitcast<vec4u>(abs(texel)) >> vec4(13u), vec4(HALF_BIAS)) - HALF_BIAS;
    return bits.xz | (bits.yw << vec2(16u));
}

// From a picture of half floats to a buffer.
@compute @workgroup_size(1)
fn pack_halves(@builtin(global_invocation_id) id: vec3u) {
    halves[id.x] = vec4(packed_texel(2u * id.x), packed_texel(2u * id.x + 1u));
}

// From what a kernel wrote to a uniform buffer, by transform feedback.
@vertex
fn feedback_vertex(@builtin(vertex_index) index: u32) -> Feedback {
    return Feedback(vec4(0.0), words[index]);
}

@fragment
fn feedback_fragment() -> @location(0) vec4f {
    return vec4(0.0);
}
