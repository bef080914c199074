// Each mip of the sky is the one before, blurred over a few of its own texels.

import package::sky::face::face_direction;

const TAPS = 16;
const GOLDEN_ANGLE = 2.39996323;
// With 8 texels a side, the last mip is then close to a cosine lobe.
const RADIUS_TEXELS = 4.5;

@group(0) @binding(1) var faces: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(2) var sharper: texture_cube<f32>;
@group(0) @binding(3) var clamping: sampler;

@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(faces);
    let direction = face_direction(id, size);
    // No texel's middle lies exactly on the vertical.
    let across = normalize(vec3(direction.z, 0.0, -direction.x));
    let up = cross(direction, across);
    var sum = vec4(0.0);
    for (var tap = 0; tap < TAPS; tap++) {
        let radius = sqrt((f32(tap) + 0.5) / f32(TAPS)) * RADIUS_TEXELS * 2.0 / f32(size.x);
        let angle = GOLDEN_ANGLE * f32(tap);
        sum += textureSampleLevel(sharper, clamping, direction + (across * cos(angle) + up * sin(angle)) * radius, 0.0);
    }
    textureStore(faces, id.xy, id.z, sum / f32(TAPS));
}
