// Places the vertices of the segments of river that `plan/ribbon.rs` lays out.

import package::fields::coast::shore::shore_at;
import package::fields::wakes::sample::wake_at;
import package::gpu::cascade::CASCADES;
import package::gpu::shape::{joined_waves, shape};
import package::gpu::view::repeating;
import package::math::{square_corner, times_i};
import package::shape::particle::{Particle, add_cascade, particle_offset};
import package::shape::stream::{CARRIED_INVERSIONS, carried_wave};

// Cells across the river for each one along a segment, and at most.
const CELLS_ACROSS = 4u;
const MOST_CELLS_ACROSS = 64.0;

// From one cross-section to the next.
struct Segment {
    // The middle of the surface, and the half width.
    @location(0) upper_place: vec4f,
    // The direction, the carried metres for each metre downstream, and the carried x.
    @location(1) upper_flow: vec4f,
    // The slope, the rapids, the joined body's share of the surface, and the foam from rapids upstream.
    @location(2) upper_state: vec4f,
    @location(3) lower_place: vec4f,
    @location(4) lower_flow: vec4f,
    @location(5) lower_state: vec4f,
    // How often the cells are halved: at the upper edge, at the lower, and between them.
    @location(6) detail: vec3u,
    // The first and last places in `hulls` of those over it.
    @location(7) hulls: vec2u,
}

struct Ribbon {
    position: vec3f,
    // Where this water would lie without waves: in the joined body, and in carried coordinates.
    rests: vec4f,
    // The direction, the carried metres for each metre, and the level.
    flow: vec4f,
    // As in `Segment`.
    state: vec4f,
}

// The joined body's water that is now at `place`: where it rests, as x and z, and its height.
fn joined_wave(place: vec2f, spacing: f32) -> vec3f {
    var rest = place;
    var offset = vec3(0.0);
    for (var turn = 0; turn <= CARRIED_INVERSIONS; turn++) {
        rest = place - offset.xz;
        let shore = shore_at(rest);
        var sum = Particle();
        for (var index = 0u; index < CASCADES; index++) {
            sum = add_cascade(sum, joined_waves, repeating, index, shape.river.joined_cascades[index], rest, spacing, shore);
        }
        offset = particle_offset(sum, spacing, shore);
    }
    return vec3(rest.x, offset.y, rest.y);
}

// From 0 to 1 across the river and along the segment. On an edge, vertices close up onto those that the next
// segment has too, so no crack can open.
fn segment_place(index: u32, detail: vec3u) -> vec2f {
    let cells = vec2(CELLS_ACROSS, 1u) << detail.zz;
    let corner = square_corner(index);
    let node = vec2(index / 6u % cells.x, index / 6u / cells.x) + select(corner, corner.yx, shape.river.is_flipped != 0u);
    let own = select(select(detail.z, detail.y, node.y == cells.y), detail.x, node.y == 0u);
    let dropped = detail.z - own;
    return vec2f(vec2((node.x >> dropped) << dropped, node.y)) / vec2f(cells);
}

// Unlike `mix`, it gives exactly `lower` at 1.
fn between(upper: vec4f, lower: vec4f, along: f32) -> vec4f {
    return select(mix(upper, lower, along), lower, along == 1.0);
}

fn ribbon_corner(index: u32, segment: Segment) -> Ribbon {
    let at = segment_place(index, segment.detail);
    let middle = between(segment.upper_place, segment.lower_place, at.y);
    let flow = between(segment.upper_flow, segment.lower_flow, at.y);
    let state = between(segment.upper_state, segment.lower_state, at.y);
    let direction = normalize(flow.xy);
    let across = (2.0 * at.x - 1.0) * middle.w;
    let place = middle.xz + times_i(direction) * across;

    let spacing = max(length(vec3(place - shape.river.focus, shape.river.focus_height)) * shape.river.coarseness, 2.0 * middle.w / MOST_CELLS_ACROSS);
    let own = carried_wave(vec2(flow.w, across), state.y, spacing);
    var joined = vec3(place.x, 0.0, place.y);
    if state.z > 0.0 {
        joined = joined_wave(place, spacing);
    }
    let position = vec3(place.x, middle.y + mix(own.y, joined.y, state.z) + wake_at(place, spacing).x, place.y);
    return Ribbon(position, vec4(joined.xz, own.xz), vec4(direction, flow.z, middle.y), state);
}
