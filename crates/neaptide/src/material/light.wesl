// Sun and sky at the surface.

import package::fields::noise::smooth_noise;
import package::gpu::body::body;
import package::gpu::features::{CLOUDS, SHADOWS, has};
import package::gpu::view::{comparing, environment, repeating, shadow_maps, view};
import package::math::{UP, uv_from_clip};

// The angle, in radians, over which the environment's last mip is taken to be blurred. Each mip before has half.
const LAST_MIP_BLUR = 0.6;
// Drops cool in the air, and keep this share of a body's own light.
const SPRAY_EMISSION = 0.6;
// Clouds' shadows are about so many metres wide, take this share of the sun, and begin between these distances.
const CLOUD_M = 512.0;
const CLOUD_DIMMING = 0.9;
const SUNLIT_M = vec2(150.0, 600.0);

struct Light {
    // Irradiance, after shadows.
    sun: vec3f,
    // The radiance that the sky and lamps give a white matte surface.
    ambient: vec3f,
    // As in `fog.wesl`.
    haze: vec4f,
}

// A line in the clip space of the finest shadow map that holds it.
struct ShadowRay {
    // The count of the maps, if there is none.
    map: u32,
    start: vec4f,
    change: vec4f,
}

fn sky_radiance(direction: vec3f, blur: f32) -> vec3f {
    let mip = f32(textureNumLevels(environment) - 1u) + log2(max(blur, 1e-6) / LAST_MIP_BLUR);
    return textureSampleLevel(environment, repeating, direction, max(mip, 0.0)).rgb * view.environment_scale;
}

// The scene's summary has it too.
fn mean_sky() -> vec3f {
    return sky_radiance(UP, LAST_MIP_BLUR);
}

// The radiance of spray in a light that would give a white matte surface this one.
fn white_water(lit: vec3f) -> vec3f {
    return body.foam_color * lit + SPRAY_EMISSION * body.emission;
}

// The share of the sun that clouds let through to a point.
fn unclouded(position: vec3f) -> f32 {
    let reach = view.cloud_shade * smoothstep(SUNLIT_M.x, SUNLIT_M.y, length(position.xz));
    if !has(CLOUDS) || reach == 0.0 {
        return 1.0;
    }
    let place = (position.xz + view.cloud_origin) / CLOUD_M;
    let edges = smooth_noise(2.0 * place);
    let thickness = 0.7 * smooth_noise(0.5 * place + 0.3 * edges.zw).x + 0.3 * edges.x;
    return 1.0 - CLOUD_DIMMING * smoothstep(-0.06, 0.06, 0.15 + 0.7 * reach - thickness) * saturate(10.0 * reach);
}

fn is_in_map(clip: vec4f) -> bool {
    return all(abs(clip.xy) < vec2(0.98 * clip.w));
}

fn shadow_ray(start: vec3f, change: vec3f) -> ShadowRay {
    var ray = ShadowRay();
    if has(SHADOWS) {
        let end = view.shadow_count;
        for (var map = 0u; map < end; map++) {
            let clip_from_world = view.shadow_clip_from_world[map];
            ray.start = clip_from_world * vec4(start, 1.0);
            ray.change = clip_from_world * vec4(change, 0.0);
            if is_in_map(ray.start) && (is_in_map(ray.start + ray.change) || map + 1u == end) {
                break;
            }
            ray.map++;
        }
    }
    return ray;
}

// How much of the sun a point sees, a share `t` of the way along.
fn sun_along(ray: ShadowRay, t: f32) -> f32 {
    let clip = ray.start + ray.change * t;
    if !has(SHADOWS) || ray.map >= view.shadow_count || !is_in_map(clip) {
        return 1.0;
    }
    let tile = view.shadow_tiles[ray.map];
    return textureSampleCompareLevel(shadow_maps, comparing, tile.xy + tile.zw * uv_from_clip(clip), ray.map * view.shadow_layer_step, saturate(clip.z / clip.w));
}

fn sun_visibility(position: vec3f) -> f32 {
    return sun_along(shadow_ray(position, vec3(0.0)), 0.0);
}
