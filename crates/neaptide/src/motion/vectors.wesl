// How far each point of the surface has moved in the picture since the previous frame.

import package::coast::shore::has_coast;
import package::mask::mask::is_masked;
import package::river::ribbon::{Stretch, ribbon_corner};
import package::surface::bindings::{body, view};
import package::surface::mesh::{clipmap_vertex, displaced_by};
import package::surface::outline::is_inside_outline;
import package::surface::point::SurfacePoint;

// Two pipelines may round one vertex differently, so this one draws nearer: by a share of the depth from the far
// plane, and where that is 1, by a few of a float's steps too.
const NEARER = 5e-5;
const NEARER_STEPS = 2e-7;
// In normalised device coordinates. It bounds water that was behind the previous camera.
const MOST_MOTION = 8.0;

@group(3) @binding(0) var past_waves: texture_2d_array<f32>;

struct Moved {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) before: vec3f,
}

fn moved_vertex(clip: vec4f, position: vec3f, before: vec3f) -> Moved {
    let z = clip.z + NEARER * (clip.z - view.far * clip.w) - NEARER_STEPS * view.far * clip.w;
    return Moved(vec4(clip.xy, z, clip.w), position, before);
}

fn moved_tile_vertex(index: u32, tile: vec3i) -> Moved {
    let now = clipmap_vertex(index, tile);
    return moved_vertex(now.clip, now.position, displaced_by(past_waves, now.rest));
}

fn motion_vector(moved: Moved) -> vec4f {
    var surface = SurfacePoint();
    surface.position = moved.position;
    surface.pixel = moved.clip.xy - view.corner;
    if is_masked(surface) {
        discard;
    }
    let now = view.steady_clip_from_world * vec4(moved.position, 1.0);
    let before = view.previous_clip_from_world * vec4(moved.before, 1.0);
    let shift = now.xy / now.w - before.xy / max(before.w, 1e-6);
    return vec4(clamp(shift, vec2(-MOST_MOTION), vec2(MOST_MOTION)) * view.motion_scale, 0.0, 0.0);
}

@vertex
fn level_vertex(@builtin(vertex_index) index: u32, @location(0) tile: vec3i) -> Moved {
    return moved_tile_vertex(index, tile);
}

@vertex
fn surf_vertex(@builtin(vertex_index) index: u32, @location(0) tile: vec3i) -> Moved {
    has_coast = true;
    return moved_tile_vertex(index, tile);
}

@fragment
fn level_fragment(moved: Moved) -> @location(0) vec4f {
    if !is_inside_outline(moved.position.xz) {
        discard;
    }
    return motion_vector(moved);
}

// The current carries all of a river's ripples and foam, and dies away in a body that it joins.
@vertex
fn river_vertex(@builtin(vertex_index) index: u32, reach: Stretch) -> Moved {
    let ribbon = ribbon_corner(index, reach);
    let travelled = view.elapsed * body.reference_speed / ribbon.flow.z * saturate(1.0 - ribbon.state.z);
    let downstream = vec3(ribbon.flow.x, -ribbon.state.x, ribbon.flow.y);
    return moved_vertex(ribbon.clip, ribbon.position, ribbon.position - downstream * travelled);
}

@fragment
fn river_fragment(moved: Moved) -> @location(0) vec4f {
    return motion_vector(moved);
}
