// One mip of the wave textures, from the one above it. Layers count from the last.

@group(0) @binding(0) var source: texture_2d_array<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var output: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn reduce(@builtin(global_invocation_id) id: vec3u) {
    let layer = textureNumLayers(output) - 1u - id.z;
    // A tap where four texels meet is their mean.
    let corner = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(output));
    textureStore(output, id.xy, layer, textureSampleLevel(source, bilinear, corner, layer, 0.0));
}
