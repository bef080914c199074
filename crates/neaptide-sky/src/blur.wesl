// Each mip of the sky is the one before, blurred over a few of its own texels.

import package::math::GOLDEN_ANGLE;
import package::face::face_direction;

const TAPS = 16;
// With 8 texels a side, the last mip is then close to a cosine lobe.
const RADIUS_TEXELS = 4.5;

@group(0) @binding(1) var faces: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(2) var sharper: texture_cube<f32>;
@group(0) @binding(3) var clamping: sampler;

// A tap stays within one face. In the pass that wrote it, a mip can show stale memory between its faces in SwiftShader,
// and one NaN there would spread to all the ambient light.
fn sharper_at(direction: vec3f) -> vec4f {
    let size = abs(direction);
    let most = max(max(size.x, size.y), size.z);
    let is_ahead = vec3(size.x == most, size.x < most && size.y == most, max(size.x, size.y) < most);
    let limit = select(vec3(1.0 - 1.05 / f32(textureDimensions(sharper).x)), vec3(1.0), is_ahead);
    return textureSampleLevel(sharper, clamping, clamp(direction / most, -limit, limit), 0.0);
}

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
        sum += sharper_at(direction + (across * cos(angle) + up * sin(angle)) * radius);
    }
    textureStore(faces, id.xy, id.z, sum / f32(TAPS));
}
