// What lies inside a hull. `host/hull.rs` describes the tables.

import package::gpu::view::{hull_tables, hulls, view};
import package::scene::screen::{depth_at, screen_position};

const HULL_STATIONS = 64u;
const HULL_HEIGHTS = 32u;
// The last station, the last height, and the far side.
const TABLE_END = vec3(f32(HULL_STATIONS - 1u), f32(HULL_HEIGHTS - 1u), 1.0);
// What is seen counts as part of a hull within this share of its size beyond its bounds.
const HULL_MARGIN = 0.15;
const EXIT_BISECTIONS = 10;

fn is_near_hull(place: vec3f, margin: f32) -> bool {
    return all(abs(place / TABLE_END - 0.5) <= vec3(0.5 + margin));
}

fn is_inside_hull(place: vec3f, start: u32) -> bool {
    if !is_near_hull(place, 0.0) {
        return false;
    }
    let node = min(floor(place.xy), TABLE_END.xy - 1.0);
    let t = place.xy - node;
    let at = start + u32(node.x) * HULL_HEIGHTS + u32(node.y);
    let aft = mix(hull_tables[at], hull_tables[at + 1u], t.y);
    let span = mix(aft, mix(hull_tables[at + HULL_HEIGHTS], hull_tables[at + HULL_HEIGHTS + 1u], t.y), t.x);
    return place.z > span.x && place.z < span.y;
}

fn hull_place(index: u32, position: vec3f) -> vec3f {
    return vec4(position, 1.0) * mat3x4(hulls[index][0], hulls[index][1], hulls[index][2]);
}

// The first hull that holds a point of the near plane, or the end of their range.
fn hull_round(start: vec3f) -> u32 {
    var index = view.near_hulls.x;
    while index < view.near_hulls.y && !is_inside_hull(hull_place(index, start), u32(hulls[index][3].x)) {
        index++;
    }
    return index;
}

// The share of the way from a point of the near plane to `end` that is in a hull, and so dry.
fn dry_share(start: vec3f, end: vec3f) -> f32 {
    let index = hull_round(start);
    if index == view.near_hulls.y {
        return 0.0;
    }
    let first = hull_place(index, start);
    let change = hull_place(index, end) - first;
    let to_bounds = select(first, TABLE_END - first, change > vec3(0.0)) / max(abs(change), vec3(1e-12));
    var span = vec2(0.0, min(min(to_bounds.x, to_bounds.y), min(to_bounds.z, 1.0)));
    for (var turn = 0; turn < EXIT_BISECTIONS; turn++) {
        let middle = 0.5 * (span.x + span.y);
        span = select(vec2(span.x, middle), vec2(middle, span.y), is_inside_hull(first + change * middle, u32(hulls[index][3].x)));
    }
    return span.y;
}

// Whether a ray from the near plane starts inside a hull and ends on it.
fn is_in_cabin(start: vec3f, end: vec3f) -> bool {
    let index = hull_round(start);
    return index < view.near_hulls.y && is_near_hull(hull_place(index, end), HULL_MARGIN);
}

// A mask may stand a little proud of its model. Water is kept where the hole would show open sea and not the hull.
fn is_masked(range: vec2u, pixel: vec2f, position: vec3f) -> bool {
    for (var index = range.x; index < range.y; index++) {
        let start = u32(hulls[index][3].x);
        if is_inside_hull(hull_place(index, position), start) {
            let seen = screen_position(pixel, depth_at(pixel));
            if is_near_hull(hull_place(index, seen), HULL_MARGIN) || is_inside_hull(hull_place(index, vec3(0.0)), start) {
                return true;
            }
        }
    }
    return false;
}
