// The light that the water itself sends up through the surface.

import package::gpu::body::body;
import package::gpu::features::{DETAIL, has};
import package::gpu::view::view;
import package::material::fresnel::fresnel_schlick;
import package::material::light::{Light, ShadowRay, shadow_ray, sun_along};
import package::math::{PI, dither, square};
import package::shape::point::SurfacePoint;

// Shadows are followed this far into the water at most, in metres.
const SHADOW_PATH = 6.0;
// Light spreads sideways under water, so a shadow keeps this share of the sun.
const SHADOW_FLOOR = 0.3;
// Light through a crest: how far it goes in the water in metres, and the share that is scattered toward the eye.
const CREST_PATH = 5.0;
const CREST_ALBEDO = 0.16;
// Lower waves than this, in metres, let no glow through that could be seen.
const LEAST_CREST_M = 0.03;
// The cloud of bubbles under foam: its reflectance, and daylight's path to it and back in metres.
const BUBBLE_ALBEDO = 0.3;
const BUBBLE_PATH = 3.5;

// The part of the line of sight under the surface from which light comes back. `path` is how far it is to the bed.
fn lit_line(surface: SurfacePoint, refracted: vec3f, path: f32) -> ShadowRay {
    return shadow_ray(surface.position, refracted * min(min(0.8 * path, SHADOW_PATH), 1.5 / (body.extinction.g + 1e-3)));
}

// The radiance of a white matte surface in the water that the eye looks through. `lit` is the sun's share at the surface,
// which stands for the first third of the line.
fn daylight(surface: SurfacePoint, light: Light, line: ShadowRay, lit: f32) -> vec3f {
    var share = lit;
    if has(DETAIL) {
        let thirds = (dither(surface.pixel) + vec2(1.0, 2.0)) / 3.0;
        share = (lit + sun_along(line, square(thirds.x)) + sun_along(line, square(thirds.y))) / 3.0;
    }
    let cosine = saturate(dot(surface.mean_normal, view.sun_direction));
    return light.ambient + view.sun_irradiance * (cosine * (1.0 - fresnel_schlick(cosine)) * mix(SHADOW_FLOOR, 1.0, share) / PI);
}

// Light that enters the back of a crest and is scattered on toward the eye. It has not been far, so it is greener
// than deep water.
fn crest_glow(surface: SurfacePoint, light: Light) -> vec3f {
    if !has(DETAIL) || body.height < LEAST_CREST_M {
        return vec3(0.0);
    }
    let rise = (surface.position.y - surface.level) / (body.height + 0.3);
    let thin = saturate(0.25 + 0.9 * rise + 0.12 * surface.compression);
    let facing = saturate(0.15 + 2.5 * dot(surface.mean_normal.xz, surface.to_eye.xz)) * (1.0 - square(surface.to_eye.y));
    let backlit = square(square(0.5 - 0.5 * dot(surface.to_eye, view.sun_direction)));
    let scattered = saturate(6.0 * (body.extinction.g - body.downwelling.g)) * saturate(body.height);
    let tint = exp(-body.downwelling * CREST_PATH * (1.5 - thin)) * vec3(0.35, 0.9, 1.0);
    // A low sun has no blue left, and alone it would turn the crest the green of grass.
    let sun = mix(light.sun, light.sun.ggg, 0.6);
    return (sun / PI * 1.5 * backlit + 0.6 * light.ambient) * tint * (CREST_ALBEDO * scattered * thin * thin * facing);
}

// Bubbles send daylight back before the water has taken much of it.
fn bubble_cloud(daylight: vec3f) -> vec3f {
    return BUBBLE_ALBEDO * exp(-body.downwelling * BUBBLE_PATH) * daylight;
}
