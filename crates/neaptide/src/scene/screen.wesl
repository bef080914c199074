// Reads the copy of the host's scene, and goes between pixels and positions.

import package::gpu::features::{OBJECTS, is_built_with};
import package::gpu::view::{SCENE_TILES, scene_color, scene_depth, view};
import package::scene::packing::unpacked_color;

// What the host drew at one pixel.
struct Drawn {
    pixel: vec2f,
    view_depth: f32,
    position: vec3f,
}

fn has_objects() -> bool {
    return is_built_with(OBJECTS) && view.summary.has_objects != 0u;
}

// The width of one pixel at this view depth, in metres.
fn pixel_width(depth: f32) -> f32 {
    return view.pixel_width.x + view.pixel_width.y * depth;
}

fn toward_eye(position: vec3f) -> vec3f {
    return select(-normalize(position), -view.forward, view.clip_w.y == 0.0);
}

// The point at a view depth behind a place in the picture, which is in pixels.
fn screen_position(place: vec2f, depth: f32) -> vec3f {
    return (view.world_from_screen * vec4(place * (view.clip_w.x + view.clip_w.y * depth), depth, 1.0)).xyz;
}

fn within_view(place: vec2f) -> vec2f {
    return clamp(place, vec2(0.5), view.size - 0.5);
}

// Its centre.
fn nearest_pixel(place: vec2f) -> vec2f {
    return floor(within_view(place)) + 0.5;
}

// `place` is within the view.
fn depth_at(place: vec2f) -> f32 {
    return textureLoad(scene_depth, vec2i(place), 0).x;
}

fn host_radiance(place: vec2f) -> vec3f {
    return unpacked_color(textureLoad(scene_color, vec2i(place), 0, 0).x);
}

fn drawn_at(place: vec2f) -> Drawn {
    let view_depth = depth_at(place);
    return Drawn(place, view_depth, screen_position(place, view_depth));
}

// From a point to the next along one axis of the picture. The nearer in depth of two neighbours is on the same object.
fn tangent(seen: Drawn, step: vec2f) -> vec3f {
    let places = clamp(seen.pixel.xyxy + vec4(step, -step), vec4(0.5), view.size.xyxy - 0.5);
    let depths = vec2(depth_at(places.xy), depth_at(places.zw));
    let gaps = abs(depths - seen.view_depth);
    let is_at_edge = dot(places.xy - places.zw, step) < 1.5;
    let is_back = select(gaps.x > gaps.y, dot(seen.pixel, step) > 1.0, is_at_edge);
    let side = select(1.0, -1.0, is_back);
    return (screen_position(seen.pixel + side * step, select(depths.x, depths.y, is_back)) - seen.position) * side;
}

// Of the side that the eye sees.
fn scene_normal(seen: Drawn) -> vec3f {
    let across = cross(tangent(seen, vec2(1.0, 0.0)), tangent(seen, vec2(0.0, 1.0)));
    return across * sign(dot(across, toward_eye(seen.position))) * inverseSqrt(dot(across, across) + 1e-30);
}

// The column and the row of the summary's tile.
fn tile_of(place: vec2f) -> vec2u {
    return vec2u(clamp(place / view.tile_size, vec2(0.0), vec2(f32(SCENE_TILES - 1u))));
}
