// A line of sight from the near plane.

import package::gpu::features::{RIVER, has};
import package::gpu::view::view;
import package::material::medium::BOTTOMLESS;
import package::scene::screen::screen_position;
import package::shape::mesh::FILTER_SHARE;
import package::shape::sheet::{sheet_height, usual_spacing};
import package::shape::stream::stream_height;

// It ends at the scene, or far away.
struct Sight {
    start: vec3f,
    end: vec3f,
    direction: vec3f,
    path: f32,
}

fn line_of_sight(pixel: vec2f, depth: f32) -> Sight {
    let start = screen_position(pixel, view.near);
    let end = screen_position(pixel, min(depth, 2.0 * BOTTOMLESS));
    let path = distance(start, end) + 1e-6;
    return Sight(start, end, (end - start) / path, path);
}

// Of a point near the camera.
fn height_over_surface(point: vec3f) -> f32 {
    if has(RIVER) {
        return point.y - stream_height(point.xz);
    }
    return point.y - sheet_height(point.xz, FILTER_SHARE * usual_spacing(point.xz));
}
