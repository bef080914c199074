// Adds what glowing objects give of the host's colour to its copy.

import package::math::ndc_from_uv;
import package::scene::packing::packed_color;
import package::scene::survey::Survey;

// An object is in the scene's picture if the two depths are within this share of each other.
const SAME_DEPTH = 0.02;
const EMISSION_THREADS = 8u;

@group(0) @binding(0) var<uniform> survey: Survey;
@group(0) @binding(1) var emitted: texture_2d<f32>;
@group(0) @binding(2) var emitted_depth: texture_2d<f32>;
@group(0) @binding(3) var linear_depth: texture_2d<f32>;
@group(0) @binding(4) var layers: texture_storage_2d_array<r32uint, write>;

@compute @workgroup_size(EMISSION_THREADS, EMISSION_THREADS)
fn copy_emission(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= survey.size) {
        return;
    }
    let uv = (vec2f(id.xy) + 0.5) / vec2f(survey.size);
    let ndc = vec4(ndc_from_uv(uv), textureLoad(emitted_depth, vec2u(uv * vec2f(textureDimensions(emitted_depth))), 0).x, 1.0);
    let seen = textureLoad(linear_depth, id.xy, 0).x;
    let is_seen = ndc.z != survey.far && abs(dot(survey.depth_row, ndc) / dot(survey.divisor_row, ndc) - seen) <= SAME_DEPTH * abs(seen);
    let radiance = textureLoad(emitted, vec2u(uv * vec2f(textureDimensions(emitted))), 0).rgb;
    textureStore(layers, id.xy, textureNumLayers(layers) - 1u, vec4(packed_color(radiance * f32(is_seen))));
}
