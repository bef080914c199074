// Each mip of the sky is the one before, blurred over a few of its own texels.

import package::math::GOLDEN_ANGLE;
import package::face::face_direction;

const TAPS = 16;
// With 8 texels a side, the last mip is then close to a cosine lobe.
const RADIUS_TEXELS = 4.5;

@group(0) @binding(1) var faces: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(2) var sharper: texture_2d_array<f32>;
@group(0) @binding(3) var clamping: sampler;

// Faces are read one by one. Read as a cube within the pass that wrote it, a mip can show stale memory at its edges
// in SwiftShader, and one NaN there would spread to all the ambient light.
fn sharper_at(direction: vec3f) -> vec4f {
    let size = abs(direction);
    let side = sign(direction);
    var place = vec3(side.z * direction.x, -direction.y, size.z);
    var face = 4u + u32(side.z < 0.0);
    if size.x >= max(size.y, size.z) {
        place = vec3(-side.x * direction.z, -direction.y, size.x);
        face = u32(side.x < 0.0);
    } else if size.y >= size.z {
        place = vec3(direction.x, side.y * direction.z, size.y);
        face = 2u + u32(side.y < 0.0);
    }
    return textureSampleLevel(sharper, clamping, 0.5 + 0.5 * place.xy / place.z, face, 0.0);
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
