// The sharpest mip of the sky's cube map, from an equirectangular picture whose middle is north.

import package::math::{MAX_RADIANCE, PI, TAU};
import package::atmosphere::atmosphere;
import package::face::face_direction;

const MAX_TAPS = 8u;

@group(0) @binding(1) var faces: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(2) var picture: texture_2d<f32>;
@group(0) @binding(3) var wrapping: sampler;

@compute @workgroup_size(8, 8)
fn bake_panorama(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(faces);
    // Along each side of a texel. Four faces go round the horizon.
    let taps = clamp(textureDimensions(picture).x / (4u * size.x), 1u, MAX_TAPS);
    var sum = vec3(0.0);
    for (var tap = 0u; tap < taps * taps; tap++) {
        let direction = face_direction(vec3(id.xy * taps + vec2(tap % taps, tap / taps), id.z), size * taps);
        let bearing = atan2(direction.x, -direction.z) - atmosphere.rotation;
        let uv = vec2(0.5 + bearing / TAU, atan2(length(direction.xz), direction.y) / PI);
        sum += textureSampleLevel(picture, wrapping, uv, 0.0).rgb;
    }
    textureStore(faces, id.xy, id.z, vec4(min(sum * atmosphere.radiance / f32(taps * taps), vec3(MAX_RADIANCE)), 1.0));
}
