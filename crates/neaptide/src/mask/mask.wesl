// Whether a point of the surface lies inside a hull. `mod.rs` describes the tables.

import package::surface::bindings::{mask_tables, masks, scene_depth, view};
import package::surface::point::SurfacePoint;
import package::surface::screen::scene_position;

const HEIGHTS = 32u;
// The last station, the last height, and the far side.
const TABLE_END = vec3(63.0, 31.0, 1.0);
// What is seen counts as part of a hull within this share of its size beyond its bounds.
const HULL_MARGIN = 0.15;

fn is_near_hull(place: vec3f, margin: f32) -> bool {
    return all(abs(place / TABLE_END - 0.5) <= vec3(0.5 + margin));
}

fn is_inside_hull(place: vec3f, start: u32) -> bool {
    if !is_near_hull(place, 0.0) {
        return false;
    }
    let node = min(floor(place.xy), TABLE_END.xy - 1.0);
    let t = place.xy - node;
    let at = start + u32(node.x) * HEIGHTS + u32(node.y);
    let aft = mix(mask_tables[at], mask_tables[at + 1u], t.y);
    let span = mix(aft, mix(mask_tables[at + HEIGHTS], mask_tables[at + HEIGHTS + 1u], t.y), t.x);
    return place.z > span.x && place.z < span.y;
}

fn hull_place(index: u32, position: vec3f) -> vec3f {
    return vec4(position, 1.0) * mat3x4(masks[index][0], masks[index][1], masks[index][2]);
}

// Whether a ray starts inside a hull and ends on it.
fn is_in_cabin(start: vec3f, end: vec3f) -> bool {
    for (var index = 0u; index < view.masks; index++) {
        if is_inside_hull(hull_place(index, start), u32(masks[index][3].x)) && is_near_hull(hull_place(index, end), HULL_MARGIN) {
            return true;
        }
    }
    return false;
}

// A mask may stand a little proud of its model. Water is kept where the hole would show open sea and not the hull.
fn is_masked(surface: SurfacePoint) -> bool {
    for (var index = 0u; index < view.masks; index++) {
        let start = u32(masks[index][3].x);
        if is_inside_hull(hull_place(index, surface.position), start) {
            let pixel = vec2u(surface.pixel);
            let seen = scene_position(pixel, textureLoad(scene_depth, pixel, 0).x);
            if is_near_hull(hull_place(index, seen), HULL_MARGIN) || is_inside_hull(hull_place(index, vec3(0.0)), start) {
                return true;
            }
        }
    }
    return false;
}
