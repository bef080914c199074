// Marches a reflected ray through the depth buffer: a DDA in pixel space, then bisection, then a distance check.

import package::math::uv_from_clip;
import package::refraction::sky_mask::is_sky;
import package::surface::bindings::{scene_depth, scene_extents, still_level, view};
import package::surface::point::SurfacePoint;
import package::surface::screen::{pixel_width, scene_position};

const MAX_STEPS = 64.0;
const BISECTIONS = 6;
const MAX_RAY_M = 2e4;
// A hit counts in full within this many pixel widths of the ray, and not at all beyond twice that.
const THICKNESS_PIXELS = 6.0;
// In a picture taller than this the count grows, or the gaps in foliage would turn more hits into misses.
const THICKNESS_HEIGHT = 480.0;
// A jump of the scene's depth by this factor from one step to the next is the edge of an object.
const SILHOUETTE_RATIO = 1.2;
// Hits fade out over this share of the screen at its edges.
const EDGE_FADE = 0.06;

struct SsrHit {
    pixel: vec2f,
    // Zero for a miss.
    weight: f32,
    // In metres.
    distance: f32,
}

// A ray's image on the screen. Pixel position, depth / w and 1 / w are all linear along it.
struct ScreenRay {
    start: vec4f,
    change: vec4f,
}

fn screen_point(position: vec3f) -> vec4f {
    let clip = view.clip_from_world * vec4(position, 1.0);
    return vec4(uv_from_clip(clip) * view.size, dot(position, view.forward) / clip.w, 1.0 / clip.w);
}

fn screen_ray(surface: SurfacePoint, direction: vec3f) -> ScreenRay {
    // A ray that comes toward the camera stops short of it.
    let approach = -dot(direction, view.forward);
    let length = min(MAX_RAY_M, 0.95 * surface.view_depth / max(approach, 1e-9));
    let start = screen_point(surface.position);
    let change = screen_point(surface.position + direction * length) - start;
    let room = select(start.xy, view.size - start.xy, change.xy > vec2(0.0)) - 0.25;
    let inside = room / max(abs(change.xy), vec2(1e-6));
    return ScreenRay(start, change * saturate(min(inside.x, inside.y)));
}

// The ray's depth and the scene's, a share `t` of the way along.
fn depths(ray: ScreenRay, t: f32) -> vec2f {
    let at = ray.start + ray.change * t;
    return vec2(at.z / at.w, textureLoad(scene_depth, vec2u(at.xy), 0).x);
}

// Past an object's edge, the object is taken to go on at depth `before`. Otherwise a ray that meets it just short
// of the edge would step over it, and the reflection's outline would be a staircase.
fn is_behind(depth: vec2f, before: f32) -> bool {
    return depth.x >= select(depth.y, before, depth.y > before * SILHOUETTE_RATIO);
}

fn bisect(ray: ScreenRay, miss: f32, hit: f32, before: f32) -> f32 {
    var bounds = vec2(miss, hit);
    for (var step = 0; step < BISECTIONS; step++) {
        let middle = 0.5 * (bounds.x + bounds.y);
        bounds = select(vec2(middle, bounds.y), vec2(bounds.x, middle), is_behind(depths(ray, middle), before));
    }
    return bounds.y;
}

// Weighs what the scene shows at `t` by its distance from the ray's line.
fn check(surface: SurfacePoint, direction: vec3f, ray: ScreenRay, t: f32) -> SsrHit {
    let pixel = ray.start.xy + ray.change.xy * t;
    let depth = textureLoad(scene_depth, vec2u(pixel), 0).x;
    if is_sky(depth) {
        return SsrHit();
    }
    let position = scene_position(vec2u(pixel), depth);
    let off_line = length(cross(position - surface.position, direction)) / (THICKNESS_PIXELS * max(view.size.y / THICKNESS_HEIGHT, 1.0) * pixel_width(depth));
    // A ray that goes up can meet only what is above the water, and one that goes down only what is under it.
    let side = select(-1.0, 1.0, direction.y >= 0.0);
    let reachable = side * position.y >= min(side * surface.position.y, side * still_level()) - min(pixel_width(depth), 0.5);
    return SsrHit(pixel, saturate(2.0 - off_line) * f32(reachable), distance(position, surface.position));
}

// A ray may fade toward an edge only as far as it has moved toward it, or flat water would lose its sides.
fn edge_fade(start: vec2f, hit: vec2f) -> f32 {
    let margin = select(hit, view.size - hit, hit > start);
    let fade = smoothstep(vec2(0.0), clamp(abs(hit - start), vec2(1e-3), EDGE_FADE * view.size), margin);
    return fade.x * fade.y;
}

// The shares of the way along at which a ray enters and leaves one of `scene_extents`, with a pixel to spare.
fn span_within(ray: ScreenRay, extent: vec4u) -> vec2f {
    let run = select(ray.change.xy, vec2(1e-6), abs(ray.change.xy) <= vec2(1e-6));
    let low = (view.size - vec2f(extent.xy) - 1.0 - ray.start.xy) / run;
    let high = (vec2f(extent.zw) + 1.0 - ray.start.xy) / run;
    let enters = min(low, high);
    let leaves = max(low, high);
    return vec2(max(max(enters.x, enters.y), 0.0), min(min(leaves.x, leaves.y), 1.0));
}

// Only the steps that cross what could be hit are taken. No other step could pass the check.
fn march(surface: SurfacePoint, direction: vec3f) -> SsrHit {
    let extent = select(scene_extents[1], scene_extents[0], direction.y >= 0.0);
    if extent.x == 0u {
        return SsrHit();
    }
    let ray = screen_ray(surface, direction);
    let span = span_within(ray, extent);
    if span.x >= span.y {
        return SsrHit();
    }
    let pixels = max(abs(ray.change.x), abs(ray.change.y));
    let steps = min(ceil(pixels / view.ssr_stride), MAX_STEPS);
    let skipped = floor(span.x * steps);
    let last = ceil(span.y * steps);
    var best = SsrHit();
    var before = depths(ray, skipped / max(steps, 1.0));
    for (var step = skipped + 1.0; step <= last && best.weight < 1.0; step += 1.0) {
        let depth = depths(ray, step / steps);
        // A ray that fails the check has passed behind something, and goes on.
        if before.x < before.y && is_behind(depth, before.y) {
            let hit = check(surface, direction, ray, bisect(ray, (step - 1.0) / steps, step / steps, before.y));
            if hit.weight > best.weight {
                best = hit;
            }
        }
        before = depth;
    }
    return SsrHit(best.pixel, best.weight * edge_fade(ray.start.xy, best.pixel), best.distance);
}
