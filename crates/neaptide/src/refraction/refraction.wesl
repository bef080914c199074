// The one layer under all three ways of reflecting: what lies behind the surface, seen through the water.

import package::math::{UP, square, uv_from_clip};
import package::refraction::sky_mask::is_sky;
import package::surface::bindings::{body, scene_depth, view};
import package::surface::light::{Light, crest_glow, daylight};
import package::surface::point::SurfacePoint;
import package::surface::screen::{scene_position, scene_radiance};

const AIR_OVER_WATER = 0.7502;
// The depth and path of water with nothing behind it, in metres.
const BOTTOMLESS = 1e4;
// Screen-space offsets cannot show what is hidden, so they grow only over this much path, in metres.
const DISTORTION_PATH = 2.5;
// The least ratio of refracted to straight path. Without it, a wave seen edge-on would be clear as air.
const MIN_PATH_RATIO = 0.2;
const BUBBLE_ALBEDO = 0.3;
const BUBBLE_PATH = 3.0;

struct Refraction {
    radiance: vec3f,
    // Metres from the surface down to what is seen.
    depth: f32,
    // Metres along the undistorted line of sight; it goes to zero at the waterline.
    thickness: f32,
}

struct Behind {
    pixel: vec2u,
    depth: f32,
    path: f32,
    submerged: bool,
}

// The cosine from the vertical under flat water, of a ray with this cosine in the air (Snell).
fn refracted_cosine(cosine: f32) -> f32 {
    return sqrt(1.0 - square(AIR_OVER_WATER) * (1.0 - square(cosine)));
}

fn look_behind(surface: SurfacePoint, at: vec2f) -> Behind {
    let pixel = vec2u(clamp(at, vec2(0.0), view.size - 1.0));
    let view_depth = textureLoad(scene_depth, pixel, 0).x;
    if is_sky(view_depth) {
        return Behind(pixel, BOTTOMLESS, BOTTOMLESS, true);
    }
    let position = scene_position(pixel, view_depth);
    let depth = max(surface.position.y - position.y, 0.0);
    let straight = distance(position, surface.position);
    // The ray bends down at the surface, and reaches a bed sooner than the straight line does. What lies above
    // the still level was seen through a crest, along the straight line.
    let bent = max(depth / refracted_cosine(surface.to_eye.y), straight * MIN_PATH_RATIO);
    let through_crest = saturate((position.y - body.level) / (0.1 * body.reach + 1e-3));
    let submerged = view_depth > surface.view_depth && position.y < min(surface.position.y, body.level);
    return Behind(pixel, depth, mix(bent, straight, through_crest), submerged);
}

// How far the waves move what is seen, in pixels. Flat water moves nothing, so nothing hidden is ever needed.
fn distortion(surface: SurfacePoint, path: f32) -> vec2f {
    let bend = refract(-surface.to_eye, surface.normal, AIR_OVER_WATER) - refract(-surface.to_eye, UP, AIR_OVER_WATER);
    let reach = min(DISTORTION_PATH * path / (DISTORTION_PATH + path), 0.5 * surface.view_depth);
    let moved = view.clip_from_world * vec4(surface.position + bend * reach, 1.0);
    return uv_from_clip(moved) * view.size - surface.pixel;
}

fn refraction(surface: SurfacePoint, light: Light) -> Refraction {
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

    // Beer-Lambert, for daylight on its way down and for the line of sight on its way up.
    let way_down = body.downwelling * seen.depth / refracted_cosine(view.sun_direction.y);
    let transmittance = select(exp(-body.extinction * seen.path - way_down), vec3(0.0), seen.path >= BOTTOMLESS);
    let water_fog = body.deep_color * (daylight(surface, light) + crest_glow(surface, light));
    // Under foam hangs a cloud of bubbles, which sends daylight back before the water has taken much of it.
    let bubbles = BUBBLE_ALBEDO * exp(-body.downwelling * BUBBLE_PATH) * daylight(surface, light);
    let radiance = mix(mix(water_fog, scene_radiance(surface, seen.pixel), transmittance), bubbles, 0.6 * saturate(surface.churn));
    return Refraction(radiance, seen.depth, direct.path);
}
