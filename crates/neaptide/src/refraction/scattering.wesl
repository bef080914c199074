// The light that the water itself sends up through the surface.

import package::math::{PI, dither, square};
import package::surface::bindings::{body, still_level, view};
import package::surface::light::{Light, entering_sunlight, sun_visibility};
import package::surface::point::SurfacePoint;
import package::underwater::medium::AIR_OVER_WATER;

const SHADOW_TAPS = 4.0;
// Shadows are followed this far into the water at most, in metres.
const SHADOW_PATH = 6.0;
// Light spreads sideways under water, so a shadow keeps this share of the sun.
const SHADOW_FLOOR = 0.3;
// Light through a crest: how far it goes in the water in metres, and the share that is scattered toward the eye.
const CREST_PATH = 5.0;
const CREST_ALBEDO = 0.16;
// The cloud of bubbles under foam: its reflectance, and daylight's path to it and back in metres.
const BUBBLE_ALBEDO = 0.3;
const BUBBLE_PATH = 3.5;

// How much of the line of sight under the surface is in the sun.
fn sunlit_share(surface: SurfacePoint, path: f32) -> f32 {
    let ray = refract(-surface.to_eye, surface.normal, AIR_OVER_WATER) * min(min(0.8 * path, SHADOW_PATH), 1.5 / (body.extinction.g + 1e-3));
    var lit = 0.0;
    for (var tap = dither(surface.pixel); tap < SHADOW_TAPS; tap += 1.0) {
        lit += sun_visibility(surface.position + ray * square(tap / SHADOW_TAPS));
    }
    return mix(SHADOW_FLOOR, 1.0, lit / SHADOW_TAPS);
}

// The radiance of a white matte surface in the water that the eye looks through.
fn daylight(surface: SurfacePoint, light: Light, path: f32) -> vec3f {
    return light.sky + entering_sunlight(surface.mean_normal) * sunlit_share(surface, path);
}

// Light that enters the back of a crest and is scattered on toward the eye. It has not been far, so it is greener
// than deep water.
fn crest_glow(surface: SurfacePoint, light: Light) -> vec3f {
    let rise = (surface.position.y - still_level()) / (body.height + 0.3);
    let thin = saturate(0.25 + 0.9 * rise + 0.12 * surface.compression);
    let facing = saturate(0.15 + 2.5 * dot(surface.mean_normal.xz, surface.to_eye.xz)) * (1.0 - square(surface.to_eye.y));
    let backlit = square(square(0.5 - 0.5 * dot(surface.to_eye, view.sun_direction)));
    let scattered = saturate(6.0 * (body.extinction.g - body.downwelling.g)) * saturate(body.height);
    let tint = exp(-body.downwelling * CREST_PATH * (1.5 - thin)) * vec3(0.35, 0.9, 1.0);
    // A low sun has no blue left, and alone it would turn the crest the green of grass.
    let sun = mix(light.sun, light.sun.ggg, 0.6);
    return (sun / PI * 1.5 * backlit + 0.6 * light.sky) * tint * (CREST_ALBEDO * scattered * thin * thin * facing);
}

// Bubbles send daylight back before the water has taken much of it.
fn bubble_cloud(daylight: vec3f) -> vec3f {
    return BUBBLE_ALBEDO * exp(-body.downwelling * BUBBLE_PATH) * daylight;
}
