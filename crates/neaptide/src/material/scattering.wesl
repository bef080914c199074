// The light that the water itself sends up through the surface.

import package::gpu::body::body;
import package::gpu::features::{DETAIL, RELIEF, has};
import package::gpu::view::view;
import package::material::fresnel::fresnel_schlick;
import package::material::light::{Light, ShadowRay, shadow_ray, sun_along};
import package::math::{PI, dither, square};
import package::shape::point::SurfacePoint;
import package::shape::relief::deviations_at;

// Shadows are followed this far into the water at most, in metres.
const SHADOW_PATH = 6.0;
// Light spreads sideways under water, so a shadow keeps this share of the sun.
const SHADOW_FLOOR = 0.3;
// A crest under the eye is looked down into, and keeps this share of the light that comes through it.
const NEAR_GLOW = 0.2;
// The stops by which a contrast of 1 brightens the water for each standard deviation of its height.
const RELIEF_STOPS = vec3(0.3, 0.62, 0.36);
// The cloud of bubbles under foam: its reflectance, and daylight's path to it and back in metres.
const BUBBLE_ALBEDO = 0.3;
const BUBBLE_PATH = 3.5;

// The part of the line of sight under the surface from which light comes back. `path` is how far it is to the bed.
fn lit_line(surface: SurfacePoint, refracted: vec3f, path: f32) -> ShadowRay {
    return shadow_ray(surface.position, refracted * min(min(0.8 * path, SHADOW_PATH), 1.5 / (body.extinction.g + 1e-3)));
}

// The radiance of a white matte surface in the water that the eye looks through. `lit` is the sun's share at the surface,
// which stands for the first third of the line, and `open` is what clouds and waves leave of it.
fn daylight(surface: SurfacePoint, light: Light, line: ShadowRay, lit: f32, open: f32) -> vec3f {
    var share = lit;
    if has(DETAIL) {
        let thirds = (dither(surface.pixel) + vec2(1.0, 2.0)) / 3.0;
        share = (lit + sun_along(line, square(thirds.x)) + sun_along(line, square(thirds.y))) / 3.0;
    }
    let cosine = saturate(dot(surface.mean_normal, view.sun_direction));
    return light.ambient + view.sun_irradiance * (cosine * (1.0 - fresnel_schlick(cosine)) * mix(SHADOW_FLOOR, 1.0, share * open) / PI);
}

// Light that enters the back of a crest and is scattered on toward the eye. It has not been far, so it is greener
// than deep water.
fn crest_glow(surface: SurfacePoint, light: Light) -> vec3f {
    if !has(RELIEF) || (!has(DETAIL) && surface.translucence == 0.0) {
        return vec3(0.0);
    }
    let leaning = dot(surface.mean_normal.xz, surface.to_eye.xz);
    let facing = mix(clamp(0.12 + 2.4 * leaning, 0.0, 1.6) * (1.0 - square(surface.to_eye.y)), max(saturate(0.2 + 4.0 * leaning) * (0.6 + 0.6 * abs(leaning)), 0.9 * surface.enclosed), surface.translucence);
    let backlit = square(0.5 - 0.5 * dot(surface.to_eye, view.sun_direction));
    // It is the back that the sun must reach.
    let sunlit = saturate(light.sun.g / (view.sun_irradiance.g + 1e-9) + surface.shadow);
    let nearness = mix(NEAR_GLOW, 1.0, max(saturate(surface.view_depth * body.masses.nearness_per_m), surface.translucence));
    let through = body.masses.crest_sun * (sunlit / PI * (1.5 * square(backlit) + 0.3 * surface.translucence)) + (0.3 + 0.5 * surface.translucence) * light.ambient;
    return through * body.masses.crest_color * exp(-body.masses.crest_loss * surface.thickness) * (facing * nearness);
}

// A trough sees less of the sky than a crest, and holds fewer bubbles. A look's relief makes more of that.
fn relief_tint(surface: SurfacePoint) -> vec3f {
    if !has(RELIEF) {
        return body.masses.lift;
    }
    let rise = deviations_at(surface.position.y - surface.level) + 0.3 * surface.compression;
    return body.masses.lift * exp2(body.masses.contrast * clamp(rise, -2.0, 2.0) * RELIEF_STOPS);
}

// Bubbles send daylight back before the water has taken much of it.
fn bubble_cloud(daylight: vec3f) -> vec3f {
    return BUBBLE_ALBEDO * body.foam_color * exp(-body.downwelling * BUBBLE_PATH) * daylight;
}
