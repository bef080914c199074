// The one layer under all three ways of reflecting: what lies behind the surface, seen through the water.

import package::gpu::body::body;
import package::gpu::features::{DETAIL, has};
import package::gpu::view::view;
import package::material::caustics::{Overhead, caustics};
import package::material::fog::unfogged;
import package::material::fresnel::{AIR_OVER_WATER, refracted_cosine};
import package::material::light::Light;
import package::material::medium::BOTTOMLESS;
import package::material::relighting::{daylight_left, most_kept, relit};
import package::material::scattering::{bubble_cloud, crest_glow, relief_tint};
import package::math::{UP, dither};
import package::scene::packing::{SKY_DEPTH, is_sky};
import package::scene::screen::{Drawn, drawn_at, has_objects, host_radiance, nearest_pixel, pixel_width, within_view};
import package::shape::point::SurfacePoint;

// Screen-space offsets cannot show what is hidden, so they grow only over this much path, in metres.
const DISTORTION_PATH = 2.5;
// The least ratio of refracted to straight path. Without it, a wave seen edge-on would be clear as air.
const MIN_PATH_RATIO = 0.2;
// The angle, in radians, by which one scattering turns light that still helps to form an image.
const SCATTER_BLUR = 0.012;
// The widest blur, as a share of the picture's height.
const MAX_BLUR = 0.006;
// What shows less than this through the water is not worth lighting.
const FAINTEST: f32 = 2e-3;

struct Refraction {
    radiance: vec3f,
    // Metres from the surface down to what is seen.
    depth: f32,
    // Metres along the undistorted line of sight; it goes to zero at the waterline.
    thickness: f32,
    caustics: f32,
}

fn look_behind(pixel: vec2f) -> Drawn {
    if !has_objects() {
        return Drawn(pixel, SKY_DEPTH, vec3(0.0));
    }
    return drawn_at(pixel);
}

fn is_submerged(surface: SurfacePoint, seen: Drawn) -> bool {
    return seen.view_depth > surface.view_depth && seen.position.y < min(surface.position.y, surface.level);
}

// In metres.
fn depth_of(surface: SurfacePoint, seen: Drawn) -> f32 {
    return select(max(surface.position.y - seen.position.y, 0.0), BOTTOMLESS, is_sky(seen.view_depth));
}

// The ray bends down at the surface, and reaches a bed sooner than the straight line does. What lies above the still
// level was seen through a crest, along the straight line.
fn path_to(surface: SurfacePoint, seen: Drawn) -> f32 {
    let straight = distance(seen.position, surface.position);
    let bent = max(depth_of(surface, seen) / refracted_cosine(surface.to_eye.y), straight * MIN_PATH_RATIO);
    let through_crest = saturate((seen.position.y - surface.level) / (0.1 * body.bound + 1e-3));
    return select(mix(bent, straight, through_crest), BOTTOMLESS, is_sky(seen.view_depth));
}

// What the waves bring into view. Flat water moves nothing, so nothing hidden is ever needed.
fn distorted(surface: SurfacePoint, refracted: vec3f, direct: Drawn, path: f32) -> Drawn {
    let bend = refracted - refract(-surface.to_eye, UP, AIR_OVER_WATER);
    let length = min(DISTORTION_PATH * path / (DISTORTION_PATH + path), 0.5 * surface.view_depth);
    let moved = view.screen_from_world * vec4(surface.position + bend * length, 1.0);
    let offset = moved.xy / moved.w - surface.pixel;
    // Only what lies under the water may be pulled in.
    let seen = look_behind(nearest_pixel(surface.pixel + offset));
    if is_sky(seen.view_depth) || is_submerged(surface, seen) {
        return seen;
    }
    let other = look_behind(nearest_pixel(surface.pixel - 0.5 * offset));
    if is_sky(other.view_depth) || is_submerged(surface, other) {
        return other;
    }
    return direct;
}

// The colour and a weight of 1, if that place is under the water.
fn submerged_color(surface: SurfacePoint, place: vec2f) -> vec4f {
    let seen = look_behind(within_view(place));
    return vec4(host_radiance(seen.pixel), 1.0) * f32(!is_sky(seen.view_depth) && is_submerged(surface, seen));
}

// Ripples too small to see, and particles in the water, blur what lies deep.
fn blurred(surface: SurfacePoint, seen: Drawn, path: f32) -> vec3f {
    var sum = vec4(host_radiance(seen.pixel), 1.0);
    if has(DETAIL) {
        let scatterings = min((body.extinction.g - body.downwelling.g) * path, 2.0);
        let angle = (1.0 - AIR_OVER_WATER) * sqrt(surface.slope_variance) + SCATTER_BLUR * scatterings;
        let radius = min(angle * path / pixel_width(seen.view_depth), MAX_BLUR * view.size.y);
        if radius > 1.0 {
            // Neighbouring pixels take their pairs along other lines.
            let turn = dither(surface.pixel);
            let offset = radius * normalize(vec2(2.0 * turn - 1.0, 1.0 - abs(2.0 * turn - 1.0)));
            sum += submerged_color(surface, seen.pixel + offset) + submerged_color(surface, seen.pixel - offset);
        }
    }
    return sum.rgb / sum.a;
}

// `refracted` is the line of sight under the surface, which ends after `thickness` metres at `direct`. `bubbles` is the
// density of the cloud under foam.
fn refraction(surface: SurfacePoint, light: Light, daylight: vec3f, refracted: vec3f, direct: Drawn, thickness: f32, bubbles: f32) -> Refraction {
    var layer = Refraction(body.deep_color * daylight * relief_tint(surface), BOTTOMLESS, thickness, 1.0);
    if has_objects() {
        let seen = distorted(surface, refracted, direct, thickness);
        let path = path_to(surface, seen);
        layer.depth = depth_of(surface, seen);
        // Beer-Lambert, for the line of sight on its way up and for daylight on its way down.
        let transmittance = exp(-body.extinction * path) * f32(path < BOTTOMLESS);
        layer.radiance *= 1.0 - transmittance * daylight_left(layer.depth);
        if any(transmittance * most_kept(layer.depth) > vec3(FAINTEST)) {
            let cosine = refracted_cosine(surface.to_eye.y) * surface.to_eye.y;
            layer.caustics = caustics(seen.position, cosine, Overhead(surface.level, surface.wave_frame));
            let kept = relit(seen, layer.depth, layer.caustics);
            layer.radiance += unfogged(blurred(surface, seen, path), light.haze) * kept * transmittance;
        }
    }
    layer.radiance = layer.radiance * (1.0 - 0.6 * surface.translucence) + crest_glow(surface, light);
    if bubbles > 0.0 {
        layer.radiance = mix(layer.radiance, bubble_cloud(daylight), 0.6 * saturate(bubbles));
    }
    return layer;
}
