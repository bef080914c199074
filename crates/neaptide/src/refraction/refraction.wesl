// The one layer under all three ways of reflecting: what lies behind the surface, seen through the water.

import package::math::{TAU, UP, dither, times_i, uv_from_clip};
import package::refraction::scattering::{bubble_cloud, crest_glow, daylight};
import package::refraction::sky_mask::is_sky;
import package::surface::bindings::{body, scene_depth, still_level, view};
import package::surface::light::Light;
import package::surface::point::SurfacePoint;
import package::surface::screen::{pixel_width, scene_position, scene_radiance};
import package::underwater::caustics::{caustics, daylight_left};
import package::underwater::medium::{AIR_OVER_WATER, BOTTOMLESS, refracted_cosine};

// Screen-space offsets cannot show what is hidden, so they grow only over this much path, in metres.
const DISTORTION_PATH = 2.5;
// The least ratio of refracted to straight path. Without it, a wave seen edge-on would be clear as air.
const MIN_PATH_RATIO = 0.2;
// The angle, in radians, by which one scattering turns light that still helps to form an image.
const SCATTER_BLUR = 0.012;
// The widest blur, as a share of the picture's height.
const MAX_BLUR = 0.006;
// What shows less than this through the water is not worth lighting.
const FAINTEST = 2e-3;

struct Refraction {
    radiance: vec3f,
    // Metres from the surface down to what is seen.
    depth: f32,
    // Metres along the undistorted line of sight; it goes to zero at the waterline.
    thickness: f32,
    caustics: f32,
}

struct Behind {
    pixel: vec2u,
    position: vec3f,
    depth: f32,
    path: f32,
    submerged: bool,
}

fn look_behind(surface: SurfacePoint, at: vec2f) -> Behind {
    let pixel = vec2u(clamp(at, vec2(0.0), view.size - 1.0));
    let view_depth = textureLoad(scene_depth, pixel, 0).x;
    if is_sky(view_depth) {
        return Behind(pixel, vec3(0.0), BOTTOMLESS, BOTTOMLESS, true);
    }
    let position = scene_position(pixel, view_depth);
    let depth = max(surface.position.y - position.y, 0.0);
    let straight = distance(position, surface.position);
    // The ray bends down at the surface, and reaches a bed sooner than the straight line does. What lies above
    // the still level was seen through a crest, along the straight line.
    let bent = max(depth / refracted_cosine(surface.to_eye.y), straight * MIN_PATH_RATIO);
    let through_crest = saturate((position.y - still_level()) / (0.1 * body.reach + 1e-3));
    let submerged = view_depth > surface.view_depth && position.y < min(surface.position.y, still_level());
    return Behind(pixel, position, depth, mix(bent, straight, through_crest), submerged);
}

// How far the waves move what is seen, in pixels. Flat water moves nothing, so nothing hidden is ever needed.
fn distortion(surface: SurfacePoint, path: f32) -> vec2f {
    let bend = refract(-surface.to_eye, surface.normal, AIR_OVER_WATER) - refract(-surface.to_eye, UP, AIR_OVER_WATER);
    let reach = min(DISTORTION_PATH * path / (DISTORTION_PATH + path), 0.5 * surface.view_depth);
    let moved = view.clip_from_world * vec4(surface.position + bend * reach, 1.0);
    return uv_from_clip(moved) * view.size - surface.pixel;
}

// Ripples too small to see, and particles in the water, blur what lies deep.
fn blurred(surface: SurfacePoint, seen: Behind) -> vec3f {
    let scatterings = min((body.extinction.g - body.downwelling.g) * seen.path, 2.0);
    let angle = (1.0 - AIR_OVER_WATER) * sqrt(surface.slope_variance) + SCATTER_BLUR * scatterings;
    let radius = min(angle * seen.path / pixel_width(dot(seen.position, view.forward)), MAX_BLUR * view.size.y);
    let turn = 0.25 * TAU * dither(surface.pixel);
    var offset = radius * vec2(cos(turn), sin(turn));
    var sum = vec4(scene_radiance(surface, seen.pixel), 1.0);
    for (var tap = 0; tap < 4 && radius > 0.5; tap++) {
        let other = look_behind(surface, vec2f(seen.pixel) + 0.5 + offset);
        sum += vec4(scene_radiance(surface, other.pixel), 1.0) * f32(other.submerged && other.path < BOTTOMLESS);
        offset = times_i(offset);
    }
    return sum.rgb / sum.a;
}

// `bubbles` is the density of the cloud under foam.
fn refraction(surface: SurfacePoint, light: Light, bubbles: f32) -> Refraction {
    let direct = look_behind(surface, surface.pixel);
    let offset = distortion(surface, direct.path);
    // Only what lies under the water may be pulled in.
    var seen = look_behind(surface, surface.pixel + offset);
    if !seen.submerged {
        seen = look_behind(surface, surface.pixel - 0.5 * offset);
    }
    if !seen.submerged {
        seen = direct;
    }

    // Beer-Lambert, for the line of sight on its way up and for daylight on its way down.
    let transmittance = exp(-body.extinction * seen.path) * daylight_left(seen.depth) * f32(seen.path < BOTTOMLESS);
    let ambient = daylight(surface, light, direct.path);
    var radiance = (body.deep_color * ambient + crest_glow(surface, light)) * (1.0 - transmittance);
    var focusing = vec2(1.0);
    if any(transmittance > vec3(FAINTEST)) {
        focusing = caustics(seen.position, refracted_cosine(surface.to_eye.y) * surface.to_eye.y);
        radiance += blurred(surface, seen) * focusing.y * transmittance;
    }
    return Refraction(mix(radiance, bubble_cloud(ambient), 0.6 * saturate(bubbles)), seen.depth, direct.path, focusing.x);
}
