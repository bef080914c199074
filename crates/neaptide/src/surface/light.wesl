// Sun and sky at the surface.

import package::math::{PI, UP, square, uv_from_clip};
import package::reflection::reflection::fresnel_schlick;
import package::surface::bindings::{body, comparing, environment, repeating, shadow_maps, view};
import package::surface::point::SurfacePoint;

// The angle, in radians, over which the environment's last mip is taken to be blurred. Each mip before has half.
const LAST_MIP_BLUR = 0.6;
// The sun's disc and the pixel's own width, as a mean square slope. Flat water would otherwise show a point.
const SUN_SLOPE_VARIANCE = 6e-5;
// Light through a crest: how far it goes in the water in metres, and its strength beside the water's own colour.
const CREST_PATH = 3.0;
const CREST_GLOW = 5.0;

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

// The radiance of a white matte surface just under the water. Light spreads sideways there, so a shadow is
// never complete.
fn daylight(surface: SurfacePoint, light: Light) -> vec3f {
    let cosine = saturate(dot(surface.mean_normal, view.sun_direction));
    return light.sky + mix(light.sun, view.sun_irradiance, 0.5) * cosine * (1.0 - fresnel_schlick(cosine)) / PI;
}

// Sunlight that enters the back of a crest and is scattered on toward the eye.
fn crest_glow(surface: SurfacePoint, light: Light) -> vec3f {
    let crest = saturate(0.25 + 2.0 * (surface.position.y - body.level) / (body.reach + 0.5));
    let facing = saturate(2.0 * dot(surface.mean_normal.xz, surface.to_eye.xz));
    let backlit = square(0.5 - 0.5 * dot(surface.to_eye, view.sun_direction));
    // Over so short a path every colour is scattered alike, so this light is greener than deep water.
    let tint = exp(-body.extinction * CREST_PATH) * body.deep_color.g / max(body.deep_color, vec3(1e-4 + 0.5 * body.deep_color.g));
    return light.sun / PI * tint * (CREST_GLOW * crest * crest * facing * backlit);
}

// Smith's shadowing for Gaussian slopes, in the rational form of Walter et al. 2007.
fn smith_lambda(cosine: f32, slope_variance: f32) -> f32 {
    let a = min(cosine / sqrt(slope_variance * max(1.0 - cosine * cosine, 1e-6)), 1.6);
    return max((1.0 - 1.259 * a + 0.396 * a * a) / (3.535 * a + 2.181 * a * a), 0.0);
}

// The sun in facets with Gaussian slopes (Cox and Munk 1954).
fn sun_glitter(surface: SurfacePoint, light: Light) -> vec3f {
    let halfway = normalize(view.sun_direction + surface.to_eye + vec3(0.0, 1e-6, 0.0));
    let variance = surface.slope_variance + SUN_SLOPE_VARIANCE;
    let cosine_squared = square(max(dot(surface.mean_normal, halfway), 0.1));
    let tangent_squared = dot(cross(surface.mean_normal, halfway), cross(surface.mean_normal, halfway)) / cosine_squared;
    let density = exp(-tangent_squared / variance) / (PI * variance * square(cosine_squared));
    let to_eye = max(dot(surface.mean_normal, surface.to_eye), 1e-3);
    let to_sun = max(dot(surface.mean_normal, view.sun_direction), 1e-5);
    let visible = 1.0 / (1.0 + smith_lambda(to_eye, variance) + smith_lambda(to_sun, variance));
    return light.sun * fresnel_schlick(dot(halfway, surface.to_eye)) * density * visible / (4.0 * to_eye);
}
