// Sun and sky at the surface.

import package::math::{PI, UP, uv_from_clip};
import package::reflection::reflection::fresnel_schlick;
import package::surface::bindings::{comparing, environment, repeating, shadow_maps, view};
import package::surface::point::SurfacePoint;

// The angle, in radians, over which the environment's last mip is taken to be blurred. Each mip before has half.
const LAST_MIP_BLUR = 0.6;

struct Light {
    // Irradiance, after shadows.
    sun: vec3f,
    // The mean radiance of the sky.
    sky: vec3f,
}

fn sky_radiance(direction: vec3f, blur: f32) -> vec3f {
    let mip = f32(textureNumLevels(environment) - 1u) + log2(max(blur, 1e-6) / LAST_MIP_BLUR);
    return textureSampleLevel(environment, repeating, direction, max(mip, 0.0)).rgb * view.environment_scale;
}

fn sun_visibility(position: vec3f) -> f32 {
    for (var cascade = 0u; cascade < view.cascades; cascade++) {
        let clip = view.shadow_clip_from_world[cascade] * vec4(position, 1.0);
        if all(abs(clip.xy) < vec2(0.98 * clip.w)) {
            return textureSampleCompareLevel(shadow_maps, comparing, uv_from_clip(clip), cascade, saturate(clip.z / clip.w));
        }
    }
    return 1.0;
}

fn incoming_light(surface: SurfacePoint) -> Light {
    return Light(view.sun_irradiance * sun_visibility(surface.position), sky_radiance(UP, LAST_MIP_BLUR));
}

// The radiance that the sun alone gives a white matte surface just under water that faces this way.
fn entering_sunlight(normal: vec3f) -> vec3f {
    let cosine = saturate(dot(normal, view.sun_direction));
    return view.sun_irradiance * cosine * (1.0 - fresnel_schlick(cosine)) / PI;
}
