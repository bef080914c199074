// One mip of the wave textures, from the one above it. z counts the fields, as in `fft.wesl`.

import package::fields::waves::transform::{Evolution, field_layer};

@group(0) @binding(0) var<uniform> filled: Evolution;
@group(0) @binding(1) var above: texture_2d_array<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(0) @binding(3) var below: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn reduce(@builtin(global_invocation_id) id: vec3u) {
    let layer = field_layer(filled, id.z);
    // A tap where four texels meet is their mean.
    let corner = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(below));
    textureStore(below, id.xy, layer, textureSampleLevel(above, bilinear, corner, layer, 0.0));
}
