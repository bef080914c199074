// Marches a reflected ray through the depth buffer: a DDA in pixel space, then bisection, then a distance check.

import package::gpu::view::{SCENE_TILES, SPAN_ROW_BITS, view};
import package::scene::packing::is_sky;
import package::scene::screen::{depth_at, drawn_at, nearest_pixel, pixel_width, scene_normal, screen_position, tile_of, within_view};
import package::shape::point::SurfacePoint;

const MAX_STEPS = 64.0;
const BISECTIONS = 6;
const MAX_RAY_M = 2e4;
// A hit counts in full within this many pixel widths of the ray, and not at all beyond twice that.
const THICKNESS_PIXELS = 6.0;
// In a picture taller than this the count grows, or the gaps in foliage would turn more hits into misses.
const THICKNESS_HEIGHT = 480.0;
// A jump of the scene's depth by this factor from one step to the next is the edge of an object.
const SILHOUETTE_RATIO = 1.2;
// So is one by this factor, beside a ray that has gone behind it.
const EMERGING_RATIO = 1.05;
// Such a ray looks so many times for that edge, twice as far each time.
const EMERGING_STEPS = 6;
// Hits fade out over this share of the screen at its edges.
const EDGE_FADE = 0.06;
// The scene is taken to go on past the sides of the screen, as it is there, for this share of its width.
const SIDE_MARGIN = 0.25;
// Rough water shows no thin object, so its steps are longer: by this many times for each unit of slope variance.
const ROUGH_STRIDE = 80.0;
// Nor does it show just where a ray ends: that may be off by so many picture heights for each unit of slope variance.
const ROUGH_SLACK = 0.8;
// A ray meets an object within these factors of the object's least and greatest depths.
const DEPTH_SLACK = vec2(0.95, 1.2);

struct SsrHit {
    pixel: vec2f,
    // Zero for a miss.
    weight: f32,
    // In metres.
    distance: f32,
}

// What a ray hits, and where it went out of sight if it hit nothing squarely.
struct Traced {
    hit: SsrHit,
    // The pixel, and the least depth of what it could meet from there on. That is 0 if it stayed in sight.
    hidden: vec3f,
    // In pixels.
    step: vec2f,
}

// A ray's image on the screen. Pixel position, depth / w and 1 / w are all linear along it.
struct ScreenRay {
    start: vec4f,
    change: vec4f,
}

fn screen_point(homogeneous: vec4f) -> vec4f {
    return vec4(homogeneous.xyz, 1.0) / homogeneous.w;
}

// The pixels that are left before the edges, in one way along each axis.
fn room_from(place: vec2f, way: vec2f) -> vec2f {
    return select(place, view.size - place, way > vec2(0.0)) + vec2(SIDE_MARGIN * view.size.x, 0.0);
}

fn depth_near(place: vec2f) -> f32 {
    return depth_at(within_view(place));
}

fn screen_ray(surface: SurfacePoint, direction: vec3f, most: f32) -> ScreenRay {
    // A ray that comes toward the camera stops short of it.
    let approach = -dot(direction, view.forward);
    let length = min(most, 0.95 * surface.view_depth / max(approach, 1e-9));
    let start = vec4(surface.pixel, vec2(surface.view_depth, 1.0) / (view.clip_w.x + view.clip_w.y * surface.view_depth));
    let change = screen_point(view.screen_from_world * vec4(surface.position + direction * length, 1.0)) - start;
    let room = room_from(start.xy, change.xy) - 0.25;
    let inside = room / max(abs(change.xy), vec2(1e-6));
    return ScreenRay(start, change * saturate(min(inside.x, inside.y)));
}

// Past an object's edge, the object is taken to go on at depth `before`. Otherwise a ray that meets it just short
// of the edge would step over it, and the reflection's outline would be a staircase.
fn is_behind(at: vec4f, depth: f32, before: f32) -> bool {
    return at.z >= at.w * select(depth, before, depth > before * SILHOUETTE_RATIO);
}

// The ray is behind the scene at `hit`, and was not one `step` before. The crossing is found to within `slack` pixels.
fn bisect(hit: vec4f, step: vec4f, before: f32, slack: f32) -> vec2f {
    var at = hit;
    var back = step;
    for (var turn = 0; turn < BISECTIONS; turn++) {
        if max(abs(back.x), abs(back.y)) <= slack {
            break;
        }
        back *= 0.5;
        let middle = at - back;
        at = select(at, middle, is_behind(middle, depth_near(middle.xy), before));
    }
    return at.xy;
}

// A ray that goes up can meet only what is above the water, and one that goes down only what is under it. `offset` leads
// from its start to a point whose pixel is so wide.
fn is_reachable(surface: SurfacePoint, direction: vec3f, offset: vec3f, width: f32) -> bool {
    let side = select(-1.0, 1.0, direction.y >= 0.0);
    return side * offset.y >= min(side * (surface.level - surface.position.y), 0.0) - min(width, 0.5);
}

// Weighs what the scene shows at a place by its distance from the ray's line.
fn check(surface: SurfacePoint, direction: vec3f, place: vec2f) -> SsrHit {
    let depth = depth_near(place);
    if is_sky(depth) {
        return SsrHit();
    }
    let offset = screen_position(floor(place) + 0.5, depth) - surface.position;
    let width = pixel_width(depth);
    let off_line = length(cross(offset, direction)) / (THICKNESS_PIXELS * max(view.size.y / THICKNESS_HEIGHT, 1.0) * width);
    return SsrHit(place, saturate(2.0 - off_line) * f32(is_reachable(surface, direction, offset, width)), length(offset));
}

// A ray may fade toward an edge only as far as it has moved toward it, or flat water would lose its rim.
fn edge_fade(moved: vec2f, room: vec2f) -> f32 {
    let fade = smoothstep(vec2(0.0), clamp(abs(moved), vec2(1e-3), EDGE_FADE * view.size), room);
    return fade.x * fade.y;
}

// The shares of the way along between which a ray is within the rows and the depths of all that it could hit.
fn span_to_search(ray: ScreenRay, is_rising: bool) -> vec2f {
    let ends = vec2(tile_of(ray.start.xy).x, tile_of(ray.start.xy + ray.change.xy).x);
    let both = view.summary.spans[max(ends.x, ends.y) * SCENE_TILES + min(ends.x, ends.y)];
    let words = select(both.zw, both.xy, is_rising);
    let span = vec4(vec2f(words & vec2(SPAN_ROW_BITS)) * view.tile_size.y, bitcast<vec2f>(words));
    let depths = span.zw * DEPTH_SLACK;
    // Each of the four bounds holds where a linear function of the share is positive.
    let sides = vec4(1.0, -1.0, 1.0, -1.0);
    let starts = vec4(ray.start.y - span.xy, ray.start.z - depths * ray.start.w) * sides;
    let rates = vec4(ray.change.yy, ray.change.z - depths * ray.change.w) * sides;
    let zeros = -starts / select(rates, vec4(1e-20), abs(rates) < vec4(1e-20));
    let enters = select(zeros, vec4(0.0), rates <= vec4(-1e-20));
    let leaves = select(vec4(1.0), zeros, rates <= vec4(-1e-20));
    let first = max(max(enters.xy, enters.zw), vec2(0.0));
    let last = min(min(leaves.xy, leaves.zw), vec2(1.0));
    return select(vec2(max(first.x, first.y), min(last.x, last.y)), vec2(0.0), span.z > span.w);
}

// Over at most `most` metres, with steps of so many of the usual strides. Only the steps that cross what could be hit
// are taken: no other could pass the check.
fn trace(surface: SurfacePoint, direction: vec3f, most: f32, strides: f32) -> Traced {
    let ray = screen_ray(surface, direction, most);
    let span = span_to_search(ray, direction.y >= 0.0);
    if span.x >= span.y {
        return Traced();
    }
    let stride = strides * view.ssr_stride * (1.0 + ROUGH_STRIDE * surface.slope_variance);
    let steps = clamp(ceil(max(abs(ray.change.x), abs(ray.change.y)) / stride), 1.0, MAX_STEPS);
    let step = ray.change / steps;
    let skipped = floor(span.x * steps);
    let count = u32(ceil(span.y * steps) - skipped);
    var taken = 0u;
    var at = ray.start + step * skipped;
    var depth = depth_near(at.xy);
    let slack = clamp(ROUGH_SLACK * surface.slope_variance * view.size.y, 0.6, 0.5 * THICKNESS_PIXELS * max(view.size.y / THICKNESS_HEIGHT, 1.0));
    var best = SsrHit();
    var hidden = vec3(at.xy, max(at.z / at.w, depth * EMERGING_RATIO));
    // The search is a loop of its own, so that neighbouring rays refine their crossings together.
    for (var search = 0u; search < count; search++) {
        var before = depth;
        var has_crossed = false;
        for (var turn = taken; turn < count; turn++) {
            let was_in_front = at.z < at.w * depth;
            before = depth;
            at += step;
            taken++;
            depth = depth_near(at.xy);
            has_crossed = was_in_front && is_behind(at, depth, before);
            if has_crossed {
                break;
            }
        }
        // A ray that fails the check has passed behind something, and goes on.
        if has_crossed {
            hidden = vec3(at.xy, max((at.z - step.z) / (at.w - step.w), min(depth, before) * EMERGING_RATIO));
            let hit = check(surface, direction, bisect(at, step, before, slack));
            if hit.weight > best.weight {
                best = hit;
            }
        }
        if taken == count || best.weight >= 1.0 {
            break;
        }
    }
    let is_lost = best.weight < 1.0 && at.z >= at.w * depth && !is_sky(depth);
    let moved = best.pixel - ray.start.xy;
    best = SsrHit(within_view(best.pixel), best.weight * edge_fade(moved, room_from(best.pixel, moved)), best.distance);
    return Traced(best, hidden * f32(is_lost), normalize(step.xy + 1e-9) * stride);
}

// A ray that went behind something and never came out in front has met what lies behind that. The first of it that shows
// stands in, if it faces the ray.
fn stand_in(surface: SurfacePoint, direction: vec3f, lost: Traced) -> SsrHit {
    var place = lost.hidden.xy;
    var is_out = false;
    for (var turn = 0; turn < EMERGING_STEPS; turn++) {
        place = nearest_pixel(lost.hidden.xy + lost.step * (exp2(f32(turn)) - 1.0));
        is_out = depth_at(place) > lost.hidden.z;
        if is_out {
            break;
        }
    }
    let seen = drawn_at(place);
    if !is_out || is_sky(seen.view_depth) {
        return SsrHit();
    }
    let offset = seen.position - surface.position;
    let is_met = dot(scene_normal(seen), direction) < 0.0 && is_reachable(surface, direction, offset, pixel_width(seen.view_depth));
    return SsrHit(place, f32(is_met), length(offset));
}

// `trace`, with a guess at what is out of sight.
fn march(surface: SurfacePoint, direction: vec3f, most: f32, strides: f32) -> SsrHit {
    let traced = trace(surface, direction, most, strides);
    if traced.hidden.z > 0.0 {
        let guess = stand_in(surface, direction, traced);
        if guess.weight > 0.0 {
            return guess;
        }
    }
    return traced.hit;
}
