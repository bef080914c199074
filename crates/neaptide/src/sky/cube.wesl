// The sharpest mip of the sky's cube map.

import package::math::{PI, UP};
import package::sky::atmosphere::atmosphere;
import package::sky::clouds::over_clouds;
import package::sky::face::face_direction;

// What sea and land send back up, as a share of the light from above.
const GROUND_COLOR = vec3(0.07, 0.09, 0.1);

@group(0) @binding(1) var faces: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(2) var sky_view: texture_2d<f32>;
@group(0) @binding(3) var clamping: sampler;

// Below the horizon it repeats the horizon.
fn clear_sky(direction: vec3f) -> vec3f {
    let sun = atmosphere.sun_direction.xz;
    let bearing = atan2(abs(direction.x * sun.y - direction.z * sun.x) + 1e-9, dot(direction.xz, sun) + 1e-9);
    let uv = sqrt(saturate(vec2(bearing / PI, asin(saturate(direction.y)) / (0.5 * PI))));
    return textureSampleLevel(sky_view, clamping, uv, 0.0).rgb;
}

@compute @workgroup_size(8, 8)
fn bake_cube(@builtin(global_invocation_id) id: vec3u) {
    let direction = face_direction(id, textureDimensions(faces));
    let zenith = clear_sky(UP);
    var color = vec4(clear_sky(direction), 1.0);
    if atmosphere.is_uniform != 0u {
        color = vec4(atmosphere.uniform_radiance, 1.0);
    } else if direction.y < 0.0 {
        let daylight = 2.0 * zenith + atmosphere.cloud_sunlight * saturate(atmosphere.sun_direction.y) / PI;
        color = vec4(mix(color.rgb, GROUND_COLOR * daylight, smoothstep(0.03, 0.4, -direction.y)), 0.0);
    } else if atmosphere.cloud_cover > 0.0 {
        color = over_clouds(color.rgb, zenith, direction);
    }
    textureStore(faces, id.xy, id.z, color);
}
