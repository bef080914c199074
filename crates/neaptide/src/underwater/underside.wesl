// The surface from below: the sky in Snell's window, and the depths mirrored all round it.

import package::math::{square, uv_from_clip};
import package::reflection::reflection::{METHOD_SKY, Reflection, lobe_share};
import package::reflection::ssr::{SsrHit, edge_fade, march};
import package::refraction::sky_mask::is_sky;
import package::surface::bindings::{body, scene_depth, view};
import package::surface::light::{Light, sky_radiance};
import package::surface::point::SurfacePoint;
import package::surface::screen::host_radiance;
import package::underwater::caustics::daylight_left;
import package::underwater::medium::{BOTTOMLESS, WATER_OVER_AIR, through_water};

// Of the critical angle.
const CRITICAL_COSINE = 0.6612;
// The host's sky may be this many times brighter than the environment. The sun's disc is, but it is glitter here.
const BACKDROP_LIMIT = 3.0;

// Fresnel's equations, for unpolarised light that comes from the water.
fn fresnel_from_below(cosine: f32) -> f32 {
    let outside = sqrt(max(1.0 - square(WATER_OVER_AIR) * (1.0 - square(cosine)), 0.0));
    let across = (WATER_OVER_AIR * cosine - outside) / (WATER_OVER_AIR * cosine + outside);
    let along = (cosine - WATER_OVER_AIR * outside) / (cosine + WATER_OVER_AIR * outside);
    return 0.5 * (square(across) + square(along));
}

// The window's edge is sharp, so the facets that a pixel cannot resolve decide how soft it looks.
fn rough_fresnel_from_below(surface: SurfacePoint) -> f32 {
    let cosine = dot(surface.normal, surface.to_eye);
    let spread = sqrt(surface.slope_variance * saturate(1.0 - square(cosine))) + 1e-4;
    let inside = fresnel_from_below(clamp(cosine, CRITICAL_COSINE + 0.5 * spread, 1.0));
    return mix(1.0, inside, smoothstep(-1.6, 1.6, (cosine - CRITICAL_COSINE) / spread));
}

fn mirrored_depths(surface: SurfacePoint) -> Reflection {
    var direction = reflect(-surface.to_eye, surface.normal);
    direction.y = -abs(direction.y) - 1e-4;
    let open = through_water(surface.position, direction, BOTTOMLESS, vec3(0.0), 1.0);
    if body.method == METHOD_SKY {
        return Reflection(open, SsrHit());
    }
    let hit = march(surface, direction);
    let lit = host_radiance(vec2u(hit.pixel)) * daylight_left(-direction.y * hit.distance);
    let seen = through_water(surface.position, direction, hit.distance + 1e-3, lit, 1.0);
    return Reflection(mix(open, seen, hit.weight * lobe_share(surface, hit)), hit);
}

// The host's picture of the sky in a direction where it has one, since glass leaves no depth for a ray to hit.
fn backdrop(surface: SurfacePoint, light: Light, direction: vec3f) -> vec3f {
    let sky = sky_radiance(direction, 0.5 * sqrt(surface.slope_variance));
    let clip = view.clip_from_world * vec4(direction, 0.0);
    let pixel = uv_from_clip(clip) * view.size;
    if clip.w <= 0.0 || any(abs(clip.xy) >= clip.ww) || !is_sky(textureLoad(scene_depth, vec2u(pixel), 0).x) {
        return sky;
    }
    let drawn = min(host_radiance(vec2u(pixel)), BACKDROP_LIMIT * max(sky, light.sky));
    return mix(sky, drawn, edge_fade(surface.pixel, pixel));
}

// Radiance grows with the square of the index as light enters the water.
fn snells_window(surface: SurfacePoint, light: Light) -> vec3f {
    let cosine = dot(surface.normal, surface.to_eye);
    let along = (surface.normal * cosine - surface.to_eye) * WATER_OVER_AIR;
    var direction = normalize(along - surface.normal * sqrt(max(1.0 - dot(along, along), 0.01)));
    direction.y = abs(direction.y);
    let hit = march(surface, direction);
    let seen = mix(backdrop(surface, light, direction), host_radiance(vec2u(hit.pixel)), hit.weight);
    return seen * square(WATER_OVER_AIR);
}
