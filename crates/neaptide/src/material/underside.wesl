// The surface from below: the sky in Snell's window, and the depths mirrored all round it.

import package::gpu::body::body;
import package::gpu::features::{MIRROR, SSR, has};
import package::gpu::view::view;
import package::material::fresnel::{WATER_OVER_AIR, fresnel_from_below};
import package::material::light::{Light, sky_radiance};
import package::material::medium::{BOTTOMLESS, own_medium, through_water, water_glow};
import package::material::reflection::{Reflection, lobe_share};
import package::material::relighting::relit;
import package::material::ssr::{MAX_RAY_M, SsrHit, edge_fade, march};
import package::math::square;
import package::scene::packing::is_sky;
import package::scene::screen::{depth_at, drawn_at, has_objects, host_radiance};
import package::shape::point::SurfacePoint;

// Of the critical angle.
const CRITICAL_COSINE = 0.6612;
// The host's sky may be this many times brighter than the environment. The sun's disc is, but it is glitter here.
const BACKDROP_LIMIT = 3.0;
// The window is so much the brighter that it outweighs the depths until this share of the light is reflected.
const WINDOW_OUTWEIGHS = 0.85;
// A ray is followed until this optical depth lies between its end and the eye.
const FARTHEST_SEEN = 4.0;
// A ray that goes down can take longer steps, as it cannot step over the bed.
const BED_STRIDE = 4.0;

// The two ways in which a line of sight goes on, and what the one that brings more light hits.
struct Onward {
    reflected: vec3f,
    refracted: vec3f,
    is_through: bool,
    hit: SsrHit,
}

// The window's edge is sharp, so the facets that a pixel cannot resolve decide how soft it looks.
fn rough_fresnel_from_below(surface: SurfacePoint) -> f32 {
    let cosine = dot(surface.normal, surface.to_eye);
    let spread = sqrt(surface.slope_variance * saturate(1.0 - square(cosine))) + 1e-4;
    let inside = fresnel_from_below(clamp(cosine, CRITICAL_COSINE + 0.5 * spread, 1.0));
    return mix(1.0, inside, smoothstep(-1.6, 1.6, (cosine - CRITICAL_COSINE) / spread));
}

fn onward(surface: SurfacePoint, fresnel: f32) -> Onward {
    var rays = Onward(reflect(-surface.to_eye, surface.normal), vec3(0.0), fresnel < WINDOW_OUTWEIGHS, SsrHit());
    rays.reflected.y = -abs(rays.reflected.y) - 1e-4;
    let along = (surface.normal * dot(surface.normal, surface.to_eye) - surface.to_eye) * WATER_OVER_AIR;
    rays.refracted = normalize(along - surface.normal * sqrt(max(1.0 - dot(along, along), 0.01)));
    rays.refracted.y = abs(rays.refracted.y);
    let clearest = min(min(body.extinction.r, body.extinction.g), body.extinction.b);
    let in_sight = min(FARTHEST_SEEN / (clearest + 1e-6) - surface.view_depth, MAX_RAY_M);
    if has_objects() && in_sight > 0.0 && (rays.is_through || has(SSR | MIRROR)) {
        let direction = select(rays.reflected, rays.refracted, rays.is_through);
        rays.hit = march(surface, direction, select(in_sight, MAX_RAY_M, rays.is_through), select(BED_STRIDE, 1.0, rays.is_through));
    }
    return rays;
}

fn mirrored_depths(surface: SurfacePoint, rays: Onward) -> Reflection {
    let glow = water_glow(own_medium(), rays.reflected, 1.0);
    let depth = surface.level - surface.position.y;
    let open = through_water(own_medium(), vec3(0.0), glow, depth, rays.reflected.y, BOTTOMLESS);
    if rays.is_through || rays.hit.weight == 0.0 {
        return Reflection(open, SsrHit());
    }
    let lit = host_radiance(rays.hit.pixel) * relit(drawn_at(rays.hit.pixel), -rays.reflected.y * rays.hit.distance, 1.0);
    let seen = through_water(own_medium(), lit, glow, depth, rays.reflected.y, rays.hit.distance + 1e-3);
    return Reflection(mix(open, seen, rays.hit.weight * lobe_share(surface, rays.hit, 1.0)), rays.hit);
}

// The host's picture of the sky in a direction where it has one, since glass leaves no depth for a ray to hit.
fn backdrop(surface: SurfacePoint, light: Light, direction: vec3f) -> vec3f {
    let sky = sky_radiance(direction, 0.5 * sqrt(surface.slope_variance));
    let toward = view.screen_from_world * vec4(direction, 0.0);
    let pixel = toward.xy / toward.w;
    if toward.w <= 0.0 || any(pixel <= vec2(0.0)) || any(pixel >= view.size) || !is_sky(depth_at(pixel)) {
        return sky;
    }
    let drawn = min(host_radiance(pixel), BACKDROP_LIMIT * max(sky, light.ambient));
    return mix(sky, drawn, edge_fade(pixel - surface.pixel, select(pixel, view.size - pixel, pixel > surface.pixel)));
}

// Radiance grows with the square of the index as light enters the water.
fn snells_window(surface: SurfacePoint, light: Light, rays: Onward) -> vec3f {
    var seen = backdrop(surface, light, rays.refracted);
    if rays.is_through && rays.hit.weight > 0.0 {
        seen = mix(seen, host_radiance(rays.hit.pixel), rays.hit.weight);
    }
    return seen * square(WATER_OVER_AIR);
}
