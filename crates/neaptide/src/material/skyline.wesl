// How much of the sky the scene on the screen hides from a point of the surface.

import package::gpu::view::view;
import package::material::ssr::SsrHit;
import package::scene::packing::is_sky;
import package::scene::screen::{depth_at, has_objects, screen_position, within_view};
import package::shape::point::SurfacePoint;

// What lies within this factor of a depth is one object.
const SAME_OBJECT = 1.6;
const SKYLINE_BISECTIONS = 4;
// A rough pixel's rays are followed this many standard deviations up and down, and no lower than this sine.
const LOBE_REACH = 2.0;
const LOWEST_RAY = 0.01;

// What a rough pixel's rays meet, where `hit.weight` is the share that does, and the way that the others go.
struct Lobe {
    hit: SsrHit,
    open: vec3f,
}

// The pixel of a point, or of a direction if its w is 0, and the view depth.
fn on_screen(point: vec4f) -> vec3f {
    let at = view.screen_from_world * point;
    return vec3(within_view(at.xy / max(at.w, 1e-6)), at.z);
}

fn is_same_object(depth: f32, other: f32) -> bool {
    return depth < other * SAME_OBJECT && other < depth * SAME_OBJECT;
}

// Whether the screen shows something at about the depth of a point.
fn is_solid_at(point: vec3f) -> bool {
    let at = on_screen(vec4(point, 1.0));
    return is_same_object(depth_at(at.xy), at.z);
}

// Whether a ray through a point is kept from the sky: by an object there, or by one that stands out of the water in line with it.
fn is_blocked_at(point: vec3f, level: f32) -> bool {
    let at = on_screen(vec4(point, 1.0));
    let depth = depth_at(at.xy);
    return is_same_object(depth, at.z) || (!is_sky(depth) && screen_position(at.xy, depth).y > level);
}

// How far a ray goes to the depth of what the eye sees in the ray's direction, if it meets that there. Otherwise 0.
fn far_hit(surface: SurfacePoint, direction: vec3f) -> f32 {
    let at = on_screen(vec4(direction, 0.0));
    let depth = depth_at(at.xy);
    if at.z <= 0.0 || is_sky(depth) || depth <= surface.view_depth {
        return 0.0;
    }
    let distance = (depth - surface.view_depth) / at.z;
    return select(0.0, distance, is_solid_at(surface.position + direction * distance));
}

// The rays fan out up and down by twice the facets' tilt, and `middle` is what the one along `direction` hits. Those that
// pass over an object see the sky above it, and not the sky that it hides.
fn lobe(surface: SurfacePoint, direction: vec3f, middle: SsrHit) -> Lobe {
    let rise = vec3(0.0, sqrt(2.0 * surface.slope_variance), 0.0);
    if rise.y * view.size.y < 1.0 {
        return Lobe(middle, direction);
    }
    var hit = middle;
    // In standard deviations: a ray that meets the object, and one that may pass over it.
    var span = vec2(0.0, LOBE_REACH);
    if middle.weight == 0.0 {
        span = vec2(clamp((LOWEST_RAY - direction.y) / rise.y, -LOBE_REACH, 0.0), 0.0);
        hit.distance = far_hit(surface, direction + rise * span.x);
        hit.weight = f32(hit.distance > 0.0);
    }
    if hit.weight == 0.0 {
        return Lobe(hit, direction);
    }
    for (var turn = 0; turn < SKYLINE_BISECTIONS; turn++) {
        let half_way = 0.5 * (span.x + span.y);
        span = select(vec2(span.x, half_way), vec2(half_way, span.y), is_blocked_at(surface.position + (direction + rise * half_way) * hit.distance, surface.level));
    }
    if middle.weight == 0.0 {
        hit.pixel = on_screen(vec4(surface.position + (direction + rise * span.x) * hit.distance, 1.0)).xy;
    }
    // The normal distribution's integral as a logistic curve, which is stretched to end at 0 and 1, and its tail's mean.
    let top = (span.x + span.y) / (2.0 - exp2(-f32(SKYLINE_BISECTIONS)));
    let open = normalize(direction + rise * hit.weight * max(0.8 + 0.5 * top, 0.0));
    hit.weight *= saturate(0.5 + 0.5 * tanh(0.85 * top) / tanh(0.85 * LOBE_REACH));
    return Lobe(hit, open);
}

// Whether the sun is behind something on the screen that is farther away than this point, as a mountain is.
fn is_sun_hidden(surface: SurfacePoint) -> bool {
    let sun = view.screen_from_world * vec4(view.sun_direction, 0.0);
    return has_objects() && all(sun.xy > vec2(0.0)) && all(sun.xy < view.size * sun.w) && far_hit(surface, view.sun_direction) > 0.0;
}
