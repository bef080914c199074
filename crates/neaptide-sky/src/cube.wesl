// The sharpest mip of the sky's cube map.

import package::math::{PI, UP};
import package::atmosphere::atmosphere;
import package::clouds::{over_clouds, overcast_radiance};
import package::face::face_direction;

// What sea and land send back up, as a share of the light from above.
const GROUND_COLOR = vec3(0.07, 0.09, 0.1);
// The sine of an elevation.
const SLICED_UNDER = 0.14;

@group(0) @binding(1) var faces: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(2) var sky_view: texture_2d_array<f32>;
@group(0) @binding(3) var clamping: sampler;

fn scattered_from(light: vec2f, layer: i32, direction: vec3f) -> vec3f {
    let bearing = atan2(abs(direction.x * light.y - direction.z * light.x) + 1e-9, dot(direction.xz, light) + 1e-9);
    let uv = sqrt(saturate(vec2(bearing / PI, asin(saturate(direction.y)) / (0.5 * PI))));
    return textureSampleLevel(sky_view, clamping, uv, layer, 0.0).rgb;
}

// Below the horizon it repeats the horizon.
fn clear_sky(direction: vec3f) -> vec3f {
    return scattered_from(atmosphere.sun_direction.xz, 0, direction) + scattered_from(atmosphere.moon_direction.xz, 1, direction);
}

// The sky without the shapes of clouds: under an overcast the air is lit by that, and turns grey.
fn open_sky(direction: vec3f, zenith: vec3f) -> vec4f {
    let overcast = overcast_radiance(zenith);
    let haze = mix(clear_sky(direction), 1.5 * overcast, atmosphere.gloom);
    if direction.y >= 0.0 {
        return vec4(haze, 1.0);
    }
    let daylight = mix(2.0 * zenith + atmosphere.daylight / PI, overcast, atmosphere.gloom);
    return vec4(mix(haze, GROUND_COLOR * daylight, smoothstep(0.03, 0.4, -direction.y)), 0.0);
}

@compute @workgroup_size(8, 8)
fn bake_cube(@builtin(global_invocation_id) id: vec3u) {
    let color = open_sky(face_direction(id, textureDimensions(faces)), clear_sky(UP));
    textureStore(faces, id.xy, id.z, select(color, vec4(atmosphere.radiance, 1.0), atmosphere.is_uniform != 0u));
}

// A dispatch that is smaller than the faces fills one texel of each block.
@compute @workgroup_size(8, 8)
fn bake_cloudy_cube(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let block = textureDimensions(faces) / (8u * groups.xy);
    let id = vec3(thread.xy * block + atmosphere.phase % block, thread.z);
    let direction = face_direction(id, textureDimensions(faces));
    let zenith = clear_sky(UP);
    var color = open_sky(direction, zenith);
    if direction.y >= 0.0 {
        let skylight = 0.8 * zenith + 0.35 * clear_sky(normalize(vec3(direction.x, 0.3, direction.z)));
        // Near the horizon, clouds are thinner than a texel is tall, and one ray would cut them into slices.
        let rays = select(1.0, 3.0, direction.y < SLICED_UNDER);
        var sum = vec4(0.0);
        for (var ray = 0.5; ray < rays; ray += 1.0) {
            let offset = (fract(ray / rays * vec2(1.0, 2.0) + vec2(0.0, 0.5)) - 0.5) * 2.6 / f32(textureDimensions(faces).x);
            sum += over_clouds(color.rgb, zenith, skylight, normalize(vec3(direction.x - offset.y * direction.z, abs(direction.y + offset.x), direction.z + offset.y * direction.x)));
        }
        color = sum / rays;
    }
    textureStore(faces, id.xy, id.z, color);
}
